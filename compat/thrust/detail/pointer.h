// Pointers that name their system, and the references through which the host reaches a GPU's memory.
#pragma once

#include <thrust/iterator/iterator_traits.h>
#include <thrust/system_error.h>

IMPEL_THRUST_BEGIN

template <class Element, class Pointer, class Derived = use_default>
class reference : public impel::device_reference<Element> {
  using base = impel::device_reference<Element>;
  using self = detail::or_default<Derived, reference>;

 public:
  using pointer = Pointer;
  using value_type = std::remove_cv_t<Element>;

  IMPEL_HOST_DEVICE explicit reference(const Pointer& address) : base(address.get()) {}
  template <class Other, class... Rest>
    requires std::is_convertible_v<Other*, Element*>
  IMPEL_HOST_DEVICE reference(const reference<Other, Rest...>& other) : base((&other).get()) {}
  reference(const reference&) = default;

  IMPEL_HOST_DEVICE Pointer operator&() const { return Pointer(base::operator&().get()); }

  IMPEL_ANYWHERE operator value_type() const {
#if IMPEL_DEVICE_PASS
    return base::operator value_type();
#else
    return detail::with_thrust_errors([this]() -> value_type { return static_cast<const base&>(*this); });
#endif
  }

  // NOLINTBEGIN(bugprone-unhandled-self-assignment): these assign the item
  IMPEL_ANYWHERE const self& operator=(const value_type& value) const {
#if IMPEL_DEVICE_PASS
    base::operator=(value);
#else
    detail::with_thrust_errors([&] { static_cast<const base&>(*this) = value; });
#endif
    return static_cast<const self&>(*this);
  }

  IMPEL_ANYWHERE const self& operator=(const reference& other) const {
    return *this = other.operator value_type();
  }

  IMPEL_CALLS_ANYWHERE
  template <class Other, class... Rest>
  IMPEL_HOST_DEVICE const self& operator=(const reference<Other, Rest...>& other) const {
    return *this = static_cast<value_type>(other.operator std::remove_cv_t<Other>());
  }
  // NOLINTEND(bugprone-unhandled-self-assignment)
};

// Items that have only `<` get the other comparisons from it.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPEL_THRUST_ORDER(op, result)                                                             \
  template <class A, class... As, class B, class... Bs>                                            \
    requires(!requires(A a, B b) { a op b; })                                                      \
  IMPEL_HOST_DEVICE bool operator op(const reference<A, As...>& a, const reference<B, Bs...>& b) { \
    return result;                                                                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)
IMPEL_THRUST_ORDER(>, b < a)
IMPEL_THRUST_ORDER(<=, !(b < a))
IMPEL_THRUST_ORDER(>=, !(a < b))
#undef IMPEL_THRUST_ORDER

template <class Element, class Tag, class Reference = use_default, class Derived = use_default>
class pointer : public impel::detail::bases::pointer_steps<
                    detail::or_default<Derived, pointer<Element, Tag, Reference, Derived>>, Element> {
  using self = detail::or_default<Derived, pointer>;
  using steps = impel::detail::bases::pointer_steps<self, Element>;
  template <class T>
  using plain_reference = std::add_lvalue_reference_t<T>;
  static constexpr bool direct = std::is_reference_v<Reference> || std::is_void_v<Reference>;

 public:
  using raw_pointer = Element*;
  using iterator_category = detail::category_t<Tag, random_access_traversal_tag>;
  using reference =
      detail::or_default<Reference,
                         std::conditional_t<detail::gpu_system<Tag>, thrust::reference<Element, self>,
                                            plain_reference<Element>>>;
  template <class T>
  using rebind = pointer<T, Tag, std::conditional_t<direct, plain_reference<T>, use_default>>;

  pointer() = default;
  IMPEL_HOST_DEVICE pointer(std::nullptr_t) {}

  template <class Other>
    requires requires(Other* from) { static_cast<Element*>(from); }
  IMPEL_HOST_DEVICE explicit pointer(Other* address) : steps(static_cast<Element*>(address)) {}

  /// Converts as a raw pointer does: implicitly, or where that needs a `static_cast`.
  template <class Other, class OtherTag, class... Rest>
    requires requires(Other* from) { static_cast<Element*>(from); }
  IMPEL_HOST_DEVICE explicit(!std::is_convertible_v<Other*, Element*> ||
                             !std::is_convertible_v<OtherTag, Tag>)
      pointer(const pointer<Other, OtherTag, Rest...>& other)
      : steps(static_cast<Element*>(other.get())) {}

  IMPEL_HOST_DEVICE explicit operator bool() const { return this->get() != nullptr; }
  IMPEL_HOST_DEVICE Element* operator->() const { return this->get(); }
  IMPEL_HOST_DEVICE reference operator*() const { return (*this)[0]; }
  IMPEL_HOST_DEVICE reference operator[](std::ptrdiff_t i) const {
    if constexpr (std::is_reference_v<reference>) {
      return this->get()[i];
    } else {
      return reference(self(this->get() + i));
    }
  }

  IMPEL_HOST_DEVICE static self pointer_to(auto&& item) { return self(&item); }

  IMPEL_HOST_DEVICE auto with_bases(auto lower) const { return lower(this->get()); }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const pointer& p) {
    return out << static_cast<const void*>(p.get());
  }
};

template <class T>
class device_ptr;

template <class T>
class device_reference : public reference<T, device_ptr<T>, device_reference<T>> {
  using base = thrust::reference<T, device_ptr<T>, device_reference>;

 public:
  using base::base;
  using base::operator=;

  device_reference(const device_reference&) = default;
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  IMPEL_HOST_DEVICE const device_reference& operator=(const device_reference& other) const {
    return base::operator=(static_cast<const base&>(other));
  }
};

template <class T>
class device_ptr : public pointer<T, device_system_tag, device_reference<T>, device_ptr<T>> {
  using base = thrust::pointer<T, device_system_tag, device_reference<T>, device_ptr>;

 public:
  using base::base;
  using pointer = device_ptr;
  template <class Other>
  using rebind = device_ptr<Other>;
};

template <class T>
// NOLINTNEXTLINE(bugprone-exception-escape, performance-noexcept-swap): a transfer can fail
IMPEL_HOST_DEVICE void swap(device_reference<T> a, device_reference<T> b) {
  a.swap(b);
}

template <class Pointer>
IMPEL_HOST_DEVICE auto* raw_pointer_cast(Pointer address) {
  if constexpr (std::is_pointer_v<Pointer>) {
    return address;
  } else if constexpr (requires { address.get(); }) {
    return address.get();
  } else {
    return impel::detail::lower(address);
  }
}

template <class T>
IMPEL_HOST_DEVICE device_ptr<T> device_pointer_cast(T* address) {
  return device_ptr<T>(address);
}
template <class T>
IMPEL_HOST_DEVICE device_ptr<T> device_pointer_cast(const device_ptr<T>& address) {
  return address;
}

namespace detail {

template <class T>
concept wrapped_reference = impel::detail::refers_to_device<std::remove_cvref_t<T>>;

}  // namespace detail

/// A plain reference to the same item.
template <class T>
IMPEL_HOST_DEVICE decltype(auto) raw_reference_cast(T&& item) {
  if constexpr (detail::wrapped_reference<T>) {
    return *(&item).get();
  } else {
    return static_cast<std::conditional_t<std::is_lvalue_reference_v<T>, T, const T&>>(item);
  }
}

namespace detail {

/// Gives functions the items of an iterator whose references are wrapped.
template <class It>
struct unwrapping : impel::detail::adaptor<unwrapping<It>, It, it_value_t<It>,
                                           decltype(thrust::raw_reference_cast(*std::declval<It&>()))> {
  IMPEL_ANYWHERE decltype(auto) operator[](int64_t i) const {
    return thrust::raw_reference_cast(this->base[i]);
  }
};

}  // namespace detail

IMPEL_THRUST_END

template <class It>
  requires THRUST_NS_QUALIFIER::detail::wrapped_reference<std::iter_reference_t<It>>
struct impel::detail::foreign_lowering<It> {
  IMPEL_ANYWHERE static auto of(const It& it, auto) {
    return THRUST_NS_QUALIFIER::detail::unwrapping<It>{{{}, it}};
  }
};
