// At run time, <cub/cub.cuh> has all that works in kernels.
#include <ptx/nvrtc.hpp>

namespace {

TEST(Nvrtc, CompilesAllOfCubAndCudaMemory) {
  const compilation result = compile(R"(
    #include <cub/cub.cuh>
    #include <cuda/memory>
    __global__ void kernel(int* data) {
      const cub::CacheModifiedInputIterator<cub::LOAD_CG, int> cached(cuda::align_up(data, 16));
      *data = cub::ArgIndexInputIterator(cached)[3].value;
    })",
                                     "80", {"-I" COMPAT_FOLDER});
  EXPECT_EQ(result.log, "");
  EXPECT_TRUE(result.ptx.contains("ld.global.cg"));
}

}  // namespace
