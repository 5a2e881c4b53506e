// The emulator is worth trusting only if it catches faults. Each kernel here has one that a flag repairs.
#include <support/kernels.hpp>

namespace {

using namespace impel;
using test::run_kernel;

struct reverse_in_shared_memory {
  struct shared {
    int items[128];
  };
  bool with_barrier;
  int* out;

  void operator()(shared& storage) const {
    const int thread = simt::thread_index();
    storage.items[thread] = thread;
    if (with_barrier) simt::sync_block();
    out[thread] = storage.items[127 - thread];
  }
};

bool reverses(bool with_barrier) {
  device_vector<int> out(128);
  run_kernel<128, reverse_in_shared_memory::shared>(reverse_in_shared_memory{with_barrier, out.data()});
  return out.to_host() == test::tabulate(128, [](int64_t i) { return static_cast<int>(127 - i); });
}

TEST(Emulator, ExposesAMissingBarrierUnderEverySeed) {
  for (uint64_t seed = 1; seed <= 20; ++seed) {
    emulator::config.seed = seed;
    EXPECT_TRUE(reverses(true));
    EXPECT_FALSE(reverses(false));
  }
}

TEST(Emulator, LandsAnAsynchronousCopyOnlyAtItsWait) {
  struct shared {
    alignas(16) int items[4];
  };
  device_vector<int> data{7, 7, 7, 7};
  run_kernel<1, shared>([items = data.data()](shared& storage) {
    simt::start_copy_16(storage.items, items);
    const int early = storage.items[0];
    simt::finish_copies();
    items[0] = early;
    items[1] = storage.items[0];
  });
  EXPECT_NE(data.to_host()[0], 7);
  EXPECT_EQ(data.to_host()[1], 7);
}

TEST(EmulatorDeathTest, CatchesAGlobalOverrun) {
  device_vector<int> data(100);
  const auto write = [&](int count) {
    run_kernel<128>([=, items = data.data()](auto&) {
      if (simt::thread_index() < count) items[simt::thread_index()] = 1;
    });
  };
  write(100);
  EXPECT_DEATH(write(101), "heap-buffer-overflow");
}

TEST(EmulatorDeathTest, CatchesASharedOverrun) {
  const auto write = [](int shift) {
    run_kernel<32, detail::slots<int, 32>>([=](auto& storage) { storage[simt::thread_index() + shift] = 1; });
  };
  write(0);
  EXPECT_DEATH(write(1), "heap-buffer-overflow|runtime error");
}

TEST(EmulatorDeathTest, CatchesThreadsMissingFromABarrier) {
  const auto meet = [](int count) {
    run_kernel<64>([=](auto&) {
      if (simt::thread_index() < count) simt::sync_block();
    });
  };
  meet(64);
  EXPECT_DEATH(meet(63), "deadlock");
}

TEST(EmulatorDeathTest, CatchesLanesMissingFromACollective) {
  const auto vote = [](uint32_t mask) {
    run_kernel<32>([=](auto&) {
      if (simt::lane() < 16) simt::ballot(true, mask);
    });
  };
  vote(0xffff);
  EXPECT_DEATH(vote(0x1ffff), "missing from a collective");
}

TEST(EmulatorDeathTest, CatchesAWaitForABlockThatCannotStart) {
  const auto wait_for_last_block = [](int blocks) {
    device_vector<int> flag(1);
    run_kernel<1>(
        [done = flag.data()](auto&) {
          if (simt::block_index() == simt::block_count() - 1) *done = 1;
          simt::wait_until([&] { return *done == 1; });
        },
        blocks);
  };
  wait_for_last_block(emulator::config.resident_blocks);
  EXPECT_DEATH(wait_for_last_block(emulator::config.resident_blocks + 1), "deadlock");
}

}  // namespace
