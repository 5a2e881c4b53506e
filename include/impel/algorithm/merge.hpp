// Merges and set operations of two sorted ranges. Of equal keys, those of the left range come first.
#pragma once

#include <impel/algorithm/dispatch.hpp>
#include <impel/algorithm/ordering.hpp>
#include <impel/cpu/merge.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/merge/launch.hpp>
#endif

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

using no_merge_column = merge_column<absent, absent, absent>;

/// Calls that give sets may stop short of the end of an output, so only its first item counts as taken.
IMPEL_CALLS_ANYWHERE
template <class Rule, class Output, class Column>
IMPEL_HOST_DEVICE void require_apart(const char* name, const Output& output, const Column& from,
                                     merge_cut<int64_t> sizes) {
  const int64_t taken = least(Rule::most_results(sizes.left, sizes.right), Rule::matched ? 1 : max_int64);
  require(!detail::overlap(output, taken, from.left, sizes.left) &&
              !detail::overlap(output, taken, from.right, sizes.right),
          name, "an output overlaps an input");
}

IMPEL_CALLS_ANYWHERE
template <class Rule, class Policy, class Left, class Right, class Output>
IMPEL_HOST_DEVICE auto merged_column(const char* name, Left& left, Right& right, Output& output,
                                     merge_cut<int64_t> sizes) {
  auto from = detail::lower_other<Policy>(name, left, sizes.left);
  auto to = detail::lower_output<Policy>(name, output, Rule::most_results(sizes.left, sizes.right));
  if constexpr (same<std::remove_const_t<Right>, absent>) {
    return merge_column<decltype(from), absent, decltype(to)>{from, {}, to};
  } else {
    return merge_column<decltype(from), decltype(detail::lower_input(right)), decltype(to)>{
        from, detail::lower_other<Policy>(name, right, sizes.right), to};
  }
}

/// A merge's length is known, so it need not wait for it.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Job>
IMPEL_HOST_DEVICE auto merge_answer(const char* name, const Policy& policy, const Job& job) {
  if constexpr (Job::rule::matched) {
    return detail::answer(name, policy, job);
  } else {
    return detail::dispatch(name, policy, job, discard_iterator{}), job.room();
  }
}

/// The number of keys written, or `nothing`. `payload` is the values of both sides and their output, if any.
IMPEL_CALLS_ANYWHERE
template <class Rule, class Policy, class Left, class Right, class Output, class Less, class... Payload>
IMPEL_HOST_DEVICE auto merge_runs(const char* name, const Policy& policy, Left& left, Right& right,
                                  Output& output, const Less& compare, Payload&&... payload) {
  const merge_cut<int64_t> sizes{detail::room_in<Policy>(name, left), detail::room_in<Policy>(name, right)};
  require(sizes.right <= max_items - sizes.left, name,
          "the inputs have more items than this build can index");
  auto keys = detail::merged_column<Rule, Policy>(name, left, right, output, sizes);
  auto less = detail::comparing<Policy, item_t<Left>, item_t<Right>>(name, compare);
  detail::require_apart<Rule>(name, keys.output, keys, sizes);
  if constexpr (sizeof...(Payload) == 0) {
    return detail::merge_answer(
        name, policy,
        merge_job<Rule, decltype(keys), no_merge_column, decltype(less)>{keys, {}, sizes, less});
  } else {
    auto values = detail::merged_column<Rule, Policy>(name, payload..., sizes);
    detail::require_apart<Rule>(name, keys.output, values, sizes);
    detail::require_apart<Rule>(name, values.output, keys, sizes);
    detail::require_apart<Rule>(name, values.output, values, sizes);
    return detail::merge_answer(
        name, policy,
        merge_job<Rule, decltype(keys), decltype(values), decltype(less)>{keys, values, sizes, less});
  }
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

// NOLINTBEGIN(bugprone-macro-parentheses)
/// Each call returns the end of its output, or of both.
#define IMPEL_MERGE(name, ...)                                                                           \
  IMPEL_CALLS_ANYWHERE                                                                                   \
  template <execution_policy Policy, range_for<Policy> Left, range_for<Policy> Right,                    \
            items_for<Policy> Output, class Less = less<>>                                               \
  IMPEL_HOST_DEVICE auto name(const Policy& policy, Left&& left, Right&& right, Output&& output,         \
                              Less compare = {}) {                                                       \
    return detail::at(detail::merge_runs<detail::merge_rule<__VA_ARGS__>>("impel::" #name, policy, left, \
                                                                          right, output, compare),       \
                      output);                                                                           \
  }
#define IMPEL_MERGE_BY_KEY(name, ...)                                                                     \
  IMPEL_MERGE(name, __VA_ARGS__)                                                                          \
  IMPEL_CALLS_ANYWHERE                                                                                    \
  template <execution_policy Policy, range_for<Policy> Left, range_for<Policy> Right,                     \
            items_for<Policy> LeftValues, items_for<Policy> RightValues, items_for<Policy> KeysOut,       \
            items_for<Policy> ValuesOut, class Less = less<>>                                             \
  IMPEL_HOST_DEVICE auto name##_by_key(const Policy& policy, Left&& left, Right&& right,                  \
                                       LeftValues&& left_values, RightValues&& right_values,              \
                                       KeysOut&& keys_out, ValuesOut&& values_out, Less compare = {}) {   \
    return detail::at(detail::merge_runs<detail::merge_rule<__VA_ARGS__>>(                                \
                          "impel::" #name "_by_key", policy, left, right, keys_out, compare, left_values, \
                          right_values, values_out),                                                      \
                      keys_out, values_out);                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace impel::inline IMPEL_BUILD_NAMESPACE {

// The flags are those of `merge_rule`: matched, left, both, right.
IMPEL_MERGE_BY_KEY(merge, false, true, false, true)
IMPEL_MERGE_BY_KEY(set_union, true, true, true, true)
IMPEL_MERGE_BY_KEY(set_difference, true, true, false, false)
IMPEL_MERGE_BY_KEY(set_symmetric_difference, true, true, false, true)
IMPEL_MERGE(set_intersection, true, false, true, false)
#undef IMPEL_MERGE_BY_KEY
#undef IMPEL_MERGE

/// Its keys all come from the left range, so only that has values.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Left, range_for<Policy> Right, items_for<Policy> Values,
          items_for<Policy> KeysOut, items_for<Policy> ValuesOut, class Less = less<>>
IMPEL_HOST_DEVICE auto set_intersection_by_key(const Policy& policy, Left&& left, Right&& right,
                                               Values&& values, KeysOut&& keys_out, ValuesOut&& values_out,
                                               Less compare = {}) {
  return detail::at(detail::merge_runs<detail::merge_rule<true, false, true, false>>(
                        "impel::set_intersection_by_key", policy, left, right, keys_out, compare, values,
                        detail::absent{}, values_out),
                    keys_out, values_out);
}

IMPEL_ALSO_WITH_ITERATORS(merge)
IMPEL_ALSO_WITH_ITERATORS(merge_by_key)
IMPEL_ALSO_INTO(set_union)
IMPEL_ALSO_INTO(set_union_by_key)
IMPEL_ALSO_INTO(set_intersection)
IMPEL_ALSO_INTO(set_intersection_by_key)
IMPEL_ALSO_INTO(set_difference)
IMPEL_ALSO_INTO(set_difference_by_key)
IMPEL_ALSO_INTO(set_symmetric_difference)
IMPEL_ALSO_INTO(set_symmetric_difference_by_key)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
