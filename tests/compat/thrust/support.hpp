// What the Thrust programs share. It includes nothing of Impel's, so they also build against CCCL.
#pragma once

#include <gtest/gtest.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/host_vector.h>
#include <thrust/pair.h>
#include <thrust/tuple.h>

#include <algorithm>
#include <numeric>
#include <vector>

#ifdef __CUDACC__
#define ANYWHERE __host__ __device__
#else
#define ANYWHERE
#endif

using ints = std::vector<int>;
using device_ints = thrust::device_vector<int>;

template <class Vector>
auto to_host(const Vector& items) {
  const thrust::host_vector<typename Vector::value_type> copy(items.begin(), items.end());
  return std::vector<typename Vector::value_type>(copy.begin(), copy.end());
}

/// The items of a vector that come before `end`.
template <class Vector>
auto up_to(Vector& items, typename Vector::iterator end) {
  auto all = to_host(items);
  all.resize(end - items.begin());
  return all;
}

/// More than one tile of scattered values below `limit`.
inline ints scattered(int limit, int count = 5003) {
  ints items(count);
  unsigned state = count;
  for (int& item : items) item = static_cast<int>((state = state * 1664525 + 1013904223) >> 8) % limit;
  return items;
}

template <class Function>
ints mapped(ints items, Function function) {
  std::transform(items.begin(), items.end(), items.begin(), function);
  return items;
}

inline int sum_of(const ints& items) { return std::accumulate(items.begin(), items.end(), 0); }

struct is_odd {
  ANYWHERE bool operator()(int x) const { return x % 2 != 0; }
};

struct twice {
  ANYWHERE int operator()(int x) const { return 2 * x; }
};

struct same_tens {
  ANYWHERE bool operator()(int a, int b) const { return a / 10 == b / 10; }
};
