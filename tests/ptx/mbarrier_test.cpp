#include "support.hpp"

/// Checks that each form of test_wait and try_wait gives `expected` for one phase.
template <class... Tags>
__device__ void check_waits(bool expected, uint64_t* barrier, uint64_t state, uint32_t parity, Tags... tags) {
  const auto check = [=]<class Result>(Result complete) {
    static_assert(std::is_same_v<Result, bool>);
    return complete == expected;
  };
  DEVICE_CHECK(check(mbarrier_test_wait(tags..., barrier, state)));
  DEVICE_CHECK(check(mbarrier_test_wait_parity(tags..., barrier, parity)));
  DEVICE_CHECK(check(mbarrier_try_wait(tags..., barrier, state)));
  DEVICE_CHECK(check(mbarrier_try_wait(tags..., barrier, state, 100)));
  DEVICE_CHECK(check(mbarrier_try_wait_parity(tags..., barrier, parity)));
  DEVICE_CHECK(check(mbarrier_try_wait_parity(tags..., barrier, parity, 100)));
}

__device__ __noinline__ void check_every_wait(bool expected, uint64_t* barrier, uint64_t state,
                                              uint32_t parity) {
  check_waits(expected, barrier, state, parity);
  check_waits(expected, barrier, state, parity, sem_acquire, scope_cta);
  check_waits(expected, barrier, state, parity, sem_acquire, scope_cluster);
  check_waits(expected, barrier, state, parity, sem_relaxed, scope_cta);
  check_waits(expected, barrier, state, parity, sem_relaxed, scope_cluster);
}

DEVICE_TEST(Mbarrier, EveryWaitIsFalseAndThenTrue, 1, 1) {
  __shared__ uint64_t barrier;
  mbarrier_init(&barrier, 2);
  for (uint32_t phase = 0; phase < 3; ++phase) {
    const uint64_t state = mbarrier_arrive(&barrier);
    check_every_wait(false, &barrier, state, phase % 2);
    mbarrier_arrive(&barrier);
    check_every_wait(true, &barrier, state, phase % 2);
  }
}

DEVICE_TEST(Mbarrier, ArrivalsAreCounted, 1, 1) {
  __shared__ uint64_t barrier;
  const auto arrivals = [](auto... tags) {
    mbarrier_init(&barrier, 9);
    DEVICE_CHECK(mbarrier_pending_count(mbarrier_arrive_no_complete(&barrier, 2)) == 9);
    const uint64_t state = mbarrier_arrive(tags..., &barrier, 3);
    mbarrier_arrive_drop(tags..., &barrier, 2);
    mbarrier_arrive_drop_no_complete(&barrier, 1);
    DEVICE_CHECK(!mbarrier_test_wait(&barrier, state));
    mbarrier_arrive_drop(tags..., &barrier);
    DEVICE_CHECK(mbarrier_test_wait(&barrier, state));

    // Four were dropped, so the next phase expects five.
    mbarrier_arrive(tags..., &barrier, 4);
    DEVICE_CHECK(!mbarrier_test_wait_parity(&barrier, 1));
    mbarrier_arrive(tags..., &barrier);
    DEVICE_CHECK(mbarrier_test_wait_parity(&barrier, 1));
    mbarrier_inval(&barrier);
  };
  arrivals();
  each([&](auto sem) { arrivals(sem, scope_cta, space_shared), arrivals(sem, scope_cluster, space_shared); },
       sem_release, sem_relaxed);
}

DEVICE_TEST(Mbarrier, APhaseWaitsForItsBytes, 1, 1) {
  __shared__ uint64_t barrier;
  const auto bytes = [](auto sem, auto scope) {
    mbarrier_init(&barrier, 2);
    mbarrier_expect_tx(sem_relaxed, scope, space_shared, &barrier, 16);
    mbarrier_arrive_drop_expect_tx(sem, scope, space_shared, &barrier, 32);
    const uint64_t state = mbarrier_arrive_expect_tx(sem, scope, space_shared, &barrier, 64);
    mbarrier_complete_tx(sem_relaxed, scope, space_shared, &barrier, 111);
    DEVICE_CHECK(!mbarrier_test_wait(&barrier, state));
    mbarrier_complete_tx(sem_relaxed, scope, space_shared, &barrier, 1);
    DEVICE_CHECK(mbarrier_test_wait(&barrier, state));
    DEVICE_CHECK(mbarrier_test_wait(&barrier, mbarrier_arrive(&barrier)));
    mbarrier_inval(&barrier);
  };
  each([&](auto sem) { bytes(sem, scope_cta), bytes(sem, scope_cluster); }, sem_release, sem_relaxed);
}

DEVICE_TEST(Mbarrier, AnotherBlockEndsThePhase, 2, 1) {
  __shared__ uint64_t barrier;
  const auto remote_arrivals = [](auto sem) {
    uint64_t* const remote = mapa(space_cluster, &barrier, 0);
    mbarrier_init(&barrier, 6);
    sync_cluster();
    if (blockIdx.x == 1) {
      mbarrier_expect_tx(sem_relaxed, scope_cluster, space_cluster, remote, 16);
      mbarrier_arrive(sem, scope_cluster, space_cluster, remote);
      mbarrier_arrive(sem, scope_cluster, space_cluster, remote, 2);
      mbarrier_arrive_drop(sem, scope_cluster, space_cluster, remote, 1);
      mbarrier_arrive_expect_tx(sem, scope_cluster, space_cluster, remote, 32);
      mbarrier_arrive_drop_expect_tx(sem, scope_cluster, space_cluster, remote, 64);
    }
    sync_cluster();
    DEVICE_CHECK(!mbarrier_test_wait_parity(&barrier, 0));
    sync_cluster();
    if (blockIdx.x == 1) {
      mbarrier_complete_tx(sem_relaxed, scope_cluster, space_cluster, remote, 112);
    } else {
      DEVICE_CHECK(device_test::eventually([] { return mbarrier_test_wait_parity(&barrier, 0); }));
    }
    sync_cluster();
    DEVICE_CHECK(mbarrier_test_wait_parity(&barrier, 0) == (blockIdx.x == 0));
    mbarrier_inval(&barrier);
  };
  each(remote_arrivals, sem_release, sem_relaxed);
}
