// The collectives that hand single values around: shuffles, transposes, run-length decoding, and groups that
// call on their own.
#include <block/teams.hpp>
#include <numeric>

namespace {

using namespace impel;
using namespace test;

struct shuffle_twice {
  int* out;

  IMPEL_DEVICE void operator()(block::shuffle_storage<int, 70>& storage) const {
    const int rank = simt::thread_rank();
    out[rank] = block::shuffle(storage, block::shuffle(storage, rank, 69 - rank), rank - 40);
  }
};

TEST(BlockShuffle, KeepsTheOwnValueWhereThereIsNoSource) {
  device_vector<int> out(70);
  run_kernel<70, block::shuffle_storage<int, 70>>(shuffle_twice{out.data()});
  EXPECT_EQ(out.to_host(),
            tabulate(70, [](int64_t i) { return static_cast<int>(69 - (i < 40 ? i : i - 40)); }));
}

struct decode_tile {
  using storage_type = block::run_storage<int, 2, 40>;
  const int* lengths;
  int* runs;
  int* places;

  IMPEL_DEVICE void operator()(storage_type& storage) const {
    const int values[] = {2 * simt::thread_rank(), 2 * simt::thread_rank() + 1};
    const uint32_t total = block::list_runs(storage, values, row_of<2>(lengths).items);
    for (uint32_t first = 0; first < total; first += 40 * 3) {
      int items[3], within[3];
      block::decode_runs(storage, first, items, within);
      block::store_blocked<40>(runs + first, items, total - first);
      block::store_blocked<40>(places + first, within, total - first);
    }
  }
};

TEST(RunLengthDecode, SkipsEmptyRunsAnywhere) {
  const std::vector<int> lengths = tabulate(80, [](int64_t i) {
    return static_cast<int>(i % 7 < 3 || i > 75 ? 0 : i == 40 ? 150 : i % 4);
  });
  std::vector<int> runs, places;
  for (int run = 0; run < 80; ++run) {
    for (int i = 0; i < lengths[run]; ++i) runs.push_back(run), places.push_back(i);
  }
  const device_vector<int> in(lengths);
  device_vector<int> found_runs(runs.size()), found_places(runs.size());
  run_kernel<40, decode_tile::storage_type>(decode_tile{in.data(), found_runs.data(), found_places.data()});
  EXPECT_EQ(found_runs.to_host(), runs);
  EXPECT_EQ(found_places.to_host(), places);
}

/// The second of the four groups stays out.
struct columns_of_groups {
  const matrix* in;
  matrix* folds;
  int* transposed;
  int* totals;

  IMPEL_DEVICE void operator()(no_shared_memory&) const {
    const int lane = simt::lane();
    if (lane / 8 == 1) return;
    warp::reduce_columns<8, warp::independent>(row_of<2>(folds).items, row_of<11>(in).items, multiplies{});
    warp::transpose<8, warp::independent>(row_of<8>(transposed).items);
    warp::inclusive_scan<8, warp::independent>(lane, plus{}, start_with{100}, total_into{totals[lane]});
  }
};

TEST(IndependentGroups, TransposeAndReduceColumns) {
  const std::vector<matrix> items = tabulate(32 * 11, matrix::numbered);
  const device_vector<matrix> in(items);
  device_vector<matrix> folds(32 * 2, matrix{});
  device_vector<int> transposed(tabulate(32 * 8, [](int64_t i) { return static_cast<int>(i); })),
      totals(32, -1);
  run_kernel<32>(columns_of_groups{in.data(), folds.data(), transposed.data(), totals.data()});

  EXPECT_EQ(folds.to_host(), tabulate(32 * 2, [&](int64_t i) {
              const int64_t group = i / 16, column = i % 2 * 8 + i / 2 % 8;
              if (group == 1 || column >= 11) return matrix{};
              matrix product = items[group * 88 + column];
              for (int lane = 1; lane < 8; ++lane) product = product * items[group * 88 + lane * 11 + column];
              return product;
            }));
  EXPECT_EQ(transposed.to_host(), tabulate(32 * 8, [](int64_t i) {
              return static_cast<int>(i / 64 == 1 ? i : i / 64 * 64 + i % 8 * 8 + i / 8 % 8);
            }));
  EXPECT_EQ(totals.to_host(),
            tabulate(32, [](int64_t i) { return static_cast<int>(i / 8 == 1 ? -1 : i / 8 * 64 + 28); }));
}

}  // namespace
