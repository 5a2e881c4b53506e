// One call of the hunt, with its item type erased.
#pragma once

#include <string>
#include <vector>

#include "../recycled.hpp"

namespace bench::hunt {

enum class algorithm {
  transform,
  reduce,
  min_element,
  find,
  scan,
  select,
  partition,
  unique,
  reduce_by_key,
  scan_by_key,
  reduce_segments,
  scan_segments,
  sort_segments,
  sort,
  sort_pairs,
  sort_compared,
  top_k,
  merge,
  intersection,
  search,
  histogram
};

struct call {
  algorithm what{};
  int size = 0;
  int other_size = 0;  ///< of `other`, or the number of segments
  int amount = 0;      ///< k, the number of bins, or how many in 256 items pass a test
  void* in = nullptr;
  void* other = nullptr;      ///< the second input of a merge, or the needles
  uint32_t* words = nullptr;  ///< one for each item: the keys of runs, or the other half of pairs
  const int* offsets = nullptr;
  void* out = nullptr;
  uint32_t* words_out = nullptr;
  int64_t* answer = nullptr;  ///< a count, an index or an item; the host can write it if `blocking`
  bool blocking = false;      ///< as in Thrust, the call waits, and a sort works in place in the outputs
  std::shared_ptr<recycled> scratch;  ///< null where Impel's pool serves
};

/// An answer is compared up to here. As many bytes after it are free for results that only CUB gives.
inline constexpr int answer_bytes = 64;

using side = run (*)(const call&);

/// What is compiled for each item type.
struct item_type {
  const char* name;
  int bytes, alignment;
  bool (*has)(algorithm);
  /// `pattern` is an index into `test::key_patterns`, or -1 for items whose sums are the same in any order.
  void (*fill)(void* items, int size, int pattern, uint64_t seed);
  /// Gives the items of each segment one value, and their words another.
  void (*fill_runs)(const call&);
  void (*fill_words)(uint32_t* words, int size, int pattern, uint64_t seed);
  side native, cub, thrust, peer_cub, peer_thrust;
};

/// Those that this program was built with.
inline std::vector<item_type>& item_types() {
  static std::vector<item_type> all;
  return all;
}

}  // namespace bench::hunt
