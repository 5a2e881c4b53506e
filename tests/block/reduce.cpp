#include <impel/block.hpp>
#include <impel/warp.hpp>
#include <support/kernels.hpp>
#include <support/types.hpp>

namespace {

using namespace impel;
using namespace test;

/// Four reductions back to back, in the same storage.
template <class T, int Threads, class Op>
struct reduce_four_ways {
  const T* in;
  T* out;
  int valid;

  IMPEL_DEVICE void operator()(block::reduce_storage<T, Threads>& storage) const {
    const int thread = simt::thread_rank();
    const T pair[2] = {in[2 * thread], in[2 * thread + 1]};
    out[thread] = block::reduce(storage, in[thread], Op{});
    out[Threads + thread] = block::reduce(storage, in[thread], Op{}, valid);
    out[2 * Threads + thread] = block::reduce(storage, pair, Op{});
    const T first = block::reduce_to_first(storage, pair, Op{}, valid);
    if (thread == 0) out[3 * Threads] = first;
  }
};

template <int Threads, class T, class Op>
void expect_block_results(const std::vector<T>& values, Op op) {
  const auto fold = [&](int count) {
    T total = values[0];
    for (int i = 1; i < count; ++i) total = static_cast<T>(op(total, values[i]));
    return total;
  };
  const device_vector<T> in(values);
  for (const int valid : {1, (Threads + 1) / 2, Threads}) {
    device_vector<T> out(3 * Threads + 1);
    run_kernel<Threads, block::reduce_storage<T, Threads>>(
        reduce_four_ways<T, Threads, Op>{in.data(), out.data(), valid});
    const T results[] = {fold(Threads), fold(valid), fold(2 * Threads), fold(2 * valid)};
    EXPECT_TRUE(
        all_equal(out.to_host(), tabulate(3 * Threads + 1, [&](int64_t i) { return results[i / Threads]; })))
        << Threads << " threads, " << valid << " valid";
  }
}

template <int... Threads>
void expect_block_sizes() {
  const auto matrices = tabulate(2048, matrix::numbered);
  (expect_block_results<Threads>(matrices, multiplies{}), ...);
  on_each_arch([&] { (expect_block_results<Threads>(random_items<int8_t>(2048), plus{}), ...); });
}

TEST(BlockReduce, MatchesASerialFoldAtAnyBlockSize) { expect_block_sizes<1, 7, 32, 100, 256, 333, 1024>(); }

TEST(BlockReduce, HandlesWideNumbers) {
  expect_block_results<96>(random_items<int128>(192), minimum{});
  expect_block_results<96>(random_items<double>(192), plus{});
}

#ifdef __CUDACC__
__global__ void sum_in_three_dimensions(int* out) {
  __shared__ block::reduce_storage<int, 5 * 4 * 3> storage;
  const int rank = (threadIdx.z * 4 + threadIdx.y) * 5 + threadIdx.x;
  out[rank] = block::reduce(storage, rank, plus{});
  out[60 + rank] = warp::reduce<4, 7>(rank, plus{});
}

TEST(BlockReduce, WorksInAThreeDimensionalBlock) {
  device_vector<int> out(120);
  sum_in_three_dimensions<<<1, dim3(5, 4, 3)>>>(out.data());
  const std::vector<int> found = out.to_host();
  EXPECT_EQ(std::count(found.begin(), found.begin() + 60, 59 * 60 / 2), 60);
  EXPECT_EQ(found[60 + 59], 56 + 57 + 58 + 59);
}
#endif

}  // namespace
