// All that a kernel asks of the machine. The tests' emulator defines the same names for a CPU, and the C
// library declares them for host code whose kernels NVRTC compiles.
#pragma once

#include <impel/core/algebra.hpp>
#include <impel/core/systems.hpp>

namespace impel::simt {

inline constexpr int warp_size = 32;
inline constexpr uint32_t all_lanes = ~0u;

/// How a shuffle's operand names the source lane.
enum class route { lane, up, down, butterfly };

/// In shared memory, for one round of a warp's copies.
struct warp_copies {
  uint64_t state;
};

template <class Kernel>
concept sized_at_run_time = requires(const Kernel& kernel) { kernel.extra_shared_bytes(); };

}  // namespace impel::simt

#if defined(IMPEL_EMULATOR)
#include <emulator/machine.hpp>
#elif defined(IMPEL_JIT)
#include <jit/machine.hpp>
#elif defined(__CUDACC__)
#include <impel/simt/cuda_arithmetic.hpp>
#include <impel/simt/cuda_threads.hpp>
#else
#error "Impel's kernels need a CUDA compiler: build this file with nvcc, or choose a CPU device system"
#endif

namespace impel::simt {

/// The same word, as a value that is new each time. Nothing that follows from it is moved out of a loop.
template <class Word>
IMPEL_DEVICE Word afresh(Word word) {
#if IMPEL_DEVICE_PASS
  asm volatile("" : "+r"(word));
#endif
  return word;
}

IMPEL_DEVICE uint32_t high_product(uint32_t a, uint32_t b) {
#if IMPEL_DEVICE_PASS
  return __umulhi(a, b);
#else
  return static_cast<uint32_t>(uint64_t{a} * b >> 32);
#endif
}

/// The lesser of two floats, or a NaN if either is one.
template <class Float>
IMPEL_DEVICE Float least_or_nan(Float a, Float b) {
#if IMPEL_DEVICE_PASS
  if constexpr (same<Float, float> && compiled_arch >= 80) {
    asm("min.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return a;
  }
#endif
  return a < b || detail::is_nan(a) ? a : b;
}

/// Like `afresh`, for an address in global memory, from which others then take fewer steps to work out.
template <class T>
IMPEL_DEVICE T* anchored(T* address) {
#if IMPEL_DEVICE_PASS
  asm volatile("" : "+l"(address));
  __builtin_assume(__isGlobal(address));
#endif
  return address;
}

/// The one way to spin.
template <class Condition>
IMPEL_DEVICE void wait_until(Condition done) {
  while (!done()) pause();
}

/// `value` as another lane holds it. Every lane in `mask` must call.
template <route Route = route::lane, class T>
IMPEL_DEVICE T shuffle(const T& value, int operand, uint32_t mask = all_lanes) {
  auto bits = detail::to_words(value);
  IMPEL_UNROLL
  for (auto& word : bits.word) word = shuffle_word<Route>(word, operand, mask);
  return detail::bits_as<T>(bits);
}

/// The warp's rank in a one-dimensional block. The shuffle shows the compiler that all lanes agree, so that
/// it keeps what follows from it in uniform registers.
IMPEL_DEVICE int warp_index() { return shuffle(thread_index() / warp_size, 0); }

}  // namespace impel::simt
