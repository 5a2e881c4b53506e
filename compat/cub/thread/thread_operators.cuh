// CUB's function objects, and the native operators that stand for libcu++'s.
#pragma once

#include <cub/util_type.cuh>
#include <cuda/functional>
#include <cuda/std/functional>
#include <impel/core/operators.hpp>

#ifndef __CUDACC_RTC__
#include <functional>
#endif

CUB_NAMESPACE_BEGIN

template <class Equal>
struct InequalityWrapper {
  Equal op;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE InequalityWrapper(Equal equal) : op(equal) {}

  IMPEL_CALLS_ANYWHERE
  template <class A, class B>
  IMPEL_HOST_DEVICE bool operator()(A&& a, B&& b) {
    return !op(static_cast<A&&>(a), static_cast<B&&>(b));
  }
};

/// The pair with the greater value. Ties go to the lower key.
struct ArgMax {
  IMPEL_CALLS_ANYWHERE
  template <class T, class Index>
  IMPEL_HOST_DEVICE KeyValuePair<Index, T> operator()(const KeyValuePair<Index, T>& a,
                                                      const KeyValuePair<Index, T>& b) const {
    return (a.value == b.value ? b.key < a.key : b.value > a.value) ? b : a;
  }
};

/// The pair with the lesser value. Ties go to the lower key.
struct ArgMin {
  IMPEL_CALLS_ANYWHERE
  template <class T, class Index>
  IMPEL_HOST_DEVICE KeyValuePair<Index, T> operator()(const KeyValuePair<Index, T>& a,
                                                      const KeyValuePair<Index, T>& b) const {
    return (a.value == b.value ? b.key < a.key : b.value < a.value) ? b : a;
  }
};

template <class To>
struct CastOp {
  IMPEL_CALLS_ANYWHERE
  template <class From>
  IMPEL_HOST_DEVICE To operator()(From&& from) const {
    return (To)from;
  }
};

/// `Op` with its operands swapped.
template <class Op>
class SwizzleScanOp {
 public:
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE SwizzleScanOp(Op op) : op_(op) {}

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE T operator()(const T& a, const T& b) {
    return op_(b, a);
  }

 private:
  Op op_;
};

/// Folds pairs whose keys count the segments that start in them.
template <class Op>
struct ReduceBySegmentOp {
  Op op;

  ReduceBySegmentOp() = default;
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE ReduceBySegmentOp(Op of_values) : op(of_values) {}

  IMPEL_CALLS_ANYWHERE
  template <class Pair>
  IMPEL_HOST_DEVICE Pair operator()(const Pair& a, const Pair& b) {
    Pair both = b;
    if (!b.key) both.value = op(a.value, b.value);
    both.key = a.key + b.key;
    return both;
  }
};

/// Folds the values of neighbours with equal keys.
template <class Op>
struct ReduceByKeyOp {
  Op op;

  ReduceByKeyOp() = default;
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE ReduceByKeyOp(Op of_values) : op(of_values) {}

  IMPEL_CALLS_ANYWHERE
  template <class Pair>
  IMPEL_HOST_DEVICE Pair operator()(const Pair& a, const Pair& b) {
    return a.key == b.key ? Pair{b.key, op(a.value, b.value)} : b;
  }
};

namespace detail {

/// Names as `type` the native operator that means the same as `Op` on numbers of type `T`.
template <class Op, class T>
struct native_twin {};

#define IMPEL_CUB_TWIN(from, name)                   \
  template <class T, ::impel::one_of<void, T> Named> \
  struct native_twin<from::name<Named>, T> {         \
    using type = ::impel::name<>;                    \
  };
#ifdef __CUDACC_RTC__
#define IMPEL_CUB_TWINS(name) IMPEL_CUB_TWIN(::cuda::std, name)
#else
#define IMPEL_CUB_TWINS(name) IMPEL_CUB_TWIN(::cuda::std, name) IMPEL_CUB_TWIN(::std, name)
#endif
IMPEL_CUB_TWIN(::cuda, minimum)
IMPEL_CUB_TWIN(::cuda, maximum)
IMPEL_CUB_TWINS(plus)
IMPEL_CUB_TWINS(multiplies)
IMPEL_CUB_TWINS(bit_and)
IMPEL_CUB_TWINS(bit_or)
IMPEL_CUB_TWINS(bit_xor)
IMPEL_CUB_TWINS(less)
IMPEL_CUB_TWINS(greater)
#undef IMPEL_CUB_TWINS
#undef IMPEL_CUB_TWIN

/// `op` in the form that takes Impel's fast paths on items of type `T`, if there is one.
IMPEL_CALLS_ANYWHERE
template <class T, class Op>
IMPEL_HOST_DEVICE auto native_op([[maybe_unused]] const Op& op) {
  if constexpr (::impel::detail::number<T> && requires { typename native_twin<Op, T>::type; }) {
    return typename native_twin<Op, T>::type{};
  } else {
    return op;
  }
}

}  // namespace detail
CUB_NAMESPACE_END
