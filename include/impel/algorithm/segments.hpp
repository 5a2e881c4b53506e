// Describes the segments of every segmented algorithm.
#pragma once

#include <impel/algorithm/arguments.hpp>
#include <impel/core/segments.hpp>

namespace impel::segments {

struct of_fixed_size {
  int64_t size;
  int64_t count;
  bool counted;  ///< otherwise the input's length gives the count
};

template <class Begins, class Ends, bool Adjacent>
struct listed {
  Begins begins;
  Ends ends;
  int64_t count;
};

template <class Range>
concept offset_range =
    input_range<Range> && detail::integer<detail::item_t<Range>> && sizeof(detail::item_t<Range>) <= 8;

/// The whole input, in segments of `size` items.
IMPEL_HOST_DEVICE of_fixed_size fixed(int64_t size) { return {size, 0, false}; }

/// `count` segments of `size` items, from the start of the input.
IMPEL_HOST_DEVICE of_fixed_size fixed(int64_t size, int64_t count) { return {size, count, true}; }

/// Segment `i` runs from `offsets[i]` up to `offsets[i + 1]`. The range must outlive the calls that use it.
IMPEL_CALLS_ANYWHERE
template <offset_range Range, class It = detail::iterator_t<Range>>
IMPEL_HOST_DEVICE listed<It, It, true> offsets(Range&& offsets) {
  const int64_t size = detail::size_of(offsets);
  const It first = detail::begin_of(offsets);
  return {first, size > 0 ? first + 1 : first, size > 0 ? size - 1 : size};
}

/// Segment `i` runs from `begins[i]` up to `ends[i]`. Segments may leave gaps, overlap, and come in any
/// order.
IMPEL_CALLS_ANYWHERE
template <offset_range Begins, offset_range Ends>
IMPEL_HOST_DEVICE listed<detail::iterator_t<Begins>, detail::iterator_t<Ends>, false> bounds(Begins&& begins,
                                                                                             Ends&& ends) {
  detail::require(detail::size_of(begins) == detail::size_of(ends), "impel::segments::bounds",
                  "there must be as many ends as begins");
  return {detail::begin_of(begins), detail::begin_of(ends), detail::size_of(begins)};
}

template <class Mistake = mistake::offsets_must_be_a_range_of_integers>
void offsets(...) = delete;
template <class Mistake = mistake::offsets_must_be_a_range_of_integers>
void bounds(...) = delete;

}  // namespace impel::segments

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// The engines' form of a description, checked as far as the host can. `limit` is the room in the input.
template <class Policy>
IMPEL_HOST_DEVICE fixed_segments resolve(const char* name, segments::of_fixed_size given, int64_t limit,
                                         bool sized) {
  if (given.counted) {
    require(given.size >= 0 && given.count >= 0, name,
            "the size and the count of segments cannot be negative");
    require(given.size == 0 || given.count <= limit / given.size, name,
            "the segments pass the end of the input");
    return {checked_count(name, given.count), given.size};
  }
  require(sized, name, "an iterator has no length: use segments::fixed(size, count)");
  require(given.size > 0, name, "the segment size must be positive");
  require(limit % given.size == 0, name, "the input's length is not a multiple of the segment size");
  return {limit / given.size, given.size};
}

IMPEL_CALLS_ANYWHERE
template <class Policy, reachable_by<Policy> Begins, reachable_by<Policy> Ends, bool Adjacent>
IMPEL_HOST_DEVICE auto resolve(const char* name, const segments::listed<Begins, Ends, Adjacent>& given,
                               int64_t limit, bool) {
  room_in<Policy>(name, given.begins);
  room_in<Policy>(name, given.ends);
  return listed_segments<decltype(lower_input(given.begins)), decltype(lower_input(given.ends)), Adjacent>{
      checked_count(name, given.count), lower_input(given.begins), lower_input(given.ends), limit};
}

/// Whether `count` places of output are known to share memory with the begins or the ends of segments.
IMPEL_CALLS_ANYWHERE
template <class Output, class Segments>
IMPEL_HOST_DEVICE bool overlaps_offsets([[maybe_unused]] const Output& output, [[maybe_unused]] int64_t count,
                                        [[maybe_unused]] const Segments& found) {
  if constexpr (std::is_base_of_v<fixed_segments, Segments>) {
    return false;
  } else {
    return detail::overlap(output, count, found.begins, found.count) ||
           detail::overlap(output, count, found.ends, found.count);
  }
}

/// Also refuses an output that would overwrite what is still to be read.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Items, class Description, class Output>
IMPEL_HOST_DEVICE auto resolve_segments(const char* name, Items& items, const Description& given,
                                        Output& output) {
  const int64_t limit = room_in<Policy>(name, items);
  const auto found = detail::resolve<Policy>(name, given, limit, input_range<Items>);
  const auto results = detail::lower(output);
  bool clash = false;
  if constexpr (same<Description, segments::of_fixed_size>) {
    clash = detail::overlap(results, found.count, detail::lower(items), found.count * found.size);
  } else {
    clash = detail::overlap(results, found.count, detail::lower(items), input_range<Items> ? limit : 1) ||
            detail::overlaps_offsets(results, found.count, found);
  }
  require(!clash, name, "the output overlaps the input or its offsets");
  return found;
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel {

/// What a function in `impel::segments` returns, over memory that `Policy` can reach.
template <class T, class Policy>
concept segments_for = requires(const T& given) { detail::resolve<Policy>("", given, 0, true); };

}  // namespace impel
