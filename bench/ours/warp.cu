#include <impel/warp.hpp>

#include "../warp_kernel.cuh"

namespace bench::ours {

template <class T, op Operation, int Width>
struct reduce_lanes {
  __device__ T operator()(T value) const {
    using chosen = std::conditional_t<Operation == op::sum, impel::plus<T>, impel::minimum<T>>;
    return impel::warp::reduce_to_first<Width>(value, chosen{});
  }
};

run warp(const problem& given) { return sum_or_min<warp_side<reduce_lanes>>(given); }

}  // namespace bench::ours
