// Turns the ranges and iterators of a call into what the engines take: a pointer wherever there is one.
#pragma once

#include <impel/iterator/device_ptr.hpp>
#include <impel/iterator/reordered.hpp>
#include <impel/iterator/source.hpp>
#include <impel/iterator/transform.hpp>

#include <iterator>
#include <vector>

namespace impel {

/// Anything that can be indexed and advanced like a pointer.
template <class It>
concept indexable_iterator = requires(const std::decay_t<It>& it, int64_t n) {
  it[n];
  it + n;
};

/// An array, or anything whose `begin()` and `end()` are such iterators.
template <class Range>
concept input_range = std::is_bounded_array_v<std::remove_cvref_t<Range>> || requires(Range& range) {
  { range.begin() } -> indexable_iterator;
  range.end() - range.begin();
};

namespace detail {

template <class It>
struct iterator_range {
  It first, last;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE It begin() const { return first; }
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE It end() const { return last; }
};

IMPEL_CALLS_ANYWHERE
template <class T>
IMPEL_HOST_DEVICE auto begin_of(T& range_or_iterator) {
  if constexpr (requires { range_or_iterator.begin(); }) {
    return range_or_iterator.begin();
  } else {
    return range_or_iterator;
  }
}

template <class T>
using iterator_t = decltype(detail::begin_of(std::declval<T&>()));

IMPEL_CALLS_ANYWHERE
template <input_range Range>
IMPEL_HOST_DEVICE int64_t size_of(Range& range) {
  if constexpr (std::is_array_v<Range>) {
    return std::extent_v<Range>;
  } else {
    return static_cast<int64_t>(range.end() - range.begin());
  }
}

template <class T>
inline constexpr bool is_device_ptr = false;
template <class T>
inline constexpr bool is_device_ptr<device_ptr<T>> = true;

template <class T>
inline constexpr bool is_standard_reverse = false;
template <class It>
inline constexpr bool is_standard_reverse<std::reverse_iterator<It>> = true;

/// That of a `cuda::buffer`. Its `operator->` may be for kernels only, and nvcc then rejects a program that
/// asks `std::contiguous_iterator` about it.
template <class It>
concept buffer_iterator = same<decltype(std::declval<const It&>().__unwrap()), typename It::pointer>;

/// Specialised, with `of(it, lowering)`, for another library's iterator that has no `with_bases`.
template <class It>
struct foreign_lowering {};

/// Replaces an iterator, and those that it wraps, with pointers where it can. For reading they are constant,
/// so that constant and mutable inputs share their kernels.
template <bool Reads>
struct lowering {
  IMPEL_CALLS_ANYWHERE
  template <class It>
  IMPEL_HOST_DEVICE auto operator()(const It& it) const {
    if constexpr (std::is_pointer_v<It>) {
      return static_cast<std::conditional_t<Reads, const std::remove_pointer_t<It>*, It>>(it);
    } else if constexpr (is_device_ptr<It>) {
      return (*this)(it.get());
    } else if constexpr (buffer_iterator<It>) {
      return (*this)(it.__unwrap());
    } else if constexpr (std::contiguous_iterator<It> && requires { it.operator->(); }) {
      return (*this)(it.operator->());  // unlike std::to_address, it may work in kernels
    } else if constexpr (std::contiguous_iterator<It>) {
      return (*this)(std::to_address(it));
    } else if constexpr (is_standard_reverse<It>) {
      return detail::backwards_from(it.base()).with_bases(*this);
    } else if constexpr (requires { it.with_bases(*this); }) {
      return it.with_bases(*this);
    } else if constexpr (requires { foreign_lowering<It>::of(it, *this); }) {
      return foreign_lowering<It>::of(it, *this);
    } else {
      return it;
    }
  }
};

/// Where a range or an iterator begins.
IMPEL_CALLS_ANYWHERE
template <class T>
IMPEL_HOST_DEVICE auto lower(T& range_or_iterator) {
  return lowering<false>{}(detail::begin_of(range_or_iterator));
}

IMPEL_CALLS_ANYWHERE
template <class T>
IMPEL_HOST_DEVICE auto lower_input(T& range_or_iterator) {
  return lowering<true>{}(detail::begin_of(range_or_iterator));
}

/// The type of the items of a range or an iterator.
template <class T>
using item_t = value_t<decltype(detail::lower(std::declval<T&>()))>;

/// Whether `Trait` holds for any iterator that `It` wraps.
template <template <class> class Trait, class It>
IMPEL_HOST_DEVICE constexpr bool wraps() {
  if constexpr (is_standard_reverse<It>) {
    return Trait<typename It::iterator_type>::value;
  } else {
    return requires { requires It::template any_base<Trait>; };
  }
}

template <class It>
concept vector_iterator = !buffer_iterator<It> && std::contiguous_iterator<It> &&
                          one_of<It, typename std::vector<value_t<It>>::iterator,
                                 typename std::vector<value_t<It>>::const_iterator>;

template <class It>
    struct host_only : std::bool_constant < requires {
  typename It::host_only;
} || vector_iterator<It> || wraps<host_only, It>()>{};
template <class It>
struct gpu_only : std::bool_constant<(is_device_ptr<It> && IMPEL_DEVICE_IS_CUDA) || wraps<gpu_only, It>()> {};

/// Whether the type alone shows that items are in memory that only the host, or only a GPU, can reach.
template <class T>
concept in_host_memory = same<typename std::remove_cvref_t<T>::allocator_type, std::allocator<item_t<T>>> ||
                         host_only<iterator_t<T>>::value;
template <class T>
concept in_gpu_memory = gpu_only<iterator_t<T>>::value;

}  // namespace detail
}  // namespace impel
