// The sum, the minimum and the maximum of each row of a ragged table, whose row lengths follow a power law:
// most rows have a few items, and a few rows have most of them. Built by nvcc it runs on the GPU, and built
// by g++ on the CPU's threads.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <impel/reduce.hpp>
#include <impel/vector.hpp>
#include <numeric>
#include <random>
#include <span>
#include <vector>

namespace {

struct table {
  std::vector<float> values;
  std::vector<int> offsets{0};

  size_t rows() const { return offsets.size() - 1; }
  std::span<const float> row(size_t i) const {
    return std::span(values).subspan(offsets[i], offsets[i + 1] - offsets[i]);
  }
};

/// The values are small whole numbers, so that a sum is the same in any order.
table power_law_table(int items) {
  std::mt19937 random(std::random_device{}());
  std::uniform_real_distribution<double> uniform;
  table made;
  while (made.offsets.back() < items) {
    const double length = std::pow(1 - uniform(random), -1 / 0.8);
    const int room = std::min(items - made.offsets.back(), items / 16);
    made.offsets.push_back(made.offsets.back() + static_cast<int>(std::min<double>(length, room)));
  }
  made.values.resize(items);
  for (float& value : made.values) value = static_cast<float>(random() % 201) - 100;
  return made;
}

/// The median of several runs.
template <class Run>
double seconds_for(Run run) {
  std::vector<std::chrono::duration<double>> times(9);
  for (auto& time : times) {
    const auto start = std::chrono::steady_clock::now();
    run();
    time = std::chrono::steady_clock::now() - start;
  }
  std::ranges::sort(times);
  return times[times.size() / 2].count();
}

}  // namespace

int main() try {
#if IMPEL_DEVICE_IS_CUDA
  cudaDeviceProp gpu{};
  if (cudaGetDeviceProperties(&gpu, 0) != cudaSuccess) {
    std::puts("This build needs a GPU.");
    return 77;
  }
  const char* device = gpu.name;
#else
  const char* device = "the CPU";
#endif

  const table input = power_law_table(1 << 26);
  std::printf("%zu floats in %zu rows, on %s\n", input.values.size(), input.rows(), device);

  const impel::device_vector<float> values(input.values);
  const impel::device_vector<int> offsets(input.offsets);
  const auto rows = impel::segments::offsets(offsets);
  impel::device_vector<float> results(input.rows());

  bool all_right = true;
  const auto report = [&](const char* name, auto in_parallel, auto of_one_row) {
    const double seconds = seconds_for(in_parallel);
    const std::vector<float> found = results.to_host();
    size_t wrong = 0;
    for (size_t i = 0; i < input.rows(); ++i) wrong += found[i] != of_one_row(input.row(i));
    all_right &= wrong == 0;

    const size_t bytes = (values.size() + results.size()) * sizeof(float) + offsets.size() * sizeof(int);
    std::printf("%s %9.3f ms %8.1f GB/s   %zu rows differ from a serial loop\n", name, 1e3 * seconds,
                1e-9 * static_cast<double>(bytes) / seconds, wrong);
  };

  report(
      "sum", [&] { impel::segmented_reduce(impel::par, values, rows, results); },
      [](auto row) { return std::accumulate(row.begin(), row.end(), 0.F); });
  report("min", [&] { impel::segmented_min(impel::par, values, rows, results); }, std::ranges::min);
  report("max", [&] { impel::segmented_max(impel::par, values, rows, results); }, std::ranges::max);
  return all_right ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
