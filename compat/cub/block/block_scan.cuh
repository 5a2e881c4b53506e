// cub::BlockScan.
#pragma once

#include <cub/block/collective.cuh>
#include <cub/warp/warp_scan.cuh>
#include <impel/block/scan.hpp>

CUB_NAMESPACE_BEGIN

IMPEL_CUB_ENUM(BlockScanAlgorithm, BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS);

namespace detail {

template <class T, int Threads>
struct scan_room {
  native::slots<carrier_t<T>, native::ceil_div(Threads, 32) + 1> values;
};

}  // namespace detail

template <class T, int X, BlockScanAlgorithm Algorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1>
class BlockScan
    : public detail::collective<BlockScan<T, X, Algorithm, Y, Z>, detail::scan_room<T, X * Y * Z>> {
  // CUB's raking scans happen to need no barrier between two calls, and programs leave it out.
  using team = detail::block_of<X, Y, Z, Algorithm != BLOCK_SCAN_WARP_SCANS>;
  using plus = ::cuda::std::plus<>;
  using start = ::impel::start_with<T>;
  using total = ::impel::total_into<T>;

 public:
  using BlockScan::collective::collective;

// The calls of one kind, for one value and for an array. An exclusive sum starts from zero.
#define IMPEL_CUB_SCANS(sum, name, inclusive)                                                              \
  IMPEL_DEVICE void sum(T input, T& output) { scan<inclusive>(input, output, plus{}, zero<inclusive>()); } \
  IMPEL_DEVICE void sum(T input, T& output, T& all) {                                                      \
    scan<inclusive>(input, output, plus{}, zero<inclusive>(), total{all});                                 \
  }                                                                                                        \
  template <class Prefix>                                                                                  \
  IMPEL_DEVICE void sum(T input, T& output, Prefix& prefix) {                                              \
    scan<inclusive>(input, output, plus{}, ask(prefix));                                                   \
  }                                                                                                        \
  template <int N>                                                                                         \
  IMPEL_DEVICE void sum(const T(&input)[N], T(&output)[N]) {                                               \
    scan<inclusive>(input, output, plus{}, zero<inclusive>());                                             \
  }                                                                                                        \
  template <int N>                                                                                         \
  IMPEL_DEVICE void sum(const T(&input)[N], T(&output)[N], T& all) {                                       \
    scan<inclusive>(input, output, plus{}, zero<inclusive>(), total{all});                                 \
  }                                                                                                        \
  template <int N, class Prefix>                                                                           \
  IMPEL_DEVICE void sum(const T(&input)[N], T(&output)[N], Prefix& prefix) {                               \
    scan<inclusive>(input, output, plus{}, ask(prefix));                                                   \
  }                                                                                                        \
  template <class Op>                                                                                      \
  IMPEL_DEVICE void name(T input, T& output, Op op) {                                                      \
    scan<inclusive>(input, output, op, detail::implied_start<inclusive, T, Op>());                         \
  }                                                                                                        \
  template <class Op>                                                                                      \
  IMPEL_DEVICE void name(T input, T& output, Op op, T& all) {                                              \
    scan<inclusive>(input, output, op, detail::implied_start<inclusive, T, Op>(), total{all});             \
  }                                                                                                        \
  template <class Op>                                                                                      \
  IMPEL_DEVICE void name(T input, T& output, T first, Op op) {                                             \
    scan<inclusive>(input, output, op, start{first});                                                      \
  }                                                                                                        \
  template <class Op>                                                                                      \
  IMPEL_DEVICE void name(T input, T& output, T first, Op op, T& all) {                                     \
    scan<inclusive>(input, output, op, start{first}, total{all});                                          \
  }                                                                                                        \
  template <class Op, class Prefix>                                                                        \
  IMPEL_DEVICE void name(T input, T& output, Op op, Prefix& prefix) {                                      \
    scan<inclusive>(input, output, op, ask(prefix));                                                       \
  }                                                                                                        \
  template <int N, class Op>                                                                               \
  IMPEL_DEVICE void name(const T(&input)[N], T(&output)[N], Op op) {                                       \
    scan<inclusive>(input, output, op, detail::implied_start<inclusive, T, Op>());                         \
  }                                                                                                        \
  template <int N, class Op>                                                                               \
  IMPEL_DEVICE void name(const T(&input)[N], T(&output)[N], Op op, T& all) {                               \
    scan<inclusive>(input, output, op, detail::implied_start<inclusive, T, Op>(), total{all});             \
  }                                                                                                        \
  template <int N, class Op>                                                                               \
  IMPEL_DEVICE void name(const T(&input)[N], T(&output)[N], T first, Op op) {                              \
    scan<inclusive>(input, output, op, start{first});                                                      \
  }                                                                                                        \
  template <int N, class Op>                                                                               \
  IMPEL_DEVICE void name(const T(&input)[N], T(&output)[N], T first, Op op, T& all) {                      \
    scan<inclusive>(input, output, op, start{first}, total{all});                                          \
  }                                                                                                        \
  template <int N, class Op, class Prefix>                                                                 \
  IMPEL_DEVICE void name(const T(&input)[N], T(&output)[N], Op op, Prefix& prefix) {                       \
    scan<inclusive>(input, output, op, ask(prefix));                                                       \
  }
  IMPEL_CUB_SCANS(InclusiveSum, InclusiveScan, true)
  IMPEL_CUB_SCANS(ExclusiveSum, ExclusiveScan, false)
#undef IMPEL_CUB_SCANS

 private:
  template <bool Inclusive>
  IMPEL_DEVICE static auto zero() {
    if constexpr (Inclusive) {
      return NullType{};
    } else {
      return start{T{}};
    }
  }

  template <class Prefix>
  struct asking {
    Prefix& prefix;
    template <class Total>
    IMPEL_DEVICE T operator()(const Total& all) const {
      T given = detail::native::convert<T>(all);
      return prefix(given);
    }
  };

  template <class Prefix>
  IMPEL_DEVICE static ::impel::prefix_from<asking<Prefix>> ask(Prefix& prefix) {
    return {{prefix}};
  }

  template <bool Inclusive, class Items, class Op, class... Options>
  IMPEL_DEVICE void scan(const Items& input, Items& output, const Op& op, const Options&... options) {
    const auto scanner = detail::native::scanner_of<team>(this->room_);
    if constexpr (detail::lib::is_array_v<Items>) {
      detail::assign(output, input);
      detail::native::team_scan<Inclusive>(scanner, output, detail::lane_op<T>(op), options...);
    } else {
      output = detail::native::team_scan<Inclusive>(scanner, input, detail::lane_op<T>(op), options...);
    }
  }
};

CUB_NAMESPACE_END
