// An iterator that behaves as its base does, except where the derived class says otherwise.
#pragma once

#include <thrust/iterator/iterator_facade.h>

IMPEL_THRUST_BEGIN

namespace detail {

/// Asks the base only for what is not given, because it may be a number.
template <class Given, template <class> class Trait, class Base>
using or_trait =
    typename std::conditional_t<same<Given, use_default>, Trait<Base>, std::type_identity<Given>>::type;

template <class Derived, class Base, class Value, class System, class Traversal, class Reference,
          class Difference>
using facade_over =
    iterator_facade<Derived, or_trait<Value, iterator_value, Base>, or_trait<System, iterator_system, Base>,
                    or_trait<Traversal, iterator_traversal, Base>,
                    or_trait<std::conditional_t<same<Value, use_default>, Reference,
                                                or_default<Reference, std::add_lvalue_reference_t<Value>>>,
                             iterator_reference, Base>,
                    or_trait<Difference, iterator_difference, Base>>;

}  // namespace detail

template <class Derived, class Base, class Value = use_default, class System = use_default,
          class Traversal = use_default, class Reference = use_default, class Difference = use_default>
class iterator_adaptor
    : public detail::facade_over<Derived, Base, Value, System, Traversal, Reference, Difference> {
 protected:
  using super_t = detail::facade_over<Derived, Base, Value, System, Traversal, Reference, Difference>;

 public:
  using base_type = Base;
  using reference = typename super_t::reference;
  using difference_type = typename super_t::difference_type;

  iterator_adaptor()
    requires std::is_default_constructible_v<Base>
  = default;
  IMPEL_ANYWHERE explicit iterator_adaptor(const Base& it) : base_(it) {}

  IMPEL_HOST_DEVICE const Base& base() const { return base_; }

 protected:
  IMPEL_HOST_DEVICE const Base& base_reference() const { return base_; }
  IMPEL_HOST_DEVICE Base& base_reference() { return base_; }

 private:
  friend class iterator_core_access;

  IMPEL_ANYWHERE reference dereference() const { return *base_; }
  IMPEL_ANYWHERE bool equal(const auto& other) const { return base_ == other.base(); }
  IMPEL_ANYWHERE void advance(difference_type n) { base_ = static_cast<Base>(base_ + n); }
  IMPEL_ANYWHERE void increment() { ++base_; }
  IMPEL_ANYWHERE void decrement() { --base_; }
  IMPEL_ANYWHERE difference_type distance_to(const auto& other) const { return other.base() - base_; }

  Base base_{};
};

IMPEL_THRUST_END
