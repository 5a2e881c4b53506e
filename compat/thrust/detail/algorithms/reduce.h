// Reductions and searches.
#pragma once

#include <thrust/detail/dispatch.h>
#include <impel/algorithm/count.hpp>
#include <impel/algorithm/element.hpp>
#include <impel/algorithm/reduce.hpp>
#include <impel/algorithm/search.hpp>
#include <impel/algorithm/transform.hpp>

IMPEL_THRUST_BEGIN

namespace detail {

/// In Thrust the start value names the accumulator.
template <class T>
using sum_as = decltype(detail::twin(plus<T>{}));

/// Programs count on a serial reduction to fold from the left, with functions that are not associative too.
template <class T, class Op>
struct accumulate {
  T* total;
  mutable Op op;

  IMPEL_ANYWHERE void operator()(const auto& item) const { *total = op(*total, item); }
};

/// Unlike `std`, Thrust takes the first of the greatest items too.
template <class Compare>
struct first_extremes {
  impel::detail::first_best<impel::detail::replaces<Compare, false>> least;
  impel::detail::first_best<impel::detail::replaces<Compare, true>> greatest;

  IMPEL_CALLS_ANYWHERE
  template <class Extremes>
  IMPEL_HOST_DEVICE Extremes operator()(const Extremes& a, const Extremes& b) const {
    return {least(a.least, b.least), greatest(a.greatest, b.greatest)};
  }
};

namespace calls {

struct reduce {
  IMPEL_CALLS_ANYWHERE
  template <class Native, class It, class T = it_value_t<It>, class Op = sum_as<T>>
  IMPEL_HOST_DEVICE static T run(const Native& on, const It& first, const It& last, const T& init = T(),
                                 const Op& op = {}) {
    if constexpr (serial<Native> &&
                  !impel::detail::library_op<impel::detail::plain_op_t<decltype(detail::twin(op))>>) {
      T total = init;
      const auto items = impel::detail::mapped(impel::detail::lower_input(first), impel::identity{});
      impel::for_each(on, impel::first_n(items, last - first),
                      accumulate<T, Op>{thrust::addressof(total), op});
      return total;
    } else {
      return impel::detail::convert<T>(impel::reduce(on, detail::range(first, last), init, detail::twin(op)));
    }
  }
};

struct reduce_into {
  IMPEL_CALLS_ANYWHERE
  template <class It, class T = it_value_t<It>, class Op = sum_as<T>>
  IMPEL_HOST_DEVICE static void run(const auto& on, const It& first, const It& last, const auto& output,
                                    const T& init = T(), const Op& op = {}) {
    impel::reduce_into(on, detail::range(first, last), output, detail::widened(init, op), detail::twin(op));
  }
};

struct transform_reduce {
  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE static T run(const auto& on, const auto& first, const auto& last, const auto& function,
                                 const T& init, const auto& op) {
    return impel::detail::convert<T>(
        impel::transform_reduce(on, detail::range(first, last), init, detail::twin(op), function));
  }
};

struct inner_product {
  IMPEL_CALLS_ANYWHERE
  template <class T, class Sum = sum_as<T>, class Product = multiplies<T>>
  IMPEL_HOST_DEVICE static T run(const auto& on, const auto& first, const auto& last, const auto& others,
                                 const T& init, const Sum& sum = {}, const Product& product = {}) {
    return impel::detail::convert<T>(
        impel::inner_product(on, detail::range(first, last), others, init, detail::twin(sum), product));
  }
};

struct minmax_element {
  IMPEL_CALLS_ANYWHERE
  template <class Native, class It, class Compare = impel::detail::by_value>
  IMPEL_HOST_DEVICE static auto run(const Native& on, const It& first, const It& last,
                                    const Compare& compare = {}) {
    namespace native = impel::detail;
    using item = native::item_t<It>;
    const impel::indexed<item> none{native::nothing_found<item, impel::minimum<>>(), 0};
    const auto items = detail::range(first, last);
    auto held = native::on<Native>(compare);
    return native::each_at(
        native::locate("thrust::minmax_element", on, items, native::extremes<item>{none, none},
                       first_extremes<decltype(held)>{{{held}}, {{held}}}),
        items, items);
  }
};

struct mismatch {
  IMPEL_CALLS_ANYWHERE
  template <class Others, class... Rest>
  IMPEL_HOST_DEVICE static auto run(const auto& on, const auto& first, const auto& last, const Others& others,
                                    const Rest&... equal)
    requires(!(same<Rest, Others> || ...))
  {
    return impel::mismatch(on, detail::range(first, last), others, equal...);
  }

  IMPEL_CALLS_ANYWHERE
  template <class Others>
  IMPEL_HOST_DEVICE static auto run(const auto& on, const auto& first, const auto& last, const Others& others,
                                    const Others& others_last, const auto&... equal) {
    return impel::mismatch(on, detail::range(first, last), detail::range(others, others_last), equal...);
  }
};

}  // namespace calls
}  // namespace detail

IMPEL_THRUST_ALGORITHM(reduce, 2, 4)
IMPEL_THRUST_ALGORITHM(reduce_into, 3, 5)
IMPEL_THRUST_ALGORITHM(transform_reduce, 5, 5)
IMPEL_THRUST_ALGORITHM(inner_product, 4, 6)
IMPEL_THRUST_TALLY(count, 3, 3)
IMPEL_THRUST_TALLY(count_if, 3, 3)
IMPEL_THRUST_FORWARD(min_element, 2, 3)
IMPEL_THRUST_FORWARD(max_element, 2, 3)
IMPEL_THRUST_ALGORITHM(minmax_element, 2, 3)

IMPEL_THRUST_FORWARD(find, 3, 3)
IMPEL_THRUST_FORWARD(find_if, 3, 3)
IMPEL_THRUST_FORWARD(find_if_not, 3, 3)
IMPEL_THRUST_FORWARD(all_of, 3, 3)
IMPEL_THRUST_FORWARD(any_of, 3, 3)
IMPEL_THRUST_FORWARD(none_of, 3, 3)
IMPEL_THRUST_FORWARD(equal, 3, 4)
IMPEL_THRUST_ALGORITHM(mismatch, 3, 5)
IMPEL_THRUST_FORWARD(is_sorted, 2, 3)
IMPEL_THRUST_FORWARD(is_sorted_until, 2, 3)
IMPEL_THRUST_FORWARD(is_partitioned, 3, 3)
IMPEL_THRUST_FORWARD(partition_point, 3, 3)

IMPEL_THRUST_END
