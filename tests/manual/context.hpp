// The variables that the manual's fragments use without declaring them. A fragment becomes the body of a
// member function, so it may declare any of them again.
#pragma once

#include <cstdio>
#include <impel/impel.hpp>

#ifdef __CUDACC__
#include <support/asynchronous.hpp>
#endif

struct is_positive {
  IMPEL_HOST_DEVICE bool operator()(float x) const { return x > 0; }
};

struct on_host {
  int64_t n, rows;
  float sum;
  impel::stream_handle stream;
  impel::device_vector<float> x, a, b, out, kept, sums, values, weights, samples, xs, ys, scores, best_scores;
  impel::device_vector<int> row_offsets, columns, keys, unique_keys, ids, best_ids, order, labels, counts,
      red;
  impel::device_vector<int> left, right, all, common, sorted, needles, indices;
  impel::device_vector<uint8_t> rgba;
  impel::device_vector<impel::indexed<float>> best;
};

#ifdef __CUDACC__
struct in_kernel {
  int64_t n, first;
  int x, count, items[4], keys[4], values[4], ids[4];
  int run_values[2], run_lengths[2];
  float scores[4];
  int *all_keys, *out;
  int4* source;
  impel::running_total<int> total;
  impel::less<> differ;
  impel::block::scan_storage<int, 256>& storage;
  impel::block::adjacent_storage<int, 256>& key_storage;
};
#endif
