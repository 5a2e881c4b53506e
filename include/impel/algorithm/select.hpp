// Keeps some of the items, in order. Each call returns the end of what it kept.
#pragma once

#include <impel/algorithm/split.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <class Policy, class Range, class Stencil, class Output, class Predicate>
IMPEL_HOST_DEVICE auto keep(const char* name, const Policy& policy, Range& items, Stencil&& stencil,
                            Output&& output, const Predicate& predicate) {
  return detail::at(detail::select(name, policy, items, stencil, output, detail::on<Policy>(predicate)),
                    output);
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Range, class Stencil, class Output, class Predicate>
IMPEL_HOST_DEVICE auto drop(const char* name, const Policy& policy, Range& items, Stencil&& stencil,
                            Output&& output, const Predicate& predicate) {
  const negated<decltype(detail::on<Policy>(predicate))> fails{detail::on<Policy>(predicate)};
  return detail::at(detail::select(name, policy, items, stencil, output, fails), output);
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Output, class Predicate>
IMPEL_HOST_DEVICE auto copy_if(const Policy& policy, Range&& items, Output&& output, Predicate predicate) {
  return detail::keep("impel::copy_if", policy, items, detail::no_stencil{}, output, predicate);
}

/// Keeps the items for which `predicate(stencil[i])` holds.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Stencil,
          items_for<Policy> Output, class Predicate>
IMPEL_HOST_DEVICE auto copy_if(const Policy& policy, Range&& items, Stencil&& stencil, Output&& output,
                               Predicate predicate) {
  return detail::keep("impel::copy_if", policy, items, stencil, output, predicate);
}

/// Keeps the items whose flags are true.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Flags,
          items_for<Policy> Output>
IMPEL_HOST_DEVICE auto copy_flagged(const Policy& policy, Range&& items, Flags&& flags, Output&& output) {
  return detail::keep("impel::copy_flagged", policy, items, flags, output, identity{});
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Output, class Predicate>
IMPEL_HOST_DEVICE auto remove_copy_if(const Policy& policy, Range&& items, Output&& output,
                                      Predicate predicate) {
  return detail::drop("impel::remove_copy_if", policy, items, detail::no_stencil{}, output, predicate);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Stencil,
          items_for<Policy> Output, class Predicate>
IMPEL_HOST_DEVICE auto remove_copy_if(const Policy& policy, Range&& items, Stencil&& stencil, Output&& output,
                                      Predicate predicate) {
  return detail::drop("impel::remove_copy_if", policy, items, stencil, output, predicate);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Output, class T>
IMPEL_HOST_DEVICE auto remove_copy(const Policy& policy, Range&& items, Output&& output, const T& value) {
  return detail::drop("impel::remove_copy", policy, items, detail::no_stencil{}, output,
                      detail::equals<Policy>(value));
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, class Predicate>
IMPEL_HOST_DEVICE auto remove_if(const Policy& policy, Range&& items, Predicate predicate) {
  return detail::drop("impel::remove_if", policy, items, detail::no_stencil{}, detail::begin_of(items),
                      predicate);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Stencil, class Predicate>
IMPEL_HOST_DEVICE auto remove_if(const Policy& policy, Range&& items, Stencil&& stencil,
                                 Predicate predicate) {
  return detail::drop("impel::remove_if", policy, items, stencil, detail::begin_of(items), predicate);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, class T>
IMPEL_HOST_DEVICE auto remove(const Policy& policy, Range&& items, const T& value) {
  return detail::drop("impel::remove", policy, items, detail::no_stencil{}, detail::begin_of(items),
                      detail::equals<Policy>(value));
}

IMPEL_ALSO_INTO(copy_if)
IMPEL_ALSO_INTO(copy_flagged)
IMPEL_ALSO_INTO(remove_copy_if)
IMPEL_ALSO_INTO(remove_copy)
IMPEL_ALSO_INTO(remove_if)
IMPEL_ALSO_INTO(remove)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
