// The entry point of the test programs that need a GPU.
#include <cuda_runtime_api.h>
#include <gtest/gtest.h>

#include <cstdio>

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::puts("Skipped: this machine has no GPU.");
    return 77;  // CTest's SKIP_RETURN_CODE
  }
  return RUN_ALL_TESTS();
}
