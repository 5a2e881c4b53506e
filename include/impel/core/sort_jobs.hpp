// What the sorting engines are asked to do. Iterators here are lowered.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/core/sort_order.hpp>

namespace impel::detail {

/// As an input: each item's index, which counts from its segment's start if `Relative`.
template <bool Relative>
struct positions {
  using value_type = int64_t;
  IMPEL_HOST_DEVICE int64_t operator[](int64_t index) const { return index; }
};

/// The keys or the values of a sort. `out` may be `in`, and is known to be if `InPlace`.
template <class In, class Out, bool InPlace = false>
struct column {
  static constexpr bool in_place = InPlace;
  static constexpr bool exists = !same<In, absent>;
  static constexpr bool written = !same<Out, absent>;
  using in_type = In;
  using out_type = Out;
  using item = lib::conditional_t<exists, value_t<lib::conditional_t<written, Out, In>>, char>;

  In in;
  Out out;
};

using no_column = column<absent, absent>;

/// An item of a column's input, whose segment begins at `origin`.
IMPEL_CALLS_ANYWHERE
template <class In>
IMPEL_HOST_DEVICE decltype(auto) fetch(const In& in, int64_t index, [[maybe_unused]] int64_t origin) {
  if constexpr (same<In, positions<true>>) {
    return index - origin;
  } else {
    return detail::read(in, index);
  }
}

/// What a sort may take for granted, or leave undone.
struct sort_terms {
  span wanted{
      0, max_int64};   ///< the places of each segment that must get their items; the others only partition
  bool apart = false;  ///< no output is an input
  bool stable = true;
  char* lent = nullptr;  ///< memory that is free during the sort
  size_t lent_bytes = 0;
  bool has_spares = false;  ///< the caller has a second array for the keys, and one for the values
  void* spare_keys = nullptr;
  void* spare_values = nullptr;
};

/// Sorts each segment of `size` items. Only the keys may be unwritten, and only the values absent.
template <class Keys, class Values, class Order, class Segments>
struct sort_job {
  static constexpr bool segmented = !same<Segments, whole_input>;

  Keys keys;
  Values values;
  Order order;
  Segments segments;
  int64_t size;
  sort_terms terms;
};

/// Calls `emit(k * segment + i, index, origin)` for the item that a stable sort would put at place `i < k` of
/// each segment, where that begins at `origin`.
template <class Keys, class Order, class Segments, class Emit>
struct top_k_job {
  Keys keys;
  Order order;
  Segments segments;
  int64_t size;
  int64_t k;
  Emit emit;
};

/// The `emit` that writes two columns.
template <class Keys, class Values>
struct write_top {
  Keys keys;
  Values values;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE void operator()(int64_t slot, int64_t index, [[maybe_unused]] int64_t origin) const {
    if constexpr (Keys::written) detail::store(keys.out, slot, detail::read(keys.in, index));
    if constexpr (Values::exists) detail::store(values.out, slot, detail::fetch(values.in, index, origin));
  }
};

inline constexpr const char* bad_order_cause = "the comparator is not a strict weak order";
inline constexpr const char* overlapping_segments_cause =
    "a segment begins before the input, ends before it begins, ends past the input or overlaps another";

}  // namespace impel::detail
