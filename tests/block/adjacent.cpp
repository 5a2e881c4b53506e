#include <block/teams.hpp>

namespace {

using namespace impel;
using namespace test;

/// Tells its operands apart.
struct weigh {
  IMPEL_HOST_DEVICE int64_t operator()(int64_t item, int64_t other) const { return 1000 * item - other; }
};

struct rises {
  IMPEL_HOST_DEVICE bool operator()(int64_t earlier, int64_t later) const { return earlier < later; }
};

/// Writes the differences to the left and right, then the head and tail flags. One item goes as a value.
template <class Team, int N, bool WithOptions>
struct compare_four_ways {
  const int64_t* in;
  int64_t* out;
  int count;
  neighbour<int64_t> outside;

  IMPEL_DEVICE void operator()(typename Team::template adjacent_storage<int64_t>& storage) const {
    if constexpr (WithOptions) {
      compare(storage, outside, count);
    } else {
      compare(storage);
    }
  }

  IMPEL_DEVICE void compare(auto& storage, auto... options) const {
    const auto result = [&](int i) -> auto& { return row_of<N>(out + i * Team::threads * N).items; };
    const auto& items = row_of<N>(in).items;
    if constexpr (N == 1) {
      result(0)[0] = Team::adjacent_difference(storage, items[0], weigh{}, options...);
      result(1)[0] = Team::adjacent_difference_right(storage, items[0], weigh{}, options...);
      Team::flag_heads(storage, result(2)[0], items[0], rises{}, options...);
      Team::flag_tails(storage, result(3)[0], items[0], rises{}, options...);
    } else {
      Team::adjacent_difference(storage, result(0), weigh{}, options...);
      Team::adjacent_difference_right(storage, result(1), weigh{}, options...);
      Team::flag_heads(storage, result(2), items, rises{}, options...);
      Team::flag_tails(storage, result(3), items, rises{}, options...);
    }
  }
};

template <class Team, int N, bool WithOptions>
void expect_comparisons(int count, neighbour<int64_t> outside) {
  constexpr int capacity = Team::size * N;
  constexpr int stride = Team::threads * N;
  const auto random = random_items<int8_t>(stride, count + 9);
  std::vector<int64_t> expected =
      tabulate(4 * stride, [&](int64_t i) -> int64_t { return random[i % stride]; });
  const device_vector<int64_t> in(expected);
  device_vector<int64_t> found(expected);
  run_kernel<Team::threads, typename Team::template adjacent_storage<int64_t>>(
      compare_four_ways<Team, N, WithOptions>{in.data(), found.data(), count, outside});

  const int filled = std::clamp(count, 0, capacity);
  std::fill(expected.begin() + 2 * stride, expected.end(), 0);
  for (int i = 0; i < Team::teams * capacity; ++i) {
    if (i % capacity >= filled) continue;
    const bool first = i % capacity == 0, last = i % capacity == filled - 1;
    const int64_t before = first ? outside.value : random[i - 1],
                  after = last ? outside.value : random[i + 1];
    const bool has_before = !first || outside.exists, has_after = !last || outside.exists;
    if (has_before) expected[i] = weigh{}(random[i], before);
    if (has_after) expected[stride + i] = weigh{}(random[i], after);
    expected[2 * stride + i] = !has_before || rises{}(before, random[i]);
    expected[3 * stride + i] = !has_after || rises{}(random[i], after);
  }
  EXPECT_TRUE(all_equal(found.to_host(), expected)) << describe<Team>(N, count);
}

template <class Team, int N>
void expect_comparisons() {
  expect_comparisons<Team, N, false>(Team::size * N, {0, false});
  for (const int count : counts_up_to(Team::size * N)) {
    for (const auto outside : {neighbour<int64_t>{200}, {-200}, {5, false}})
      expect_comparisons<Team, N, true>(count, outside);
  }
}

TEST(WarpAdjacent, MatchesASerialLoopAtAnyWidth) {
  expect_comparisons<lanes<32>, 1>();
  expect_comparisons<lanes<7>, 3>();
  expect_comparisons<lanes<1>, 2>();
}

TEST(BlockAdjacent, MatchesASerialLoopAtAnySize) {
  expect_comparisons<whole_block<5>, 2>();
  expect_comparisons<whole_block<64>, 1>();
  expect_comparisons<whole_block<97>, 3>();
}

}  // namespace
