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

/// Reserves `tickets`, a spare array of `size` items for each column, and what `lists(carver&)` takes. Keys that
/// are not written get a second one where they `go_to_and_fro`. The caller's own memory serves if it can.
template <class Keys, class Values, class Lists>
uint32_t* reserve_spares(call& on, const detail::sort_terms& terms, Keys& keys, Values& values, int64_t size,
                         bool go_to_and_fro, size_t tickets, Lists lists) {
  const auto spares = [&](carver& carve) {
    if (terms.has_spares) {
      keys.spare = static_cast<decltype(keys.spare)>(terms.spare_keys);
      if constexpr (Values::exists) values.spare = static_cast<decltype(values.spare)>(terms.spare_values);
      return;
    }
    carve(keys.spare, size);
    if constexpr (same<decltype(keys.out), decltype(keys.spare)>) {
      if (go_to_and_fro) carve(keys.out, size);
    }
    if constexpr (Values::exists) carve(values.spare, size);
  };
  carver needed;
  spares(needed);
  const bool borrows = needed.used <= terms.lent_bytes;
  if (borrows) needed.used = 0;
  lists(needed);

  const scratch room = on.reserve(tickets, needed.used);
  carver own{room.bytes}, lent{terms.lent};
  spares(borrows ? lent : own);
  lists(own);
  return room.tickets;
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
