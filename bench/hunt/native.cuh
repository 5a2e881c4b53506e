// The calls in Impel's own names.
#pragma once

#include <impel/impel.hpp>

#include "items.cuh"

namespace bench::hunt {

template <class T>
void native_call(const auto& policy, const arguments<T>& a) {
  const auto items = impel::first_n(a.in, a.size), other = impel::first_n(a.other, a.other_size);
  const auto words = impel::first_n(a.words, a.size);
  const auto in_place = impel::first_n(a.out, a.size);
  const auto segments = impel::segments::offsets(impel::first_n(a.offsets, a.other_size + 1));
  switch (a.what) {
    using enum algorithm;
    case transform: impel::transform(policy, items, a.out, doubled<T>{}); break;
    case reduce: impel::reduce_into(policy, items, a.total()); break;
    case find: impel::find_if_into(policy, items, a.answer, a.test); break;
    case scan: impel::inclusive_scan(policy, items, a.out); break;
    case select: impel::copy_if_into(policy, items, a.answer, a.out, a.test); break;
    case partition:
      impel::partition_copy_into(policy, items, a.answer, a.out, impel::reverse_iterator(a.out + a.size),
                                 a.test);
      break;
    case unique: impel::unique_copy_into(policy, items, a.answer, a.out); break;
    case reduce_by_key: impel::reduce_by_key_into(policy, words, a.answer, a.in, a.words_out, a.out); break;
    case scan_by_key: impel::inclusive_scan_by_key(policy, words, a.in, a.out); break;
    case reduce_segments: impel::segmented_reduce(policy, items, segments, a.out); break;
    case scan_segments: impel::segmented_scan(policy, items, segments, a.out); break;
    case sort_pairs:
      a.with_pairs([&](auto* keys, auto* values, auto* keys_out, auto* values_out) {
        a.blocking
            ? impel::stable_sort_by_key(policy, impel::first_n(keys_out, a.size), values_out)
            : impel::sort_by_key_copy(policy, impel::first_n(keys, a.size), values, keys_out, values_out);
      });
      break;
    case sort_compared:
      a.blocking ? impel::sort(policy, in_place, before<T>{})
                 : impel::sort_copy(policy, items, a.out, before<T>{});
      break;
    case merge: impel::merge(policy, items, other, a.out); break;
    case intersection: impel::set_intersection_into(policy, items, a.answer, other, a.out); break;
    case search: impel::lower_bound(policy, items, other, a.words_out); break;
    default:
      if constexpr (is_number<T>) {
        if (a.what == min_element) impel::min_element_into(policy, items, a.answer);
        if (a.what == sort)
          a.blocking ? impel::sort(policy, in_place) : impel::sort_copy(policy, items, a.out);
        if (a.what == sort_segments) impel::segmented_sort_copy(policy, items, segments, a.out);
        if (a.what == top_k) impel::top_k(policy, items, a.amount, a.out);
      }
      if constexpr (is_sample<T>) {
        const auto top = top_level<T>();
        if (a.what == histogram)
          impel::histogram(policy, items, impel::bins::even(a.amount, decltype(top){}, top), a.words_out);
      }
  }
}

}  // namespace bench::hunt
