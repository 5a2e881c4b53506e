// Draws the hunt's rows at random.
#pragma once

#include "../shapes.hpp"
#include "call.hpp"

namespace bench::hunt {

enum class interface { native, cub, thrust };

/// What an algorithm reads. From `runs` on, there are segments.
enum class input { summed, keys, tested, one_hit, two_sorted, needles, runs, keyed, segments, key_segments };

/// No array is larger, except the output of a merge, which may be twice that.
inline constexpr int64_t most_bytes = int64_t{1} << 29;
/// No array begins further past an aligned address.
inline constexpr int most_shift = 128;

struct trial {
  std::string name;
  item_type item;
  interface by;
  input reads;
  call shape;               ///< all but the addresses, and the number of segments
  int in_shift, out_shift;  ///< in bytes
  int pattern;              ///< an index into `test::key_patterns`
  int hit;                  ///< the index that a search finds, which may be the size
  distribution lengths;
  uint64_t seed;
};

trial draw(uint64_t seed);

}  // namespace bench::hunt
