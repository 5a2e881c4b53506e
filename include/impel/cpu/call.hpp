// One call of an algorithm on the CPU, for those that run several jobs over memory of their own.
#pragma once

#include <impel/core/error.hpp>
#include <impel/cpu/engine.hpp>

#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// A vector of these is not cleared. With an alignment of its own, glibc would map fresh pages for it in each
/// call.
struct raw_memory {
  raw_memory() {}  // NOLINT(modernize-use-equals-default)
  char bytes[256];
};

template <back_end System>
struct call {
  using item_index = uint64_t;

  const char* name;
  std::vector<std::vector<raw_memory>> buffers = {};

  void require(bool condition, const char* cause) const { detail::require(condition, name, cause); }

  /// Memory that is aligned for any item, and lasts as long as this object.
  char* buffer(size_t bytes) {
    auto* memory = reinterpret_cast<char*>(buffers.emplace_back(bytes / sizeof(raw_memory) + 2).data());
    memory += -reinterpret_cast<uintptr_t>(memory) % sizeof(raw_memory);
#ifdef __linux__
    // Touching small pages for the first time would take a quarter of a large sort's time.
    constexpr size_t page = 2 << 20;
    const size_t skipped = -reinterpret_cast<uintptr_t>(memory) % page;
    if (bytes >= skipped + page) madvise(memory + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
#endif
    return memory;
  }
};

template <back_end System, class Job, class Output>
void run_job(call<System>& on, const Job& job, const Output& output) {
  engine<Job>::template run<System>(on.name, job, output);
}

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
