// Threads, their meetings and their memory traffic on a GPU. Include <impel/simt/machine.hpp>, not this file.
#pragma once

#include <impel/ptx/cp_async.hpp>
#include <impel/ptx/cp_async_bulk.hpp>
#include <impel/ptx/fence.hpp>
#include <impel/ptx/mbarrier.hpp>
#include <impel/ptx/sreg.hpp>

#if IMPEL_HAS_CUDA_RUNTIME
#include <cuda_runtime_api.h>
#endif

namespace impel::simt {

inline constexpr int compiled_arch = ptx::detail::sm;

/// The compute capability, as in 90. Test it with a plain `if`: in the emulator it is a run-time value.
IMPEL_DEVICE constexpr int arch() { return compiled_arch; }

/// The thread's rank in a one-dimensional block. It is read anew each time, or a long kernel would keep all
/// that follows from it in registers, and spill them.
IMPEL_DEVICE int thread_index() {
  int index;
  asm volatile("mov.u32 %0, %%tid.x;" : "=r"(index));
  __builtin_assume(index >= 0 && index < 1024);
  return index;
}
/// The same in a block of any shape.
IMPEL_DEVICE int thread_rank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + thread_index();
}
IMPEL_DEVICE int block_index() { return blockIdx.x; }
IMPEL_DEVICE int block_count() { return gridDim.x; }

IMPEL_DEVICE int lane() {
  const int id = static_cast<int>(ptx::get_sreg_laneid());
  __builtin_assume(id >= 0 && id < warp_size);
  return id;
}

IMPEL_DEVICE void sync_block() { __syncthreads(); }
/// `sync_block` that also tells whether any thread voted true. The second vote shows the compiler that all
/// lanes agree.
IMPEL_DEVICE bool sync_block_any(bool vote) { return __any_sync(all_lanes, __syncthreads_or(vote)) != 0; }
IMPEL_DEVICE void sync_warp(uint32_t mask = all_lanes) { __syncwarp(mask); }
IMPEL_DEVICE void pause() { __nanosleep(32); }
IMPEL_DEVICE uint32_t ballot(bool vote, uint32_t mask = all_lanes) { return __ballot_sync(mask, vote); }

template <route Route>
IMPEL_DEVICE uint32_t shuffle_word(uint32_t word, int operand, uint32_t mask) {
  if constexpr (Route == route::up) return __shfl_up_sync(mask, word, operand);
  if constexpr (Route == route::down) return __shfl_down_sync(mask, word, operand);
  if constexpr (Route == route::butterfly) return __shfl_xor_sync(mask, word, operand);
  return __shfl_sync(mask, word, operand);
}

/// Counts one of `count` arrivals. The last gets true, sees what the others wrote before, and leaves 0
/// behind.
IMPEL_DEVICE bool arrives_last(uint32_t* ticket, uint32_t count) {
  uint32_t before;
  asm volatile("atom.acq_rel.gpu.inc.u32 %0, [%1], %2;"
               : "=r"(before)
               : "l"(ticket), "r"(count - 1)
               : "memory");
  return before == count - 1;
}

/// Adds atomically, in no order with other accesses, and returns what was there.
template <class Word>
IMPEL_DEVICE Word add(Word* address, lib::type_identity_t<Word> amount) {
  using native = lib::conditional_t<sizeof(Word) == 4, unsigned, unsigned long long>;
  return static_cast<Word>(atomicAdd(reinterpret_cast<native*>(address), static_cast<native>(amount)));
}

IMPEL_DEVICE void raise(uint32_t* address, uint32_t least) { atomicMax(address, least); }

/// Sets a word to `mark` if it is 0, and returns whether it now holds that. The first look spares most an
/// atomic.
IMPEL_DEVICE bool claim(uint32_t* address, uint32_t mark) {
  uint32_t seen = *static_cast<volatile uint32_t*>(address);
  if (seen == 0) seen = atomicCAS(address, 0, mark);
  return seen == 0 || seen == mark;
}

IMPEL_DEVICE uint32_t set_bits(uint32_t* address, uint32_t bits) { return atomicOr(address, bits); }

/// A whole warp calls, and each lane adds its `amount`. Lanes that share a counter
/// usually go in their order, which nothing promises.
IMPEL_DEVICE uint32_t count_lanes(uint32_t* counter, uint32_t amount) { return add(counter, amount); }

/// Adds to a count in global memory. Whoever sees that with `acquire` also sees what the block wrote before
/// its last barrier.
IMPEL_DEVICE void release_add(uint32_t* count, uint32_t amount) {
  asm volatile("red.release.gpu.add.u32 [%0], %1;" ::"l"(count), "r"(amount) : "memory");
}

IMPEL_DEVICE uint32_t acquire(const uint32_t* count) {
  uint32_t seen;
  asm volatile("ld.acquire.gpu.b32 %0, [%1];" : "=r"(seen) : "l"(count) : "memory");
  return seen;
}

/// Bits that no input can foresee.
IMPEL_DEVICE uint32_t noise() { return static_cast<uint32_t>(clock64()); }

/// One, two or four words that are aligned as a whole, and so move in one access.
template <int Count>
struct alignas(4 * Count) aligned_words {
  uint32_t word[Count];
};

template <int Count>
IMPEL_DEVICE void load_words(uint32_t* to, const uint32_t* from) {
  const aligned_words<Count> bits = *reinterpret_cast<const aligned_words<Count>*>(from);
  IMPEL_UNROLL
  for (int i = 0; i < Count; ++i) to[i] = bits.word[i];
}

template <int Count>
IMPEL_DEVICE void store_words(uint32_t* to, const uint32_t* from) {
  aligned_words<Count> bits;
  IMPEL_UNROLL
  for (int i = 0; i < Count; ++i) bits.word[i] = from[i];
  // The compiler splits a struct's store into words, and does not always join four again. NVRTC may have no
  // 128-bit integer.
  using whole = lib::conditional_t<Count == 4, detail::uint128, aligned_words<Count>>;
  if constexpr (requires { sizeof(whole); }) {
    *reinterpret_cast<whole*>(to) = detail::bits_as<whole>(bits);
  } else {
    *reinterpret_cast<aligned_words<Count>*>(to) = bits;
  }
}

/// Reads from global memory what will not be needed again soon, so that the L2 cache drops it first.
template <class Word>
IMPEL_DEVICE Word load_once(const Word* address) {
  using native = lib::conditional_t<sizeof(Word) == 8, unsigned long long, Word>;
  return __ldcs(reinterpret_cast<const native*>(address));
}

/// Clears 16 aligned bytes of global memory, which the L2 cache then drops last.
IMPEL_DEVICE void clear_and_keep(void* address) {
  if constexpr (compiled_arch >= 80) {
    asm volatile(
        "{ .reg .b64 policy; createpolicy.fractional.L2::evict_last.b64 policy; "
        "st.L2::cache_hint.v4.b32 [%0], {0, 0, 0, 0}, policy; }" ::"l"(address)
        : "memory");
  } else {
    *static_cast<uint4*>(address) = {};
  }
}

/// Accesses that other blocks see during the kernel, in no order with any other.
template <class Word>
IMPEL_DEVICE Word peek(const Word* address) {
  Word word;
  if constexpr (sizeof(Word) == 4) {
    asm volatile("ld.relaxed.gpu.b32 %0, [%1];" : "=r"(word) : "l"(address) : "memory");
  } else {
    asm volatile("ld.relaxed.gpu.b64 %0, [%1];" : "=l"(word) : "l"(address) : "memory");
  }
  return word;
}

template <class Word>
IMPEL_DEVICE void post(Word* address, Word word) {
  if constexpr (sizeof(Word) == 4) {
    asm volatile("st.relaxed.gpu.b32 [%0], %1;" ::"l"(address), "r"(word) : "memory");
  } else {
    asm volatile("st.relaxed.gpu.b64 [%0], %1;" ::"l"(address), "l"(word) : "memory");
  }
}

/// Hides from the optimiser how a word was computed.
IMPEL_DEVICE void forget(uint32_t& word) { asm("prmt.b32 %0, %0, 0, 0x3210;" : "+r"(word)); }

/// Asks for the memory at `address` to be brought into the L2 cache.
IMPEL_DEVICE void prefetch(const void* address) { asm volatile("prefetch.global.L2 [%0];" ::"l"(address)); }

/// The same for a range. A whole warp calls.
template <int Arch = compiled_arch>
IMPEL_DEVICE void prefetch(const void* first, int bytes) {
  const auto* begin = static_cast<const char*>(first);
  if constexpr (Arch >= 90) {
    const int skipped = static_cast<int>(-reinterpret_cast<uintptr_t>(first) % 16);
    if (lane() == 0 && bytes - skipped >= 16)
      ptx::cp_async_bulk_prefetch<Arch>(begin + skipped, (bytes - skipped) & -16);
  } else {
    for (int i = 64 * lane(); i < bytes; i += 64 * warp_size) prefetch(begin + i);
  }
}

/// Starts copying 16 aligned bytes from global to shared memory.
IMPEL_DEVICE void start_copy_16(void* to, const void* from) {
  if constexpr (compiled_arch >= 80) {
    ptx::cp_async_cg(to, from);
  } else {
    *static_cast<uint4*>(to) = *static_cast<const uint4*>(from);
  }
}

/// Waits for the copies that this thread started.
IMPEL_DEVICE void finish_copies() {
  if constexpr (compiled_arch >= 80) ptx::cp_async_wait_all();
}

/// A whole warp opens its `warp_copies`, starts any number of copies from global to shared memory, and then
/// waits for them all. Addresses and sizes are multiples of 16. It closes them only to open them again.
#if __CUDA_ARCH__ >= 900
IMPEL_DEVICE void open_copies(warp_copies& copies) {
  if (lane() == 0) ptx::mbarrier_init(&copies.state, 1), ptx::fence_proxy_async(ptx::space_shared);
}

IMPEL_DEVICE void start_copy(warp_copies& copies, unsigned char* to, const unsigned char* from, int bytes) {
  if (lane() > 0 || bytes == 0) return;
  ptx::mbarrier_expect_tx(ptx::sem_relaxed, ptx::scope_cta, ptx::space_shared, &copies.state, bytes);
  ptx::cp_async_bulk(ptx::space_shared, ptx::space_global, to, from, bytes, &copies.state);
}

IMPEL_DEVICE void finish_copies(warp_copies& copies) {
  sync_warp();
  if (lane() == 0) ptx::mbarrier_arrive(&copies.state);
  while (!ptx::mbarrier_try_wait_parity(&copies.state, 0)) {
  }
}

IMPEL_DEVICE void close_copies(warp_copies& copies) {
  sync_warp();
  if (lane() == 0) ptx::mbarrier_inval(&copies.state);
}
#else
IMPEL_DEVICE void open_copies(warp_copies&) {}
IMPEL_DEVICE void close_copies(warp_copies&) {}

IMPEL_DEVICE void start_copy(warp_copies&, unsigned char* to, const unsigned char* from, int bytes) {
  for (int i = 16 * lane(); i < bytes; i += 16 * warp_size) start_copy_16(to + i, from + i);
}

IMPEL_DEVICE void finish_copies(warp_copies&) { finish_copies(), sync_warp(); }
#endif

inline namespace IMPEL_BUILD_NAMESPACE {

inline constexpr int resident_threads =
    compiled_arch == 75                                                          ? 1024
    : compiled_arch == 80 || compiled_arch / 10 == 9 || compiled_arch / 10 == 10 ? 2048
                                                                                 : 1536;

/// The one kernel entry. A kernel is a function object that names its `threads`, the `resident_blocks` it
/// wants on each multiprocessor, and its `shared` memory. `extra_shared_bytes` may follow that.
template <class Kernel>
__global__ void __launch_bounds__(Kernel::threads,
                                  detail::least(Kernel::resident_blocks, resident_threads / Kernel::threads))
    entry(Kernel kernel) {
  const uint32_t y = threadIdx.y, z = threadIdx.z;
  __builtin_assume(y == 0), __builtin_assume(z == 0);
  if constexpr (sized_at_run_time<Kernel>) {
    extern __shared__ __align__(128) unsigned char impel_shared_bytes[];
    kernel(*reinterpret_cast<typename Kernel::shared*>(impel_shared_bytes));
  } else {
    __shared__ detail::slots<typename Kernel::shared> storage;
    kernel(storage[0]);
  }
}

#if IMPEL_HAS_CUDA_RUNTIME
template <class Kernel>
cudaError_t launch(Kernel& kernel, int blocks, cudaStream_t stream) {
  void* argument = &kernel;
  const auto* function = reinterpret_cast<const void*>(entry<Kernel>);
  int bytes = 0;
  if constexpr (sized_at_run_time<Kernel>) {
    constexpr auto fixed = static_cast<int>(sizeof(typename Kernel::shared));
    // The limit depends on the device alone, so threads that launch at once agree.
    int limit = bytes = fixed + kernel.extra_shared_bytes();
    if constexpr (requires { kernel.most_extra_bytes; }) limit = fixed + kernel.most_extra_bytes;
    const cudaError_t code =
        cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize, limit);
    if (code != cudaSuccess) return code;
  }
  return cudaLaunchKernel(function, dim3(blocks), dim3(Kernel::threads), &argument, bytes, stream);
}
#endif

}  // namespace IMPEL_BUILD_NAMESPACE
}  // namespace impel::simt
