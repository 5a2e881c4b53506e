// Sorts of a whole input. Numbers in the order of `less` or `greater` are sorted by their bits, with every
// NaN last.
#pragma once

#include <impel/algorithm/sort_arguments.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <class Policy, class Keys, class Segments, class Less>
IMPEL_HOST_DEVICE void sort_keys(const char* name, const Policy& policy, Keys& keys, const Segments& given,
                                 const Less& compare, sort_terms terms) {
  const int64_t size = detail::length_of<Policy>(name, keys).bound;
  detail::sort_columns(name, policy, detail::column_in_place<Policy>(name, keys, size), no_column{},
                       detail::segments_of<Policy>(name, keys, given), size, compare, terms);
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Keys, class Values, class Segments, class Less>
IMPEL_HOST_DEVICE void sort_pairs(const char* name, const Policy& policy, Keys& keys, Values& values,
                                  const Segments& given, const Less& compare) {
  const int64_t size = detail::length_of<Policy>(name, keys).bound;
  detail::sort_columns(name, policy, detail::column_in_place<Policy>(name, keys, size),
                       detail::column_in_place<Policy>(name, values, size),
                       detail::segments_of<Policy>(name, keys, given), size, compare);
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Keys, class Segments, class Output, class Less>
IMPEL_HOST_DEVICE void sort_keys_to(const char* name, const Policy& policy, Keys& keys, const Segments& given,
                                    Output& output, const Less& compare) {
  const int64_t size = detail::length_of<Policy>(name, keys).bound;
  detail::sort_columns(name, policy, detail::column_to<Policy>(name, keys, output, size), no_column{},
                       detail::segments_of<Policy>(name, keys, given), size, compare);
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Keys, class Values, class Segments, class KeysOut, class ValuesOut, class Less>
IMPEL_HOST_DEVICE void sort_pairs_to(const char* name, const Policy& policy, Keys& keys, Values& values,
                                     const Segments& given, KeysOut& keys_out, ValuesOut& values_out,
                                     const Less& compare) {
  const int64_t size = detail::length_of<Policy>(name, keys).bound;
  detail::sort_columns(name, policy, detail::column_to<Policy>(name, keys, keys_out, size),
                       detail::column_to<Policy>(name, values, values_out, size),
                       detail::segments_of<Policy>(name, keys, given), size, compare);
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Keys, class Segments, class Indices, class Less>
IMPEL_HOST_DEVICE void sort_indices(const char* name, const Policy& policy, Keys& keys, const Segments& given,
                                    Indices& indices, const Less& compare) {
  const int64_t size = detail::length_of<Policy>(name, keys).bound;
  const auto segments = detail::segments_of<Policy>(name, keys, given);
  detail::sort_columns(name, policy, detail::column_read(keys),
                       detail::column_of_indices<Policy, !same<Segments, unsegmented>>(
                           name, indices, size, detail::longest_of(segments)),
                       segments, size, compare);
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// Keys that are equal may change their order.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Keys, class Less = less<>>
IMPEL_HOST_DEVICE void sort(const Policy& policy, Keys&& keys, Less compare = {}) {
  detail::sort_keys("impel::sort", policy, keys, detail::unsegmented{}, compare, {.stable = false});
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Keys, class Less = less<>>
IMPEL_HOST_DEVICE void stable_sort(const Policy& policy, Keys&& keys, Less compare = {}) {
  detail::sort_keys("impel::stable_sort", policy, keys, detail::unsegmented{}, compare, {});
}

/// Each value follows its key. It is stable, like all the calls below.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Keys, items_for<Policy> Values, class Less = less<>>
IMPEL_HOST_DEVICE void sort_by_key(const Policy& policy, Keys&& keys, Values&& values, Less compare = {}) {
  detail::sort_pairs("impel::sort_by_key", policy, keys, values, detail::unsegmented{}, compare);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Keys, items_for<Policy> Values, class Less = less<>>
IMPEL_HOST_DEVICE void stable_sort_by_key(const Policy& policy, Keys&& keys, Values&& values,
                                          Less compare = {}) {
  detail::sort_pairs("impel::stable_sort_by_key", policy, keys, values, detail::unsegmented{}, compare);
}

/// The output may be the input.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Keys, items_for<Policy> Output, class Less = less<>>
IMPEL_HOST_DEVICE void sort_copy(const Policy& policy, Keys&& keys, Output&& output, Less compare = {}) {
  detail::sort_keys_to("impel::sort_copy", policy, keys, detail::unsegmented{}, output, compare);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Keys, items_for<Policy> Values,
          items_for<Policy> KeysOut, items_for<Policy> ValuesOut, class Less = less<>>
IMPEL_HOST_DEVICE void sort_by_key_copy(const Policy& policy, Keys&& keys, Values&& values,
                                        KeysOut&& keys_out, ValuesOut&& values_out, Less compare = {}) {
  detail::sort_pairs_to("impel::sort_by_key_copy", policy, keys, values, detail::unsegmented{}, keys_out,
                        values_out, compare);
}

/// Writes the index of the key that a sort would put at each place.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Keys, items_for<Policy> Indices, class Less = less<>>
IMPEL_HOST_DEVICE void argsort(const Policy& policy, Keys&& keys, Indices&& indices, Less compare = {}) {
  detail::sort_indices("impel::argsort", policy, keys, detail::unsegmented{}, indices, compare);
}

IMPEL_ALSO_WITH_ITERATORS(sort)
IMPEL_ALSO_WITH_ITERATORS(stable_sort)
IMPEL_ALSO_WITH_ITERATORS(sort_by_key)
IMPEL_ALSO_WITH_ITERATORS(stable_sort_by_key)
IMPEL_ALSO_WITH_ITERATORS(sort_copy)
IMPEL_ALSO_WITH_ITERATORS(sort_by_key_copy)
IMPEL_ALSO_WITH_ITERATORS(argsort)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
