// Calls a function for each item.
#pragma once

#include <impel/algorithm/map.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <class Policy, class Stencil, class Output, class Function, class Predicate, class Range,
          class... Others>
IMPEL_HOST_DEVICE auto map_items_if(const char* name, const Policy& policy, Stencil& stencil, Output& output,
                                    const Function& function, const Predicate& predicate, Range& items,
                                    Others&... others) {
  const length size = detail::length_of<Policy>(name, items);
  const auto inputs = detail::lower_inputs<Policy>(name, size.bound, items, others...);
  const auto to = detail::lower_output_of<Policy>(name, output, size.bound, items, stencil, others...);
  using apply = zip_function<decltype(detail::on<Policy>(function))>;
  detail::map_if(name, policy, inputs, size, detail::lower_other<Policy>(name, stencil, size.bound),
                 predicate, store_result<decltype(to), apply>{to, {detail::on<Policy>(function)}});
  return detail::at(size.bound, output);
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// Calls `function` with a reference to each item, in no particular order.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, class Function>
IMPEL_HOST_DEVICE auto for_each(const Policy& policy, Range&& items, Function function) {
  constexpr const char* name = "impel::for_each";
  const detail::length size = detail::length_of<Policy>(name, items);
  using job = detail::visit_job<decltype(detail::lower(items)), Function>;
  detail::dispatch(name, policy, job{detail::lower(items), size, function}, detail::nothing{});
  return detail::at(size.bound, items);
}

/// `output[i] = function(items[i])`. For more inputs than two, zip them.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Output, class Function>
IMPEL_HOST_DEVICE auto transform(const Policy& policy, Range&& items, Output&& output, Function function) {
  return detail::map_items("impel::transform", policy, output, detail::on<Policy>(function), items);
}

/// `output[i] = function(items[i], others[i])`.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Others,
          items_for<Policy> Output, class Function>
IMPEL_HOST_DEVICE auto transform(const Policy& policy, Range&& items, Others&& others, Output&& output,
                                 Function function) {
  return detail::map_items("impel::transform", policy, output, detail::on<Policy>(function), items, others);
}

/// `transform` where `predicate(stencil[i])` holds. The rest of the output stays as it is.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Stencil,
          items_for<Policy> Output, class Function, class Predicate>
IMPEL_HOST_DEVICE auto transform_if(const Policy& policy, Range&& items, Stencil&& stencil, Output&& output,
                                    Function function, Predicate predicate) {
  return detail::map_items_if("impel::transform_if", policy, stencil, output, function, predicate, items);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Others,
          items_for<Policy> Stencil, items_for<Policy> Output, class Function, class Predicate>
IMPEL_HOST_DEVICE auto transform_if(const Policy& policy, Range&& items, Others&& others, Stencil&& stencil,
                                    Output&& output, Function function, Predicate predicate) {
  return detail::map_items_if("impel::transform_if", policy, stencil, output, function, predicate, items,
                              others);
}

/// The items are their own stencil.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Output, class Function,
          class Predicate>
IMPEL_HOST_DEVICE auto transform_if(const Policy& policy, Range&& items, Output&& output, Function function,
                                    Predicate predicate) {
  return detail::map_items_if("impel::transform_if", policy, items, output, function, predicate, items);
}

IMPEL_ALSO_WITH_ITERATORS(for_each)
IMPEL_ALSO_WITH_ITERATORS(transform)
IMPEL_ALSO_WITH_ITERATORS(transform_if)
IMPEL_ALSO_WITH_COUNT(for_each)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
