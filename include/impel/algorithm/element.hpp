// Where the least and the greatest items are. With no comparison, NaN is ignored unless all items are NaN.
#pragma once

#include <impel/algorithm/extrema.hpp>
#include <impel/algorithm/functions.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// In place of a comparison.
struct by_value {};

/// Whether `b` should replace `a`, which comes before it, as the least or the greatest item.
template <class Compare, bool Greatest>
struct replaces {
  mutable Compare compare;

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& b, const T& a) const {
    if constexpr (one_of<Compare, by_value, on_device<by_value>>) {
      return extremum_rule<Greatest>::beats(b, a);
    } else {
      return Greatest ? compare(a, b) : compare(b, a);
    }
  }
};

template <class Replaces>
struct first_best {
  Replaces replaces;

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE indexed<T> operator()(const indexed<T>& a, const indexed<T>& b) const {
    return replaces(b.value, a.value) ? b : a;
  }
};

template <class T>
struct extremes {
  indexed<T> least, greatest;
};

/// The first least item, and the last greatest.
template <class Compare>
struct outermost {
  replaces<Compare, false> lower;
  replaces<Compare, true> higher;

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE extremes<T> operator()(const extremes<T>& a, const extremes<T>& b) const {
    return {lower(b.least.value, a.least.value) ? b.least : a.least,
            higher(a.greatest.value, b.greatest.value) ? a.greatest : b.greatest};
  }
};

/// Makes an accumulator of an item and its index.
template <class Acc>
struct with_place {
  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE Acc operator()(const tuple<T, int64_t>& both) const {
    indexed<T> item{impel::get<0>(both), impel::get<1>(both)};
    if constexpr (same<Acc, indexed<T>>) {
      return item;
    } else {
      return {item, item};
    }
  }
};

struct places {
  template <class T>
  IMPEL_HOST_DEVICE int64_t operator()(const indexed<T>& found) const {
    return found.index;
  }
  template <class T>
  IMPEL_HOST_DEVICE tuple<int64_t, int64_t> operator()(const extremes<T>& found) const {
    return {found.least.index, found.greatest.index};
  }
};

/// `none` is the result for an empty range, whose end is at index 0.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Range, class Acc, class Op>
IMPEL_HOST_DEVICE auto locate(const char* name, const Policy& policy, Range& items, const Acc& none,
                              const Op& op) {
  if constexpr (arg_op<Op>) {
    using job =
        reduce_job<Acc, source<decltype(lower_input(items)), with_index>, Op, unseeded<Acc>, whole_input>;
    return detail::answer(name, policy, job{{lower_input(items), {}}, op, {none}, whole<Policy>(name, items)},
                          places{});
  } else {
    zip_iterator numbered(lower_input(items), counting_iterator<int64_t>(0));
    using job = reduce_job<Acc, source<decltype(numbered), with_place<Acc>>, Op, unseeded<Acc>, whole_input>;
    return detail::answer(name, policy, job{{numbered, {}}, op, {none}, whole<Policy>(name, items)},
                          places{});
  }
}

IMPEL_CALLS_ANYWHERE
template <bool Greatest, class Policy, class Range, class Compare>
IMPEL_HOST_DEVICE auto best_element(const char* name, const Policy& policy, Range& items,
                                    const Compare& compare) {
  const indexed<item_t<Range>> none{nothing_found<item_t<Range>, minimum<>>(), 0};
  if constexpr (same<Compare, by_value>) {
    return detail::at(
        detail::locate(name, policy, items, none, std::conditional_t<Greatest, arg_maximum, arg_minimum>{}),
        items);
  } else {
    const first_best<replaces<decltype(detail::on<Policy>(compare)), Greatest>> op{
        {detail::on<Policy>(compare)}};
    return detail::at(detail::locate(name, policy, items, none, op), items);
  }
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// The first least item, or the end of an empty range.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Compare = detail::by_value>
IMPEL_HOST_DEVICE auto min_element(const Policy& policy, Range&& items, Compare compare = {}) {
  return detail::best_element<false>("impel::min_element", policy, items, compare);
}

/// The first greatest item.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Compare = detail::by_value>
IMPEL_HOST_DEVICE auto max_element(const Policy& policy, Range&& items, Compare compare = {}) {
  return detail::best_element<true>("impel::max_element", policy, items, compare);
}

/// The first least item and the last greatest, as in `std`.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Compare = detail::by_value>
IMPEL_HOST_DEVICE auto minmax_element(const Policy& policy, Range&& items, Compare compare = {}) {
  using item = detail::item_t<Range>;
  const indexed<item> none{detail::nothing_found<item, minimum<>>(), 0};
  auto held = detail::on<Policy>(compare);
  const auto found =
      detail::locate("impel::minmax_element", policy, items, detail::extremes<item>{none, none},
                     detail::outermost<decltype(held)>{{held}, {held}});
  return detail::each_at(found, items, items);
}

IMPEL_ALSO_INTO(min_element)
IMPEL_ALSO_INTO(max_element)
IMPEL_ALSO_INTO(minmax_element)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
