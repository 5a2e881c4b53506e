// The way from the public reductions to their engines.
#pragma once

#include <impel/algorithm/dispatch.hpp>
#include <impel/cpu/reduce.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/segments/launch.hpp>
#endif

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// Folds `function` of the items of each segment, after `init`. `Value` is what `function` gives.
IMPEL_CALLS_ANYWHERE
template <class Value, class Policy, class Items, class Segments, class Output, class Init, class Op,
          class Function>
IMPEL_HOST_DEVICE auto fold(const char* name, const Policy& policy, Items& items, const Segments& segments,
                            Output& output, const Init& init, const Op& op, const Function& function) {
  using accumulator =
      accumulator_t<Value, Op, std::conditional_t<same<Init, no_init>, void, Init>, item_t<Output>>;
  static_assert(reduction_operator<Op, accumulator>,
                "The operator cannot combine two values of the accumulator's type");
  using input = source<decltype(lower_input(items)), Function>;
  return detail::dispatch(name, policy,
                          reduce_job<accumulator, input, plain_op_t<Op>, seeded<accumulator>, Segments>{
                              {lower_input(items), function},
                              op_parts<Op>::plain(op),
                              {start_value<accumulator>(init)},
                              segments},
                          detail::lower_output<Policy>(name, output, segments.count));
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Range>
IMPEL_HOST_DEVICE whole_input whole(const char* name, Range& items) {
  const length size = detail::length_of<Policy>(name, items);
  return {{1, size.bound}, size.count};
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE
