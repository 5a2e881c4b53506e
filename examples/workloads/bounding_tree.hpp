// The first steps of building a bounding-volume tree: bound the scene, order its boxes along a space-filling
// curve, and list the curve's occupied cells, which become the leaves.
#pragma once

#include <impel/iterator.hpp>
#include <impel/map.hpp>
#include <impel/reduce.hpp>
#include <impel/select.hpp>
#include <impel/sort.hpp>

#include "box.hpp"
#include "serial.hpp"

namespace workloads {

struct bounding_tree {
  impel::device_vector<box> boxes, sorted_boxes, scene;
  impel::device_vector<int> ids, sorted_ids;
  impel::device_vector<int> codes, sorted_codes, leaves;
  impel::device_vector<int64_t> leaf_count;

  void run(const auto& policy) {
    impel::reduce_into(policy, boxes, scene, no_box, enclose{});
    impel::transform(policy, boxes, codes, morton_code{scene.data()});
    impel::sort_by_key_copy(policy, codes, impel::zipped(boxes, ids), sorted_codes,
                            impel::zipped(sorted_boxes, sorted_ids), impel::by_bits{0, morton_code::bits});
    impel::unique_copy_into(policy, sorted_codes, leaf_count, leaves);
  }

  /// Small boxes in 64 clusters.
  bounding_tree(int size, std::mt19937_64& random)
      : sorted_boxes(size),
        scene(1),
        sorted_ids(size),
        codes(size),
        sorted_codes(size),
        leaves(size),
        leaf_count(1) {
    std::normal_distribution<float> normal;
    const std::vector<float> centres = tabulated(64 * 3, [&](int) { return 50 * normal(random); });
    boxes = tabulated(size, [&](int) {
      const uint64_t cluster = random() % 64;
      box made{};
      for (int axis = 0; axis < 3; ++axis) {
        made.low[axis] = centres[3 * cluster + axis] + 2 * normal(random);
        made.high[axis] = made.low[axis] + 0.1F;
      }
      return made;
    });
    ids = tabulated(size, [](int i) { return i; });
  }

  auto results() const {
    std::vector<int> cells = leaves.to_host();
    cells.resize(leaf_count[0]);
    return std::tuple(scene.to_host()[0], sorted_boxes.to_host(), sorted_ids.to_host(), cells);
  }

  auto expected() const {
    const std::vector<box> all = boxes.to_host();
    const box whole = std::accumulate(all.begin(), all.end(), no_box, enclose{});
    std::vector<int> cells(all.size());
    std::ranges::transform(all, cells.begin(), morton_code{&whole});
    const std::vector<int> order = stable_order(cells);
    cells = picked(cells, order);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return std::tuple(whole, picked(all, order), order, cells);
  }
};

}  // namespace workloads
