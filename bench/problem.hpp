// What the benchmark asks of each side. The sides are compiled apart, so that the peer is rarely rebuilt.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <functional>

namespace bench {

/// `c64` is a complex number of two floats.
enum class type { i8, i16, i32, i64, i128, f16, bf16, f32, f64, c64 };
enum class op { sum, min, argmax };

inline constexpr const char* type_names[] = {"i8",  "i16",  "i32", "i64", "i128",
                                             "f16", "bf16", "f32", "f64", "c64"};
inline constexpr const char* op_names[] = {"sum", "min", "argmax"};

inline int64_t bytes_of(type item) {
  constexpr int64_t bytes[] = {1, 2, 4, 8, 16, 2, 2, 4, 8, 8};
  return bytes[static_cast<int>(item)];
}

struct problem {
  type item;
  op operation;
  int64_t items;
  const void* in = nullptr;
  void* out = nullptr;
  int64_t segments = 0;
  int64_t segment_size = 0;  ///< also the width of a warp's groups
  const int* begins = nullptr;
  const int* ends = nullptr;  ///< null where `begins` are offsets
  bool caching = false;       ///< whether Thrust gets a caching allocator
};

/// Does the work once. Whatever can be prepared beforehand has been.
using run = std::function<void(cudaStream_t)>;

// `blocking` leaves its result in host memory. `enqueue` uses the interface that finds its own scratch
// memory.
namespace ours {
run whole(const problem&), fixed(const problem&), listed(const problem&);
run blocking(const problem&), enqueue(const problem&), warp(const problem&);
}  // namespace ours

namespace peer {
run whole(const problem&), fixed(const problem&), listed(const problem&);
run blocking(const problem&), enqueue(const problem&), warp(const problem&);
}  // namespace peer

/// Each thread of a warp benchmark reduces this many values, made from one in memory.
inline constexpr int warp_repeats = 256;

}  // namespace bench
