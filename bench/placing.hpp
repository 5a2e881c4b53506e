// The algorithms that find where each item belongs: histograms, merges, searches, batched copies and
// shuffles.
#pragma once

#include "problem.hpp"

namespace bench {

enum class placing { even_bins, edges, merge, merge_pairs, intersection, set_union, search, batch, shuffle };

/// The problem's items are the samples, the left run, or the sorted items.
struct placing_problem {
  placing algorithm;
  int count;               ///< of bins, or of the others
  const uint32_t* others;  ///< edges, the right run, needles, or the buffers' sizes
  bool sorted = false;     ///< whether the needles are
  const void* const* sources = nullptr;
  const int64_t* offsets = nullptr;  ///< of the destinations
};

#ifdef __CUDACC__
struct destination_at {
  char* out;
  __host__ __device__ void* operator()(int64_t offset) const { return out + offset; }
};
#endif

namespace ours {
run place(const placing_problem& how, const problem& given);
}
namespace peer {
run place(const placing_problem& how, const problem& given);
}

}  // namespace bench
