// What only a whole process shows: libraries that were built differently, and objects that outlive `main`.
#include <gtest/gtest.h>

#include <cstdlib>
#include <impel/reduce.hpp>
#include <support/arena.hpp>

int sum_built_for_another_gpu(const impel::device_vector<int>& items);
int sum_built_for_this_gpu(const impel::device_vector<int>& items);

namespace {

TEST(Process, EachLibraryLaunchesItsOwnKernels) {
  const impel::device_vector<int> items(100'000, 3);
  for (int round = 0; round < 2; ++round) {
    try {
      EXPECT_EQ(sum_built_for_another_gpu(items), 300'000);
      int major = 0;
      cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
      EXPECT_EQ(major, 7) << "it ran the other library's kernel";
    } catch (const impel::cuda_error& error) {
      EXPECT_PRED_FORMAT2(testing::IsSubstring, "impel::reduce: ", error.what());
    }
    EXPECT_EQ(sum_built_for_this_gpu(items), 300'000);
  }
}

TEST(Process, BuildsWithEitherDefaultStreamShareThePool) {
  const impel::device_vector<int> items(1'000'000, 3);
  impel::trim();
  EXPECT_EQ(sum_built_for_this_gpu(items), 3'000'000);
  EXPECT_GT(impel::pool_bytes(), 0u);
  EXPECT_EQ(impel::reduce(impel::par, items), 3'000'000);

  test::arena scratch;
  EXPECT_EQ(impel::reduce(impel::par(scratch), items), 3'000'000);
  EXPECT_EQ(scratch.blocks.at(0).stream, cudaStreamPerThread);
}

/// Made before CUDA starts, so it ends after CUDA has. The test is the program's exit code.
struct survivor {
  impel::device_vector<int> items;

  ~survivor() {
    try {
      if (!items.empty() && sum_built_for_this_gpu(items) != 200'000) std::_Exit(1);
    } catch (const impel::cuda_error&) {  // NOLINT(bugprone-empty-catch): a clear error is right too
    }
  }
} global;

TEST(Process, AGlobalVectorOutlivesMain) {
  global.items = impel::device_vector<int>(100'000, 2);
  EXPECT_EQ(sum_built_for_this_gpu(global.items), 200'000);
}

}  // namespace
