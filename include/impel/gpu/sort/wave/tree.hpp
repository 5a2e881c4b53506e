// Splitters whose indices break their ties, so that they part equal keys too.
#pragma once

#include <impel/gpu/sort/samples.hpp>

namespace impel::gpu {

/// Whether `a` goes before `b` in a stable sort, if it came `earlier` or not. It takes one comparison, so two
/// keys agree on that under any comparator.
template <class Order, class Rank>
IMPEL_DEVICE bool precedes(const Order& order, const Rank a, const Rank b, bool earlier) {
  if constexpr (Order::radix) {
    return (a < b) | ((a == b) & earlier);
  } else {
    // A choice between whole keys would go through local memory.
    auto first = detail::to_words(a), second = detail::to_words(b);
    IMPEL_UNROLL
    for (int i = 0; i < first.count; ++i) {
      const uint32_t of_a = first.word[i], of_b = second.word[i];
      first.word[i] = earlier ? of_b : of_a, second.word[i] = earlier ? of_a : of_b;
    }
    return order.before(detail::bits_as<Rank>(first), detail::bits_as<Rank>(second)) != earlier;
  }
}

template <class Order>
struct splitter_tree {
  using rank = typename Order::rank_type;
  static constexpr int most_buckets = sizeof(rank) <= 16 ? 512 : 256;

  detail::slots<rank, most_buckets> ranks;
  int indices[most_buckets];

  IMPEL_DEVICE void plant(int buckets, int bucket, const rank& its_rank, int index) {
    const int node = splitter_node(buckets, bucket);
    ranks[node] = its_rank, indices[node] = index;
  }

  IMPEL_DEVICE int find(int buckets, const Order& order, const rank& own, int index) const {
    int node = 1;
    IMPEL_NO_UNROLL
    for (int width = 1; width < buckets; width *= 2) {
      const rank splitter = ranks[node];
      bool earlier = false;
      if constexpr (Order::radix) {
        if (splitter == own) earlier = indices[node] <= index;
      } else {
        earlier = indices[node] <= index;
      }
      node = 2 * node + gpu::precedes(order, splitter, own, earlier);
    }
    return node - buckets;
  }
};

}  // namespace impel::gpu
