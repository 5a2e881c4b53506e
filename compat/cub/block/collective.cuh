// What every Block* and Warp* class is built on.
#pragma once

#include <cub/thread/thread_operators.cuh>
#include <cub/util_macro.cuh>
#include <cub/util_math.cuh>
#include <cub/util_ptx.cuh>
#include <impel/block/team.hpp>
#include <impel/warp/scan_options.hpp>

// CUB's headers bring these in, and kernels rely on it.
#include <cuda/std/__algorithm/clamp.h>

#include <cub/block/block_raking_layout.cuh>
#include <cub/thread/thread_load.cuh>
#include <cub/thread/thread_reduce.cuh>
#include <cub/thread/thread_store.cuh>
#include <cuda/bit>
#include <cuda/cmath>
#include <cuda/std/array>
#include <cuda/std/span>
#include <cuda/warp>
#if defined(__CUDACC__) && __has_include(<cuda/__ptx/instructions/get_sreg.h>)
#include <cuda/__ptx/instructions/get_sreg.h>
#endif

CUB_NAMESPACE_BEGIN
namespace detail {

using native::arrangement;

/// CUB's callers synchronise before they reuse storage, so most calls need no barrier at their end.
template <int X, int Y, int Z, bool Releases = false>
using block_of = native::block_team<X * Y * Z, Y * Z == 1, Releases>;

/// CUB's logical warps never wait for each other.
template <int Width>
using logical_warp = native::warp_team<Width, ::impel::warp::independent>;

/// Holds the shared `Room` of the class `Owner`, for which it makes a `TempStorage` of its own.
template <class Owner, class Room = NullType>
class collective {
 public:
  struct TempStorage : Uninitialized<Room> {};

  IMPEL_DEVICE collective() : collective(private_storage()) {}
  /// Some of CUB's classes take each other's storage, if it holds the same.
  IMPEL_DEVICE collective(Uninitialized<Room>& storage) : room_(storage.Alias()) {}

 protected:
  Room& room_;

 private:
  IMPEL_DEVICE static TempStorage& private_storage() {
#ifdef __CUDACC__
    __shared__ TempStorage storage;
#else
    static TempStorage storage;
#endif
    return storage;
  }
};

/// What a reduction or a scan passes between warps: numbers under four bytes are carried in a word.
template <class T>
using carrier_t = lib::conditional_t<native::number<T> && sizeof(T) < 4, ::impel::uint32_t, T>;

/// Serves an operator that takes its operands by plain reference, as CUB allows.
template <class T, class Op>
struct on_copies {
  Op op;
  IMPEL_DEVICE T operator()(T a, T b) { return static_cast<T>(op(a, b)); }
};

/// What the native collectives take in place of the caller's operator.
template <class T, class Op>
IMPEL_DEVICE auto lane_op(const Op& op) {
  if constexpr (requires(Op given, const T& item) { given(item, item); }) {
    return detail::native_op<T>(op);
  } else {
    return on_copies<T, Op>{op};
  }
}

/// CUB leaves the first result of an exclusive scan with no start undefined. In these it is zero, and
/// programs rely on that.
template <class T, class Op>
concept integer_sum = native::integer<T> && ::impel::same<typename native_twin<Op, T>::type, ::impel::plus<>>;

/// The option that stands for the start of a scan that is given none.
template <bool Inclusive, class T, class Op>
IMPEL_DEVICE auto implied_start() {
  return lib::conditional_t<!Inclusive && integer_sum<T, Op>, ::impel::start_with<T>, NullType>{};
}

/// Room for a thread's items that needs no default constructor of theirs.
template <class T, int N>
struct staging {
  native::slots<T, N> room{};
  IMPEL_DEVICE auto& items() { return reinterpret_cast<T(&)[N]>(room); }
};

/// Converts and assigns a value, or each item of an array.
template <class To, class From>
IMPEL_DEVICE void assign(To& to, const From& from) {
  IMPEL_UNROLL
  for (int i = 0; i < native::items_in<To>; ++i) native::item_at(to, i) = native::item_at(from, i);
}

}  // namespace detail
CUB_NAMESPACE_END
