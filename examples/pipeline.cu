// A multi-stage pipeline: while a block works on one tile in shared memory, its next tiles are on their way.
// The work here is to double each number, so the kernel is timed against a plain device-to-device copy.
#include <algorithm>
#include <cstdio>
#include <impel/memory.hpp>
#include <vector>

constexpr unsigned threads = 256;
constexpr unsigned tile_items = 256;
constexpr unsigned stages = 3;
constexpr unsigned tiles_per_block = 4;
static_assert(stages <= tiles_per_block);

__global__ void __launch_bounds__(threads) double_each(const int4* in, int4* out, size_t count) {
  __shared__ int4 tiles[stages][tile_items];
  __shared__ impel::barrier landed[stages];
  if (threadIdx.x < stages) init(&landed[threadIdx.x], threads);
  __syncthreads();

  const size_t first = size_t{blockIdx.x} * tiles_per_block * tile_items;
  const auto items_in = [&](unsigned tile) -> unsigned {
    const size_t start = first + tile * tile_items;
    return start < count ? min(count - start, size_t{tile_items}) : 0;
  };
  const auto fetch = [&](unsigned tile) {
    const impel::aligned_size_t<16> bytes(items_in(tile) * sizeof(int4));
    impel::memcpy_async(impel::whole_block{}, tiles[tile % stages], in + first + tile * tile_items, bytes,
                        landed[tile % stages]);
    landed[tile % stages].arrive();
  };

  for (unsigned tile = 0; tile < stages; ++tile) fetch(tile);
  for (unsigned tile = 0; tile < tiles_per_block; ++tile) {
    landed[tile % stages].wait_parity(tile / stages % 2 == 1);
    for (unsigned i = threadIdx.x; i < items_in(tile); i += threads) {
      const int4 item = tiles[tile % stages][i];
      out[first + tile * tile_items + i] = {2 * item.x, 2 * item.y, 2 * item.z, 2 * item.w};
    }
    if (tile + stages < tiles_per_block) {
      __syncthreads();  // Every thread has finished with the stage.
      fetch(tile + stages);
    }
  }
}

/// The median over several runs, counting the bytes read and the bytes written.
template <class Run>
double gigabytes_per_second(size_t bytes, Run run) {
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  std::vector<float> milliseconds(21);
  for (float& time : milliseconds) {
    cudaEventRecord(start);
    run();
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&time, start, stop);
  }
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
  std::ranges::sort(milliseconds);
  return 2e-6 * static_cast<double>(bytes) / milliseconds[10];
}

int main() {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::puts("This example needs a GPU.");
    return 77;
  }

  const size_t count = (size_t{1} << 26) + 100;  // 1 GiB, and a partial tile
  const size_t bytes = count * sizeof(int4);
  std::vector<int> numbers(4 * count);
  for (int next = 0; int& number : numbers) number = next++;
  int4 *in = nullptr, *out = nullptr;
  if (cudaMalloc(&in, bytes) != cudaSuccess || cudaMalloc(&out, bytes) != cudaSuccess) {
    std::puts("This example needs 2 GiB of GPU memory.");
    return 1;
  }
  cudaMemcpy(in, numbers.data(), bytes, cudaMemcpyHostToDevice);

  const unsigned blocks = (count - 1) / (tiles_per_block * tile_items) + 1;
  const double copy =
      gigabytes_per_second(bytes, [&] { cudaMemcpyAsync(out, in, bytes, cudaMemcpyDeviceToDevice); });
  const double pipeline =
      gigabytes_per_second(bytes, [&] { double_each<<<blocks, threads>>>(in, out, count); });
  cudaMemcpy(numbers.data(), out, bytes, cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
  if (const cudaError_t error = cudaGetLastError(); error != cudaSuccess) {
    std::puts(cudaGetErrorString(error));
    return 1;
  }

  size_t wrong = 0;
  for (int next = 0; const int number : numbers) wrong += number != 2 * next++;
  std::printf("cudaMemcpy %.0f GB/s, pipeline %.0f GB/s (%.1f%%), %zu wrong\n", copy, pipeline,
              100 * pipeline / copy, wrong);
  return wrong == 0 ? 0 : 1;
}
