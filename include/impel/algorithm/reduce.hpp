// Reductions of a whole range. docs/reduce.md has the rules for accumulators.
#pragma once

#include <impel/algorithm/fold.hpp>
#include <impel/algorithm/functions.hpp>

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// Folds `init` and then the items, in order, with an associative `op`. By default, their sum.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, class Init = detail::no_init,
          class Op = plus<>>
IMPEL_HOST_DEVICE auto reduce(const Policy& policy, Range&& items, Init init = {}, Op op = {}) {
  constexpr const char* name = "impel::reduce";
  const detail::returned output;
  return detail::fold<detail::item_t<Range>>(name, policy, items, detail::whole<Policy>(name, items), output,
                                             init, op, identity{});
}

/// `reduce`, with the result written to `output[0]`.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Output,
          class Init = detail::no_init, class Op = plus<>>
IMPEL_HOST_DEVICE void reduce_into(const Policy& policy, Range&& items, Output&& output, Init init = {},
                                   Op op = {}) {
  constexpr const char* name = "impel::reduce_into";
  detail::fold<detail::item_t<Range>>(name, policy, items, detail::whole<Policy>(name, items), output, init,
                                      op, identity{});
}

/// `reduce` of `function(item)` for each item. `function` receives a copy.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, class Init, class Op, class Function>
IMPEL_HOST_DEVICE auto transform_reduce(const Policy& policy, Range&& items, Init init, Op op,
                                        Function function) {
  constexpr const char* name = "impel::transform_reduce";
  const detail::returned output;
  return detail::fold<detail::mapped_t<Function, detail::item_t<Range>, Init>>(
      name, policy, items, detail::whole<Policy>(name, items), output, init, op, function);
}

/// `transform_reduce`, with the result written to `output[0]`.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Output, class Init,
          class Op, class Function>
IMPEL_HOST_DEVICE void transform_reduce_into(const Policy& policy, Range&& items, Output&& output, Init init,
                                             Op op, Function function) {
  constexpr const char* name = "impel::transform_reduce_into";
  detail::fold<detail::mapped_t<Function, detail::item_t<Range>, Init>>(
      name, policy, items, detail::whole<Policy>(name, items), output, init, op, function);
}

IMPEL_ALSO_WITH_ITERATORS(reduce)
IMPEL_ALSO_WITH_ITERATORS(reduce_into)
IMPEL_ALSO_WITH_ITERATORS(transform_reduce)
IMPEL_ALSO_WITH_ITERATORS(transform_reduce_into)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
