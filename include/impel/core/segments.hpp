// The three ways to describe segments, as the engines read them.
#pragma once

#include <impel/core/access.hpp>

namespace impel::detail {

/// The items from `begin` up to `end`.
struct span {
  int64_t begin;
  int64_t end;

  /// Wraps, as unchecked bounds can hold anything.
  IMPEL_HOST_DEVICE int64_t size() const { return static_cast<int64_t>(uint64_t(end) - uint64_t(begin)); }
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

/// The one segment of a whole input. It has a type of its own, so that only the fold engine is compiled for
/// it.
struct whole_input : fixed_segments {
  const int64_t* counted = nullptr;  ///< where the input's length is, if `size` only bounds it

  IMPEL_HOST_DEVICE span operator[](int64_t) const { return {0, length{size, counted}.get()}; }
};

/// `count` segments whose bounds are in memory, unchecked. `Adjacent` says that each ends where the next
/// begins.
template <class Begins, class Ends, bool Adjacent>
struct listed_segments {
  static constexpr bool adjacent = Adjacent;
  /// The types alone keep every begin and end below 2^31.
  static constexpr bool narrow = same<value_t<Begins>, int32_t> && same<value_t<Ends>, int32_t>;

  int64_t count;
  Begins begins;
  Ends ends;
  int64_t limit;  ///< the number of items, or `max_int64` where the caller gave none

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE int64_t begin(int64_t segment) const { return static_cast<int64_t>(begins[segment]); }
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE int64_t end(int64_t segment) const { return static_cast<int64_t>(ends[segment]); }
  IMPEL_HOST_DEVICE span operator[](int64_t segment) const { return {begin(segment), end(segment)}; }
  /// Bounds that are one array of offsets, seen twice, are adjacent too.
  IMPEL_HOST_DEVICE bool known_adjacent() const {
    if constexpr (!Adjacent && lib::is_pointer_v<Begins> && same<Begins, Ends>) return begins + 1 == ends;
    if constexpr (requires { ends.adjacent; }) return ends.adjacent;
    return Adjacent;
  }
  IMPEL_HOST_DEVICE bool allows(span items) const { return items.within({0, limit}); }
};

/// The most items that a segment is known to have.
template <class Segments>
IMPEL_HOST_DEVICE int64_t longest_of(const Segments& segments) {
  if constexpr (requires { segments.limit; }) {
    return segments.limit;
  } else {
    return segments.size;
  }
}

inline constexpr const char* bad_segments_cause =
    "a segment begins before the input, ends before it begins, or ends past the input";

}  // namespace impel::detail
