// Moves items about without changing them.
#pragma once

#include <impel/algorithm/lifetime.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// Arrays of one plain type, which CUDA copies between any two kinds of memory.
template <class Policy, class Range, class Output>
concept transferable =
    Policy::runs_on == back_end::cuda && input_range<Range> &&
    plain_copy<decltype(lower_input(std::declval<Range&>())), decltype(lower(std::declval<Output&>()))>;

IMPEL_CALLS_ANYWHERE
template <class Policy, class A, class B>
IMPEL_HOST_DEVICE void swap_items(const char* name, const Policy& policy, const A& a, const B& b,
                                  int64_t count) {
  detail::map(name, policy, zip_iterator(detail::lower_input(a), detail::lower_input(b)), {count},
              zip_iterator(b, a));
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// Under a GPU policy, either of two arrays of the same type may be in host memory.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, class Range, class Output>
  requires((countable_for<Range, Policy> && items_for<Output, Policy>) ||
           detail::transferable<Policy, Range, Output>)
IMPEL_HOST_DEVICE auto copy(const Policy& policy, Range&& items, Output&& output) {
  constexpr const char* name = "impel::copy";
  const detail::length size = detail::length_of<Policy>(name, items);
  detail::map(name, policy, detail::lower_input(items), size,
              detail::lower_output_of<Policy>(name, output, size.bound, items));
  return detail::at(size.bound, output);
}

/// `copy` into an array that holds no objects yet.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Output>
IMPEL_HOST_DEVICE auto uninitialized_copy(const Policy& policy, Range&& items, Output&& output) {
  constexpr const char* name = "impel::uninitialized_copy";
  const int64_t size = detail::room_in<Policy>(name, items);
  detail::map(name, policy, detail::lower_input(items), {size},
              detail::constructing(detail::lower_output_of<Policy>(name, output, size, items)));
  return detail::at(size, output);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class T>
IMPEL_HOST_DEVICE auto uninitialized_fill(const Policy& policy, Range&& items, const T& value) {
  constexpr const char* name = "impel::uninitialized_fill";
  const int64_t size = detail::room_in<Policy>(name, items);
  detail::map(name, policy, constant_iterator<T>(value), {size},
              detail::constructing(detail::lower_written(items)));
  return detail::at(size, items);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Others>
IMPEL_HOST_DEVICE auto swap_ranges(const Policy& policy, Range&& items, Others&& others) {
  constexpr const char* name = "impel::swap_ranges";
  const int64_t size = detail::room_in<Policy>(name, items);
  detail::swap_items(name, policy, detail::lower_written(items),
                     detail::lower_output_of<Policy>(name, others, size, items), size);
  return detail::at(size, others);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range>
IMPEL_HOST_DEVICE void reverse(const Policy& policy, Range&& items) {
  constexpr const char* name = "impel::reverse";
  const int64_t size = detail::room_in<Policy>(name, items);
  detail::swap_items(name, policy, detail::lower_written(items),
                     detail::backwards_from(detail::lower(items) + size), size / 2);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Output>
IMPEL_HOST_DEVICE auto reverse_copy(const Policy& policy, Range&& items, Output&& output) {
  constexpr const char* name = "impel::reverse_copy";
  const int64_t size = detail::room_in<Policy>(name, items);
  const auto to = detail::lower_output<Policy>(name, output, size);
  detail::require(!detail::overlap(detail::lower(items), size, to, size), name,
                  "the output overlaps the input");
  detail::map(name, policy, detail::backwards_from(detail::lower_input(items) + size), {size}, to);
  return detail::at(size, output);
}

IMPEL_ALSO_WITH_ITERATORS(copy)
IMPEL_ALSO_WITH_ITERATORS(uninitialized_copy)
IMPEL_ALSO_WITH_ITERATORS(uninitialized_fill)
IMPEL_ALSO_WITH_ITERATORS(swap_ranges)
IMPEL_ALSO_WITH_ITERATORS(reverse)
IMPEL_ALSO_WITH_ITERATORS(reverse_copy)
IMPEL_ALSO_WITH_COUNT(copy)
IMPEL_ALSO_WITH_COUNT(uninitialized_copy)
IMPEL_ALSO_WITH_COUNT(uninitialized_fill)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
