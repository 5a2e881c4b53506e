// Merges two sorted inputs. Of equal keys, those of the first come first.
#pragma once

#include <cub/detail/call.cuh>
#include <impel/merge.hpp>

CUB_NAMESPACE_BEGIN

struct DeviceMerge {
  IMPEL_CUB_CALL(MergeKeys,
                 (detail::any_iterator Left, detail::any_iterator Right, detail::any_iterator Out,
                  detail::any_function Less = ::cuda::std::less<>),
                 (Left left, int64_t left_size, Right right, int64_t right_size, Out out, Less less = {}),
                 ::impel::merge(on, detail::items_of(left, left_size), detail::items_of(right, right_size),
                                out, detail::comparator_of<Left>(less)))

  IMPEL_CUB_CALL(MergePairs,
                 (detail::any_iterator Left, detail::any_iterator LeftValues, class Right, class RightValues,
                  class Out, class ValuesOut, class Less = ::cuda::std::less<>),
                 (Left left, LeftValues left_values, int64_t left_size, Right right, RightValues right_values,
                  int64_t right_size, Out out, ValuesOut values_out, Less less = {}),
                 ::impel::merge_by_key(on, detail::items_of(left, left_size),
                                       detail::items_of(right, right_size), left_values, right_values, out,
                                       values_out, detail::comparator_of<Left>(less)))
};

CUB_NAMESPACE_END
