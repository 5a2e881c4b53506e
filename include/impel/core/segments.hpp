// The three ways to describe segments, as the engines read them.
#pragma once

#include <impel/core/bits.hpp>

namespace impel::detail {

/// The items from `begin` up to `end`.
struct span {
  int64_t begin;
  int64_t end;

  IMPEL_HOST_DEVICE int64_t size() const { return end - begin; }
  IMPEL_HOST_DEVICE bool within(span outer) const {
    return outer.begin <= begin && begin <= end && end <= outer.end;
  }
};

/// `count` segments of `size` items each, back to back.
struct fixed_segments {
  int64_t count;
  int64_t size;

  IMPEL_HOST_DEVICE span operator[](int64_t segment) const { return {segment * size, (segment + 1) * size}; }
};

/// `count` segments whose bounds are in memory, unchecked. `Adjacent` says that each ends where the next
/// begins.
template <class Begins, class Ends, bool Adjacent>
struct listed_segments {
  static constexpr bool adjacent = Adjacent;
  /// Holds any begin or end. Kernels gain from comparing in 32 bits.
  using offset = lib::conditional_t<same<Begins, Ends> && one_of<Ends, const int32_t*, const uint32_t*>,
                                    lib::remove_const_t<lib::remove_pointer_t<Ends>>, int64_t>;

  int64_t count;
  Begins begins;
  Ends ends;
  int64_t limit;  ///< the number of items, or `max_int64` where the caller gave none

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE int64_t begin(int64_t segment) const { return static_cast<int64_t>(begins[segment]); }
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE int64_t end(int64_t segment) const { return static_cast<int64_t>(ends[segment]); }
  IMPEL_HOST_DEVICE span operator[](int64_t segment) const { return {begin(segment), end(segment)}; }
  IMPEL_HOST_DEVICE bool allows(span items) const { return items.within({0, limit}); }
};

inline constexpr const char* bad_segments_cause =
    "a segment begins before the input, ends before it begins, or ends past the input";

}  // namespace impel::detail
