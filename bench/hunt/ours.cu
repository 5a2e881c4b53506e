// Impel's side of the hunt, for the item type HUNT_ITEM. Its three interfaces share their kernels here.
#include "inputs.cuh"
#include "native.cuh"
#include "ported.cuh"

#define HUNT_QUOTED(name) #name
#define HUNT_NAME(type) HUNT_QUOTED(type)

namespace bench::hunt {
namespace {

run natively(const arguments<item>& a) {
  return [a](cudaStream_t stream) {
    a.scratch ? native_call(impel::par_nosync(*a.scratch).on(stream), a)
              : native_call(impel::par_nosync.on(stream), a);
    if (a.blocking) check(cudaStreamSynchronize(stream));
  };
}

run by_thrust(const arguments<item>& a) {
  return [a](cudaStream_t stream) {
    a.scratch ? thrust_call(thrust::cuda::par(*a.scratch).on(stream), a)
              : thrust_call(thrust::cuda::par.on(stream), a);
  };
}

template <run (*Side)(const arguments<item>&)>
run erased(const call& given) {
  return Side(arguments<item>(given));
}

// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
[[maybe_unused]] const item_type& listed = item_types().emplace_back(item_type{
    HUNT_NAME(HUNT_ITEM), sizeof(item), alignof(item), has<item>, fill<item>, fill_runs<item>, fill_words,
    erased<natively>, erased<by_cub<item>>, erased<by_thrust>, erased<peer_cub>, erased<peer_thrust>});

}  // namespace
}  // namespace bench::hunt
