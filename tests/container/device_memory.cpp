// What vectors do with a GPU: large moves, streams, allocators, policies and a lack of memory.
#include <impel/reduce.hpp>
#include <support/data.hpp>
#include <support/streams.hpp>

#ifdef IMPEL_EMULATOR
#include <emulator/emulator.hpp>
#endif

namespace {

using namespace test;
using impel::device_vector;
using impel::host_vector;
using impel::no_init;
using impel::universal_vector;

template <class Range>
constexpr bool gpu_reaches = impel::reachable_by<Range, impel::device_policy<>>;
static_assert(!gpu_reaches<host_vector<int>> && !gpu_reaches<const host_vector<bool>&> &&
              !gpu_reaches<host_vector<int>::iterator> &&
              !gpu_reaches<host_vector<int, impel::universal_allocator<int>>>);

TEST(UniversalVector, WorksWithEveryPolicy) {
  universal_vector<int> items(1000, 2), sum(1);
  items[0] = 3;
  EXPECT_EQ(impel::reduce(impel::seq, items), 2001);
  EXPECT_EQ(impel::reduce(impel::host, items), 2001);
  EXPECT_EQ(impel::reduce(impel::host, host_vector<int>(items)), 2001);
  impel::reduce_into(impel::par_nosync, items, sum);
  sum.wait();
  EXPECT_EQ(sum[0], 2001);
}

TEST(Moves, OfSeveralPiecesKeepTheOrder) {
  constexpr size_t piece = impel::detail::transfers::piece_bytes / sizeof(int), size = 2 * piece + 1001;
  // A period that divides no distance shows any misplaced piece.
  std::vector<int> expected = random_items<int>(1009);
  expected.resize(size);
  for (size_t done = 1009; done < size; done *= 2)
    std::memcpy(&expected[done], expected.data(), std::min(done, size - done) * sizeof(int));
  device_vector<int> found = expected;
  found.reserve(size + piece + 1);
  for (const size_t distance : {size_t{1}, piece + 1}) {
    found.insert(found.begin() + 3, distance, 0);
    found.erase(found.begin() + 3, found.begin() + 3 + distance);
    EXPECT_TRUE(found.to_host() == expected) << distance;
  }
}

TEST(Streams, OrderAVectorsTransfersAfterTheirWork) {
  const stream own;
  const auto async = impel::par_nosync.on(own);
  const device_vector<int> items(1'000'000, 2, own);
  device_vector<int> sums(1, no_init, own);
  EXPECT_EQ(device_vector<int>(sums).stream(), own);
  EXPECT_EQ(device_vector<bool>(1, cudaStream_t{own}).stream(), own);
  impel::reduce_into(async, items, sums);
  EXPECT_EQ(int{sums[0]}, 2'000'000);
  impel::reduce_into(async, items, sums, 1);
  EXPECT_EQ(host_vector<int>(sums)[0], 2'000'001);
  impel::reduce_into(async, items, sums, 2);
  sums.push_back(7);
  EXPECT_EQ(sums.to_host(), (std::vector{2'000'002, 7}));
}

TEST(Streams, AVectorWithoutValuesIsMadeAndFreedInACapture) {
  const stream own;
  const auto async = impel::par_nosync.on(own);
  device_vector<int> items({1, 2, 3}, own), total(1, own);
  const graph captured(own, [&] {
    device_vector<int> partial(1, no_init, own);
    impel::reduce_into(async, items, partial);
    impel::reduce_into(async, partial, total, 10);
    EXPECT_REFUSED(items.erase(items.begin()), "cannot be captured");
    EXPECT_REFUSED(items.assign(2, 0), "cannot be captured");
    EXPECT_REFUSED(items[0] = 5, "cannot be captured");
  });
  captured.replay(own);
  EXPECT_EQ(int{total[0]}, 16);
  EXPECT_EQ(items.to_host(), (std::vector{1, 2, 3}));
}

/// Has only `*left` items to give.
struct rationed {
  using value_type = int;
  size_t* left;

  int* allocate(size_t count) const {
    if (count > *left) return nullptr;
    *left -= count;
    return impel::device_allocator<int>().allocate(count).get();
  }
  void deallocate(int* items, size_t count) const {
    *left += count;
    impel::device_allocator<int>().deallocate(impel::device_ptr(items), count);
  }
  bool operator==(const rationed&) const = default;
};

TEST(Allocators, FailedGrowthLeavesTheContents) {
  size_t left = 9, other_left = 5;
  {
    device_vector<int, rationed> v({1, 2, 3, 4}, rationed{&left});
    EXPECT_THROW(v.insert(v.begin(), 2, 0), impel::out_of_memory);
    EXPECT_THROW(v.assign(6, 0), impel::out_of_memory);
    v.push_back(5);  // there is no room to double, but enough for one more
    const device_vector<int, rationed> moved(std::move(v), rationed{&other_left});
    EXPECT_EQ(moved.to_host(), (std::vector{1, 2, 3, 4, 5}));
    EXPECT_EQ(other_left, 0u);
  }
  EXPECT_TRUE(left == 9 && other_left == 5);
}

#ifdef __CUDACC__
struct point {
  int x;
  IMPEL_HOST_DEVICE bool operator<(const point& other) const { return x < other.x; }
};

__global__ void follow(impel::device_ptr<int> numbers, impel::device_ptr<point> points) {
  numbers[0] += ++numbers[1];
  swap(*numbers, numbers[1]);
  numbers[2] = points[0] < points[1] ? points->x : -1;
}

TEST(DevicePtr, WorksInKernels) {
  device_vector<int> numbers{1, 2, 0};
  device_vector<point> points{{8}, {9}};
  follow<<<1, 1>>>(numbers.begin(), points.begin());
  EXPECT_EQ(numbers.to_host(), (std::vector{3, 4, 8}));
}
#endif

#ifdef IMPEL_EMULATOR
TEST(Emulated, AVectorFreesItsMemory) {
  impel::trim();
  const size_t before = emulator::seen.bytes_in_use;
  {
    device_vector<int> items(1000);
    items = device_vector<int>(300);
    universal_vector<int> managed(10);
    managed.resize(50);
    EXPECT_EQ(emulator::seen.bytes_in_use, before + 350 * sizeof(int));
    items.erase(items.begin());
  }
  impel::trim();
  EXPECT_EQ(emulator::seen.bytes_in_use, before);
}

TEST(Emulated, AFullDeviceCanEraseButNotGrow) {
  std::vector<int> expected = random_items<int>(1000);
  device_vector<int> found = expected;
  impel::trim();
  emulator::config.memory_limit = 0;
  EXPECT_THROW(found.push_back(1), impel::out_of_memory);
  found.erase(found.begin()), expected.erase(expected.begin());
  emulator::config.memory_limit = SIZE_MAX;
  EXPECT_EQ(found.to_host(), expected);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST(Emulated, AnEditWaitsOnceAndLaunchesNothing) {
  device_vector<double> v(100'000, no_init);
  v.reserve(300'000);
  const emulator::counters before = emulator::seen;
  v.insert(v.begin() + 1, 100'000, 1.5);
  v.erase(v.begin());
  v.resize(300'000, no_init);
  EXPECT_EQ(emulator::seen.waits - before.waits, 2);
  EXPECT_EQ(emulator::seen.launches, before.launches);
}
#endif

}  // namespace
