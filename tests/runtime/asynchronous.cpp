// Calls under `par_nosync` never wait, can be captured, and report bad segments through a status.
#include <impel/impel.hpp>
#include <runtime/work.hpp>
#include <support/asynchronous.hpp>

namespace {

using namespace test;
using impel::status;

/// The numbers of items just within and just beyond each limit.
std::vector<int64_t> around(std::initializer_list<int64_t> limits_in_bytes) {
  std::vector<int64_t> sizes;
  for (const int64_t bytes : limits_in_bytes) sizes.insert(sizes.end(), {bytes / 4, bytes / 4 + 1});
  return sizes;
}

TEST(Asynchronous, TheHoldNoticesAWait) {
  const stream own;
  hold held(own);
  check(cudaStreamSynchronize(own));
  EXPECT_FALSE(held.release());
}

TEST(Asynchronous, Scratch) {
  constexpr size_t tickets = impel::gpu::workspace::ticket_bytes / sizeof(uint32_t);
  for (const size_t more : {0, 1}) {
    expect_asynchronous<int>(
        {scratch_sum}, [&](auto policy, int* out) { use_scratch(policy, out, beyond_workspace - more); });
    expect_asynchronous<int>({scratch_sum},
                             [&](auto policy, int* out) { use_scratch(policy, out, 16, tickets + more); });
  }
}

TEST(Asynchronous, Reduce) {
  for (const int64_t size : around({0, tuning::single_block_bytes, on_gpu ? 40'000'000 : 200'000})) {
    SCOPED_TRACE(size);
    const summands in(size);
    expect_asynchronous<int>({in.sum()},
                             [&](auto policy, int* out) { impel::reduce_into(policy, in.items, out); });
  }
}

TEST(Asynchronous, Extrema) {
  for (const int64_t size : around({tuning::single_block_bytes})) {
    SCOPED_TRACE(size);
    const summands in(size);
    const auto best = std::min_element(in.host.begin(), in.host.end());
    expect_asynchronous<impel::indexed<int>>({{*best, best - in.host.begin()}}, [&](auto policy, auto* out) {
      impel::argmin_into(policy, in.items, out);
    });
  }
}

TEST(Asynchronous, FixedSegments) {
  for (const int64_t size : around({tuning::short_row_bytes, tuning::single_block_bytes})) {
    SCOPED_TRACE(size);
    const summands in(3 * size);
    expect_asynchronous(tabulate(3, [&](int64_t i) { return in.sum(i * size, (i + 1) * size); }),
                        [&](auto policy, int* out) {
                          impel::segmented_reduce(policy, in.items, segments::fixed(size), out);
                        });
  }
}

TEST(Asynchronous, ListedSegments) {
  const int64_t unbalanced = tuning::unbalanced_bytes / 4;
  const int64_t few =
      std::min(tuning::few_segments * impel::gpu::context::current("test").facts.multiprocessors,
               impel::gpu::max_own_groups * impel::gpu::group_size);
  for (const auto& [size, count] : {std::pair<int64_t, int64_t>{unbalanced, 5},
                                    {unbalanced + 1, 5},
                                    {unbalanced, few},
                                    {unbalanced, few + 1}}) {
    SCOPED_TRACE(testing::Message() << size << " items, " << count << " segments");
    const summands in(size);
    const auto cuts = tabulate(count + 1, [&](int64_t i) { return int(i * i * size / (count * count)); });
    const device_vector<int> offsets(cuts), ends(std::vector(cuts.begin() + 1, cuts.end())),
        begins(std::vector(cuts.begin(), cuts.end() - 1));
    const auto sums = tabulate(count, [&](int64_t i) { return in.sum(cuts[i], cuts[i + 1]); });
    expect_asynchronous(sums, [&](auto policy, int* out) {
      impel::segmented_reduce(policy, in.items, segments::offsets(offsets), out);
    });
    expect_asynchronous(sums, [&](auto policy, int* out) {
      impel::segmented_reduce(policy, in.items, segments::bounds(begins, ends), out);
    });
  }
}

struct even {
  IMPEL_HOST_DEVICE bool operator()(int x) const { return x % 2 == 0; }
};

/// One tile of the chain engine, and several.
TEST(Asynchronous, OnePassAlgorithms) {
  for (const int64_t size : {1000, on_gpu ? 30'000'000 : 9000}) {
    SCOPED_TRACE(size);
    const summands in(size);
    auto expected = in.host;
    std::partial_sum(in.host.begin(), in.host.end(), expected.begin(), impel::plus{});
    expect_asynchronous(expected,
                        [&](auto policy, int* out) { impel::inclusive_scan(policy, in.items, out); });
    const device_vector<int> offsets{0, int(size)};
    expect_asynchronous(expected, [&](auto policy, int* out) {
      impel::segmented_scan(policy, in.items, segments::offsets(offsets), out);
    });

    const int64_t count =
        std::ranges::stable_partition(expected = in.host, even{}).begin() - expected.begin();
    device_vector<int> work(size);
    device_vector<int64_t> unused(1);
    expect_asynchronous(
        expected,
        [&](auto policy, int* out) {
          impel::copy(policy, in.items, out);
          impel::partition_into(policy, out, out + size, unused, even{});
        },
        4 * (size * sizeof(int) + (1 << 20)));  // a copy for each of its four calls
    expect_asynchronous<int64_t>({count}, [&](auto policy, int64_t* out) {
      impel::copy_if_into(policy, in.items, out, work, even{});
    });
    const device_vector<int> parted(expected);
    expect_asynchronous<int64_t>(
        {count}, [&](auto policy, int64_t* out) { impel::find_if_not_into(policy, parted, out, even{}); });
    expect_asynchronous(std::vector(size, 7), [&](auto policy, int* out) {
      impel::run_length_decode_into(policy, impel::constant(7, 2), unused, offsets,
                                    impel::first_n(out, size));
    });
  }
}

TEST(Asynchronous, ScansSeeNoTotalsOfEarlierOnes) {
  const stream own;
  unsigned long long id = 0;
  check(cudaStreamGetId(own, &id));
  impel::gpu::workspaces& workspaces = impel::gpu::context::current("test").workspaces;
  impel::trim();
  for (int round = 0; round < 3; ++round) {
    summands in(several_blocks(), round);
    impel::inclusive_scan(par.on(own), in.items, in.items);
    std::partial_sum(in.host.begin(), in.host.end(), in.host.begin(), impel::plus{});
    EXPECT_EQ(in.items.to_host(), in.host);
    if (round > 0) continue;
    // As after four billion calls, when the marks start again.
    impel::gpu::workspace* const used = workspaces.take(id);
    used->last_mark = ~0u;
    workspaces.give_back(*used, own, false);
  }
}

TEST(Asynchronous, AReductionIsOneLaunch) {
  const stream own;
  device_vector<int> out(1);
  for (const int64_t size : {int64_t{1}, int64_t{1000}, several_blocks()}) {
    const summands in(size);
    const auto enqueue = [&] { impel::reduce_into(par_nosync.on(own), in.items, out); };
    enqueue();
#ifdef IMPEL_EMULATOR
    const emulator::counters before = emulator::seen;
    enqueue();
    EXPECT_EQ(emulator::seen.launches, before.launches + 1);
    EXPECT_EQ(emulator::seen.allocations, before.allocations);
    EXPECT_EQ(emulator::seen.waits, before.waits);
#else
    size_t nodes = 0;
    check(cudaGraphGetNodes(graph(own, enqueue).get(), nullptr, &nodes));
    EXPECT_EQ(nodes, size <= 1000 ? 1u : 4u);  // a graph also allocates, clears and frees its own scratch
#endif
    check(cudaStreamSynchronize(own));
  }
}

TEST(Asynchronous, ACallThatWaitsIsRefusedInACaptureAndLeavesItWhole) {
  const stream own;
  const summands in(100);
  device_vector<int> out(1);
  const graph captured(own, [&] {
    EXPECT_REFUSED(impel::reduce(par_nosync.on(own), in.items), "impel::reduce: a call that waits");
    EXPECT_REFUSED(impel::reduce_into(par.on(own), in.items, out), "cannot be captured");
    impel::reduce_into(par_nosync.on(own), in.items, out);
  });
  captured.replay(own);
  check(cudaStreamSynchronize(own));
  EXPECT_EQ(out.to_host()[0], in.sum());
}

/// A call with bad offsets, for each kernel that reads offsets.
struct Status : testing::TestWithParam<bool> {
  const summands in{GetParam() ? tuning::unbalanced_bytes / 4 + 1 : 100};
  const device_vector<int> bad{0, 50, 40, 100};
  device_vector<int> out = device_vector<int>(3);
  const stream own, other;

  template <class Policy>
  void misuse(const Policy& policy) {
    impel::segmented_reduce(policy, in.items, segments::offsets(bad), out);
  }
};
INSTANTIATE_TEST_SUITE_P(Balanced, Status, testing::Bool());

TEST_P(Status, IsToldOnceAndOnlyToItsStream) {
  misuse(par_nosync.on(own));
  EXPECT_EQ(impel::reduce(par.on(own), in.items), in.sum());
  EXPECT_EQ(impel::synchronize(par.on(other)), status::ok);
  EXPECT_EQ(impel::synchronize(par), status::ok);
  EXPECT_EQ(impel::synchronize(par.on(own)), status::bad_segments);
  EXPECT_EQ(impel::synchronize(par.on(own)), status::ok);
}

TEST_P(Status, IsNotSetByABlockingCall) {
  EXPECT_REFUSED(misuse(par.on(own)), "a segment");
  EXPECT_EQ(impel::synchronize(par.on(own)), status::ok);
}

TEST_P(Status, BelongsToTheDefaultStreamByEitherName) {
  misuse(par_nosync);
  EXPECT_EQ(impel::synchronize(par.on(cudaStreamLegacy)), status::bad_segments);
}

TEST_P(Status, DoesNotPassToAStreamWithTheSameHandle) {
  for (int round = 0; round < 4; ++round) {
    const stream brief;
    EXPECT_EQ(impel::synchronize(par.on(brief)), status::ok);
    misuse(par_nosync.on(brief));
    check(cudaStreamSynchronize(brief));
  }
}

TEST_P(Status, IsSetByEachReplayOfAGraph) {
  const graph captured(own, [&] { misuse(par_nosync.on(own)); });
  for (cudaStream_t on : {cudaStream_t{own}, cudaStream_t{other}}) {
    EXPECT_EQ(impel::synchronize(par.on(on)), status::ok);
    captured.replay(on);
    EXPECT_EQ(impel::synchronize(par.on(on)), status::bad_segments);
  }
}

}  // namespace
