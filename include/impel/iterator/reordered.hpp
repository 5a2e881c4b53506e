// Iterators that visit another's items in a different order. They can be written through.
#pragma once

#include <impel/iterator/facade.hpp>

namespace impel {

/// `items[indices[i]]`. It moves along the indices, which are its `base`.
template <class Items, class Indices>
struct permutation_iterator : detail::adaptor<permutation_iterator<Items, Indices>, Indices,
                                              detail::value_t<Items>, detail::reference_t<Items>, Items> {
  Items items;

  permutation_iterator() = default;
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE permutation_iterator(Items source, Indices indices)
      : permutation_iterator::adaptor{{}, indices}, items(source) {}

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE decltype(auto) operator[](int64_t i) const {
    return items[static_cast<int64_t>(detail::read(this->base, i))];
  }

  IMPEL_CALLS_ANYWHERE
  template <class F>
  IMPEL_HOST_DEVICE auto with_bases(F f) const {
    return permutation_iterator<decltype(f(items)), decltype(f(this->base))>(f(items), f(this->base));
  }
};

/// Goes backwards from the item before `base`.
template <class Base>
struct reverse_iterator
    : detail::facade<reverse_iterator<Base>, detail::value_t<Base>, detail::reference_t<Base>, Base> {
  Base base;

  reverse_iterator() = default;
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE explicit reverse_iterator(Base end) : base(end) {}

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE decltype(auto) operator[](int64_t i) const { return base[-1 - i]; }
  IMPEL_HOST_DEVICE void advance(int64_t n) { detail::step(base, -n); }
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE int64_t distance_from(const reverse_iterator& other) const { return other.base - base; }

  IMPEL_CALLS_ANYWHERE
  template <class F>
  IMPEL_HOST_DEVICE auto with_bases(F f) const {
    return reverse_iterator<decltype(f(base))>(f(base));
  }
};

namespace detail {

/// Deduction would only copy an iterator that is reversed already.
IMPEL_CALLS_ANYWHERE
template <class Base>
IMPEL_HOST_DEVICE reverse_iterator<Base> backwards_from(const Base& end) {
  return reverse_iterator<Base>(end);
}

}  // namespace detail

/// `base[i * stride]`. It never moves `base`, so its end may lie past the end of the items.
template <class Base>
struct strided_iterator
    : detail::positioned<strided_iterator<Base>, detail::value_t<Base>, detail::reference_t<Base>, Base> {
  Base base;
  int64_t stride = 1;

  strided_iterator() = default;
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE strided_iterator(Base first, int64_t step) : base(first), stride(step) {}

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE decltype(auto) operator[](int64_t i) const { return base[(this->position + i) * stride]; }
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE int64_t distance_from(const strided_iterator& other) const {
    return (stride == 0 ? 0 : (base - other.base) / stride) + this->position - other.position;
  }

  IMPEL_CALLS_ANYWHERE
  template <class F>
  IMPEL_HOST_DEVICE auto with_bases(F f) const {
    return strided_iterator<decltype(f(base))>(f(base), stride) + this->position;
  }
};

}  // namespace impel
