// Scans of a whole input, and of its runs of equal keys.
#pragma once

#include <cub/agent/single_pass_scan_operators.cuh>
#include <cub/detail/scans.cuh>
#include <impel/algorithm/by_key.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

template <template <class> class Mode, class In, class Out, class Op, class Init, class... Tails>
void scan_all(const call_policy& on, const In& in, const Out& out, int64_t size, const Op& op,
              const Init& init, const Tails&... tails) {
  native::dispatch(
      call_name, on,
      detail::scan_job_of<Mode, Out>(in, native::checked_count(call_name, size), op, init, tails...),
      native::lower_output_of<call_policy>(call_name, out, size, in));
}

template <template <class> class Mode, class Keys, class In, class Out, class Op, class Init, class Equal>
void scan_by_keys(const call_policy& on, const Keys& keys, const In& in, const Out& out, int64_t size,
                  const Op& op, const Init& init, const Equal& equal) {
  detail::scan_all<Mode>(on, in, out, size, op, init, native::run_tails<call_policy>(keys, {size}, equal));
}

}  // namespace detail

/// Out of place and in place. The rest is the operator and the start value.
#define IMPEL_CUB_SCAN(name, Mode, types, parameters, ...)                                          \
  IMPEL_CUB_CALL(name, (detail::any_iterator In, detail::any_iterator Out, IMPEL_CUB_EXPAND types), \
                 (In in, Out out, IMPEL_CUB_EXPAND parameters),                                     \
                 detail::scan_all<detail::Mode>(on, in, out, size, __VA_ARGS__))                    \
  IMPEL_CUB_CALL(name, (detail::any_iterator In, IMPEL_CUB_EXPAND types),                           \
                 (In in, IMPEL_CUB_EXPAND parameters),                                              \
                 detail::scan_all<detail::Mode>(on, in, in, size, __VA_ARGS__))

#define IMPEL_CUB_SCAN_BY_KEY(name, Mode, types, parameters, ...)                               \
  IMPEL_CUB_CALL(name,                                                                          \
                 (detail::any_iterator Keys, detail::any_iterator In, detail::any_iterator Out, \
                  IMPEL_CUB_EXPAND types),                                                      \
                 (Keys keys, In in, Out out, IMPEL_CUB_EXPAND parameters, Equal equal = {}),    \
                 detail::scan_by_keys<detail::Mode>(on, keys, in, out, size, __VA_ARGS__, equal))

struct DeviceScan {
  IMPEL_CUB_SCAN(InclusiveSum, inclusive_from, (detail::any_count Count), (Count size), ::cuda::std::plus<>{},
                 NullType{})
  IMPEL_CUB_SCAN(ExclusiveSum, exclusive_from, (detail::any_count Count), (Count size), ::cuda::std::plus<>{},
                 detail::it_value_t<In>{})
  IMPEL_CUB_SCAN(InclusiveScan, inclusive_from, (detail::any_function Op, detail::any_count Count),
                 (Op op, Count size), op, NullType{})
  IMPEL_CUB_SCAN(InclusiveScanInit, inclusive_from,
                 (detail::any_function Op, class Init, detail::any_count Count),
                 (Op op, Init init, Count size), op, init)
  IMPEL_CUB_SCAN(ExclusiveScan, exclusive_from,
                 (detail::any_function Op, class Init, detail::any_count Count),
                 (Op op, Init init, Count size), op, init)

  IMPEL_CUB_SCAN_BY_KEY(InclusiveSumByKey, inclusive_from,
                        (class Equal = ::cuda::std::equal_to<>, detail::any_count Count), (Count size),
                        ::cuda::std::plus<>{}, NullType{})
  IMPEL_CUB_SCAN_BY_KEY(ExclusiveSumByKey, exclusive_from,
                        (class Equal = ::cuda::std::equal_to<>, detail::any_count Count), (Count size),
                        ::cuda::std::plus<>{}, detail::it_value_t<In>{})
  IMPEL_CUB_SCAN_BY_KEY(InclusiveScanByKey, inclusive_from,
                        (class Op, class Equal = ::cuda::std::equal_to<>, detail::any_count Count),
                        (Op op, Count size), op, NullType{})
  IMPEL_CUB_SCAN_BY_KEY(ExclusiveScanByKey, exclusive_from,
                        (class Op, class Init, class Equal = ::cuda::std::equal_to<>,
                         detail::any_count Count),
                        (Op op, Init init, Count size), op, init)
};

#undef IMPEL_CUB_SCAN
#undef IMPEL_CUB_SCAN_BY_KEY
CUB_NAMESPACE_END
