// The way from the public calls to the map engine.
#pragma once

#include <impel/algorithm/dispatch.hpp>
#include <impel/algorithm/functions.hpp>
#include <impel/cpu/map.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/map/launch.hpp>
#endif

/// Gives an algorithm that takes a range the form `name_n`, which takes an iterator and a count.
#define IMPEL_ALSO_WITH_COUNT(name)                                                                         \
  IMPEL_NAME_MISSING_POLICY(name##_n)                                                                       \
  IMPEL_CALLS_ANYWHERE                                                                                      \
  template <execution_policy Policy, indexable_iterator It, class... Rest>                                  \
  IMPEL_HOST_DEVICE auto name##_n(const Policy& policy, It first, int64_t count, Rest&&... rest) {          \
    return IMPEL_BUILD_NAMESPACE::name(policy, impel::first_n(first, count), static_cast<Rest&&>(rest)...); \
  }

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// Copies between lowered iterators.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Items, class Output>
IMPEL_HOST_DEVICE void map(const char* name, const Policy& policy, const Items& items, length size,
                           const Output& output) {
  detail::dispatch(name, policy, copy_job<Items>{items, size}, output);
}

/// Writes `values` to every item of a range, and returns its end.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Range, class Values>
IMPEL_HOST_DEVICE auto overwrite(const char* name, const Policy& policy, Range& items, const Values& values) {
  const length size = detail::length_of<Policy>(name, items);
  detail::map(name, policy, values, size, detail::lower_written(items));
  return detail::at(size.bound, items);
}

/// One or more inputs, as one whose items are tuples.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Range, class... Others>
IMPEL_HOST_DEVICE auto lower_inputs([[maybe_unused]] const char* name, [[maybe_unused]] int64_t size,
                                    Range& items, Others&... others) {
  return zip_iterator<decltype(detail::lower_input(items)), decltype(detail::lower_input(others))...>(
      detail::lower_input(items), detail::lower_other<Policy>(name, others, size)...);
}

/// Writes `function` of the items at each index, and returns the end of the output.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Output, class Function, class Range, class... Others>
IMPEL_HOST_DEVICE auto map_items(const char* name, const Policy& policy, Output& output,
                                 const Function& function, Range& items, Others&... others) {
  const length size = detail::length_of<Policy>(name, items);
  const auto inputs = detail::lower_inputs<Policy>(name, size.bound, items, others...);
  detail::map(name, policy, detail::mapped(inputs, zip_function<Function>{function}), size,
              detail::lower_output_of<Policy>(name, output, size.bound, items, others...));
  return detail::at(size.bound, output);
}

/// As the function of an output: calls `action(index, item)` where `predicate(stencil)` holds.
template <class Predicate, class Action>
struct where {
  mutable Predicate predicate;
  Action action;

  IMPEL_CALLS_ANYWHERE
  template <class Stencil, class Items>
  IMPEL_HOST_DEVICE void operator()(int64_t index, const tuple<Stencil, Items>& both) const {
    if (predicate(impel::get<0>(both))) action(index, impel::get<1>(both));
  }
};

/// Runs `action` for the items whose stencil passes. All iterators are lowered.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Items, class Stencil, class Predicate, class Action>
IMPEL_HOST_DEVICE void map_if(const char* name, const Policy& policy, const Items& items, length size,
                              const Stencil& stencil, const Predicate& predicate, const Action& action) {
  using guarded = where<decltype(detail::on<Policy>(predicate)), Action>;
  detail::map(name, policy, zip_iterator(stencil, items), size,
              tabulate_output_iterator(guarded{detail::on<Policy>(predicate), action}));
}

template <class Output, class Function>
struct store_result {
  Output output;
  mutable Function function;

  IMPEL_CALLS_ANYWHERE
  template <class Item>
  IMPEL_HOST_DEVICE void operator()(int64_t index, const Item& item) const {
    detail::store(output, index, function(item));
  }
};

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE
