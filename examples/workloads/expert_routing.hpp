// A mixture-of-experts layer sends each token to 8 of 256 experts. Routing groups those requests by expert,
// in the order of their tokens, and finds where each expert's group begins.
#pragma once

#include <impel/find.hpp>
#include <impel/iterator.hpp>
#include <impel/sort.hpp>

#include "serial.hpp"

namespace workloads {

struct expert_routing {
  static constexpr int experts = 256;
  static constexpr int key_bits = 9;  ///< leaves room for the id 256, which means no expert

  impel::device_vector<int> chosen, sorted_chosen;
  impel::device_vector<int> requests, sorted_requests;
  impel::device_vector<int> offsets;

  void run(const auto& policy) {
    impel::sort_by_key_copy(policy, chosen, requests, sorted_chosen, sorted_requests,
                            impel::by_bits{0, key_bits});
    impel::lower_bound(policy, sorted_chosen, impel::counting(0, experts + 1), offsets);
  }

  /// The experts' loads follow Zipf's law.
  expert_routing(int tokens, std::mt19937_64& random)
      : sorted_chosen(8 * tokens), sorted_requests(8 * tokens), offsets(experts + 1) {
    std::vector<double> loads = tabulated(experts, [](int rank) { return 1.0 / (rank + 1); });
    std::ranges::shuffle(loads, random);
    std::discrete_distribution<int> expert(loads.begin(), loads.end());
    chosen = tabulated(8 * tokens, [&](int) { return expert(random); });
    requests = tabulated(8 * tokens, [](int i) { return i; });
  }

  auto results() const {
    return std::tuple(sorted_chosen.to_host(), sorted_requests.to_host(), offsets.to_host());
  }

  auto expected() const {
    const std::vector<int> keys = chosen.to_host(), order = stable_order(keys);
    return std::tuple(picked(keys, order), order, counts_below(keys, experts));
  }
};

}  // namespace workloads
