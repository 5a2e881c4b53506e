// bench_cpu [seed]: times Impel's OpenMP back end beside Thrust's OpenMP and oneTBB ones and
// std::execution::par.
#include <thrust/copy.h>
#include <thrust/find.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/system/omp/execution_policy.h>
#include <thrust/system/tbb/execution_policy.h>
#include <thrust/transform.h>
#include <thrust/unique.h>

#include <chrono>
#include <execution>
#include <impel/impel.hpp>
#include <numeric>
#include <print>
#include <random>

namespace {

struct timing {
  double microseconds;
  int64_t answer;
};

/// The median, after a pause in which the threads of the side before stop spinning.
timing measure(const std::function<int64_t()>& work) {
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  const int64_t answer = work();
  std::vector<double> times;
  for (double spent = 0; times.size() < 5 || spent < 1e5;) {
    const auto start = std::chrono::steady_clock::now();
    work();
    spent += times.emplace_back(
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return {times[times.size() / 2], answer};
}

/// Impel comes first. Each side returns a number by which they are compared.
void row(const std::string& name, int64_t size, std::initializer_list<std::function<int64_t()>> sides) {
  std::vector<timing> all;
  for (const auto& side : sides) all.push_back(measure(side));
  double best = all[1].microseconds;
  for (size_t i = 1; i < all.size(); ++i) {
    if (all[i].answer != all[0].answer) throw std::runtime_error("the results differ: " + name);
    best = std::min(best, all[i].microseconds);
  }
  std::print("{:<14} {:>9} {:>8.2f}", name, size, best / all[0].microseconds);
  for (const timing& each : all) std::print(" {:>10.1f}", each.microseconds);
  std::println();
}

// A lambda for each side. `result` turns what the call returns, `r`, into a number.
#define SIDE(call, result, ...)                        \
  [&] {                                                \
    [[maybe_unused]] const auto r = call(__VA_ARGS__); \
    return static_cast<int64_t>(result);               \
  }
#define SIDES(name, result, ...)                                 \
  SIDE(impel::name, result, impel::host, __VA_ARGS__),           \
      SIDE(thrust::name, result, thrust::omp::par, __VA_ARGS__), \
      SIDE(thrust::name, result, thrust::tbb::par, __VA_ARGS__)
#define ALL_SIDES(name, result, ...) \
  SIDES(name, result, __VA_ARGS__), SIDE(std::name, result, std::execution::par, __VA_ARGS__)

void rows(int64_t size, std::mt19937_64& random) {
  std::vector<float> items(size), results(size);
  std::vector<int> runs(size), heads(size);
  int key = 0;
  for (float& item : items) item = static_cast<float>(random() % 7) - 3;
  for (int& each : runs) each = key += random() % 16 == 0;
  const float *in = items.data(), *end = in + size;
  const int* keys = runs.data();
  float* out = results.data();

  row("reduce", size, {ALL_SIDES(reduce, r, in, end, 0.f)});
  row("transform", size, {ALL_SIDES(transform, r[-1], in, end, out, [](float x) { return x + x; })});
  row("find_if", size, {ALL_SIDES(find_if, r - in, in, end, [](float x) { return x > 100; })});
  row("scan", size, {ALL_SIDES(inclusive_scan, r[-1], in, end, out)});
  row("copy_if", size, {ALL_SIDES(copy_if, r - out, in, end, out, [](float x) { return x > 0; })});
  row("unique_copy", size, {ALL_SIDES(unique_copy, r - heads.data(), keys, keys + size, heads.data())});
  row("scan_by_key", size, {SIDES(inclusive_scan_by_key, r[-1], keys, keys + size, in, out)});
  const auto count = [&](const auto& ends) {
    const auto& [keys_end, totals_end] = ends;
    return totals_end - out;
  };
  row("reduce_by_key", size, {SIDES(reduce_by_key, count(r), keys, keys + size, in, heads.data(), out)});
}

/// Each side sorts a fresh copy, and the time includes making it.
template <class Key>
void sort_rows(const char* name, int64_t size, std::mt19937_64& random) {
  std::vector<Key> input(size), keys(size);
  std::vector<uint32_t> values(size);
  for (Key& key : input) key = static_cast<Key>(random());
  const auto side = [&](auto sort) {
    return [&, sort] { return keys = input, sort(), static_cast<int64_t>(keys[size / 3]); };
  };
  Key *first = keys.data(), *last = first + size;
  const auto opaque_less = [](Key a, Key b) { return a < b; };
#define SORTS(call, ...)                                       \
  {side([&] { impel::call(impel::host, __VA_ARGS__); }),       \
   side([&] { thrust::call(thrust::omp::par, __VA_ARGS__); }), \
   side([&] { thrust::call(thrust::tbb::par, __VA_ARGS__); })}
  row(std::format("sort {}", name), size, SORTS(stable_sort, first, last));
  row(std::format("pairs {}", name), size, SORTS(stable_sort_by_key, first, last, values.data()));
  row(std::format("compared {}", name), size, SORTS(stable_sort, first, last, opaque_less));
}

}  // namespace

int main(int argc, char** argv) try {
  const uint64_t seed = argc > 1 ? std::stoull(argv[1]) : std::random_device{}();
  std::mt19937_64 random(seed);
  std::println("# {} threads; seed {}", std::thread::hardware_concurrency(), seed);
  std::println("{:<14} {:>9} {:>8} {:>10} {:>10} {:>10} {:>10}", "times in us", "items", "speedup", "Impel",
               "OpenMP", "oneTBB", "std::par");
  for (const int log : {12, 17, 21, 25})
    rows((int64_t{1} << log) + static_cast<int64_t>(random() % (1u << log)), random);
  for (const int log : {12, 17, 22}) {
    const int64_t size = (int64_t{1} << log) + static_cast<int64_t>(random() % (1u << log));
    sort_rows<uint32_t>("u32", size, random);
    sort_rows<uint64_t>("u64", size, random);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_cpu: %s\n", error.what());
  return 1;
}
