// One call of an algorithm on the CPU, for those that run several jobs over memory of their own.
#pragma once

#include <impel/core/error.hpp>
#include <impel/cpu/engine.hpp>

#include <memory>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

template <back_end System>
struct call {
  static constexpr size_t alignment = 256;
  using item_index = uint64_t;

  const char* name;
  std::vector<std::unique_ptr<char[]>> buffers = {};

  void require(bool condition, const char* cause) const { detail::require(condition, name, cause); }

  /// Memory that lasts as long as this object.
  char* buffer(size_t bytes) {
    char* const memory =
        buffers.emplace_back(std::make_unique_for_overwrite<char[]>(bytes + alignment)).get();
    return memory + -reinterpret_cast<uintptr_t>(memory) % alignment;
  }
};

template <back_end System, class Job, class Output>
void run_job(call<System>& on, const Job& job, const Output& output) {
  engine<Job>::template run<System>(on.name, job, output);
}

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
