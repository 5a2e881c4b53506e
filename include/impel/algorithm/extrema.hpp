// The least and the greatest item, and where they are. NaN is ignored unless all items are NaN, and ties go
// to the lowest index.
#pragma once

#include <impel/algorithm/fold.hpp>
#include <impel/algorithm/segments.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// The result for no items: the worst value where the type has one, at index -1.
IMPEL_CALLS_ANYWHERE
template <class T, class Op>
IMPEL_HOST_DEVICE auto nothing_found() {
  if constexpr (arg_op<Op>) {
    return indexed<T>{nothing_found<T, typename Op::of_values>(), -1};
  } else if constexpr (number<T>) {
    return extreme<T>(same<Op, minimum<>>);
  } else if constexpr (std::is_default_constructible_v<T>) {
    return T{};
  } else {
    return blank<T>();
  }
}

IMPEL_CALLS_ANYWHERE
template <class Op, class Policy, class Items, class Segments, class Output>
IMPEL_HOST_DEVICE auto find_extrema(const char* name, const Policy& policy, Items& items,
                                    const Segments& segments, Output& output) {
  using result = decltype(nothing_found<item_t<Items>, Op>());
  static_assert(reduction_operator<minimum<>, item_t<Items>>, "The items cannot be compared with <");
  source<decltype(lower_input(items)), std::conditional_t<arg_op<Op>, with_index, identity>> input{
      lower_input(items), {}};
  const auto to = lower_output<Policy>(name, output, segments.count);
  const result if_empty = nothing_found<item_t<Items>, Op>();
  if constexpr (same<Segments, whole_input>) require(segments.size > 0, name, "the range is empty");
  if constexpr (arg_op<Op> && !same<Segments, whole_input>) {
    using job = reduce_job<result, decltype(input), Op, located<result, Segments>, Segments>;
    return detail::dispatch(name, policy, job{input, {}, {if_empty, segments}, segments}, to);
  } else {
    using job = reduce_job<result, decltype(input), Op, unseeded<result>, Segments>;
    return detail::dispatch(name, policy, job{input, {}, {if_empty}, segments}, to);
  }
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// Defines `name(policy, items)`, `name_into(policy, items, output)` and
/// `segmented_name(policy, items, segments, output)`.
#define IMPEL_EXTREMUM(name, op)                                                                         \
  IMPEL_CALLS_ANYWHERE                                                                                   \
  template <execution_policy Policy, range_for<Policy> Range>                                            \
  IMPEL_HOST_DEVICE auto name(const Policy& policy, Range&& items) {                                     \
    constexpr const char* call = "impel::" #name;                                                        \
    const detail::returned output;                                                                       \
    return detail::find_extrema<op>(call, policy, items, detail::whole<Policy>(call, items), output);    \
  }                                                                                                      \
  IMPEL_CALLS_ANYWHERE                                                                                   \
  template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Output>                  \
  IMPEL_HOST_DEVICE void name##_into(const Policy& policy, Range&& items, Output&& output) {             \
    constexpr const char* call = "impel::" #name "_into";                                                \
    detail::find_extrema<op>(call, policy, items, detail::whole<Policy>(call, items), output);           \
  }                                                                                                      \
  IMPEL_CALLS_ANYWHERE                                                                                   \
  template <execution_policy Policy, items_for<Policy> Items, segments_for<Policy> Segments,             \
            items_for<Policy> Output>                                                                    \
  IMPEL_HOST_DEVICE void segmented_##name(const Policy& policy, Items&& items, const Segments& segments, \
                                          Output&& output) {                                             \
    constexpr const char* call = "impel::segmented_" #name;                                              \
    detail::find_extrema<op>(call, policy, items,                                                        \
                             detail::resolve_segments<Policy>(call, items, segments, output), output);   \
  }                                                                                                      \
  IMPEL_ALSO_WITH_ITERATORS(name)                                                                        \
  IMPEL_ALSO_WITH_ITERATORS(name##_into)                                                                 \
  IMPEL_ALSO_WITH_ITERATORS(segmented_##name)

IMPEL_EXTREMUM(min, minimum<>)
IMPEL_EXTREMUM(max, maximum<>)
IMPEL_EXTREMUM(argmin, arg_minimum)
IMPEL_EXTREMUM(argmax, arg_maximum)
#undef IMPEL_EXTREMUM

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
