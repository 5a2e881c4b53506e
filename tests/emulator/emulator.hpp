// Runs kernels on the CPU, one fiber for each thread. A fault prints its cause and aborts the process.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace emulator {

struct settings {
  int arch = 90;
  uint64_t seed = 1;                  ///< of the order in which threads run
  int resident_blocks = 3;            ///< that are interleaved
  bool atomics_in_lane_order = true;  ///< otherwise in the reverse
  // Impel reads these three once for each context: call `cudaDeviceReset` after a change.
  int multiprocessors = 2;
  int threads_per_multiprocessor = 512;
  int shared_bytes = 64 << 10;     ///< that a block may ask for
  size_t memory_limit = SIZE_MAX;  ///< allocations that would pass it fail
};

inline settings config;

/// What the emulated CUDA runtime has seen.
struct counters {
  int64_t launches = 0;
  int64_t waits = 0;
  int64_t allocations = 0;
  size_t bytes_in_use = 0;
};

inline counters seen;

/// What fresh memory is filled with.
inline constexpr unsigned char junk = 0xA5;

struct grid {
  int blocks;
  int threads;
  size_t shared_bytes;
  size_t shared_alignment;
  std::function<void(void* shared)> body;
};

/// Runs a grid to its end.
void run(const grid& launched);

// The rest is for a running thread.

int thread_index();
int block_index();
int block_count();

/// Lanes meet only if they name the same mask and the same kind of collective.
enum class collective { sync, ballot, shuffle, redux, matrix, atomic };

/// What each lane brought to a collective. A lane that took no part has junk.
struct meeting {
  std::array<uint64_t, 32> words;
  uint32_t present;
};

const meeting& meet(collective kind, uint32_t mask, uint64_t word);
uint32_t ballot(bool vote, uint32_t mask);
/// Returns whether any thread voted true.
bool barrier(bool vote = false);
/// Lets other threads run. `spinning` says that this one can do nothing until they have.
void yield(bool spinning);
void start_copy(void* to, const void* from, size_t bytes);
void finish_copies();
[[noreturn]] void fail(const char* cause);

}  // namespace emulator
