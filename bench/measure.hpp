// Device memory and clocks for the benchmark.
#pragma once

#include <memory>

#include "problem.hpp"

namespace bench {

void check(cudaError_t code);
std::shared_ptr<char> device_bytes(size_t bytes);

/// Random items. Floats are small whole numbers with mean zero, so that sums are exact in any order.
void fill_randomly(void* items, type item, int64_t count, uint64_t seed);
bool same_bytes(const void* a, const void* b, int64_t bytes);

void empty_launch(cudaStream_t stream);

/// Each time is a median, in microseconds.
class stopwatch {
 public:
  stopwatch();

  /// By events, with the L2 cache evicted before each run.
  double on_device(const run& work) const;
  /// By the wall clock, with the L2 cache evicted before each run. `reset` comes before that, and is not
  /// timed.
  double on_host(const run& work, const std::function<void()>& reset = {}) const;
  /// The host time of one call, with the stream synchronised after every `burst` calls.
  double to_enqueue(const run& work, int burst) const;

  /// An empty launch, plus `bytes` at the bandwidth of a large copy.
  double floor(int64_t bytes) const { return launch + static_cast<double>(bytes) / bytes_per_microsecond; }

  double bytes_per_microsecond = 0;
  double launch = 0;
  double launch_and_wait = 0;

 private:
  void evict_cache() const;

  cudaStream_t stream_ = nullptr;
  cudaEvent_t start_ = nullptr;
  cudaEvent_t stop_ = nullptr;
  std::shared_ptr<char> ballast_;
};

}  // namespace bench
