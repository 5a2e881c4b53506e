// Sorts and ranks of a tile.
#include <algorithm>
#include <block/teams.hpp>
#include <numeric>

namespace {

using namespace impel;
using namespace test;

struct tens {
  IMPEL_HOST_DEVICE int operator()(float x) const { return static_cast<int>(x) / 10; }
};

template <class Storage, int N, class Less>
struct sort_tile {
  float* keys;
  int* values;
  Less compare;
  int count;

  IMPEL_DEVICE void operator()(Storage& storage) const {
    row<float, N> own_keys = row_of<N>(keys), only_keys = own_keys;
    row<int, N> own_values = row_of<N>(values);
    block::sort_by_key(storage, own_keys.items, own_values.items, compare, count);
    warp::sort(storage, only_keys.items, compare, count);
    row_of<N>(keys) = only_keys;
    row_of<N>(values) = own_values;
  }
};

template <class Team, int N, class Storage, class Less, class Reference>
void expect_sorts(Less compare, Reference reference) {
  constexpr int capacity = Team::size * N;
  std::vector<float> keys = random_items<float>(Team::threads * N);
  if (same<Less, greater<>>) keys[1] = NAN;
  std::vector<int> indices(keys.size());
  std::iota(indices.begin(), indices.end(), 0);
  for (const int count : counts_up_to(capacity)) {
    SCOPED_TRACE(describe<Team>(N, count));
    device_vector<float> found(keys);
    device_vector<int> values(indices);
    run_kernel<Team::threads, Storage>(
        sort_tile<Storage, N, Less>{found.data(), values.data(), compare, count});
    std::vector<int> order = indices;
    for (auto first = order.begin(); first < order.begin() + Team::teams * capacity; first += capacity) {
      std::stable_sort(first, first + std::clamp(count, 0, capacity),
                       [&](int a, int b) { return reference(keys[a], keys[b]); });
    }
    EXPECT_EQ(values.to_host(), order);
    EXPECT_TRUE(
        all_equal(found.to_host(), tabulate(std::ssize(keys), [&](int64_t i) { return keys[order[i]]; })));
  }
}

TEST(TileSort, IsStableInWarpsAndBlocks) {
  const auto falling = [](float a, float b) { return a > b || (!std::isnan(a) && std::isnan(b)); };
  const auto by_tens = [](float a, float b) { return tens{}(a) < tens{}(b); };
  expect_sorts<lanes<32>, 1, warp::sort_storage<float, 1, 32, int>>(greater{}, falling);
  expect_sorts<lanes<7>, 4, warp::sort_storage<float, 4, 7, int>>(by{tens{}}, by_tens);
  expect_sorts<whole_block<100>, 7, block::sort_storage<float, 7, 100, int>>(greater{}, falling);
}

template <int Threads, int N, class Order>
struct radix_sort_tile {
  float* keys;
  int* values;
  Order order;

  IMPEL_DEVICE void operator()(block::radix_sort_storage<float, N, Threads, int>& storage) const {
    row<float, N> only_keys = row_of<N>(keys);
    block::radix_sort_by_key(storage, row_of<N>(keys).items, row_of<N>(values).items, order);
    block::radix_sort(storage, only_keys.items, order);
    row_of<N>(keys) = only_keys;
  }
};

template <int Threads, int N, class Order, class Reference>
void expect_radix_sort(Order order, Reference reference) {
  std::vector<float> keys = random_items<float>(Threads * N);
  if (same<Order, greater<>>) keys[1] = NAN;
  std::vector<int> indices(keys.size());
  std::iota(indices.begin(), indices.end(), 0);
  device_vector<float> found(keys);
  device_vector<int> values(indices);
  run_kernel<Threads, block::radix_sort_storage<float, N, Threads, int>>(
      radix_sort_tile<Threads, N, Order>{found.data(), values.data(), order});
  std::ranges::stable_sort(indices, [&](int a, int b) { return reference(keys[a], keys[b]); });
  EXPECT_EQ(values.to_host(), indices);
  EXPECT_TRUE(all_equal(found.to_host(), tabulate(Threads * N, [&](int64_t i) { return keys[indices[i]]; })));
}

TEST(RadixSort, IsStableInAnyOrderOfBits) {
  expect_radix_sort<70, 3>(greater{},
                           [](float a, float b) { return a > b || (!std::isnan(a) && std::isnan(b)); });
  expect_radix_sort<9, 8>(by_bits{1, 6, by{tens{}}},
                          [](float a, float b) { return (tens{}(a) & 62) < (tens{}(b) & 62); });
}

template <int Bits, int Threads, int N>
struct rank_tile {
  const int* digits;
  int* ranks;
  int* starts;

  IMPEL_DEVICE void operator()(block::rank_storage<Bits, Threads>& storage) const {
    const int first = simt::thread_rank() / 32 * 32 * N + simt::lane();
    const int lanes = detail::least(Threads - simt::thread_rank() / 32 * 32, 32);
    int own[N], places[N];
    for (int i = 0; i < N; ++i) own[i] = digits[first + lanes * i];
    block::radix_rank(storage, own, places);
    for (int i = 0; i < N; ++i) ranks[first + lanes * i] = places[i];
    for (int i = simt::thread_rank(); i <= 1 << Bits; i += Threads) starts[i] = storage.starts[i];
  }
};

template <int Bits, int Threads, int N>
void expect_ranks() {
  const std::vector<int> digits = random_items<int>(Threads * N);
  const device_vector<int> in(digits);
  device_vector<int> ranks(Threads * N), starts((1 << Bits) + 1);
  run_kernel<Threads, block::rank_storage<Bits, Threads>>(
      rank_tile<Bits, Threads, N>{in.data(), ranks.data(), starts.data()});
  std::vector<int> next((1 << Bits) + 1);
  for (const int digit : digits) ++next[(digit & ((1 << Bits) - 1)) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  EXPECT_EQ(starts.to_host(), next);
  EXPECT_EQ(ranks.to_host(),
            tabulate(Threads * N, [&](int64_t i) { return next[digits[i] & ((1 << Bits) - 1)]++; }));
}

TEST(RadixRank, IsStable) {
  expect_ranks<1, 32, 1>();
  expect_ranks<8, 96, 5>();
  expect_ranks<8, 66, 2>();
}

}  // namespace
