// Makes an iterator of a class that has `dereference`, `equal`, `increment`, `decrement`, `advance` and
// `distance_to`.
#pragma once

#include <thrust/detail/pointer.h>

IMPEL_THRUST_BEGIN

/// Such a class names this as its friend, and keeps those members private.
class iterator_core_access {
 public:
  IMPEL_CALLS_ANYWHERE
  template <class It>
  IMPEL_HOST_DEVICE static typename It::reference dereference(const It& it) {
    return it.dereference();
  }
  IMPEL_ANYWHERE static void increment(auto& it) { it.increment(); }
  IMPEL_ANYWHERE static void decrement(auto& it) { it.decrement(); }
  IMPEL_ANYWHERE static void advance(auto& it, auto n) { it.advance(n); }
  IMPEL_ANYWHERE static bool equal(const auto& a, const auto& b) { return a.equal(b); }

  /// `a - b`, asked of the one to which the other converts.
  IMPEL_CALLS_ANYWHERE
  template <class A, class B>
  IMPEL_HOST_DEVICE static typename A::difference_type distance_from(const A& a, const B& b) {
    if constexpr (std::is_convertible_v<B, A>) {
      return -a.distance_to(b);
    } else {
      return b.distance_to(a);
    }
  }
};

template <class Derived, class Value, class System, class Traversal, class Reference,
          class Difference = std::ptrdiff_t>
class iterator_facade {
 public:
  using value_type = std::remove_const_t<Value>;
  using reference = Reference;
  using pointer =
      std::conditional_t<std::is_lvalue_reference_v<Reference>, std::add_pointer_t<Reference>, void>;
  using difference_type = Difference;
  using iterator_category = detail::category_t<System, Traversal>;

  IMPEL_ANYWHERE reference operator*() const { return iterator_core_access::dereference(derived()); }
  IMPEL_ANYWHERE reference operator[](difference_type n) const { return *(derived() + n); }
  IMPEL_HOST_DEVICE pointer operator->() const
    requires std::is_lvalue_reference_v<Reference>
  {
    return thrust::addressof(**this);
  }

  IMPEL_HOST_DEVICE Derived& operator++() { return iterator_core_access::increment(derived()), derived(); }
  IMPEL_HOST_DEVICE Derived& operator--() { return iterator_core_access::decrement(derived()), derived(); }
  IMPEL_HOST_DEVICE Derived& operator+=(difference_type n) {
    return iterator_core_access::advance(derived(), n), derived();
  }
  IMPEL_HOST_DEVICE Derived& operator-=(difference_type n) { return *this += -n; }

  IMPEL_ANYWHERE Derived operator++(int) {
    Derived before = derived();
    ++*this;
    return before;
  }
  IMPEL_ANYWHERE Derived operator--(int) {
    Derived before = derived();
    --*this;
    return before;
  }
  IMPEL_ANYWHERE Derived operator+(difference_type n) const {
    Derived moved = derived();
    moved += n;
    return moved;
  }
  IMPEL_ANYWHERE Derived operator-(difference_type n) const { return *this + -n; }

 protected:
  using iterator_facade_ = iterator_facade;

  IMPEL_HOST_DEVICE Derived& derived() { return static_cast<Derived&>(*this); }
  IMPEL_HOST_DEVICE const Derived& derived() const { return static_cast<const Derived&>(*this); }
};

IMPEL_CALLS_ANYWHERE
template <class A, class... As>
IMPEL_HOST_DEVICE A operator+(typename A::difference_type n, const iterator_facade<A, As...>& it) {
  return it + n;
}

template <class A, class... As, class B, class... Bs>
IMPEL_HOST_DEVICE typename A::difference_type operator-(const iterator_facade<A, As...>& a,
                                                        const iterator_facade<B, Bs...>& b) {
  return iterator_core_access::distance_from(static_cast<const A&>(a), static_cast<const B&>(b));
}

#define IMPEL_THRUST_COMPARE(op, result)                                   \
  template <class A, class... As, class B, class... Bs>                    \
  IMPEL_HOST_DEVICE bool operator op(const iterator_facade<A, As...>& a,   \
                                     const iterator_facade<B, Bs...>& b) { \
    return result;                                                         \
  }
IMPEL_THRUST_COMPARE(==, iterator_core_access::equal(static_cast<const A&>(a), static_cast<const B&>(b)))
IMPEL_THRUST_COMPARE(!=, !(a == b))
IMPEL_THRUST_COMPARE(<, a - b < 0)
IMPEL_THRUST_COMPARE(>, a - b > 0)
IMPEL_THRUST_COMPARE(<=, a - b <= 0)
IMPEL_THRUST_COMPARE(>=, a - b >= 0)
#undef IMPEL_THRUST_COMPARE

IMPEL_THRUST_END
