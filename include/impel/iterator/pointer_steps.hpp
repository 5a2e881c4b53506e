// The arithmetic and comparisons of a class that wraps a pointer.
#pragma once

#include <impel/core/std.hpp>

// Bases have a namespace to themselves, which keeps `detail` out of callers' argument-dependent lookup.
namespace impel::detail::bases {

template <class Self, class T>
class pointer_steps {
 public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;

  pointer_steps() = default;
  IMPEL_HOST_DEVICE explicit pointer_steps(T* address) : address_(address) {}

  IMPEL_HOST_DEVICE T* get() const { return address_; }

  IMPEL_HOST_DEVICE Self& operator+=(difference_type n) { return address_ += n, static_cast<Self&>(*this); }
  IMPEL_HOST_DEVICE Self& operator-=(difference_type n) { return *this += -n; }
  IMPEL_HOST_DEVICE Self& operator++() { return *this += 1; }
  IMPEL_HOST_DEVICE Self& operator--() { return *this -= 1; }
  IMPEL_HOST_DEVICE Self operator++(int) { return Self(address_++); }
  IMPEL_HOST_DEVICE Self operator--(int) { return Self(address_--); }

  IMPEL_HOST_DEVICE friend Self operator+(Self p, difference_type n) { return p += n; }
  IMPEL_HOST_DEVICE friend Self operator+(difference_type n, Self p) { return p += n; }
  IMPEL_HOST_DEVICE friend Self operator-(Self p, difference_type n) { return p -= n; }
  IMPEL_HOST_DEVICE friend difference_type operator-(Self a, Self b) { return a.get() - b.get(); }

  IMPEL_HOST_DEVICE friend bool operator==(Self a, Self b) { return a.get() == b.get(); }
  IMPEL_HOST_DEVICE friend bool operator<(Self a, Self b) { return a.get() < b.get(); }
  IMPEL_HOST_DEVICE friend bool operator>(Self a, Self b) { return b < a; }
  IMPEL_HOST_DEVICE friend bool operator<=(Self a, Self b) { return !(b < a); }
  IMPEL_HOST_DEVICE friend bool operator>=(Self a, Self b) { return !(a < b); }

 private:
  T* address_ = nullptr;
};

}  // namespace impel::detail::bases
