// The iterators as ranges. They refer to the ranges that they are made from, which must outlive them.
#pragma once

#include <impel/core/error.hpp>
#include <impel/iterator/generated.hpp>
#include <impel/iterator/lower.hpp>
#include <impel/iterator/zip.hpp>

namespace impel {

/// `count` items from `first` on.
IMPEL_CALLS_ANYWHERE
template <indexable_iterator It>
IMPEL_HOST_DEVICE detail::iterator_range<It> first_n(It first, int64_t count) {
  detail::require(count >= 0, "impel::first_n", "the count is negative");
  return {first, first + count};
}

template <class T>
IMPEL_HOST_DEVICE auto counting(T first, int64_t count) {
  return impel::first_n(counting_iterator<T>(first), count);
}

IMPEL_CALLS_ANYWHERE
template <class T>
IMPEL_HOST_DEVICE auto constant(const T& value, int64_t count) {
  return impel::first_n(constant_iterator<T>(value), count);
}

/// A range that does not own its items, or one that is not about to be destroyed.
template <class Range>
concept viewable_range = input_range<Range> &&
                         (std::is_lvalue_reference_v<Range> || !requires { typename Range::allocator_type; });

IMPEL_CALLS_ANYWHERE
template <viewable_range Range, class Function>
IMPEL_HOST_DEVICE auto transformed(Range&& items, Function function) {
  return impel::first_n(
      transform_iterator<detail::iterator_t<Range>, Function>(detail::begin_of(items), function),
      detail::size_of(items));
}

IMPEL_CALLS_ANYWHERE
template <viewable_range Range, class Function>
IMPEL_HOST_DEVICE auto transformed_output(Range&& output, Function function) {
  return impel::first_n(
      transform_output_iterator<detail::iterator_t<Range>, Function>(detail::begin_of(output), function),
      detail::size_of(output));
}

IMPEL_CALLS_ANYWHERE
template <viewable_range First, viewable_range... Rest>
IMPEL_HOST_DEVICE auto zipped(First&& first, Rest&&... rest) {
  const int64_t size = detail::size_of(first);
  detail::require(((detail::size_of(rest) == size) && ...), "impel::zipped", "the ranges differ in length");
  return impel::first_n(zip_iterator<detail::iterator_t<First>, detail::iterator_t<Rest>...>(
                            detail::begin_of(first), detail::begin_of(rest)...),
                        size);
}

IMPEL_CALLS_ANYWHERE
template <viewable_range Range, viewable_range Indices>
IMPEL_HOST_DEVICE auto permuted(Range&& items, Indices&& indices) {
  return impel::first_n(permutation_iterator<detail::iterator_t<Range>, detail::iterator_t<Indices>>(
                            detail::begin_of(items), detail::begin_of(indices)),
                        detail::size_of(indices));
}

IMPEL_CALLS_ANYWHERE
template <viewable_range Range>
IMPEL_HOST_DEVICE auto reversed(Range&& items) {
  const int64_t size = detail::size_of(items);
  return impel::first_n(reverse_iterator<detail::iterator_t<Range>>(detail::begin_of(items) + size), size);
}

/// The first item, and every `stride`-th after it.
IMPEL_CALLS_ANYWHERE
template <viewable_range Range>
IMPEL_HOST_DEVICE auto strided(Range&& items, int64_t stride) {
  detail::require(stride > 0, "impel::strided", "the stride must be positive");
  const int64_t size = detail::size_of(items);
  return impel::first_n(strided_iterator<detail::iterator_t<Range>>(detail::begin_of(items), stride),
                        size / stride + (size % stride != 0));
}

template <class It>
struct presorted_range : detail::iterator_range<It> {};

/// Promises a search that its needles are in the order of its items.
IMPEL_CALLS_ANYWHERE
template <viewable_range Range>
IMPEL_HOST_DEVICE presorted_range<detail::iterator_t<Range>> presorted(Range&& needles) {
  return {impel::first_n(detail::begin_of(needles), detail::size_of(needles))};
}

/// The first `*count` items of `all`, where `count` is read only when a call runs.
template <class It>
struct counted_range {
  detail::iterator_range<It> all;
  const int64_t* count;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE It begin() const { return all.first; }
};

/// `count` points to an `int64_t` in the same kind of memory as the items.
IMPEL_CALLS_ANYWHERE
template <viewable_range Range, class Count>
  requires same<decltype(detail::lower_input(std::declval<Count&>())), const int64_t*>
IMPEL_HOST_DEVICE counted_range<detail::iterator_t<Range>> counted(Range&& items, Count&& count) {
  detail::require(detail::lower_input(count) != nullptr, "impel::counted", "there is no count");
  return {impel::first_n(detail::begin_of(items), detail::size_of(items)), detail::lower_input(count)};
}

}  // namespace impel
