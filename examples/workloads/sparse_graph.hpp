// Two steps on a directed graph in compressed rows: each vertex adds up its neighbours' weights, and then
// every edge is turned around.
#pragma once

#include <impel/find.hpp>
#include <impel/iterator.hpp>
#include <impel/reduce.hpp>
#include <impel/sort.hpp>

#include "serial.hpp"

namespace workloads {

struct sparse_graph {
  int scale, vertices;
  impel::device_vector<int> offsets, sources, targets;
  impel::device_vector<int> turned_offsets, turned_sources, turned_targets;
  impel::device_vector<float> weights, sums;

  void run(const auto& policy) {
    impel::segmented_reduce(policy, impel::permuted(weights, targets), impel::segments::offsets(offsets),
                            sums);
    impel::sort_by_key_copy(policy, targets, sources, turned_sources, turned_targets,
                            impel::by_bits{0, scale});
    impel::lower_bound(policy, turned_sources, impel::presorted(impel::counting(0, vertices + 1)),
                       turned_offsets);
  }

  /// An R-MAT graph with 2^scale vertices and 16 edges for each. Small whole weights add up alike in any
  /// order.
  sparse_graph(int scale, std::mt19937_64& random)
      : scale(scale),
        vertices(1 << scale),
        turned_offsets(vertices + 1),
        turned_sources(16 * vertices),
        turned_targets(16 * vertices),
        sums(vertices) {
    std::vector<int> from(16 * vertices), to(from.size());
    for (size_t edge = 0; edge < from.size(); ++edge) {
      uint64_t dice = 0;
      for (int bit = 0; bit < scale; ++bit, dice /= 100) {
        if (bit % 7 == 0) dice = random();
        const uint64_t percent = dice % 100;  // 57, 19, 19 and 5 for the four quadrants
        from[edge] = 2 * from[edge] + (percent >= 76);
        to[edge] = 2 * to[edge] + ((percent >= 57) ^ (percent >= 76) ^ (percent >= 95));
      }
    }
    std::vector<int> next = counts_below(from, vertices), order(from.size());
    offsets = next;
    for (int edge = 0; edge < 16 * vertices; ++edge) order[next[from[edge]]++] = edge;
    sources = picked(from, order), targets = picked(to, order);
    weights = tabulated(vertices, [&](int) { return static_cast<float>(random() % 8); });
  }

  auto results() const {
    return std::tuple(sums.to_host(), turned_offsets.to_host(), turned_sources.to_host(),
                      turned_targets.to_host());
  }

  auto expected() const {
    const std::vector<int> from = sources.to_host(), to = targets.to_host(), order = stable_order(to);
    const std::vector<float> weight = weights.to_host();
    std::vector<float> totals(vertices);
    for (size_t edge = 0; edge < from.size(); ++edge) totals[from[edge]] += weight[to[edge]];
    return std::tuple(totals, counts_below(to, vertices), picked(to, order), picked(from, order));
  }
};

}  // namespace workloads
