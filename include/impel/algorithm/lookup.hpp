// Binary searches of a sorted range, for one value or for many needles.
#pragma once

#include <impel/algorithm/merge.hpp>
#include <impel/cpu/lookup.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/search/launch.hpp>
#endif

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <lookup Wanted, class Policy, class Range, class Needles, class Less>
IMPEL_HOST_DEVICE auto looking_up(const char* name, Range& items, const Needles& needles, int64_t count,
                                  const Less& compare) {
  auto less = detail::comparing<Policy, item_t<Range>, value_t<Needles>>(name, compare);
  return lookup_job<Wanted, decltype(detail::lower_input(items)), Needles, decltype(less)>{
      detail::lower_input(items), detail::room_in<Policy>(name, items), needles, count, less};
}

IMPEL_CALLS_ANYWHERE
template <lookup Wanted, class Policy, class Range, class T, class Less>
IMPEL_HOST_DEVICE auto look_up_one(const char* name, const Policy& policy, Range& items, const T& value,
                                   const Less& compare) {
  return detail::answer(
      name, policy, detail::looking_up<Wanted, Policy>(name, items, constant_iterator<T>(value), 1, compare));
}

template <class T>
inline constexpr bool is_presorted = false;
template <class It>
inline constexpr bool is_presorted<presorted_range<It>> = true;

/// Sorted needles that are not far fewer than the items are merged with them, which reads each once.
IMPEL_CALLS_ANYWHERE
template <bool Sorted, class Policy, lookup Wanted, class Items, class Needles, class Less, class Output>
IMPEL_HOST_DEVICE void look_up_all(const char* name, const Policy& policy,
                                   const lookup_job<Wanted, Items, Needles, Less>& job, const Output& output,
                                   [[maybe_unused]] bool in_place) {
  if constexpr (Sorted) {
    if (!in_place && job.count >= job.size / 8) {
      using rule = merge_rule<false, true, false, true>;
      const tabulate_output_iterator answers(
          answer_merged<lookup_job<Wanted, Items, Needles, Less>, Output>{job, output});
      const counting_iterator<int64_t> index(0);
      const constant_iterator<int> none(-1);
      // Of equal keys, those of the left run come first.
      if constexpr (Wanted == lookup::upper_bound) {
        const merge_column keys{job.items, job.needles, discard_iterator{}};
        const merge_column values{none, index, answers};
        detail::merge_answer(name, policy,
                             merge_job<rule, decltype(keys), decltype(values), Less>{
                                 keys, values, {job.size, job.count}, job.less});
      } else {
        const merge_column keys{job.needles, job.items, discard_iterator{}};
        const merge_column values{index, none, answers};
        detail::merge_answer(name, policy,
                             merge_job<rule, decltype(keys), decltype(values), Less>{
                                 keys, values, {job.count, job.size}, job.less});
      }
      return;
    }
  }
  detail::dispatch(name, policy, job, output);
}

/// An output may be the needles. Returns the end of each.
IMPEL_CALLS_ANYWHERE
template <lookup Wanted, class Policy, class Range, class Needles, class Less, class... Outputs>
IMPEL_HOST_DEVICE auto look_up_many(const char* name, const Policy& policy, Range& items, Needles& needles,
                                    const Less& compare, Outputs&... outputs) {
  const int64_t count = detail::room_in<Policy>(name, needles);
  const auto job =
      detail::looking_up<Wanted, Policy>(name, items, detail::lower_input(needles), count, compare);
  require(!(detail::overlap(detail::lower(outputs), count, job.items, job.size) || ...), name,
          "an output overlaps the sorted items");
  constexpr bool sorted = is_presorted<std::remove_const_t<Needles>>;
  const bool in_place = (detail::overlap(detail::lower(outputs), count, job.needles, count) || ...);
  if constexpr (sizeof...(Outputs) == 1) {
    detail::look_up_all<sorted>(name, policy, job,
                                detail::lower_output_of<Policy>(name, outputs, count, needles)..., in_place);
  } else {
    const zip_iterator<decltype(detail::lower(outputs))...> both(
        detail::lower_output_of<Policy>(name, outputs, count, needles)...);
    detail::look_up_all<sorted>(name, policy, job, both, in_place);
  }
  return detail::at(count, outputs...);
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// The first item that does not come before `value`.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class T, detail::comparator Less = less<>>
IMPEL_HOST_DEVICE auto lower_bound(const Policy& policy, Range&& items, const T& value, Less compare = {}) {
  return detail::at(
      detail::look_up_one<detail::lookup::lower_bound>("impel::lower_bound", policy, items, value, compare),
      items);
}

/// The first item that comes after `value`.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class T, detail::comparator Less = less<>>
IMPEL_HOST_DEVICE auto upper_bound(const Policy& policy, Range&& items, const T& value, Less compare = {}) {
  return detail::at(
      detail::look_up_one<detail::lookup::upper_bound>("impel::upper_bound", policy, items, value, compare),
      items);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class T, detail::comparator Less = less<>>
IMPEL_HOST_DEVICE auto binary_search(const Policy& policy, Range&& items, const T& value, Less compare = {}) {
  return detail::look_up_one<detail::lookup::contains>("impel::binary_search", policy, items, value, compare);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class T, detail::comparator Less = less<>>
IMPEL_HOST_DEVICE auto equal_range(const Policy& policy, Range&& items, const T& value, Less compare = {}) {
  return detail::each_at(
      detail::look_up_one<detail::lookup::equal_range>("impel::equal_range", policy, items, value, compare),
      items, items);
}

/// These write an index, or for `binary_search` a `bool`, for each needle.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, range_for<Policy> Needles,
          items_for<Policy> Output, class Less = less<>>
IMPEL_HOST_DEVICE auto lower_bound(const Policy& policy, Range&& items, Needles&& needles, Output&& output,
                                   Less compare = {}) {
  return detail::look_up_many<detail::lookup::lower_bound>("impel::lower_bound", policy, items, needles,
                                                           compare, output);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, range_for<Policy> Needles,
          items_for<Policy> Output, class Less = less<>>
IMPEL_HOST_DEVICE auto upper_bound(const Policy& policy, Range&& items, Needles&& needles, Output&& output,
                                   Less compare = {}) {
  return detail::look_up_many<detail::lookup::upper_bound>("impel::upper_bound", policy, items, needles,
                                                           compare, output);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, range_for<Policy> Needles,
          items_for<Policy> Output, class Less = less<>>
IMPEL_HOST_DEVICE auto binary_search(const Policy& policy, Range&& items, Needles&& needles, Output&& output,
                                     Less compare = {}) {
  return detail::look_up_many<detail::lookup::contains>("impel::binary_search", policy, items, needles,
                                                        compare, output);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, range_for<Policy> Needles,
          items_for<Policy> Begins, items_for<Policy> Ends, class Less = less<>>
IMPEL_HOST_DEVICE auto equal_range(const Policy& policy, Range&& items, Needles&& needles, Begins&& begins,
                                   Ends&& ends, Less compare = {}) {
  return detail::look_up_many<detail::lookup::equal_range>("impel::equal_range", policy, items, needles,
                                                           compare, begins, ends);
}

IMPEL_ALSO_INTO(lower_bound)
IMPEL_ALSO_INTO(upper_bound)
IMPEL_ALSO_INTO(binary_search)
IMPEL_ALSO_INTO(equal_range)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
