#include <block/teams.hpp>
#include <optional>

namespace {

using namespace impel;
using namespace test;

/// The map `x * scale + shift`, which knows the positions that it was composed from. A start has none.
struct step {
  int16_t first, end;
  uint32_t scale, shift;

  IMPEL_HOST_DEVICE step(int from, int to, uint32_t times, uint32_t plus)
      : first(static_cast<int16_t>(from)), end(static_cast<int16_t>(to)), scale(times), shift(plus) {}
  IMPEL_HOST_DEVICE static step start() { return {-1, -1, 77, 5}; }
  bool operator==(const step&) const = default;
};

/// Sets `*strayed` for operands that are not neighbouring stretches of real items.
struct compose {
  int* strayed;

  IMPEL_HOST_DEVICE step operator()(const step& a, const step& b) const {
    if (b.scale % 2 == 0 || a.scale % 2 == 0 || (a.end != b.first && a.end != -1)) *strayed = 1;
    return {a.end == -1 ? b.first : a.first, b.end, a.scale * b.scale, a.shift * b.scale + b.shift};
  }
};

enum form { plain, counted, carried_segments, restarted_segments, called_back, forms };

/// Each form scans its own copy of the items. The carried ones take two tiles, of which the second is
/// partial.
template <class Team, int N>
struct scan_in_each_form {
  step* values;
  step* totals;
  const bool* heads;
  int count;
  compose op;

  IMPEL_DEVICE void operator()(typename Team::template scan_storage<step>& storage) const {
    const auto tile = [&](form which, int index = 0) -> auto& {
      return row_of<N>(values + (2 * which + index) * Team::threads * N).items;
    };
    Team::inclusive_scan(storage, tile(plain), op);
    Team::exclusive_scan(storage, tile(counted), op, start_with{step::start()}, count);

    running_total<step> carried;
    running_total restarted{step::start()};
    IMPEL_NO_UNROLL
    for (int i = 0; i < 2; ++i) {
      const auto& flags = row_of<N>(heads + i * Team::threads * N).items;
      const int64_t left = i == 0 ? int64_t{1} << 40 : count;
      Team::inclusive_scan(storage, tile(carried_segments, i), op, carried, left, flags);
      Team::exclusive_scan(storage, tile(restarted_segments, i), op, flags, left, restarted);
    }

    auto& mine = row_of<3>(totals).items;
    if (!carried.empty()) mine[0] = carried.value();
    mine[1] = restarted.value();
    const auto prefix = [&](const step& total) {
      if (simt::thread_rank() % Team::size != 0) return step(0, 0, 0, 0);
      mine[2] = total;
      return step::start();
    };
    Team::inclusive_scan(storage, tile(called_back), op, prefix_from{prefix}, count);
  }
};

template <class Team, int N>
void expect_scans(int count, uint32_t one_head_in) {
  SCOPED_TRACE(describe<Team>(N, count));
  constexpr int capacity = Team::size * N;
  constexpr int stride = Team::threads * N;
  const int filled = std::clamp(count, 0, capacity);
  const auto random = random_items<uint32_t>(2 * stride, one_head_in + count);
  const auto heads = tabulate(2 * stride, [&](int64_t i) -> uint8_t { return random[i] % one_head_in == 0; });
  std::vector<step> values = tabulate(2 * forms * stride, [&](int64_t i) {
    const int position = static_cast<int>(i / stride % 2 * capacity + i % stride % capacity);
    const uint32_t bits = random[i % (2 * stride)];
    return step(position, position + 1, bits | 1, bits >> 3);
  });
  std::vector<step> totals(3 * Team::threads, step::start());

  device_vector<step> found(values), found_totals(totals);
  device_vector<int> strayed(1, 0);
  const device_vector<uint8_t> flags(heads);
  run_kernel<Team::threads, typename Team::template scan_storage<step>>(
      scan_in_each_form<Team, N>{found.data(),
                                 found_totals.data(),
                                 reinterpret_cast<const bool*>(flags.data()),
                                 count,
                                 {strayed.data()}});

  int host_strayed = 0;
  const compose op{&host_strayed};
  for (int team = 0; team < Team::teams; ++team) {
    const auto scan = [&](form which, bool inclusive, std::optional<step> start, int length, bool segmented) {
      std::optional<step> sum = start;
      for (int position = 0; position < length; ++position) {
        const int at = position / capacity * stride + team * capacity + position % capacity;
        step& item = values[2 * which * stride + at];
        if (segmented && heads[at]) sum = start;
        const step next = sum ? op(*sum, item) : item;
        item = inclusive ? next : sum.value_or(item);
        sum = next;
      }
      return sum.value_or(step::start());
    };
    step total = values[team * capacity];
    for (int i = 1; i < filled; ++i) total = op(total, values[team * capacity + i]);
    if (filled > 0) totals[3 * team * Team::size + 2] = total;
    scan(plain, true, std::nullopt, capacity, false);
    scan(counted, false, step::start(), filled, false);
    scan(called_back, true, step::start(), filled, false);
    const step carried = scan(carried_segments, true, std::nullopt, capacity + filled, true);
    const step restarted = scan(restarted_segments, false, step::start(), capacity + filled, true);
    for (int thread = team * Team::size; thread < (team + 1) * Team::size; ++thread) {
      totals[3 * thread] = carried;
      totals[3 * thread + 1] = restarted;
    }
  }
  EXPECT_TRUE(all_equal(found.to_host(), values));
  EXPECT_TRUE(all_equal(found_totals.to_host(), totals));
  EXPECT_EQ(strayed.to_host()[0] + host_strayed, 0);
}

template <class Team, int N>
void expect_scans() {
  for (const int count : counts_up_to(Team::size * N)) {
    for (const uint32_t one_head_in : {3, 90}) expect_scans<Team, N>(count, one_head_in);
  }
}

TEST(WarpScan, MatchesASerialScanAtAnyWidth) {
  expect_scans<lanes<32>, 1>();
  expect_scans<lanes<7>, 3>();
  expect_scans<lanes<8, 3>, 1>();
  expect_scans<lanes<1>, 2>();
}

TEST(BlockScan, MatchesASerialScanAtAnySize) {
  expect_scans<whole_block<5>, 1>();
  expect_scans<whole_block<100>, 3>();
  expect_scans<whole_block<288>, 1>();
}

template <class In, class Out, class Shared, class Collective>
struct on_threads {
  const In* in;
  Out* out;
  Collective collective;

  IMPEL_DEVICE void operator()(Shared& storage) const {
    static_assert(same<decltype(collective(storage, *in)), Out>);
    out[simt::thread_rank()] = collective(storage, in[simt::thread_rank()]);
  }
};

/// What `collective` returns in each thread, given one value each.
template <int Threads, class Out, class Shared = no_shared_memory, class In, class Collective>
std::vector<Out> run_threads(const std::vector<In>& values, Collective collective) {
  const device_vector<In> in(values);
  device_vector<Out> out(Threads, detail::blank<Out>());
  run_kernel<Threads, Shared>(on_threads<In, Out, Shared, Collective>{in.data(), out.data(), collective});
  return out.to_host();
}

struct sum_from_wide_start {
  IMPEL_DEVICE auto operator()(auto& storage, uint8_t item) const {
    return block::inclusive_scan(storage, item, plus{}, start_with{uint64_t{1} << 40});
  }
};

TEST(BlockScan, ComputesInTheTypeOfAWiderStart) {
  EXPECT_EQ((run_threads<1024, uint64_t, block::scan_storage<uint64_t, 1024>>(std::vector<uint8_t>(1024, 1),
                                                                              sum_from_wide_start{})),
            tabulate(1024, [](int64_t i) { return (uint64_t{1} << 40) + i + 1; }));
}

struct third_tile_of_halves {
  IMPEL_DEVICE __half operator()(auto& storage, __half item) const {
    running_total total{__half(4096.f)};
    __half last = item;
    for (int tile = 0; tile < 3; ++tile) last = block::exclusive_scan(storage, item, plus{}, total);
    return last;
  }
};

TEST(BlockScan, SumsHalvesInFloatAcrossTiles) {
  // Halves lie 4 apart from 4,096 on, so a total that was rounded on the way shows.
  EXPECT_TRUE(all_equal(run_threads<65, __half, block::scan_storage<__half, 65>>(std::vector<__half>(65, 1.f),
                                                                                 third_tile_of_halves{}),
                        tabulate(65, [](int64_t i) { return __half(static_cast<float>(4096 + 130 + i)); })));
}

using large = stretch<int, 50>;

struct join_large {
  join op;
  IMPEL_DEVICE large operator()(auto& storage, const large& item) const {
    return block::inclusive_scan(storage, item, op);
  }
};

TEST(BlockScan, TakesLargeItems) {
  device_vector<int> strayed(1, 0);
  EXPECT_EQ((run_threads<70, large, block::scan_storage<large, 70>>(tabulate(70, large::numbered),
                                                                    join_large{{strayed.data()}})),
            tabulate(70, [](int64_t i) { return large(0, static_cast<int>(i + 1)); }));
  EXPECT_EQ(strayed.to_host()[0], 0);
}

/// In groups of 12, with a flag in every fifth lane of the warp.
template <class Flag>
struct count_in_segments {
  IMPEL_DEVICE int operator()(no_shared_memory&, int one) const {
    if (simt::lane() >= 24) return -1;
    return warp::exclusive_scan<12>(one, plus{}, start_with{10}, Flag{simt::lane() % 5 == 0});
  }
};

TEST(WarpScan, RestartsAtHeadAndTailFlags) {
  const auto expected = [](int shift) {
    return tabulate(32, [=](int64_t i) {
      return i >= 24 ? -1 : 10 + static_cast<int>(std::min(i % 12, (i + 5 - shift) % 5));
    });
  };
  const std::vector<int> ones(32, 1);
  EXPECT_EQ((run_threads<32, int>(ones, count_in_segments<warp::head_flag>{})), expected(0));
  EXPECT_EQ((run_threads<32, int>(ones, count_in_segments<warp::tail_flag>{})), expected(1));
}

struct running_minimum {
  IMPEL_DEVICE __half operator()(no_shared_memory&, __half item) const {
    return warp::inclusive_scan(item, minimum{});
  }
};

TEST(WarpScan, MinimumIgnoresNan) {
  const auto values =
      tabulate(32, [](int64_t i) { return __half(i % 2 == 0 ? NAN : static_cast<float>(-i)); });
  const auto expected = tabulate(32, [&](int64_t i) { return values[i % 2 == 1 || i == 0 ? i : i - 1]; });
  on_each_arch([&] { EXPECT_TRUE(all_equal(run_threads<32, __half>(values, running_minimum{}), expected)); });
}

#ifdef __CUDACC__
__global__ void scan_in_three_dimensions(int* out) {
  __shared__ block::scan_storage<int, 5 * 4 * 3> storage;
  int ones[] = {1, 1};
  block::exclusive_scan(storage, ones, plus{}, start_with{0});
  block::store_blocked<60>(out, ones);
}

TEST(BlockScan, WorksInAThreeDimensionalBlock) {
  device_vector<int> out(120);
  scan_in_three_dimensions<<<1, dim3(5, 4, 3)>>>(out.data());
  EXPECT_EQ(out.to_host(), tabulate(120, [](int64_t i) { return static_cast<int>(i); }));
}
#endif

}  // namespace
