// Prints the settings that it was built with, and a sum. The sum needs a GPU if the DEVICE system is CUDA.
#include <cstdio>
#include <impel/impel.hpp>

int main() try {
  const char* const systems[] = {"", "CPP", "OMP", "TBB", "CUDA"};
  std::printf("host %s, device %s, offsets %d, ", systems[IMPEL_HOST_SYSTEM], systems[IMPEL_DEVICE_SYSTEM],
              IMPEL_OFFSET_BITS);
  std::printf("host sum %d\n", impel::reduce(impel::host, std::vector<int>(1'000'000, 2)));
#if IMPEL_DEVICE_IS_CUDA
  if (int gpus = 0; cudaGetDeviceCount(&gpus) != cudaSuccess || gpus == 0) return 0;
#endif
  return impel::reduce(impel::par, impel::device_vector<int>(1'000'000, 3)) == 3'000'000 ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
