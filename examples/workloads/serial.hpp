// Plain loops that make the workloads' inputs and check their results.
#pragma once

#include <algorithm>
#include <impel/vector.hpp>
#include <numeric>
#include <random>
#include <tuple>
#include <vector>

namespace workloads {

template <class Function>
auto tabulated(int size, Function function) {
  std::vector<decltype(function(0))> items(size);
  for (int i = 0; i < size; ++i) items[i] = function(i);
  return items;
}

template <class T>
std::vector<T> picked(const std::vector<T>& items, const std::vector<int>& indices) {
  return tabulated(static_cast<int>(indices.size()), [&](int i) { return items[indices[i]]; });
}

/// The index of the key that belongs at each place.
template <class Key>
std::vector<int> stable_order(const std::vector<Key>& keys) {
  std::vector<int> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int i) { return keys[i]; });
  return order;
}

/// For each number from 0 to `last`, how many keys are less. No key is greater than `last`.
inline std::vector<int> counts_below(const std::vector<int>& keys, int last) {
  std::vector<int> counts(last + 1);
  for (const int key : keys) ++counts[key];
  std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), 0);
  return counts;
}

}  // namespace workloads
