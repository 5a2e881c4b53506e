// The source from which a kernel is compiled.
#pragma once

#include <jit/kernels.hpp>
#include <string_view>

namespace impel::jit {

/// Whether the kernel calls code that comes as source.
bool is_supplied(const kernel_type& type);

/// A program that names the type `kernel`.
std::string source_of(const kernel_type& type, std::string_view supplied);

}  // namespace impel::jit
