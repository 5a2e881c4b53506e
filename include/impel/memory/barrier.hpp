// A barrier for the threads of one block, on which arriving and waiting are separate steps.
#pragma once

#include <impel/memory/address_space.hpp>
#include <impel/memory/align.hpp>
#include <impel/ptx/mbarrier.hpp>

namespace impel {

/// Lives in shared memory. One thread calls `init`, and the block synchronises before any other use. A phase
/// ends when the expected arrivals have been made and its `memcpy_async` copies have landed. What a thread
/// wrote before it arrived is visible to those that have waited for that phase.
class barrier {
 public:
  /// Names the phase in which a thread arrived. It is valid until the end of the next one.
  enum class arrival_token : uint64_t {};

  barrier() = default;
  barrier(const barrier&) = delete;
  barrier& operator=(const barrier&) = delete;

  /// The most arrivals that a phase can expect.
  IMPEL_HOST_DEVICE static constexpr int max() { return (1 << 20) - 1; }

  IMPEL_DEVICE friend void init(barrier* self, int expected) {
    assert(device::is_address_from(self, device::address_space::shared) &&
           "a barrier must be in shared memory");
    assert(expected >= 1 && expected <= max() && "a barrier expects from 1 to barrier::max() arrivals");
#if __CUDA_ARCH__ >= 800
    ptx::mbarrier_init(&self->state_, expected);
#else
    self->state_ = expected * (expected_unit + 1);
#endif
  }

  /// Makes `count` arrivals, without waiting.
  IMPEL_DEVICE arrival_token arrive(int count = 1) {
    assert(count >= 1 && "a thread arrives at least once");
#if __CUDA_ARCH__ >= 900
    return arrival_token{ptx::mbarrier_arrive(&state_, count)};
#elif __CUDA_ARCH__ >= 800
    if (count > 1) ptx::mbarrier_arrive_no_complete(&state_, count - 1);
    return arrival_token{ptx::mbarrier_arrive(&state_)};
#else
    __threadfence_block();
    const uint64_t before = add(-int64_t{count});
    if (static_cast<int>(before % expected_unit) == count) {
      __threadfence_block();
      add(parity_unit + before % parity_unit / expected_unit);
    }
    return arrival_token{before / parity_unit};
#endif
  }

  /// Arrives, and lowers the count that later phases expect by one.
  IMPEL_DEVICE void arrive_and_drop() {
#if __CUDA_ARCH__ >= 800
    ptx::mbarrier_arrive_drop(&state_);
#else
    add(-expected_unit);
    arrive();
#endif
  }

  /// Whether the token's phase has ended. From sm_90, it may sleep briefly before it answers no.
  [[nodiscard]] IMPEL_DEVICE bool try_wait(arrival_token token) {
#if __CUDA_ARCH__ >= 900
    return ptx::mbarrier_try_wait(&state_, static_cast<uint64_t>(token));
#elif __CUDA_ARCH__ >= 800
    return ptx::mbarrier_test_wait(&state_, static_cast<uint64_t>(token));
#else
    return try_wait_parity(token != arrival_token{0});
#endif
  }

  /// The same for the current or previous phase, named by whether its number is odd. The first is number 0.
  [[nodiscard]] IMPEL_DEVICE bool try_wait_parity(bool odd) {
#if __CUDA_ARCH__ >= 900
    return ptx::mbarrier_try_wait_parity(&state_, odd);
#elif __CUDA_ARCH__ >= 800
    return ptx::mbarrier_test_wait_parity(&state_, odd);
#else
    const uint64_t state = *static_cast<volatile uint64_t*>(&state_);
    __threadfence_block();
    return (state >= parity_unit) != odd;
#endif
  }

  IMPEL_DEVICE void wait(arrival_token token) {
    while (!try_wait(token)) {
    }
  }

  IMPEL_DEVICE void wait_parity(bool odd) {
    while (!try_wait_parity(odd)) {
    }
  }

  IMPEL_DEVICE void arrive_and_wait() { wait(arrive()); }

  /// From sm_80, the mbarrier for use with `impel::ptx`.
  [[nodiscard]] IMPEL_DEVICE uint64_t* native_handle() { return &state_; }

 private:
  // Before sm_80 there is no mbarrier, and the word holds, from the top: the phase's parity, the expected
  // arrivals and the pending ones. The last thread to arrive flips the parity and refills the pending count.
  static constexpr uint64_t parity_unit = uint64_t{1} << 63;
  static constexpr uint64_t expected_unit = uint64_t{1} << 32;

  IMPEL_DEVICE uint64_t add(uint64_t amount) {
    return atomicAdd(reinterpret_cast<unsigned long long*>(&state_), amount);
  }

  uint64_t state_;
};

}  // namespace impel
