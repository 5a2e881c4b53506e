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

/// A spare array of `size` items for each column, for which the caller's own memory serves if it can, and
/// what `lists(carver&)` takes.
template <class Keys, class Values, class Lists>
struct sort_scratch {
  const detail::sort_terms& terms;
  Keys& keys;
  Values& values;
  int64_t size;
  bool second_keys;  ///< stand in for an output
  Lists lists;

  size_t bytes() const {
    carver own;
    if (!borrows()) spares(own);
    return lists(own), own.used;
  }

  /// Returns a `Control` that is zero.
  template <class Control>
  Control* reserve(call& on) const {
    const scratch room = on.reserve(sizeof(Control) / sizeof(uint32_t), bytes());
    carver own{room.bytes}, lent{terms.lent};
    spares(borrows() ? lent : own);
    lists(own);
    return reinterpret_cast<Control*>(room.tickets);
  }

 private:
  bool borrows() const {
    carver needed;
    return spares(needed), needed.used <= terms.lent_bytes;
  }

  void spares(carver& carve) const {
    if (terms.has_spares) {
      keys.spare = static_cast<decltype(keys.spare)>(terms.spare_keys);
      if constexpr (Values::exists) values.spare = static_cast<decltype(values.spare)>(terms.spare_values);
      return;
    }
    carve(keys.spare, size);
    if constexpr (same<decltype(keys.out), decltype(keys.spare)>) {
      if (second_keys) carve(keys.out, size);
    }
    if constexpr (Values::exists) carve(values.spare, size);
  }
};

template <class Keys, class Values, class Lists>
sort_scratch(const detail::sort_terms&, Keys&, Values&, int64_t, bool, Lists)
    -> sort_scratch<Keys, Values, Lists>;

/// Null where nothing can be wrong.
template <class State>
const char* fault_cause() {
  if (!State::listed) return State::radix ? nullptr : detail::bad_order_cause;
  return State::radix ? detail::overlapping_segments_cause
                      : "a segment is out of range or overlaps another, or the comparator is not a strict "
                        "weak order";
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
