// Prefix folds. Each call returns the end of its output, which may be its input.
#pragma once

#include <impel/algorithm/dispatch.hpp>
#include <impel/algorithm/functions.hpp>
#include <impel/cpu/scan.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/chain/launch.hpp>
#endif

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// The job that scans lowered `values`, each of which is a `Value`. `Mode` is `inclusive_from` or
/// `exclusive_from`.
IMPEL_CALLS_ANYWHERE
template <template <class> class Mode, class Value, class Output, class Values, class Tails, class Init,
          class Op>
IMPEL_HOST_DEVICE auto scanning(const Values& values, const Tails& tails, length size, const Init& init,
                                const Op& op) {
  using accumulator =
      accumulator_t<Value, Op, std::conditional_t<same<Init, no_init>, void, Init>, item_t<Output>>;
  static_assert(reduction_operator<Op, accumulator>,
                "The operator cannot combine two values of the accumulator's type");
  if constexpr (same<Init, no_init> && same<Mode<accumulator>, inclusive_from<accumulator>>) {
    return scan_job<accumulator, Values, Tails, plain_op_t<Op>, inclusive>{
        values, tails, size, op_parts<Op>::plain(op), {}};
  } else {
    return scan_job<accumulator, Values, Tails, plain_op_t<Op>, Mode<accumulator>>{
        values, tails, size, op_parts<Op>::plain(op), {start_value<accumulator>(init)}};
  }
}

IMPEL_CALLS_ANYWHERE
template <template <class> class Mode, class Policy, class Range, class Output, class Init, class Op,
          class Function = identity>
IMPEL_HOST_DEVICE auto scan_items(const char* name, const Policy& policy, Range& items, Output& output,
                                  const Init& init, const Op& op, const Function& function = {}) {
  using value =
      mapped_t<Function, item_t<Range>, std::conditional_t<same<Init, no_init>, item_t<Output>, Init>>;
  const length size = detail::length_of<Policy>(name, items);
  detail::dispatch(
      name, policy,
      detail::scanning<Mode, value, Output>(detail::mapped<value>(detail::lower_input(items), function),
                                            no_tails{}, size, init, op),
      detail::lower_output_of<Policy>(name, output, size.bound, items));
  return detail::at(size.bound, output);
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// `output[i]` is the fold of `init`, if there is one, and the items up to and including `i`.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Output, class Op = plus<>,
          class Init = detail::no_init>
IMPEL_HOST_DEVICE auto inclusive_scan(const Policy& policy, Range&& items, Output&& output, Op op = {},
                                      Init init = {}) {
  return detail::scan_items<detail::inclusive_from>("impel::inclusive_scan", policy, items, output, init, op);
}

/// `output[i]` is the fold of `init` and the items before `i`.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Output,
          class Init = detail::no_init, class Op = plus<>>
IMPEL_HOST_DEVICE auto exclusive_scan(const Policy& policy, Range&& items, Output&& output, Init init = {},
                                      Op op = {}) {
  return detail::scan_items<detail::exclusive_from>("impel::exclusive_scan", policy, items, output, init, op);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Output, class Op,
          class Function, class Init = detail::no_init>
IMPEL_HOST_DEVICE auto transform_inclusive_scan(const Policy& policy, Range&& items, Output&& output, Op op,
                                                Function function, Init init = {}) {
  return detail::scan_items<detail::inclusive_from>("impel::transform_inclusive_scan", policy, items, output,
                                                    init, op, function);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Output, class Init,
          class Op, class Function>
IMPEL_HOST_DEVICE auto transform_exclusive_scan(const Policy& policy, Range&& items, Output&& output,
                                                Init init, Op op, Function function) {
  return detail::scan_items<detail::exclusive_from>("impel::transform_exclusive_scan", policy, items, output,
                                                    init, op, function);
}

IMPEL_ALSO_WITH_ITERATORS(inclusive_scan)
IMPEL_ALSO_WITH_ITERATORS(exclusive_scan)
IMPEL_ALSO_WITH_ITERATORS(transform_inclusive_scan)
IMPEL_ALSO_WITH_ITERATORS(transform_exclusive_scan)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
