// Compiled kernels on disk, a file for each. Whatever goes wrong here only costs a compilation.
#pragma once

#include <cstdint>
#include <jit/compiler.hpp>
#include <optional>
#include <string_view>

namespace impel::jit {

/// FNV-1a, which goes on from `hash`.
uint64_t hash_of(std::string_view bytes, uint64_t hash = 0xcbf2'9ce4'8422'2325);

std::optional<binary> read_entry(const std::string& key);
void write_entry(const std::string& key, const binary& code);

}  // namespace impel::jit
