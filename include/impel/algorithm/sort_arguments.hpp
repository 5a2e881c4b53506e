// Checks what a sorting call was given, and makes a job of it.
#pragma once

#include <impel/algorithm/segments.hpp>
#include <impel/algorithm/sort_routes.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// In place of a description of segments.
struct unsegmented {};

IMPEL_CALLS_ANYWHERE
template <class Policy, class Keys, class Segments>
IMPEL_HOST_DEVICE auto segments_of(const char* name, Keys& keys, [[maybe_unused]] const Segments& given) {
  const length size = detail::length_of<Policy>(name, keys);
  if constexpr (!same<Segments, unsegmented>) {
    return detail::resolve<Policy>(name, given, size.bound, true);
  } else if constexpr (is_counted<std::remove_const_t<Keys>>) {
    // Only the device knows its length, as with a listed segment.
    const constant_iterator<int64_t> begin(0);
    const constant_iterator end(late_number<0>{size});
    return listed_segments<constant_iterator<int64_t>, constant_iterator<late_number<0>>, true>{1, begin, end,
                                                                                                size.bound};
  } else {
    return whole_input{{1, size.bound}};
  }
}

/// A column that is sorted where it is.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Items>
IMPEL_HOST_DEVICE auto column_in_place(const char* name, Items& items, int64_t size) {
  return column<decltype(detail::lower_input(items)), decltype(detail::lower(items)), true>{
      detail::lower_other<Policy>(name, items, size), detail::lower_written(items)};
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Items, class Output>
IMPEL_HOST_DEVICE auto column_to(const char* name, Items& items, Output& output, int64_t size) {
  static_assert(same<item_t<Items>, item_t<Output>>,
                "A sort works in its output, which must be readable and have the input's item type");
  return column<decltype(detail::lower_input(items)), decltype(detail::lower(output))>{
      detail::lower_other<Policy>(name, items, size),
      detail::lower_output_of<Policy>(name, output, size, items)};
}

IMPEL_CALLS_ANYWHERE
template <class Range>
IMPEL_HOST_DEVICE auto column_read(Range& items) {
  return column<decltype(detail::lower_input(items)), absent>{detail::lower_input(items), {}};
}

/// A column of `count` indices into segments of up to `longest` items.
IMPEL_CALLS_ANYWHERE
template <class Policy, bool Relative, class Indices>
IMPEL_HOST_DEVICE auto column_of_indices(const char* name, Indices& indices, int64_t count, int64_t longest) {
  using index = item_t<Indices>;
  static_assert(integer<index>, "Indices must be integers");
  require(
      longest <= 0 || static_cast<uint128>(longest - 1) <= static_cast<uint128>(detail::extreme<index>(true)),
      name, "the type of the indices is too narrow");
  return column<positions<Relative>, decltype(detail::lower(indices))>{
      {}, detail::lower_output<Policy>(name, indices, count)};
}

/// Refuses `count` places of output that hold the segments or `size` items of any `others`.
IMPEL_CALLS_ANYWHERE
template <class Out, class Segments, class... Others>
IMPEL_HOST_DEVICE void require_free(const char* name, const Out& out, int64_t count, const Segments& segments,
                                    int64_t size, const Others&... others) {
  const bool clash =
      (detail::overlap(out, count, others, size) || ...) || detail::overlaps_offsets(out, count, segments);
  require(!clash, name, "an output overlaps another argument");
}

template <class It>
inline constexpr bool is_zip = false;
template <class... Bases>
inline constexpr bool is_zip<zip_iterator<Bases...>> = true;

/// Whether arrays, or zips of them, are known to share no memory.
template <class A, class B>
IMPEL_HOST_DEVICE bool are_apart(const A& a, const B& b, int64_t size) {
  if constexpr (std::is_pointer_v<A> && std::is_pointer_v<B>) {
    // A size query sees no overlap, and must still find the room for a sort of an array into itself.
    const bool same_array = a != nullptr && static_cast<const void*>(a) == b;
    return !same_array && !detail::overlap(a, size, b, size);
  } else if constexpr (is_zip<A>) {
    return detail::unpack([&](const auto&... each) { return (detail::are_apart(each, b, size) && ...); },
                          a.bases);
  } else if constexpr (is_zip<B>) {
    return detail::are_apart(b, a, size);
  } else {
    return false;
  }
}

IMPEL_CALLS_ANYWHERE
template <class In, class Out, bool InPlace>
IMPEL_HOST_DEVICE bool is_apart(const column<In, Out, InPlace>& given, int64_t size) {
  if constexpr (same<Out, absent> || one_of<In, positions<true>, positions<false>>) return true;
  return !InPlace && detail::are_apart(given.in, given.out, size);
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Keys, class Values, class Segments, class Less>
IMPEL_HOST_DEVICE void sort_columns(const char* name, const Policy& policy, const Keys& keys,
                                    const Values& values, const Segments& segments, int64_t size,
                                    const Less& compare, sort_terms terms = {}) {
  detail::require_free(name, keys.out, size, segments, size, values.in, values.out);
  detail::require_free(name, values.out, size, segments, size, keys.in);
  terms.apart = detail::is_apart(keys, size) && detail::is_apart(values, size);
  auto order = detail::ordering<Policy, typename Keys::item>(name, compare);
  detail::dispatch_route(
      name, policy,
      sort_job<Keys, Values, decltype(order), Segments>{keys, values, order, segments, size, terms});
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE
