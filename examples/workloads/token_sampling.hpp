// A language model gives a row of probabilities for each sequence. There are two usual ways on from there:
// keep the k likeliest tokens, or draw one from the likeliest that add up to some share.
#pragma once

#include <cmath>
#include <impel/find.hpp>
#include <impel/map.hpp>
#include <impel/scan.hpp>
#include <impel/sort.hpp>

#include "serial.hpp"

namespace workloads {

struct token_rows {
  int rows, vocabulary;
  impel::device_vector<float> probabilities;
  impel::device_vector<int> tokens;

  /// A few tokens have most of a row's weight.
  token_rows(int rows, int vocabulary, std::mt19937_64& random) : rows(rows), vocabulary(vocabulary) {
    std::exponential_distribution<float> logit(0.7F);
    std::vector<float> all = tabulated(rows * vocabulary, [&](int) { return std::exp(logit(random)); });
    for (auto row = all.begin(); row != all.end(); row += vocabulary) {
      const auto total = static_cast<float>(std::accumulate(row, row + vocabulary, 0.0));
      std::for_each(row, row + vocabulary, [&](float& weight) { weight /= total; });
    }
    probabilities = all;
    tokens = tabulated(rows * vocabulary, [&](int i) { return i % vocabulary; });
  }

  /// The indices of the `k` likeliest of each row, by a serial sort.
  std::vector<int> likeliest(int k) const {
    const std::vector<float> all = probabilities.to_host();
    const std::vector<int> order =
        stable_order(tabulated(rows * vocabulary, [&](int i) { return std::pair(i / vocabulary, -all[i]); }));
    return tabulated(rows * k, [&](int i) { return order[i / k * vocabulary + i % k]; });
  }
};

struct top_k_sampling : token_rows {
  int k;
  impel::device_vector<float> best;
  impel::device_vector<int> best_tokens;

  void run(const auto& policy) {
    impel::segmented_top_k_by_key(policy, probabilities, tokens, impel::segments::fixed(vocabulary), k, best,
                                  best_tokens);
  }

  top_k_sampling(const token_rows& input, int k)
      : token_rows(input), k(k), best(rows * k), best_tokens(rows * k) {}

  auto results() const { return std::tuple(best.to_host(), best_tokens.to_host()); }

  auto expected() const {
    const std::vector<int> order = likeliest(k);
    return std::tuple(picked(probabilities.to_host(), order), picked(tokens.to_host(), order));
  }
};

struct top_p_sampling : token_rows {
  static constexpr float share = 0.6F;

  impel::device_vector<float> draws, sorted, sums;
  impel::device_vector<int> sorted_tokens, drawn;

  struct search_row {
    const float *sums, *draws;
    const int* tokens;
    int vocabulary;

    IMPEL_HOST_DEVICE int operator()(int64_t row) const {
      const float* first = sums + row * vocabulary;
      return tokens[impel::upper_bound(impel::seq, first, first + vocabulary - 1, draws[row]) - sums];
    }
  };

  void run(const auto& policy) {
    const auto each_row = impel::segments::fixed(vocabulary);
    impel::segmented_sort_by_key_copy(policy, probabilities, tokens, each_row, sorted, sorted_tokens,
                                      impel::greater{});
    impel::segmented_scan(policy, sorted, each_row, sums);
    impel::tabulate(policy, drawn, search_row{sums.data(), draws.data(), sorted_tokens.data(), vocabulary});
  }

  top_p_sampling(const token_rows& input, std::mt19937_64& random)
      : token_rows(input),
        sorted(tokens.size()),
        sums(tokens.size()),
        sorted_tokens(tokens.size()),
        drawn(rows) {
    draws = tabulated(rows, [&](int) { return std::uniform_real_distribution(0.F, share)(random); });
  }

  auto results() const { return std::tuple(sorted_tokens.to_host(), drawn.to_host()); }

  auto expected() const {
    const std::vector<int> order = likeliest(vocabulary), ranked = picked(tokens.to_host(), order);
    const std::vector<float> weights = picked(probabilities.to_host(), order);
    const auto draw = [&](int row) {
      int i = row * vocabulary;
      for (double left = draws[row]; left >= weights[i];) left -= weights[i++];
      return ranked[i];
    };
    return std::tuple(ranked, tabulated(rows, draw));
  }
};

}  // namespace workloads
