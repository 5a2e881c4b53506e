// Searches: for the first item that passes a test, and for the places of many values in a sorted range.
#pragma once

#include <cub/detail/call.cuh>
#include <cub/detail/choose_offset.cuh>
#include <impel/find.hpp>

CUB_NAMESPACE_BEGIN

#define IMPEL_CUB_BOUND(name, search)                                                               \
  IMPEL_CUB_CALL(                                                                                   \
      name,                                                                                         \
      (detail::any_iterator In, detail::any_count Count, class Values, class ValueCount, class Out, \
       class Less),                                                                                 \
      (In in, Count size, Values values, ValueCount value_count, Out out, Less less),               \
      ::impel::search(on, detail::items_of(in, size), detail::items_of(values, value_count), out, less))

struct DeviceFind {
  IMPEL_CUB_CALL(
      FindIf, (detail::any_iterator In, detail::any_iterator Out, class Predicate, detail::any_count Count),
      (In in, Out index, Predicate predicate, Count size),
      ::impel::find_if_into(on, detail::items_of(in, size), index, detail::predicate_of<In>(predicate)))

  IMPEL_CUB_BOUND(LowerBound, lower_bound)
  IMPEL_CUB_BOUND(UpperBound, upper_bound)
  IMPEL_CUB_BOUND(LowerBoundSortedValues, lower_bound)
  IMPEL_CUB_BOUND(UpperBoundSortedValues, upper_bound)
};

#undef IMPEL_CUB_BOUND
CUB_NAMESPACE_END
