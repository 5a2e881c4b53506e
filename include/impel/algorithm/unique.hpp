// Keeps the first of each run of neighbours that are equal. Each call returns the ends of what it kept.
#pragma once

#include <impel/algorithm/fold.hpp>
#include <impel/algorithm/split.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// Each key with a flag that is 0 at the start of a run. The keys are one stream for both.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Keys, class Equal>
IMPEL_HOST_DEVICE auto flagged_keys(Keys& keys, const Equal& equal) {
  using from = decltype(detail::lower_input(keys));
  using flag = with_repeats<value_t<from>, decltype(detail::on<Policy>(equal))>;
  return with_neighbour<tuple<value_t<from>, bool>, -1, from, flag>{
      detail::lower_input(keys), {detail::on<Policy>(equal)}, 0};
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Keys, class Output, class Equal>
IMPEL_HOST_DEVICE auto keep_heads(const char* name, const Policy& policy, Keys& keys, Output&& output,
                                  const Equal& equal) {
  const length size = detail::length_of<Policy>(name, keys);
  const tuple<decltype(detail::lower(output))> to(
      detail::lower_selection<Policy>(name, output, keys, size.bound));
  auto from = detail::flagged_keys<Policy>(keys, equal);
  const split_job<value_t<decltype(from.base)>, decltype(from), of_member<1>, of_member<0>,
                  decltype(detail::lower(output))>
      job{from, size, {}, {}, to};
  return detail::at(detail::answer(name, policy, job, leading_counts{}), output);
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal>
IMPEL_HOST_DEVICE auto keep_head_pairs(const char* name, const Policy& policy, Keys& keys, Values& values,
                                       KeysOut&& keys_out, ValuesOut&& values_out, const Equal& equal) {
  const length size = detail::length_of<Policy>(name, keys);
  zip_iterator from(detail::flagged_keys<Policy>(keys, equal),
                    detail::lower_other<Policy>(name, values, size.bound));
  zip_iterator to(detail::lower_selection<Policy>(name, keys_out, keys, size.bound),
                  detail::lower_selection<Policy>(name, values_out, values, size.bound));
  using pair = decltype(without_flag{}(std::declval<value_t<decltype(from)>>()));
  const split_job<pair, decltype(from), of_member<0, of_member<1>>, without_flag, decltype(to)> job{
      from, size, {}, {}, {to}};
  return detail::at(detail::answer(name, policy, job, leading_counts{}), keys_out, values_out);
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, class Equal = equal_to<>>
IMPEL_HOST_DEVICE auto unique(const Policy& policy, Range&& items, Equal equal = {}) {
  return detail::keep_heads("impel::unique", policy, items, detail::begin_of(items), equal);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Output,
          class Equal = equal_to<>>
IMPEL_HOST_DEVICE auto unique_copy(const Policy& policy, Range&& items, Output&& output, Equal equal = {}) {
  return detail::keep_heads("impel::unique_copy", policy, items, output, equal);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Keys, items_for<Policy> Values,
          class Equal = equal_to<>>
IMPEL_HOST_DEVICE auto unique_by_key(const Policy& policy, Keys&& keys, Values&& values, Equal equal = {}) {
  return detail::keep_head_pairs("impel::unique_by_key", policy, keys, values, detail::begin_of(keys), values,
                                 equal);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Keys, items_for<Policy> Values,
          items_for<Policy> KeysOut, items_for<Policy> ValuesOut, class Equal = equal_to<>>
IMPEL_HOST_DEVICE auto unique_by_key_copy(const Policy& policy, Keys&& keys, Values&& values,
                                          KeysOut&& keys_out, ValuesOut&& values_out, Equal equal = {}) {
  return detail::keep_head_pairs("impel::unique_by_key_copy", policy, keys, values, keys_out, values_out,
                                 equal);
}

/// The number of runs.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, class Equal = equal_to<>>
IMPEL_HOST_DEVICE auto unique_count(const Policy& policy, Range&& items, Equal equal = {}) {
  constexpr const char* name = "impel::unique_count";
  auto heads = detail::against_previous<true>(
      detail::lower_input(items),
      detail::negated<decltype(detail::on<Policy>(equal))>{detail::on<Policy>(equal)});
  using job = detail::reduce_job<int64_t, detail::source<decltype(heads)>, plus<>, detail::unseeded<int64_t>,
                                 detail::whole_input>;
  return detail::answer(name, policy, job{{heads, {}}, {}, {0}, detail::whole<Policy>(name, items)});
}

IMPEL_ALSO_INTO(unique)
IMPEL_ALSO_INTO(unique_copy)
IMPEL_ALSO_INTO(unique_by_key)
IMPEL_ALSO_INTO(unique_by_key_copy)
IMPEL_ALSO_INTO(unique_count)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
