// Thrust's iterators must reach the kernels as Impel's do, or they would not move 16 bytes at a time.
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/iterator/zip_iterator.h>

#include "support.hpp"

#if !defined(IMPEL_TEST_PEER) && THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
namespace lowering {

template <class It, bool Writes = false>
constexpr int streamed_bytes =
    impel::gpu::streams<decltype(impel::detail::lowering<!Writes>{}(std::declval<It>())), 4, Writes>::bytes;

using array = device_ints::iterator;
using doubled = thrust::transform_iterator<twice, array>;

static_assert(streamed_bytes<array> == 4 && streamed_bytes<thrust::device_ptr<const double>> == 8);
static_assert(streamed_bytes<thrust::reverse_iterator<doubled>> == 4);
static_assert(streamed_bytes<thrust::permutation_iterator<thrust::counting_iterator<int>, array>> == 4);
static_assert(
    streamed_bytes<thrust::zip_iterator<thrust::tuple<doubled, array, thrust::counting_iterator<int>>>> == 8);
static_assert(streamed_bytes<thrust::transform_output_iterator<twice, array>, true> == 4);
static_assert(streamed_bytes<thrust::zip_iterator<thrust::tuple<array, thrust::discard_iterator<>>>, true> ==
              4);

}  // namespace lowering
#endif
