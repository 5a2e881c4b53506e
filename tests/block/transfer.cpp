// Loads, stores and exchanges.
#include <block/teams.hpp>
#include <set>

namespace {

using namespace impel;
using namespace test;

using three_bytes = stretch<uint8_t, 1>;

/// Where a striped tile's position lies when the threads' arrays are written side by side.
template <class Team, int N>
int striped_index(int position) {
  return position % Team::size * N + position / Team::size;
}

enum class way { blocked, striped, staged };

/// Loads into a copy of `held`, writes that back, and stores it.
template <class Team, class T, int N, way Way, class Input>
struct load_and_store {
  Input in;
  T* held;
  T* out;
  int count;

  IMPEL_DEVICE void operator()([[maybe_unused]] block::tile<T, Team::size * N>& storage) const {
    const int first = simt::thread_rank() / Team::size % Team::teams * Team::size * N;
    row<T, N> mine = row_of<N>(held);
    if constexpr (Way == way::blocked) {
      Team::load_blocked(storage, mine.items, in + first, count);
      Team::store_blocked(storage, out + first, mine.items, count);
    } else if constexpr (Way == way::striped) {
      Team::load_striped(storage, mine.items, in + first, count);
      Team::store_striped(storage, out + first, mine.items, count);
    } else {
      block::load_blocked<Team::size>(storage, mine.items, in, count);
      block::store_blocked<Team::size>(storage, out, mine.items, count);
    }
    row_of<N>(held) = mine;
  }
};

template <class Team, int N, way Way, class T>
void expect_transfers(const std::vector<T>& values) {
  constexpr int capacity = Team::size * N;
  const T untouched = values.back();
  for (const int count : counts_up_to(capacity)) {
    for (const auto& [in_shift, out_shift] : {std::pair{0, 0}, {1, 8}, {2, 3}, {16, 15}}) {
      SCOPED_TRACE(describe<Team>(N, count) + ", shift " + std::to_string(in_shift));
      const int filled = std::clamp(count, 0, capacity);
      shifted<T> in({values.begin(), values.begin() + (Team::teams - 1) * capacity + filled}, in_shift);
      std::vector<T> held(Team::threads * N, untouched), stored(Team::teams * capacity, untouched);
      device_vector<T> found(held);
      shifted<T> out(stored, out_shift);
      run_kernel<Team::threads, block::tile<T, capacity>>(
          load_and_store<Team, T, N, Way, const T*>{in.data(), found.data(), out.data(), count});

      for (int first = 0; first < Team::teams * capacity; first += capacity) {
        for (int i = 0; i < filled; ++i) {
          held[first + (Way == way::striped ? striped_index<Team, N>(i) : i)] = stored[first + i] =
              values[first + i];
        }
      }
      ASSERT_TRUE(all_equal(found.to_host(), held));
      ASSERT_TRUE(all_equal(out.to_host(), stored));
    }
  }
}

TEST(WarpTransfer, MovesAnyCountAtAnyAlignment) {
  expect_transfers<lanes<32>, 16, way::blocked>(random_items<uint8_t>(600));
  expect_transfers<lanes<7>, 6, way::blocked>(random_items<int>(600));
  expect_transfers<lanes<7>, 3, way::striped>(random_items<int>(600));
  expect_transfers<lanes<8>, 2, way::blocked>(tabulate(600, three_bytes::numbered));
}

TEST(BlockTransfer, MovesAnyCountAtAnyAlignment) {
  expect_transfers<whole_block<50>, 8, way::blocked>(random_items<int>(600));
  expect_transfers<whole_block<50>, 2, way::striped>(tabulate(600, matrix::numbered));
  expect_transfers<whole_block<64>, 4, way::staged>(random_items<int>(600));
  expect_transfers<whole_block<5>, 7, way::staged>(tabulate(600, three_bytes::numbered));
}

/// Whole tiles, from an iterator and to another type.
struct convert_tiles {
  double* out;

  IMPEL_DEVICE void operator()(block::tile<int64_t, 80>& storage) const {
    int64_t items[2];
    block::load_blocked<40>(items, generated<times>{{3}});
    block::store_blocked<40>(storage, out, items);
    block::load_blocked<40>(storage, items, generated<times>{{3}, 80});
    block::store_blocked<40>(out + 80, items);
  }
};

TEST(BlockTransfer, TakesIteratorsAndConverts) {
  device_vector<double> out(160);
  run_kernel<40, block::tile<int64_t, 80>>(convert_tiles{out.data()});
  EXPECT_EQ(out.to_host(), tabulate(160, [](int64_t i) { return 3.0 * static_cast<double>(i); }));
}

/// Four exchanges back to back, each of its own copy of the items.
template <class Team, class T, int N>
struct exchange_four_ways {
  T* values;
  const int64_t* ranks;
  int kept;

  IMPEL_DEVICE void operator()(typename Team::template exchange_storage<T, N>& storage) const {
    const auto copy = [&](int i) -> auto& { return row_of<N>(values + i * Team::threads * N).items; };
    warp::blocked_to_striped(storage, copy(0));
    block::striped_to_blocked(storage, copy(1));
    block::scatter_to_blocked(storage, copy(2), row_of<N>(ranks).items, kept);
    warp::scatter_to_striped(storage, copy(3), row_of<N>(ranks).items, kept);
  }
};

template <class Team, int N, class T>
void expect_exchanges(T (*numbered)(int64_t)) {
  constexpr int capacity = Team::size * N;
  constexpr int stride = Team::threads * N;
  const std::vector<T> values = tabulate(4 * stride, numbered);
  for (const int kept : {capacity, capacity / 2}) {
    std::vector<int64_t> ranks = tabulate(stride, [](int64_t i) { return i % capacity; });
    std::vector<T> expected = values;
    std::mt19937 random(kept);
    for (int first = 0; first < Team::teams * capacity; first += capacity) {
      std::shuffle(ranks.begin() + first, ranks.begin() + first + capacity, random);
      for (int i = 0; i < capacity; ++i) {
        const int striped = first + striped_index<Team, N>(i);
        expected[striped] = values[first + i];
        expected[stride + first + i] = values[stride + striped];
        const int rank = static_cast<int>(ranks[first + i]);
        if (rank >= kept) {
          ranks[first + i] = i % 2 == 0 ? -1 : int64_t{1} << 32;
          continue;
        }
        expected[2 * stride + first + rank] = values[2 * stride + first + i];
        expected[3 * stride + first + striped_index<Team, N>(rank)] = values[3 * stride + first + i];
      }
    }
    device_vector<T> found(values);
    const device_vector<int64_t> to(ranks);
    run_kernel<Team::threads, typename Team::template exchange_storage<T, N>>(
        exchange_four_ways<Team, T, N>{found.data(), to.data(), kept});
    EXPECT_TRUE(all_equal(found.to_host(), expected)) << describe<Team>(N, kept);
  }
}

TEST(Exchange, MovesEachItemToItsPlace) {
  expect_exchanges<lanes<32>, 4>(matrix::numbered);
  expect_exchanges<lanes<6>, 4>(three_bytes::numbered);
  expect_exchanges<lanes<1>, 2>(three_bytes::numbered);
  expect_exchanges<whole_block<96>, 6>(three_bytes::numbered);
  expect_exchanges<whole_block<45>, 2>(matrix::numbered);
}

/// The most lanes of a warp that meet in one bank, over all blocked and striped accesses.
int worst_conflict(uint32_t (*slot)(uint32_t, uint32_t), int size, int teams, int n) {
  size_t worst = 0;
  for (int access = 0; access < 2 * n; ++access) {
    std::multiset<std::pair<int, uint32_t>> banks;
    for (int thread = 0; thread < size * teams; ++thread) {
      const int rank = thread % size;
      const int position = access < n ? rank * n + access : (access - n) * size + rank;
      worst = std::max(worst, banks.count(*banks.emplace(thread / 32, slot(position, thread - rank) % 32)));
    }
  }
  return static_cast<int>(worst);
}

template <class Team, int... N>
void expect_conflicts_of_at_most(int lanes) {
  for (const int worst :
       {worst_conflict(Team::template exchange_storage<int, N>::slot, Team::size, Team::teams, N)...})
    EXPECT_LE(worst, lanes) << Team::size << " threads";
}

TEST(Exchange, IsFreeOfBankConflicts) {
  expect_conflicts_of_at_most<whole_block<256>, 1, 2, 3, 4, 6, 8, 12, 15, 16, 24, 32, 64>(1);
  expect_conflicts_of_at_most<lanes<8>, 2, 3, 4, 6, 16>(1);
  expect_conflicts_of_at_most<lanes<6>, 2, 3, 4, 5, 9>(1);
  expect_conflicts_of_at_most<whole_block<100>, 2, 4, 6>(2);
}

}  // namespace
