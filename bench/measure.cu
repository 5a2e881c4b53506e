#include <algorithm>
#include <chrono>
#include <vector>

#include "measure.hpp"
#include "types.cuh"

namespace bench {
namespace {

constexpr int grid = 2048;
constexpr int block = 256;
constexpr int64_t ballast_bytes = int64_t{256} << 20;

__device__ uint64_t scramble(uint64_t x) {
  for (int round = 0; round < 3; ++round) x = (x ^ x >> 31) * 0x9e37'79b9'7f4a'7c15u;
  return x ^ x >> 29;
}

template <class T>
__global__ void fill(T* items, int64_t count, uint64_t seed) {
  for (int64_t i = blockIdx.x * block + threadIdx.x; i < count; i += grid * block) {
    const uint64_t bits = scramble(i + seed);
    const auto small = [&](int shift) {
      return static_cast<float>(static_cast<int>((bits >> shift) % 7) - 3);
    };
    if constexpr (std::is_same_v<T, complex>) {
      items[i] = T(small(0), small(20));
    } else if constexpr (std::is_floating_point_v<T> || is_half<T>) {
      items[i] = T(small(0));
    } else {
      items[i] = T(static_cast<unsigned __int128>(scramble(bits)) << 64 | bits);
    }
  }
}

__global__ void compare(const char* a, const char* b, int64_t bytes, int* differs) {
  for (int64_t i = blockIdx.x * block + threadIdx.x; i < bytes; i += grid * block) {
    if (a[i] != b[i]) *differs = 1;
  }
}

/// Only reads, so that no write-back falls into the next timing. The ballast is zero.
__global__ void read_all(int4* ballast) {
  for (int i = blockIdx.x * block + threadIdx.x; i < ballast_bytes / 16; i += grid * block) {
    if (ballast[i].x != 0) ballast[i].y = 0;
  }
}

__global__ void nothing() {}

/// Slow work gets fewer runs. The first run warms up.
template <class Once>
double median(Once once) {
  once();
  std::vector<double> times;
  for (double spent = 0; times.size() < 3 || (times.size() < 41 && spent < 5000);)
    spent += times.emplace_back(once());
  std::ranges::sort(times);
  return times[times.size() / 2];
}

template <class Work>
double wall_time(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

void check(cudaError_t code) {
  if (code != cudaSuccess) throw std::runtime_error(cudaGetErrorString(code));
}

std::shared_ptr<char> device_bytes(size_t bytes) {
  char* memory = nullptr;
  check(cudaMalloc(&memory, bytes));
  return {memory, cudaFree};
}

void fill_randomly(void* items, type item, int64_t count, uint64_t seed) {
  check(with_type(item, [&]<class T>(T) {
    fill<<<grid, block>>>(static_cast<T*>(items), count, seed << 32);
    return cudaDeviceSynchronize();
  }));
}

bool same_bytes(const void* a, const void* b, int64_t bytes) {
  static int* const differs = [] {
    int* mapped = nullptr;
    check(cudaMallocHost(&mapped, sizeof(int)));
    return mapped;
  }();
  *differs = 0;
  compare<<<grid, block>>>(static_cast<const char*>(a), static_cast<const char*>(b), bytes, differs);
  check(cudaDeviceSynchronize());
  return *differs == 0;
}

void empty_launch(cudaStream_t stream) { nothing<<<1, 1, 0, stream>>>(); }

stopwatch::stopwatch() : ballast_(device_bytes(ballast_bytes)) {
  check(cudaStreamCreate(&stream_));
  check(cudaEventCreate(&start_));
  check(cudaEventCreate(&stop_));
  check(cudaMemset(ballast_.get(), 0, ballast_bytes));

  constexpr int64_t copied = int64_t{2} << 30;
  const auto buffers = device_bytes(2 * copied);
  fill_randomly(buffers.get(), type::i64, copied / 8, 1);
  const run copy = [&](cudaStream_t stream) {
    check(cudaMemcpyAsync(buffers.get() + copied, buffers.get(), copied, cudaMemcpyDefault, stream));
  };
  for (int i = 0; i < 100; ++i) copy(stream_);  // brings the clocks up
  launch = on_device(empty_launch);
  bytes_per_microsecond = 2 * copied / (on_device(copy) - launch);
  launch_and_wait = on_host([](cudaStream_t stream) {
    empty_launch(stream);
    check(cudaStreamSynchronize(stream));
  });
}

void stopwatch::evict_cache() const {
  read_all<<<grid, block, 0, stream_>>>(reinterpret_cast<int4*>(ballast_.get()));
}

double stopwatch::on_device(const run& work) const {
  return median([&] {
    evict_cache();
    check(cudaEventRecord(start_, stream_));
    work(stream_);
    check(cudaEventRecord(stop_, stream_));
    check(cudaEventSynchronize(stop_));
    check(cudaGetLastError());
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start_, stop_));
    return 1000.0 * milliseconds;
  });
}

double stopwatch::on_host(const run& work, const std::function<void()>& reset) const {
  return median([&] {
    if (reset) reset();
    evict_cache();
    check(cudaStreamSynchronize(stream_));
    return wall_time([&] { work(stream_); });
  });
}

double stopwatch::to_enqueue(const run& work, int burst) const {
  return median([&] {
    const double time = wall_time([&] {
      for (int i = 0; i < burst; ++i) work(stream_);
    });
    check(cudaStreamSynchronize(stream_));
    return time / burst;
  });
}

}  // namespace bench
