// Sorts by a comparator. All of these are stable.
#pragma once

#include <cub/detail/call.cuh>
#include <impel/algorithm/sort.hpp>

CUB_NAMESPACE_BEGIN

#define IMPEL_CUB_MERGE_SORTS(prefix)                                                                       \
  IMPEL_CUB_CALL(prefix##SortKeys,                                                                          \
                 (detail::any_iterator Keys, detail::any_count Count, detail::any_function Less),           \
                 (Keys keys, Count size, Less less),                                                        \
                 ::impel::stable_sort(on, detail::items_of(keys, size), detail::comparator_of<Keys>(less))) \
  IMPEL_CUB_CALL(                                                                                           \
      prefix##SortPairs,                                                                                    \
      (detail::any_iterator Keys, detail::any_iterator Values, detail::any_count Count, class Less),        \
      (Keys keys, Values values, Count size, Less less),                                                    \
      ::impel::sort_by_key(on, detail::items_of(keys, size), values, detail::comparator_of<Keys>(less)))    \
  IMPEL_CUB_CALL(                                                                                           \
      prefix##SortKeysCopy,                                                                                 \
      (detail::any_iterator Keys, detail::any_iterator Out, detail::any_count Count, class Less),           \
      (Keys keys, Out out, Count size, Less less),                                                          \
      ::impel::sort_copy(on, detail::items_of(keys, size), out, detail::comparator_of<Keys>(less)))

struct DeviceMergeSort {
  IMPEL_CUB_MERGE_SORTS()
  IMPEL_CUB_MERGE_SORTS(Stable)

  IMPEL_CUB_CALL(SortPairsCopy,
                 (detail::any_iterator Keys, detail::any_iterator Values, class KeysOut, class ValuesOut,
                  detail::any_count Count, class Less),
                 (Keys keys, Values values, KeysOut keys_out, ValuesOut values_out, Count size, Less less),
                 ::impel::sort_by_key_copy(on, detail::items_of(keys, size), values, keys_out, values_out,
                                           detail::comparator_of<Keys>(less)))
};

#undef IMPEL_CUB_MERGE_SORTS
CUB_NAMESPACE_END
