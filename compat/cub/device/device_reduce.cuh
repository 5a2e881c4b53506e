// Reductions of a whole input, and of its runs of equal keys.
#pragma once

#include <cub/detail/reductions.cuh>
#include <cub/iterator/arg_index_input_iterator.cuh>
#include <impel/algorithm/by_key.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

template <class Values, class Indices>
struct store_apart {
  Values values;
  Indices indices;

  template <class Indexed>
  IMPEL_DEVICE void operator()(int64_t i, const Indexed& found) const {
    native::store(values, i, found.value);
    native::store(indices, i, found.index);
  }
};

template <class Op, class In, class Value, class Index, class... Less>
void locate(const call_policy& on, const In& in, const Value& value, const Index& index, int64_t size,
            const Less&... less) {
  using both = store_apart<decltype(native::lower(value)), decltype(native::lower(index))>;
  detail::locate_in_segments<Op>(
      on, in, whole_of(size),
      ::impel::tabulate_output_iterator(both{native::lower(value), native::lower(index)}), less...);
}

}  // namespace detail

#define IMPEL_CUB_EXTREMA(name, Op)                                                                      \
  IMPEL_CUB_CALL(name, (detail::any_iterator In, detail::any_iterator Out, detail::reduced_count Count), \
                 (In in, Out out, Count size),                                                           \
                 detail::extremum_of_segments<Op>(on, in, detail::whole_of(size), out))                  \
  IMPEL_CUB_CALL(Arg##name, (detail::any_iterator In, detail::any_iterator Out),                         \
                 (In in, Out pair, int size),                                                            \
                 detail::locate_as_pairs<Op>(on, in, detail::whole_of(size), pair))                      \
  IMPEL_CUB_CALL(                                                                                        \
      Arg##name, (detail::any_iterator In, detail::any_iterator Value, detail::any_iterator Index),      \
      (In in, Value value, Index index, int64_t size), detail::locate<Op>(on, in, value, index, size))   \
  IMPEL_CUB_CALL(Arg##name,                                                                              \
                 (detail::any_iterator In, detail::any_iterator Value, detail::any_iterator Index,       \
                  detail::compares_items<In> Less),                                                      \
                 (In in, Value value, Index index, int64_t size, Less less),                             \
                 detail::locate<Op>(on, in, value, index, size, less))

struct DeviceReduce {
  IMPEL_CUB_CALL(Reduce,
                 (detail::any_iterator In, detail::any_iterator Out, class Op, class Init,
                  detail::reduced_count Count),
                 (In in, Out out, Count size, Op op, Init init),
                 detail::reduce_segments(on, in, detail::whole_of(size), out, op, init))

  IMPEL_CUB_CALL(TransformReduce,
                 (detail::any_iterator In, detail::any_iterator Out, class Op, class Function, class Init,
                  detail::reduced_count Count),
                 (In in, Out out, Count size, Op op, Function function, Init init),
                 detail::reduce_segments(on, in, detail::whole_of(size), out, op, init, function))

  IMPEL_CUB_CALL(Sum, (detail::any_iterator In, detail::any_iterator Out, detail::reduced_count Count),
                 (In in, Out out, Count size), detail::sum_segments(on, in, detail::whole_of(size), out))

  IMPEL_CUB_EXTREMA(Min, ::cuda::minimum<>)
  IMPEL_CUB_EXTREMA(Max, ::cuda::maximum<>)

  IMPEL_CUB_CALL(ReduceByKey,
                 (detail::any_iterator Keys, detail::any_iterator KeysOut, class Values, class Totals,
                  class Runs, class Op, detail::any_count Count),
                 (Keys keys, KeysOut keys_out, Values values, Totals totals, Runs runs, Op op, Count size),
                 ::impel::reduce_by_key_into(
                     on, detail::items_of(keys, size), runs, values, keys_out, totals, ::impel::equal_to{},
                     detail::in_accumulator<detail::accumulator_for<Op, detail::it_value_t<Values>>>(op)))
};

#undef IMPEL_CUB_EXTREMA
CUB_NAMESPACE_END
