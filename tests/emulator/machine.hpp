// The emulator's side of <impel/simt/machine.hpp>.
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <emulator/emulator.hpp>
#include <utility>

namespace emulator {
cudaError_t enqueue(const grid& launched, cudaStream_t stream);

inline void require_arch(int first) {
  if (config.arch < first) fail("an instruction does not exist on this architecture");
}
}  // namespace emulator

namespace impel::simt {

inline int arch() { return emulator::config.arch; }
inline int thread_rank() { return emulator::thread_index(); }
inline int lane() { return thread_rank() % warp_size; }
using emulator::block_count;
using emulator::block_index;
using emulator::finish_copies;
using emulator::thread_index;

inline void sync_block() { emulator::barrier(); }
inline bool sync_block_any(bool vote) { return emulator::barrier(vote); }
inline void sync_warp(uint32_t mask = all_lanes) { emulator::meet(emulator::collective::sync, mask, 0); }
inline void pause() { emulator::yield(true); }
inline uint32_t ballot(bool vote, uint32_t mask = all_lanes) { return emulator::ballot(vote, mask); }

template <route Route>
uint32_t shuffle_word(uint32_t word, int operand, uint32_t mask) {
  const int from = Route == route::lane   ? operand & 31
                   : Route == route::up   ? lane() - operand
                   : Route == route::down ? lane() + operand
                                          : lane() ^ operand;
  const auto& met = emulator::meet(emulator::collective::shuffle, mask, word);
  return from < 0 || from >= warp_size ? word : static_cast<uint32_t>(met.words[from]);
}

inline bool arrives_last(uint32_t* ticket, uint32_t count) {
  emulator::yield(false);
  if (*ticket >= count) emulator::fail("a ticket did not start at zero");
  *ticket = (*ticket + 1) % count;
  return *ticket == 0;
}

template <int Count>
void load_words(uint32_t* to, const void* from) {
  if (reinterpret_cast<uintptr_t>(from) % (4 * Count) != 0) emulator::fail("a load is misaligned");
  std::memcpy(to, from, 4 * Count);
}

template <int Count>
void store_words(void* to, const uint32_t* from) {
  if (reinterpret_cast<uintptr_t>(to) % (4 * Count) != 0) emulator::fail("a store is misaligned");
  std::memcpy(to, from, 4 * Count);
}

template <class Word>
Word load_once(const Word* address) {
  return detail::from_bytes<Word>(address);
}

inline void clear_and_keep(void* address) { store_words<4>(address, std::array<uint32_t, 4>{}.data()); }

template <class Word>
Word peek(const Word* address) {
  return *address;
}

template <class Word>
void post(Word* address, Word word) {
  emulator::yield(false);
  *address = word;
}

template <class Word>
Word add(Word* address, std::type_identity_t<Word> amount) {
  return std::exchange(*address, *address + amount);
}

inline void raise(uint32_t* address, uint32_t least) { *address = std::max(*address, least); }

inline bool claim(uint32_t* address, uint32_t mark) {
  if (*address == 0) *address = mark;
  return *address == mark;
}

inline uint32_t set_bits(uint32_t* address, uint32_t bits) {
  return std::exchange(*address, *address | bits);
}

inline uint32_t count_lanes(uint32_t* counter, uint32_t amount) {
  // Addresses leave their top byte free.
  const uint64_t address = reinterpret_cast<uintptr_t>(counter);
  const uint32_t before = *counter;
  const auto& met = emulator::meet(emulator::collective::atomic, all_lanes, address << 8 | amount);
  uint32_t earlier = 0, later = 0;
  for (int other = 0; other < warp_size; ++other) {
    if (other != lane() && met.words[other] >> 8 == address)
      (other < lane() ? earlier : later) += met.words[other] & 0xff;
  }
  if (amount > 0 && earlier == 0) *counter += amount + later;
  sync_warp();
  return before + (emulator::config.atomics_in_lane_order ? earlier : later);
}

inline void release_add(uint32_t* count, uint32_t amount) { emulator::yield(false), *count += amount; }
inline uint32_t acquire(const uint32_t* count) { return *count; }

inline uint32_t noise() {
  static uint32_t state = 0;
  return state += 0x9e37'79b9;
}

inline void forget(uint32_t&) {}
/// Reads a byte, so that the sanitizer checks the address.
inline void prefetch(const void* address) {
  static_cast<void>(char{*static_cast<const volatile char*>(address)});
}
inline void prefetch(const void* first, int bytes) {
  if (bytes > 0) prefetch(first), prefetch(static_cast<const char*>(first) + bytes - 1);
}
inline void start_copy_16(void* to, const void* from) { emulator::start_copy(to, from, 16); }
inline void open_copies(warp_copies&) {}
inline void close_copies(warp_copies&) {}
inline void start_copy(warp_copies&, unsigned char* to, const unsigned char* from, int bytes) {
  if (bytes < 0 || bytes % 16 != 0) emulator::fail("a copy has a ragged size");
  for (int i = 16 * lane(); i < bytes; i += 16 * warp_size) start_copy_16(to + i, from + i);
}
inline void finish_copies(warp_copies&) { finish_copies(), sync_warp(); }

inline int count_bits(uint32_t word) { return std::popcount(word); }
inline int lowest_bit(uint32_t word) { return std::countr_zero(word); }
inline int highest_bit(uint32_t word) { return 31 - std::countl_zero(word); }
inline uint32_t funnel(uint32_t low, uint32_t high, int shift) {
  return static_cast<uint32_t>((uint64_t{high} << 32 | low) >> shift);
}

template <class T>
uint32_t add_parts(uint32_t word, uint32_t total) {
  for (const T part : std::bit_cast<std::array<T, 4 / sizeof(T)>>(word)) total += static_cast<uint32_t>(part);
  return total;
}

inline float canonical(float x) {
  return x == x ? x : std::bit_cast<float>(0x7fff'ffff);
}  // NOLINT(misc-redundant-expression)

template <class T, class Op>
detail::twin<T> packed(Op op, detail::twin<T> a, detail::twin<T> b) {
  return op(a, b);
}

inline double sum_fours(double value) {
  emulator::require_arch(80);
  const auto& met = emulator::meet(emulator::collective::matrix, all_lanes, std::bit_cast<uint64_t>(value));
  if (met.present != all_lanes) emulator::fail("lanes are missing from a matrix instruction");
  double total = -0.0;
  for (int i = 0; i < 4; ++i) total += std::bit_cast<double>(met.words[lane() / 4 * 4 + i]);
  return total;
}

inline bool has_float_redux() { return arch() / 10 == 10; }

template <class T, class Op>
T redux(Op op, T value, uint32_t mask) {
  emulator::require_arch(same<T, float> ? 100 : 80);
  const auto& met = emulator::meet(emulator::collective::redux, mask, std::bit_cast<uint32_t>(value));
  T total = detail::neutral<Op, T>::value();
  for (uint32_t left = met.present; left != 0; left &= left - 1) {
    total = op(total, std::bit_cast<T>(static_cast<uint32_t>(met.words[lowest_bit(left)])));
  }
  return total;
}

template <class Kernel>
cudaError_t launch(Kernel& kernel, int blocks, cudaStream_t stream) {
  using shared = typename Kernel::shared;
  size_t shared_bytes = sizeof(shared);
  if constexpr (sized_at_run_time<Kernel>) {
    shared_bytes += kernel.extra_shared_bytes();
    if (std::cmp_greater(shared_bytes, emulator::config.shared_bytes)) return cudaErrorInvalidValue;
  } else {
    static_assert(sizeof(shared) <= 48 << 10, "more static shared memory than a GPU allows");
  }
  // Like a GPU, it copies the kernel's bytes and runs no constructor.
  const auto bytes = detail::bits_as<detail::slots<Kernel>>(kernel);
  return emulator::enqueue({blocks, Kernel::threads, shared_bytes, alignof(shared),
                            [bytes](void* storage) { bytes[0](*static_cast<shared*>(storage)); }},
                           stream);
}

}  // namespace impel::simt
