// The fold of the items that one thread holds.
#pragma once

#include <cub/thread/thread_operators.cuh>

CUB_NAMESPACE_BEGIN
namespace detail {

template <template <class, ::impel::size_t> class Range, class T, ::impel::size_t N>
IMPEL_HOST_DEVICE lib::integral_constant<::impel::size_t, N> size_argument(const Range<T, N>&);

/// The size of an array, a std::array, a span or an mdspan, or -1 if its type does not give one.
template <class Range>
IMPEL_HOST_DEVICE constexpr int static_size() {
  if constexpr (lib::is_array_v<Range>) {
    return static_cast<int>(lib::extent_v<Range>);
  } else if constexpr (requires(const Range& range) { detail::size_argument(range), range[0]; }) {
    return static_cast<int>(decltype(detail::size_argument(lib::declval<const Range&>()))::value);
  } else if constexpr (requires { requires Range::rank() == 1; }) {
    return static_cast<int>(Range::static_extent(0));
  } else {
    return -1;
  }
}

template <class Range>
concept fixed_range = static_size<lib::remove_cv_t<Range>>() >= 0;

template <class Op, class Item, class Start = Item>
using fold_t = lib::decay_t<decltype(lib::declval<Op&>()(lib::declval<Start&>(), lib::declval<Item&>()))>;

template <int First, class Total, class Range, class Op>
IMPEL_DEVICE Total fold_from(Total total, const Range& items, Op& op) {
  IMPEL_UNROLL
  for (int i = First; i < static_size<Range>(); ++i) total = static_cast<Total>(op(total, items[i]));
  return total;
}

}  // namespace detail

template <detail::fixed_range Input, class Op, class Item = detail::it_value_t<Input>,
          class Total = detail::fold_t<Op, Item>>
[[nodiscard]] IMPEL_DEVICE Total ThreadReduce(const Input& items, Op op) {
  return detail::fold_from<1>(static_cast<Total>(items[0]), items, op);
}

template <detail::fixed_range Input, class Op, class Prefix, class Item = detail::it_value_t<Input>,
          class Total = detail::fold_t<Op, Item, Prefix>>
[[nodiscard]] IMPEL_DEVICE Total ThreadReduce(const Input& items, Op op, Prefix prefix) {
  return detail::fold_from<0>(static_cast<Total>(prefix), items, op);
}

CUB_NAMESPACE_END
