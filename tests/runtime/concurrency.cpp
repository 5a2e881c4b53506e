// Streams, threads and graphs that run at once share no scratch memory.
#include <runtime/work.hpp>
#include <thread>

namespace {

using namespace test;

constexpr int rounds = on_gpu ? 50 : 2;

void on_threads(int count, const std::function<void(int)>& work) {
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (int i = 0; i < count; ++i) threads.emplace_back([&, i] { EXPECT_NO_THROW(work(i)); });
}

/// Mixes asynchronous and blocking calls, on data that no other thread has.
void expect_sums(cudaStream_t on, int seed) {
  const summands in(several_blocks() + seed, seed);
  const int size = static_cast<int>(in.host.size());
  const device_vector<int> offsets{0, seed, size};
  device_vector<int> out(4 * rounds);
  std::vector<int> expected;
  for (int round = 0; round < rounds; ++round) {
    int* to = out.data() + 4 * round;
    impel::reduce_into(par_nosync.on(on), in.items.begin() + round, in.items.end(), to);
    impel::segmented_reduce(par_nosync.on(on), in.items.data(), segments::offsets(offsets), to + 1);
    use_scratch(par_nosync.on(on), to + 3, beyond_workspace);
    expected.insert(expected.end(), {in.sum(round, size), in.sum(0, seed), in.sum(seed, size), scratch_sum});
    if (round % 2 == 0) {
      EXPECT_EQ(impel::reduce(par.on(on), in.items), in.sum());
    }
    if (seed == 0) impel::trim();
  }
  EXPECT_EQ(impel::synchronize(par.on(on)), impel::status::ok);
  EXPECT_EQ(out.to_host(), expected);
}

TEST(Concurrency, EightThreadsWithAStreamEach) {
  on_threads(8, [](int i) { expect_sums(stream(), i); });
}

TEST(Concurrency, ThreadsThatShareAStream) {
  const stream shared;
  on_threads(3, [&](int i) { expect_sums(shared, i); });
}

TEST(Concurrency, ThreadsOnTheirPerThreadStreams) {
  on_threads(3, [](int i) { expect_sums(cudaStreamPerThread, i); });
}

/// Whoever uses scratch memory, and where it was.
struct user {
  device_vector<int> out = device_vector<int>(1);
  const uint32_t* tickets = nullptr;

  void enqueue(cudaStream_t on) { tickets = use_scratch(par_nosync.on(on), out.data(), 16).tickets; }
  int result() const { return out.to_host()[0]; }
};

TEST(Concurrency, ABusyStreamKeepsItsWorkspaceAndAnIdleOnePassesItOn) {
  const stream one, two;
  user first, second, again;
  first.enqueue(one);
  check(cudaStreamSynchronize(one));
  impel::trim();

  hold held(one);
  first.enqueue(one);
  again.enqueue(one);
  second.enqueue(two);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_TRUE(held.release());
  EXPECT_EQ(again.tickets, first.tickets);
  EXPECT_NE(second.tickets, first.tickets);

  again.enqueue(stream());
  check(cudaDeviceSynchronize());
  EXPECT_EQ(again.tickets, first.tickets);
  EXPECT_EQ(first.result() + second.result() + again.result(), 3 * scratch_sum);
}

TEST(Concurrency, PerThreadStreamsShareAHandleButNoWorkspace) {
  user first, second;
  use_scratch(par, first.out.data(), 16);
  hold held(cudaStreamPerThread);
  first.enqueue(cudaStreamPerThread);
  on_threads(1, [&](int) { second.enqueue(cudaStreamPerThread); });
  static_cast<void>(held.release());  // the end of a thread may wait
  EXPECT_NE(second.tickets, first.tickets);
  EXPECT_EQ(second.result(), scratch_sum);
}

TEST(Concurrency, ThreadsThatEndWithScratchInFlight) {
  device_vector<int> out(rounds);
  for (int i = 0; i < rounds; ++i) {
#ifdef IMPEL_EMULATOR
    const int64_t waits = emulator::seen.waits;
#endif
    // Every other thread finds all that it needs in an idle workspace, and allocates nothing.
    const size_t bytes = i % 2 == 0 ? beyond_workspace : 16;
    on_threads(1, [&](int) { use_scratch(par_nosync.on(cudaStreamPerThread), out.data() + i, bytes); });
#ifdef IMPEL_EMULATOR
    EXPECT_EQ(emulator::seen.waits, waits + 1) << "a driver can hang a thread that ends with no wait";
#endif
  }
  EXPECT_EQ(out.to_host(), std::vector(rounds, scratch_sum));
}

TEST(Concurrency, StreamsThatEndWithWorkInFlight) {
  const summands in(on_gpu ? 20'000'000 : several_blocks());
  device_vector<int> out(rounds);
  // Each is likely to get the handle of the one before.
  for (int i = 0; i < rounds; ++i) impel::reduce_into(par_nosync.on(stream()), in.items, out.data() + i);
  check(cudaDeviceSynchronize());
  EXPECT_EQ(out.to_host(), std::vector(rounds, in.sum()));
}

TEST(Concurrency, TwoGraphsFromOneStreamReplayAtOnce) {
  const stream origin, one, two;
  const summands a(several_blocks(), 1), b(several_blocks(), 2), c(several_blocks(), 3);
  device_vector<int> out(3 * rounds);
  const auto sums = [&](const summands& in, int place) {
    for (int i = 0; i < rounds; ++i)
      impel::reduce_into(par_nosync.on(origin), in.items, out.data() + 3 * i + place);
  };
  sums(c, 2);
  const graph first(origin, [&] { sums(a, 0); }), second(origin, [&] { sums(b, 1); });
  const int expected[] = {a.sum(), b.sum(), c.sum()};
  for (int replay = 0; replay < 3; ++replay) {
    check(cudaMemsetAsync(out.data(), 0, out.size() * sizeof(int), origin));
    check(cudaDeviceSynchronize());
    first.replay(one);
    second.replay(two);
    sums(c, 2);
    check(cudaDeviceSynchronize());
    EXPECT_EQ(out.to_host(), tabulate(3 * rounds, [&](int64_t i) { return expected[i % 3]; }));
  }
}

TEST(Concurrency, CallsBesideACaptureLeaveItWhole) {
  const stream captured, beside;
  const summands in(several_blocks());
  device_vector<int> out(2);
  const graph whole(captured, [&] {
    impel::reduce_into(par_nosync.on(captured), in.items, out);
    on_threads(1, [&](int) {
      impel::trim();
      use_scratch(par_nosync.on(beside), out.data() + 1, beyond_workspace);
      EXPECT_EQ(impel::reduce(par.on(beside), in.items), in.sum());
    });
  });
  whole.replay(captured);
  check(cudaStreamSynchronize(captured));
  EXPECT_EQ(out.to_host(), (std::vector{in.sum(), scratch_sum}));
}

}  // namespace
