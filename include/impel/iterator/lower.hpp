// Turns the ranges and iterators of a call into what the engines take: a pointer wherever there is one.
#pragma once

#include <impel/iterator/device_ptr.hpp>
#include <impel/iterator/source.hpp>

#include <iterator>
#include <memory>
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

/// Where a range or an iterator begins.
IMPEL_CALLS_ANYWHERE
template <class T>
IMPEL_HOST_DEVICE auto lower(T& range_or_iterator) {
  auto it = detail::begin_of(range_or_iterator);
  if constexpr (is_device_ptr<decltype(it)>) {
    return it.get();
  } else if constexpr (std::contiguous_iterator<decltype(it)> && !std::is_pointer_v<decltype(it)>) {
    return std::to_address(it);
  } else {
    return it;
  }
}

/// `lower` for reading, so that constant and mutable inputs share their kernels.
IMPEL_CALLS_ANYWHERE
template <class T>
IMPEL_HOST_DEVICE auto lower_input(T& range_or_iterator) {
  auto it = detail::lower(range_or_iterator);
  if constexpr (std::is_pointer_v<decltype(it)>) {
    return static_cast<const std::remove_pointer_t<decltype(it)>*>(it);
  } else {
    return it;
  }
}

template <class It>
struct value_of {
  using type = std::remove_cvref_t<decltype(std::declval<It&>()[0])>;
};
template <class It>
  requires requires { typename It::value_type; }
struct value_of<It> {
  using type = typename It::value_type;
};

/// The type of the items of a range or an iterator.
template <class T>
using item_t = typename value_of<iterator_t<T>>::type;

/// Whether the type alone shows that the items are in memory that only the host, or only a GPU, can reach.
template <class T>
concept in_host_memory = same<typename std::remove_cvref_t<T>::allocator_type, std::allocator<item_t<T>>> ||
                         std::is_void_v<typename iterator_t<T>::host_only> ||
                         (std::contiguous_iterator<iterator_t<T>> &&
                          one_of<iterator_t<T>, typename std::vector<item_t<T>>::iterator,
                                 typename std::vector<item_t<T>>::const_iterator>);
template <class T>
concept in_gpu_memory = is_device_ptr<iterator_t<T>> && bool{IMPEL_DEVICE_IS_CUDA};

}  // namespace detail
}  // namespace impel
