// cub::WarpScan.
#pragma once

#include <cub/block/collective.cuh>
#include <impel/warp/scan.hpp>

CUB_NAMESPACE_BEGIN

/// Each call with `Partial` in its name scans the first `valid` lanes, and leaves the others' outputs alone.
template <class T, int Width = 32>
class WarpScan : public detail::collective<WarpScan<T, Width>> {
  using team = detail::logical_warp<Width>;
  using plus = ::cuda::std::plus<>;
  using start = ::impel::start_with<T>;
  using total = ::impel::total_into<T>;

 public:
  using detail::collective<WarpScan>::collective;

  IMPEL_DEVICE void InclusiveSum(T input, T& output) { scan<true>(input, output, plus{}); }
  IMPEL_DEVICE void InclusiveSum(T input, T& output, T& all) {
    scan<true>(input, output, plus{}, total{all});
  }
  IMPEL_DEVICE void ExclusiveSum(T input, T& output) { scan<false>(input, output, plus{}, start{T{}}); }
  IMPEL_DEVICE void ExclusiveSum(T input, T& output, T& all) {
    scan<false>(input, output, plus{}, start{T{}}, total{all});
  }

#define IMPEL_CUB_SCANS(name, inclusive)                                                              \
  template <class Op>                                                                                 \
  IMPEL_DEVICE void name(T input, T& output, Op op) {                                                 \
    scan<inclusive>(input, output, op, detail::implied_start<inclusive, T, Op>());                    \
  }                                                                                                   \
  template <class Op>                                                                                 \
  IMPEL_DEVICE void name(T input, T& output, T first, Op op) {                                        \
    scan<inclusive>(input, output, op, start{first});                                                 \
  }                                                                                                   \
  template <class Op>                                                                                 \
  IMPEL_DEVICE void name(T input, T& output, Op op, T& all) {                                         \
    scan<inclusive>(input, output, op, detail::implied_start<inclusive, T, Op>(), total{all});        \
  }                                                                                                   \
  template <class Op>                                                                                 \
  IMPEL_DEVICE void name(T input, T& output, T first, Op op, T& all) {                                \
    scan<inclusive>(input, output, op, start{first}, total{all});                                     \
  }                                                                                                   \
  template <class Op>                                                                                 \
  IMPEL_DEVICE void name##Partial(T input, T& output, Op op, int valid) {                             \
    scan<inclusive>(input, output, op, detail::implied_start<inclusive, T, Op>(), valid);             \
  }                                                                                                   \
  template <class Op>                                                                                 \
  IMPEL_DEVICE void name##Partial(T input, T& output, T first, Op op, int valid) {                    \
    scan<inclusive>(input, output, op, start{first}, valid);                                          \
  }                                                                                                   \
  template <class Op>                                                                                 \
  IMPEL_DEVICE void name##Partial(T input, T& output, Op op, int valid, T& all) {                     \
    scan<inclusive>(input, output, op, detail::implied_start<inclusive, T, Op>(), valid, total{all}); \
  }                                                                                                   \
  template <class Op>                                                                                 \
  IMPEL_DEVICE void name##Partial(T input, T& output, T first, Op op, int valid, T& all) {            \
    scan<inclusive>(input, output, op, start{first}, valid, total{all});                              \
  }
  IMPEL_CUB_SCANS(InclusiveScan, true)
  IMPEL_CUB_SCANS(ExclusiveScan, false)
#undef IMPEL_CUB_SCANS

  template <class Op>
  IMPEL_DEVICE void Scan(T input, T& inclusive, T& exclusive, Op op) {
    scan_both(input, inclusive, exclusive, detail::integer_sum<T, Op> ? detail::native::blank<T>() : input,
              op);
  }
  template <class Op>
  IMPEL_DEVICE void Scan(T input, T& inclusive, T& exclusive, T first, Op op) {
    scan_both(input, inclusive, exclusive, first, op, start{first});
  }
  template <class Op>
  IMPEL_DEVICE void ScanPartial(T input, T& inclusive, T& exclusive, Op op, int valid) {
    scan_both(input, inclusive, exclusive, detail::integer_sum<T, Op> ? detail::native::blank<T>() : input,
              op, valid);
  }
  template <class Op>
  IMPEL_DEVICE void ScanPartial(T input, T& inclusive, T& exclusive, T first, Op op, int valid) {
    scan_both(input, inclusive, exclusive, first, op, start{first}, valid);
  }

  IMPEL_DEVICE T Broadcast(T input, unsigned lane) {
    if (!team::takes_part()) return input;
    return ::impel::simt::shuffle(input, team::layout::first_lane() + static_cast<int>(lane % Width),
                                  team::layout::mask());
  }

 private:
  template <class... Options>
  IMPEL_DEVICE static bool has_item(const Options&... options) {
    return detail::native::fill_of<Width>(options...).has(team::rank());
  }

  template <bool Inclusive, class Op, class... Options>
  IMPEL_DEVICE static void scan(const T& input, T& output, const Op& op, const Options&... options) {
    const T result = detail::native::team_scan<Inclusive>(
        detail::native::warp_scanner<Width, ::impel::warp::independent>{}, input, detail::lane_op<T>(op),
        options...);
    if (has_item(options...)) output = result;
  }

  template <class Op, class... Options>
  IMPEL_DEVICE static void scan_both(T value, T& inclusive, T& exclusive, const T& first, const Op& op,
                                     const Options&... options) {
    if (!team::takes_part()) return;
    scan<true>(value, value, op, options...);
    const T before = ::impel::simt::shuffle<::impel::simt::route::up>(value, 1, team::layout::mask());
    if (!has_item(options...)) return;
    inclusive = value;
    exclusive = team::rank() == 0 ? first : before;
  }
};

CUB_NAMESPACE_END
