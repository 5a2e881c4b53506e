// The arrays of examples/workloads/, as the peer's side gets them.
#pragma once

#include <vector>
#include <workloads/box.hpp>

#include "problem.hpp"

namespace bench::peer {

/// Calls that give the same result. The quickest of them is timed.
using ways = std::vector<run>;
using steps = std::vector<ways>;

template <class Key, class Value>
struct pairs {
  const Key* keys;
  const Value* values;
  Key* keys_out;
  Value* values_out;
  int size;
};

steps bin_splats(const uint32_t* counts, uint32_t* offsets, int splats, pairs<uint64_t, uint32_t> touches,
                 int bits);
steps route(pairs<int, int> requests, int bits, int* offsets, int experts);
/// A row's best `k` come in any order.
steps top_k(pairs<float, int> tokens, int rows, int k);
steps top_p(pairs<float, int> tokens, int rows, float* sums, const float* draws, int* drawn);
steps group(pairs<int64_t, int64_t> table, int64_t* group_count);
/// The keys are the edges' targets, and the values their sources.
steps walk(pairs<int, int> edges, int scale, const int* offsets, const float* weights, float* sums,
           int* turned_offsets);

struct tree {
  pairs<workloads::box, int> boxes;
  workloads::box* scene;
  int *codes, *sorted_codes, *leaves;
  int64_t* leaf_count;
};
steps build(tree arrays);

}  // namespace bench::peer
