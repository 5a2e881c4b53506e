// CUB's allocator, iterators and helpers for grids, and <cuda/memory>.
#include <cub/agent/single_pass_scan_operators.cuh>
#include <cub/device/device_transform.cuh>
#include <cub/grid/grid_even_share.cuh>
#include <cub/grid/grid_queue.cuh>
#include <cub/iterator/arg_index_input_iterator.cuh>
#include <cub/iterator/cache_modified_input_iterator.cuh>
#include <cub/iterator/cache_modified_output_iterator.cuh>
#include <cub/iterator/tex_obj_input_iterator.cuh>
#include <cub/util_allocator.cuh>
#include <cub/util_device.cuh>
#include <cuda/memory>

#include "calls.hpp"

namespace {
using namespace test;

TEST(CachingDeviceAllocator, RoundsUpAndKeepsBlocksWithinItsBounds) {
  cub::CachingDeviceAllocator allocator;
  const auto& total = allocator.cached_bytes[cub::CurrentDevice()];
  void *first = nullptr, *again = nullptr, *large = nullptr;
  CubDebugExit(allocator.DeviceAllocate(&first, 999));
  EXPECT_EQ(total.live, 4096u);
  CubDebugExit(allocator.DeviceFree(first));
  EXPECT_EQ(total.free, 4096u);
  CubDebugExit(allocator.DeviceAllocate(&again, 4000));
  EXPECT_EQ(again, first);

  CubDebugExit(allocator.DeviceAllocate(&large, allocator.max_bin_bytes + 1));
  EXPECT_EQ(allocator.live_blocks.size(), 2u);
  CubDebugExit(allocator.DeviceFree(large));
  CubDebugExit(allocator.SetMaxCachedBytes(4095));
  CubDebugExit(allocator.DeviceFree(again));
  EXPECT_EQ(total.free + total.live + allocator.cached_blocks.size(), 0u);
}

TEST(CachingDeviceAllocator, KeepsABlockFromOtherStreamsWhileItIsInUse) {
  cub::CachingDeviceAllocator allocator(2u, 4u);
  const stream busy, idle;
  void *first = nullptr, *second = nullptr, *found = nullptr;
  CubDebugExit(allocator.DeviceAllocate(&first, 100, busy));
  CubDebugExit(allocator.DeviceAllocate(&second, 100, idle));
  hold held(busy);
  CubDebugExit(allocator.DeviceFree(first));
  CubDebugExit(allocator.DeviceFree(second));
  CubDebugExit(allocator.DeviceAllocate(&found, 128, idle));
  EXPECT_EQ(found, second);
  EXPECT_TRUE(held.release());
  CubDebugExit(allocator.DeviceAllocate(&found, 65, idle));
  EXPECT_EQ(found, first);
  for (void* memory : {first, second}) CubDebugExit(allocator.DeviceFree(memory));
}

struct weigh {
  IMPEL_HOST_DEVICE int operator()(cub::KeyValuePair<ptrdiff_t, int> pair, int b, int c) const {
    return static_cast<int>(1000 * pair.key) + 100 * pair.value + 10 * b + c;
  }
};

TEST(Iterators, ReadAndWriteArrays) {
  buffer<int> in({4, 5, 6, 7}), out(2);
  const cub::ArgIndexInputIterator<int*> indexed(in.data());
  const cub::CacheModifiedInputIterator<cub::LOAD_CG, int> cached(in.data());
  const cub::CacheModifiedOutputIterator<cub::STORE_CG, int> to(out.data());
  check(cub::DeviceTransform::Transform(cuda::std::tuple{indexed + 1, cached, cached + 2}, to, 2, weigh{}));
  EXPECT_EQ(out.to_host(), (ints{1546, 2657}));
}

struct share_and_drain {
  cub::GridEvenShare<int> share;
  cub::GridQueue<int> queue;
  int* bounds;

  IMPEL_DEVICE void operator()(no_shared_memory&) const {
    auto [mine, my_queue, out] = *this;
    mine.BlockInit<10, cub::GRID_MAPPING_RAKE>();
    out[2 * impel::simt::block_index()] = mine.block_offset;
    out[2 * impel::simt::block_index() + 1] = mine.block_end;
    my_queue.Fill(my_queue.Drain(1));
  }
};

TEST(Grid, SharesTilesAndCountsAQueue) {
  buffer<int> bounds(6), counters(2, -1);
  share_and_drain body{{}, counters.data(), bounds.data()};
  body.share.DispatchInit(65, 3, 10);
  check(body.queue.FillAndResetDrain(70'000));
  run_kernel<1>(body, body.share.grid_size);
  EXPECT_EQ(bounds.to_host(), (ints{0, 30, 30, 50, 50, 65}));
  EXPECT_EQ(counters.to_host(), (ints{70'003, 3}));
}

struct look_back {
  using callback = cub::TilePrefixCallbackOp<int, compose, cub::ScanTileState<int>>;

  mutable cub::ScanTileState<int> state;
  int* maps;
  int tiles_to_clear;

  IMPEL_DEVICE void operator()(callback::TempStorage& storage) const {
    if (tiles_to_clear > 0) return state.InitializeStatus(tiles_to_clear);
    const int tile = impel::simt::block_index(), total = maps[tile];
    const bool leads = impel::simt::thread_index() == 0;
    if (tile == 0 && leads) state.SetInclusive(0, total);
    if (tile == 0) return;
    callback prefix(state, storage, compose{});
    prefix(total);
    impel::simt::sync_block();
    if (leads) maps[tile] = prefix.GetInclusivePrefix();
  }
};

TEST(ScanTileState, ChainsTheTilesOfAUsersKernel) {
  constexpr int tiles = 150;
  ints maps = random_maps(tiles);
  size_t bytes = 0;
  check(cub::ScanTileState<int>::AllocationSize(tiles, bytes));
  impel::device_vector<char> scratch(bytes, 0x55);
  buffer<int> data(maps);
  look_back body{{}, data.data(), tiles};
  check(body.state.Init(tiles, scratch.data(), bytes));
  run_kernel<64, look_back::callback::TempStorage>(body, 3);
  body.tiles_to_clear = 0;
  run_kernel<32, look_back::callback::TempStorage>(body, tiles);
  std::inclusive_scan(maps.begin(), maps.end(), maps.begin(), compose{});
  EXPECT_EQ(data.to_host(), maps);
}

TEST(CudaMemory, AlignsPointers) {
  alignas(16) char bytes[32] = {};
  EXPECT_EQ(cuda::align_up(bytes + 1, 16), bytes + 16);
  EXPECT_FALSE(cuda::is_aligned(bytes + 4, 8));
  EXPECT_TRUE(cuda::ranges_overlap(bytes, bytes + 5, bytes + 4, bytes + 9));
  EXPECT_EQ(size_t{cuda::aligned_size_t<16>(32)}, 32u);
  EXPECT_NE(cuda::device::address_space::global, cuda::device::address_space::shared);
}

}  // namespace
