// The standard library whose tuples and functions Thrust's names stand for: the toolkit's, where there is
// one.
#pragma once

#include <thrust/detail/config.h>
#include <impel/core/bits.hpp>

// Programs count on Thrust to bring these.
#include <cassert>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <limits>
#include <ostream>
#include <tuple>

#if __has_include(<cuda/std/tuple>)
#define IMPEL_THRUST_HAS_LIBCUDACXX 1
#define IMPEL_THRUST_LIBRARY ::cuda::std
// Only parts of the headers that are slow to compile.
#include <cuda/std/__algorithm/max.h>
#include <cuda/std/__algorithm/min.h>
#include <cuda/std/__functional/identity.h>
#include <cuda/std/__functional/not_fn.h>
#include <cuda/std/__functional/operations.h>
#include <cuda/std/__iterator/advance.h>
#include <cuda/std/__iterator/distance.h>
#include <cuda/std/__iterator/iterator_traits.h>
#include <cuda/std/__iterator/move_iterator.h>
#include <cuda/std/__iterator/next.h>
#include <cuda/std/__iterator/prev.h>
#include <cuda/std/__iterator/reverse_iterator.h>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#else
#define IMPEL_THRUST_HAS_LIBCUDACXX 0
#define IMPEL_THRUST_LIBRARY ::std
#endif

#ifndef __CUDACC_RTC__
#include <memory>  // which programs count on too
#endif

IMPEL_THRUST_BEGIN
namespace detail {

namespace lib = IMPEL_THRUST_LIBRARY;

using impel::int64_t;
using lib::false_type;
using lib::integral_constant;
using lib::true_type;

// nvcc misreads a concept that a using-declaration brings in.
template <class A, class B>
concept same = impel::same<A, B>;
template <class T, class... Choices>
concept one_of = impel::one_of<T, Choices...>;

template <class Given, class Default>
using or_default = std::conditional_t<same<Given, use_default>, Default, Given>;

}  // namespace detail

using detail::false_type;
using detail::true_type;

using detail::lib::advance;
using detail::lib::distance;
using detail::lib::max;
using detail::lib::min;
using detail::lib::next;
using detail::lib::prev;
using detail::lib::swap;

using detail::lib::get;
using detail::lib::make_pair;
using detail::lib::make_tuple;
using detail::lib::pair;
using detail::lib::tie;
using detail::lib::tuple;
using detail::lib::tuple_element;
using detail::lib::tuple_size;

template <class T>
IMPEL_HOST_DEVICE T* addressof(T& item) {
  return __builtin_addressof(item);
}

IMPEL_THRUST_END
