#pragma once

#include <thrust/detail/config.h>

IMPEL_THRUST_BEGIN
namespace detail {

/// The item of an output that keeps nothing.
struct any_assign {
  any_assign() = default;
  template <class T>
  IMPEL_HOST_DEVICE any_assign(const T&) {}

  template <class T>
  IMPEL_HOST_DEVICE const any_assign& operator=(const T&) const {
    return *this;
  }
  /// Without this, the one above ties with the assignment of a converted value.
  template <class T>
  IMPEL_HOST_DEVICE any_assign& operator=(const T&) {
    return *this;
  }
};

}  // namespace detail
IMPEL_THRUST_END
