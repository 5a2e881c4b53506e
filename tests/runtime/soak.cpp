// Random calls of every engine from eight threads, on a device that is busy and whose allocations fail. With
// --gtest_shuffle and --gtest_repeat, each repetition draws other calls.
#include <algorithm>
#include <impel/impel.hpp>
#include <numeric>
#include <support/streams.hpp>
#include <thread>

namespace {

using namespace test;
using impel::device_vector;

constexpr int threads = 8;
constexpr int rounds = on_gpu ? 6 : 3;
constexpr int size_bits = on_gpu ? 21 : 14;

/// It refuses one request in three.
struct flaky_allocator {
  std::mt19937_64& random;

  void* allocate(size_t bytes) const {
    void* memory = nullptr;
    if (random() % 3 != 0) check(cudaMalloc(&memory, bytes));
    return memory;
  }
  static void deallocate(void* memory, size_t) { check(cudaFree(memory)); }
};

struct is_odd {
  IMPEL_HOST_DEVICE bool operator()(int item) const { return item % 2 == 1; }
};

/// One thread's input, on the host and on its own stream.
struct trial {
  std::mt19937_64& random;
  cudaStream_t on;
  int size = 1 + static_cast<int>(random() % (uint64_t{2} << random() % size_bits));
  std::vector<int> items =
      tabulate(size, [&, values = 1 + random() % 1000](int64_t) { return int(random() % values); });
  std::vector<int> sorted = sorted_copy(items);
  device_vector<int> device_items{items, on}, device_sorted{sorted, on};

  static std::vector<int> sorted_copy(std::vector<int> all) { return std::ranges::sort(all), all; }

  /// Both `call(policy, out)` and `serial(out)` get a copy of the items, twice over, to change.
  template <class Call, class Serial>
  void expect(const char* name, Call call, Serial serial) {
    std::vector<int> expected = tabulate(2 * size, [&](int64_t i) { return items[i % size]; });
    device_vector<int> out(expected, on);
    try {
      random() % 2 == 0 ? call(impel::par_nosync.on(on), out.data())
                        : call(impel::par(flaky_allocator{random}).on(on), out.data());
    } catch (const impel::out_of_memory&) {
      EXPECT_TRUE(all_equal(out.to_host(), expected)) << name << " failed, and changed its output";
      call(impel::par.on(on), out.data());
    }
    serial(expected.data());
    EXPECT_TRUE(all_equal(out.to_host(), expected)) << name << " of " << size << " items";
  }

  void passes() {
    expect(
        "transform",
        [&](auto policy, int* out) {
          impel::transform(policy, device_items, device_sorted, out, impel::plus{});
        },
        [&](int* out) { std::ranges::transform(items, sorted, out, std::plus{}); });
    expect(
        "reduce", [&](auto policy, int* out) { impel::reduce_into(policy, device_items, out); },
        [&](int* out) { *out = std::reduce(items.begin(), items.end()); });
    expect(
        "find", [&](auto policy, int* out) { impel::find_into(policy, device_sorted, out, sorted.back()); },
        [&](int* out) { *out = int(std::ranges::find(sorted, sorted.back()) - sorted.begin()); });
    expect(
        "scan", [&](auto policy, int* out) { impel::inclusive_scan(policy, out, out + size, out); },
        [&](int* out) { std::inclusive_scan(out, out + size, out); });
    expect(
        "copy_if", [&](auto policy, int* out) { impel::copy_if(policy, device_items, out, is_odd{}); },
        [&](int* out) { std::ranges::copy_if(items, out, is_odd{}); });
  }

  void segments() {
    std::vector<int> offsets{0};
    for (const auto most = 1 + random() % size; offsets.back() < size && std::ssize(offsets) < size;)
      offsets.push_back(std::min(size, offsets.back() + int(random() % most >> random() % size_bits)));
    const device_vector<int> device_offsets(offsets, on);
    expect(
        "segmented_reduce",
        [&](auto policy, int* out) {
          impel::segmented_reduce(policy, device_items, impel::segments::offsets(device_offsets), out);
        },
        [&](int* out) {
          for (size_t i = 1; i < offsets.size(); ++i)
            *out++ = std::reduce(items.data() + offsets[i - 1], items.data() + offsets[i]);
        });
    expect(
        "batched_copy",
        [&](auto policy, int* out) {
          impel::batched_copy(policy, impel::constant(device_sorted.data(), 1),
                              impel::constant_iterator(out + 1), impel::constant_iterator(size));
        },
        [&](int* out) { std::ranges::copy(sorted, out + 1); });
  }

  void orders() {
    const int k = 1 + static_cast<int>(random() % std::min(size, 200));
    expect(
        "sort", [&](auto policy, int* out) { impel::sort(policy, out, out + size); },
        [&](int* out) { std::ranges::copy(sorted, out); });
    expect(
        "top_k", [&](auto policy, int* out) { impel::top_k(policy, device_items, k, out); },
        [&](int* out) { std::copy_n(sorted.rbegin(), k, out); });
    expect(
        "merge", [&](auto policy, int* out) { impel::merge(policy, device_sorted, device_sorted, out); },
        [&](int* out) { std::ranges::merge(sorted, sorted, out); });
    expect(
        "lower_bound",
        [&](auto policy, int* out) { impel::lower_bound(policy, device_sorted, device_items, out); },
        [&](int* out) {
          for (const int item : items) *out++ = int(std::ranges::lower_bound(sorted, item) - sorted.begin());
        });
    expect(
        "bincount",
        [&](auto policy, int* out) { impel::bincount(policy, device_items, impel::first_n(out, size)); },
        [&](int* out) {
          std::fill_n(out, size, 0);
          for (const int item : items) out[item % size] += item < size;
        });
  }
};

/// Runs the threads beside one that keeps the memory system busy.
void soak(uint64_t seed) {
  const std::jthread hungry([](const std::stop_token& stop) {
    const stream own;
    device_vector<int> ballast(on_gpu ? 1 << 27 : 1 << 10, impel::no_init, own);
    do {
      impel::sequence(impel::par.on(own), ballast);
    } while (on_gpu && !stop.stop_requested());
  });
  std::vector<std::jthread> callers(threads);
  for (std::jthread& each : callers) {
    each = std::jthread([own_seed = seed++] {
      SCOPED_TRACE(testing::Message() << "seed " << own_seed);
      std::mt19937_64 random(own_seed);
      const stream own;
      for (int round = 0; round < rounds; ++round) {
        trial input{random, own};
        EXPECT_NO_THROW((input.passes(), input.segments(), input.orders()));
      }
      EXPECT_EQ(impel::synchronize(impel::par.on(own)), impel::status::ok);
    });
  }
}

/// Kept short for compute-sanitizer. On a GPU, a sort of these sizes takes one block, one wave and several
/// levels.
TEST(Soak, TakesEveryEngineOnOneThread) {
  std::mt19937_64 random(1);
  const stream own;
  for (const int size : on_gpu ? std::vector{3000, 40'001, 1'200'001} : std::vector{3000}) {
    trial input{random, own, size};
    input.passes(), input.segments(), input.orders();
  }
}

TEST(Soak, GivesRightResultsAndKeepsNoMemory) {
  soak(uint64_t{threads} * testing::UnitTest::GetInstance()->random_seed());
  check(cudaDeviceSynchronize());
  EXPECT_LE(impel::pool_bytes(), impel::gpu::pool::kept_bytes);
  impel::trim();
  EXPECT_EQ(impel::pool_bytes(), 0u);
}

}  // namespace
