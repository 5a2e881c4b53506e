// cub::BlockAdjacentDifference, BlockDiscontinuity and BlockRunLengthDecode.
#include <compat/cub_block/harness.hpp>
#include <cub/block/block_adjacent_difference.cuh>
#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_run_length_decode.cuh>

namespace {

using namespace cub_test;

struct differences {
  using subtractor = cub::BlockAdjacentDifference<int, 35, 2>;
  using shared = subtractor::TempStorage;
  int in[210], in_place[210];
  long long left[3][210], right[3][210];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    const auto block = [&] { return sync_threads(), subtractor(storage); };
    const cuda::std::minus<> minus;
    auto& items = own<3>(in, t);
    block().SubtractLeft(items, own<3>(left[0], t), minus, t == 0 ? 5 : -1);
    block().SubtractLeftPartialTile(items, own<3>(left[1], t), minus, 100);
    block().SubtractLeftPartialTile(items, own<3>(left[2], t), minus, 100, 5);
    block().SubtractRight(items, own<3>(right[0], t), minus);
    block().SubtractRight(items, own<3>(right[1], t), minus, t == 69 ? 5 : -1);
    block().SubtractRightPartialTile(items, own<3>(right[2], t), minus, 100);
    block().SubtractLeft(own<3>(in_place, t), own<3>(in_place, t), minus);
  }
};

TEST(BlockAdjacentDifference, CopiesItemsThatHaveNoNeighbour) {
  differences c{};
  randomize(c.in);
  std::ranges::copy(c.in, c.in_place);
  run_block<35, 2>(c);
  const auto left = [&](int i, int valid, int edge) {
    return c.in[i] - (i >= valid ? 0 : i == 0 ? edge : c.in[i - 1]);
  };
  const auto right = [&](int i, int valid, int edge) {
    return c.in[i] - (i + 1 >= valid ? edge : c.in[i + 1]);
  };
  EXPECT_ITEMS(c.in_place, left(i, 210, 0));
  EXPECT_ITEMS(c.left[0], left(i, 210, 5));
  EXPECT_ITEMS(c.left[1], left(i, 100, 0));
  EXPECT_ITEMS(c.left[2], left(i, 100, 5));
  EXPECT_ITEMS(c.right[0], right(i, 210, 0));
  EXPECT_ITEMS(c.right[1], right(i, 210, 5));
  EXPECT_ITEMS(c.right[2], right(i, 100, 0));
}

struct rises_or_tenth {
  IMPEL_HOST_DEVICE bool operator()(const int& a, const int& b, unsigned index_of_b) const {
    return a < b || index_of_b % 10 == 3;
  }
};

struct flags {
  using flagger = cub::BlockDiscontinuity<int, 70>;
  using shared = flagger::TempStorage;
  int in[140], heads[2][3][140], tails[2][3][140], changes[140];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    const auto block = [&] { return sync_threads(), flagger(storage); };
    const auto head = [&](int edge, int k) -> auto& { return own<2>(heads[edge][k], t); };
    const auto tail = [&](int edge, int k) -> auto& { return own<2>(tails[edge][k], t); };
    auto& items = own<2>(in, t);
    const rises_or_tenth op;
    block().FlagHeads(head(0, 0), items, op);
    block().FlagHeads(head(1, 0), items, op, 9);
    block().FlagTails(tail(0, 0), items, op);
    block().FlagTails(tail(1, 0), items, op, -9);
    block().FlagHeadsAndTails(head(0, 1), tail(0, 1), items, op);
    block().FlagHeadsAndTails(head(0, 2), tail(1, 1), -9, items, op);
    block().FlagHeadsAndTails(head(1, 1), 9, tail(0, 2), items, op);
    block().FlagHeadsAndTails(head(1, 2), 9, tail(1, 2), -9, items, op);
    block().FlagHeads(own<2>(changes, t), items, cuda::std::not_equal_to<>{});
  }
};

TEST(BlockDiscontinuity, TellsTheOperatorTheIndex) {
  flags c{};
  randomize(c.in, 0, 3);
  run_block<70>(c);
  const auto between = [&](int i) { return rises_or_tenth{}(c.in[i - 1], c.in[i], i); };
  for (int edge = 0; edge < 2; ++edge) {
    for (const auto& found : c.heads[edge]) EXPECT_ITEMS(found, i == 0 ? edge == 0 : between(i));
    for (const auto& found : c.tails[edge]) EXPECT_ITEMS(found, i == 139 ? edge == 0 : between(i + 1));
  }
  EXPECT_ITEMS(c.changes, i == 0 || c.in[i - 1] != c.in[i]);
}

struct runs {
  using decoder = cub::BlockRunLengthDecode<float, 20, 2, 3, unsigned, 2>;
  using shared = decoder::TempStorage;
  float values[80], by_lengths[360], by_starts[360];
  int lengths[80], starts[80], places[360], total;

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    int size = 0;
    decoder block(storage, own<2>(values, t), own<2>(lengths, t), size);
    decoder other(own<2>(values, t), own<2>(starts, t));
    for (int first = 0; first < size; first += 120) {
      block.RunLengthDecode(own<3>(by_lengths + first, t), own<3>(places + first, t), first);
      other.RunLengthDecode(own<3>(by_starts + first, t), first);
    }
    if (t == 39) total = size;
  }
};

TEST(BlockRunLengthDecode, DecodesWindowByWindow) {
  runs c{};
  randomize(c.values);
  randomize(c.lengths, 1, 7);
  std::fill(c.lengths + 75, c.lengths + 80, 0);
  std::exclusive_scan(c.lengths, c.lengths + 80, c.starts, 0);
  run_block<20, 2>(c);
  ASSERT_EQ(c.total, sum_of(c.lengths, 0, 80));
  for (int run = 0; run < 80; ++run) {
    for (int i = 0; i < c.lengths[run]; ++i) {
      EXPECT_EQ(c.by_lengths[c.starts[run] + i], c.values[run]);
      EXPECT_EQ(c.by_starts[c.starts[run] + i], c.values[run]);
      EXPECT_EQ(c.places[c.starts[run] + i], i);
    }
  }
}

}  // namespace
