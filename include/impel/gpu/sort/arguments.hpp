// What the launches of the sort kernels make of a job.
#pragma once

#include <impel/gpu/runtime/call.hpp>
#include <impel/gpu/sort/state.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

/// Hands out arrays one after another. With no memory it only adds up their sizes.
struct carver {
  char* memory = nullptr;
  size_t used = 0;

  template <class T>
  void operator()(T*& array, int64_t count) {
    array = memory ? reinterpret_cast<T*>(memory + used) : nullptr;
    used += detail::round_up(count * sizeof(T), call::alignment);
  }
};

template <class Column>
auto arrays_of(const Column& column) {
  using in = typename Column::in_type;
  if constexpr (!Column::exists) {
    return no_arrays{};
  } else if constexpr (Column::written) {
    return arrays<in, typename Column::out_type>{column.in, column.out, nullptr};
  } else {
    return arrays<in, typename Column::item*>{column.in, nullptr, nullptr};
  }
}

/// Null where nothing can be wrong.
template <class State>
const char* fault_cause() {
  if (!State::listed) return State::radix ? nullptr : detail::bad_order_cause;
  return State::radix ? detail::overlapping_segments_cause
                      : "a segment is out of range or overlaps another, or the comparator is not a strict "
                        "weak order";
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
