// The best k keys, in order. Ties go to the lower index, and a NaN is never better than a number.
#pragma once

#include <impel/algorithm/sort_arguments.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

template <class Policy, class Segments>
struct top_k_call {
  const char* name;
  Segments segments;
  int64_t size, k;
  int64_t slots;  ///< of each output

  IMPEL_CALLS_ANYWHERE
  template <class Items, class Output>
  IMPEL_HOST_DEVICE auto column_of(Items& items, Output& output) const {
    return column<decltype(detail::lower_input(items)), decltype(detail::lower(output))>{
        detail::lower_other<Policy>(name, items, size), detail::lower_output<Policy>(name, output, slots)};
  }

  IMPEL_CALLS_ANYWHERE
  template <class Keys, class Values, class Less>
  IMPEL_HOST_DEVICE void run(const Policy& policy, const Keys& keys, const Values& values,
                             const Less& compare) const {
    detail::require_free(name, keys.out, slots, segments, size, keys.in, values.in);
    detail::require_free(name, values.out, slots, segments, size, keys.in, values.in);
    require(!detail::overlap(keys.out, slots, values.out, slots), name,
            "an output overlaps another argument");
    using in = typename Keys::in_type;
    auto order = detail::ordering<Policy, value_t<in>>(name, compare);
    detail::dispatch_route(name, policy,
                           top_k_job<in, decltype(order), Segments, write_top<Keys, Values>>{
                               keys.in, order, segments, size, k, {keys, values}});
  }
};

IMPEL_CALLS_ANYWHERE
template <class Policy, class Keys, class Segments>
IMPEL_HOST_DEVICE auto top_k_call_of(const char* name, Keys& keys, const Segments& given, int64_t k) {
  const int64_t size = detail::room_in<Policy>(name, keys);
  auto segments = detail::segments_of<Policy>(name, keys, given);
  require(k >= 0, name, "k is negative");
  if (same<Segments, unsegmented>) k = least(k, size);
  require(k == 0 || segments.count <= max_items / k, name, "the output would have too many items");
  return top_k_call<Policy, decltype(segments)>{name, segments, size, k, segments.count * k};
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// Writes the first `k` keys of a stable sort, or all if there are fewer.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, items_for<Policy> Output, class Less = greater<>>
IMPEL_HOST_DEVICE void top_k(const Policy& policy, Keys&& keys, int64_t k, Output&& output,
                             Less compare = {}) {
  constexpr const char* name = "impel::top_k";
  const auto call = detail::top_k_call_of<Policy>(name, keys, detail::unsegmented{}, k);
  call.run(policy, call.column_of(keys, output), detail::no_column{}, compare);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, items_for<Policy> Values,
          items_for<Policy> KeysOut, items_for<Policy> ValuesOut, class Less = greater<>>
IMPEL_HOST_DEVICE void top_k_by_key(const Policy& policy, Keys&& keys, Values&& values, int64_t k,
                                    KeysOut&& keys_out, ValuesOut&& values_out, Less compare = {}) {
  constexpr const char* name = "impel::top_k_by_key";
  const auto call = detail::top_k_call_of<Policy>(name, keys, detail::unsegmented{}, k);
  call.run(policy, call.column_of(keys, keys_out), call.column_of(values, values_out), compare);
}

/// Writes their indices.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, items_for<Policy> Indices, class Less = greater<>>
IMPEL_HOST_DEVICE void arg_top_k(const Policy& policy, Keys&& keys, int64_t k, Indices&& indices,
                                 Less compare = {}) {
  constexpr const char* name = "impel::arg_top_k";
  const auto call = detail::top_k_call_of<Policy>(name, keys, detail::unsegmented{}, k);
  call.run(
      policy, detail::column_read(keys),
      detail::column_of_indices<Policy, true>(name, indices, call.slots, detail::longest_of(call.segments)),
      compare);
}

/// Segment `i` has the places from `i * k` on. One that is shorter than `k` leaves the rest as they are.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, segments_for<Policy> Segments,
          items_for<Policy> Output, class Less = greater<>>
IMPEL_HOST_DEVICE void segmented_top_k(const Policy& policy, Keys&& keys, const Segments& segments, int64_t k,
                                       Output&& output, Less compare = {}) {
  constexpr const char* name = "impel::segmented_top_k";
  const auto call = detail::top_k_call_of<Policy>(name, keys, segments, k);
  call.run(policy, call.column_of(keys, output), detail::no_column{}, compare);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, items_for<Policy> Values,
          segments_for<Policy> Segments, items_for<Policy> KeysOut, items_for<Policy> ValuesOut,
          class Less = greater<>>
IMPEL_HOST_DEVICE void segmented_top_k_by_key(const Policy& policy, Keys&& keys, Values&& values,
                                              const Segments& segments, int64_t k, KeysOut&& keys_out,
                                              ValuesOut&& values_out, Less compare = {}) {
  constexpr const char* name = "impel::segmented_top_k_by_key";
  const auto call = detail::top_k_call_of<Policy>(name, keys, segments, k);
  call.run(policy, call.column_of(keys, keys_out), call.column_of(values, values_out), compare);
}

/// Indices count from the start of their segment.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Keys, segments_for<Policy> Segments,
          items_for<Policy> Indices, class Less = greater<>>
IMPEL_HOST_DEVICE void segmented_arg_top_k(const Policy& policy, Keys&& keys, const Segments& segments,
                                           int64_t k, Indices&& indices, Less compare = {}) {
  constexpr const char* name = "impel::segmented_arg_top_k";
  const auto call = detail::top_k_call_of<Policy>(name, keys, segments, k);
  call.run(
      policy, detail::column_read(keys),
      detail::column_of_indices<Policy, true>(name, indices, call.slots, detail::longest_of(call.segments)),
      compare);
}

IMPEL_ALSO_WITH_ITERATORS(top_k)
IMPEL_ALSO_WITH_ITERATORS(top_k_by_key)
IMPEL_ALSO_WITH_ITERATORS(arg_top_k)
IMPEL_ALSO_WITH_ITERATORS(segmented_top_k)
IMPEL_ALSO_WITH_ITERATORS(segmented_top_k_by_key)
IMPEL_ALSO_WITH_ITERATORS(segmented_arg_top_k)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
