#pragma once

#include <thrust/detail/library.h>

IMPEL_THRUST_BEGIN

using detail::lib::index_sequence;
using detail::lib::integer_sequence;
using detail::lib::make_index_sequence;
using detail::lib::make_integer_sequence;

namespace detail {

template <class T, T... I>
integer_sequence<T, T(sizeof...(I) - 1 - I)...> reversed(integer_sequence<T, I...>);
template <class T, T Value, T... I>
integer_sequence<T, Value, I...> with_first(integer_sequence<T, I...>);
template <class T, T Value, T... I>
integer_sequence<T, I..., Value> with_last(integer_sequence<T, I...>);

}  // namespace detail

template <class T, size_t N>
using make_reversed_integer_sequence = decltype(detail::reversed(make_integer_sequence<T, N>{}));
template <size_t N>
using make_reversed_index_sequence = make_reversed_integer_sequence<size_t, N>;
template <class T, T Value, class Sequence>
using integer_sequence_push_front = decltype(detail::with_first<T, Value>(Sequence{}));
template <class T, T Value, class Sequence>
using integer_sequence_push_back = decltype(detail::with_last<T, Value>(Sequence{}));

IMPEL_THRUST_END
