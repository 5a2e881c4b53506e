// Searches that stop early. Items past the first hit may still be looked at.
#pragma once

#include <impel/algorithm/dispatch.hpp>
#include <impel/algorithm/functions.hpp>
#include <impel/cpu/find.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/find/launch.hpp>
#endif

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// The first index whose flag is true, or `size`.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Flags, class Project = identity>
IMPEL_HOST_DEVICE auto first_flag(const char* name, const Policy& policy, const Flags& flags, int64_t size,
                                  const Project& project = {}) {
  return detail::answer(name, policy, find_job<Flags>{flags, size}, project);
}

/// Turns an index into whether a search found anything.
template <bool IfFound>
struct outcome {
  int64_t size;

  IMPEL_HOST_DEVICE bool operator()(int64_t index) const { return (index != size) == IfFound; }
};

/// The first item for which a predicate gives `Wanted`. `Project` is `identity` or an `outcome`.
IMPEL_CALLS_ANYWHERE
template <bool Wanted, class Project = identity, class Policy, class Range, class Predicate>
IMPEL_HOST_DEVICE auto first_where(const char* name, const Policy& policy, Range& items,
                                   const Predicate& predicate) {
  using held = decltype(detail::on<Policy>(predicate));
  const int64_t size = detail::room_in<Policy>(name, items);
  Project project{};
  if constexpr (!same<Project, identity>) project.size = size;
  const auto flags =
      detail::mapped<bool>(detail::lower_input(items),
                           std::conditional_t<Wanted, held, negated<held>>{detail::on<Policy>(predicate)});
  return detail::first_flag(name, policy, flags, size, project);
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Range, class Others, class Equal>
IMPEL_HOST_DEVICE auto differences(Range& items, Others& others, const Equal& equal) {
  const negated<decltype(detail::on<Policy>(equal))> differ{detail::on<Policy>(equal)};
  return detail::mapped<bool>(zip_iterator(detail::lower_input(items), detail::lower_input(others)),
                              zip_function{differ});
}

template <class Compare>
struct descends {
  mutable Compare compare;

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& previous, const T& item) const {
    return compare(item, previous);
  }
};

template <class Predicate>
struct starts_to_hold {
  mutable Predicate predicate;

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& previous, const T& item) const {
    return !static_cast<bool>(predicate(previous)) && static_cast<bool>(predicate(item));
  }
};

/// The first item for which `Test<Function>` holds with the one before it.
IMPEL_CALLS_ANYWHERE
template <template <class> class Test, class Project = identity, class Policy, class Range, class Function>
IMPEL_HOST_DEVICE auto first_step(const char* name, const Policy& policy, Range& items,
                                  const Function& function) {
  const int64_t size = detail::room_in<Policy>(name, items);
  Project project{};
  if constexpr (!same<Project, identity>) project.size = size;
  const Test<decltype(detail::on<Policy>(function))> test{detail::on<Policy>(function)};
  return detail::first_flag(name, policy, detail::against_previous<false>(detail::lower_input(items), test),
                            size, project);
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Predicate>
IMPEL_HOST_DEVICE auto find_if(const Policy& policy, Range&& items, Predicate predicate) {
  return detail::at(detail::first_where<true>("impel::find_if", policy, items, predicate), items);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Predicate>
IMPEL_HOST_DEVICE auto find_if_not(const Policy& policy, Range&& items, Predicate predicate) {
  return detail::at(detail::first_where<false>("impel::find_if_not", policy, items, predicate), items);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class T>
IMPEL_HOST_DEVICE auto find(const Policy& policy, Range&& items, const T& value) {
  return detail::at(detail::first_where<true>("impel::find", policy, items, detail::equals<Policy>(value)),
                    items);
}

/// The first item for which `predicate` fails.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Predicate>
IMPEL_HOST_DEVICE auto partition_point(const Policy& policy, Range&& items, Predicate predicate) {
  return detail::at(detail::first_where<false>("impel::partition_point", policy, items, predicate), items);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Predicate>
IMPEL_HOST_DEVICE auto all_of(const Policy& policy, Range&& items, Predicate predicate) {
  return detail::first_where<false, detail::outcome<false>>("impel::all_of", policy, items, predicate);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Predicate>
IMPEL_HOST_DEVICE auto any_of(const Policy& policy, Range&& items, Predicate predicate) {
  return detail::first_where<true, detail::outcome<true>>("impel::any_of", policy, items, predicate);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Predicate>
IMPEL_HOST_DEVICE auto none_of(const Policy& policy, Range&& items, Predicate predicate) {
  return detail::first_where<true, detail::outcome<false>>("impel::none_of", policy, items, predicate);
}

/// Where two inputs first differ, or where the shorter ends, in each of them.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Others,
          class Equal = equal_to<>>
IMPEL_HOST_DEVICE auto mismatch(const Policy& policy, Range&& items, Others&& others, Equal equal = {}) {
  constexpr const char* name = "impel::mismatch";
  const int64_t size =
      detail::least(detail::room_in<Policy>(name, items), detail::room_in<Policy>(name, others));
  return detail::at(detail::first_flag(name, policy, detail::differences<Policy>(items, others, equal), size),
                    items, others);
}

/// Ranges of different lengths are not equal.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Others,
          class Equal = equal_to<>>
IMPEL_HOST_DEVICE auto equal(const Policy& policy, Range&& items, Others&& others, Equal equal = {}) {
  constexpr const char* name = "impel::equal";
  const int64_t size = detail::room_in<Policy>(name, items);
  const bool alike = detail::room_in<Policy>(name, others) == size || !input_range<Others>;
  return detail::first_flag(name, policy, detail::differences<Policy>(items, others, equal), alike ? size : 0,
                            detail::outcome<false>{alike ? size : -1});
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Compare = less<>>
IMPEL_HOST_DEVICE auto is_sorted_until(const Policy& policy, Range&& items, Compare compare = {}) {
  return detail::at(detail::first_step<detail::descends>("impel::is_sorted_until", policy, items, compare),
                    items);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Compare = less<>>
IMPEL_HOST_DEVICE auto is_sorted(const Policy& policy, Range&& items, Compare compare = {}) {
  return detail::first_step<detail::descends, detail::outcome<false>>("impel::is_sorted", policy, items,
                                                                      compare);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Predicate>
IMPEL_HOST_DEVICE auto is_partitioned(const Policy& policy, Range&& items, Predicate predicate) {
  return detail::first_step<detail::starts_to_hold, detail::outcome<false>>("impel::is_partitioned", policy,
                                                                            items, predicate);
}

IMPEL_ALSO_INTO(find_if)
IMPEL_ALSO_INTO(find_if_not)
IMPEL_ALSO_INTO(find)
IMPEL_ALSO_INTO(partition_point)
IMPEL_ALSO_INTO(all_of)
IMPEL_ALSO_INTO(any_of)
IMPEL_ALSO_INTO(none_of)
IMPEL_ALSO_INTO(mismatch)
IMPEL_ALSO_INTO(equal)
IMPEL_ALSO_INTO(is_sorted_until)
IMPEL_ALSO_INTO(is_sorted)
IMPEL_ALSO_INTO(is_partitioned)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
