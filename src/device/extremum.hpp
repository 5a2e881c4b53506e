// The minimum and the maximum as NumPy has them. The engines know that they commute.
#pragma once

#include <device/supplied.hpp>
#include <impel/core/algebra.hpp>

namespace impel::c {

template <bool Greatest>
struct extremum_or_nan {
  template <class T>
  IMPEL_HOST_DEVICE T operator()(T a, T b) const {
    return builtin{Greatest ? IMPEL_MAXIMUM : IMPEL_MINIMUM}(a, b);
  }
};

}  // namespace impel::c

template <bool Greatest, class T>
struct impel::detail::neutral<impel::c::extremum_or_nan<Greatest>, T> {
  IMPEL_HOST_DEVICE static T value() { return extreme<T>(!Greatest); }
};
