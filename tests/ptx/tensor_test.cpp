#include <cuda.h>

#include "support.hpp"

// A tensor has 8 items along each dimension. A box has 4 along the first, and 2 along the others.
constexpr int tensor_items = 8 * 8 * 8 * 8 * 8;
alignas(16) __device__ int tensor[tensor_items];

template <int Rank>
__global__ void move_boxes(const __grid_constant__ CUtensorMap map) {
  constexpr int box_items = 2 << Rank;
  __shared__ __align__(128) int box[box_items];
  const bool leads = blockIdx.x == 0 && threadIdx.x == 0;

  // This thread's item of the box at (4, 1, 2, 3, 4).
  int32_t at[Rank] = {4};
  int index = 4 + static_cast<int>(threadIdx.x % 4);
  for (int d = 1; d < Rank; ++d) {
    at[d] = d;
    index += (d + static_cast<int>(threadIdx.x >> (d + 1) & 1)) << 3 * d;
  }
  for (unsigned i = threadIdx.x; blockIdx.x == 0 && i < 1 << 3 * Rank; i += box_items)
    tensor[i] = static_cast<int>(i);
  prefetch_tensormap(&map);

  const auto check_load = [&](auto start) {
    box[threadIdx.x] = -1;
    const transfer load(sizeof box);
    if (threadIdx.x == 0) start(load.barrier());
    load.finish();
    DEVICE_CHECK(box[threadIdx.x] == index);
  };
  check_load(
      [&](uint64_t* barrier) { cp_async_bulk_tensor(space_shared, space_global, box, &map, at, barrier); });
  check_load([&](uint64_t* barrier) {
    const unsigned other = blockIdx.x ^ 1;
    cp_async_bulk_tensor(space_cluster, space_global, mapa(space_cluster, box, other), &map, at,
                         mapa(space_cluster, barrier, other));
  });
  check_load([&](uint64_t* barrier) {
    if (leads) cp_async_bulk_tensor(space_cluster, space_global, box, &map, at, barrier, 0b11);
  });

  box[threadIdx.x] = -index;
  sync_cluster();
  if (leads) cp_async_bulk_tensor(space_global, space_shared, &map, at, box);
  finish_stores();
  DEVICE_CHECK(tensor[index] == -index);

  const auto check_reduction = [&]<dot_op Op>(op_t<Op> op) {
    const auto old = static_cast<uint32_t>(tensor[index]);
    const auto value = sample<uint32_t>(threadIdx.x + static_cast<unsigned>(Op));
    box[threadIdx.x] = static_cast<int>(value);
    sync_cluster();
    if (leads) cp_reduce_async_bulk_tensor(space_global, space_shared, op, &map, at, box);
    finish_stores();
    DEVICE_CHECK(static_cast<uint32_t>(tensor[index]) == reduced(op, old, value));
  };
  check_reduction(op_add);
  if constexpr (Rank == 2)
    each(check_reduction, op_min, op_max, op_inc, op_dec, op_and_op, op_or_op, op_xor_op);
}

template <int Rank>
void check_tensor_copies() {
  void* encode = nullptr;
  void* items = nullptr;
  ASSERT_EQ(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &encode, 12000, cudaEnableDefault),
            cudaSuccess);
  if (cudaGetSymbolAddress(&items, tensor) == cudaErrorNoKernelImageForDevice)
    GTEST_SKIP() << "built for another GPU";

  const cuuint64_t extents[] = {8, 8, 8, 8, 8};
  const cuuint64_t stride_bytes[] = {32, 256, 2048, 16384};
  const cuuint32_t box[] = {4, 2, 2, 2, 2};
  const cuuint32_t steps[] = {1, 1, 1, 1, 1};
  CUtensorMap map;
  ASSERT_EQ(reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(encode)(
                &map, CU_TENSOR_MAP_DATA_TYPE_UINT32, Rank, items, extents, stride_bytes, box, steps,
                CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE, CU_TENSOR_MAP_L2_PROMOTION_NONE,
                CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE),
            CUDA_SUCCESS);
  device_test::run(move_boxes<Rank>, 2, 2 << Rank, map);
}

TEST(Tensor, BoxesOfEveryRankLoadStoreAndReduce) {
  check_tensor_copies<1>();
  check_tensor_copies<2>();
  check_tensor_copies<3>();
  check_tensor_copies<4>();
  check_tensor_copies<5>();
}
