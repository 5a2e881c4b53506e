// SELECT key, SUM(amount) FROM table WHERE amount > 0 GROUP BY key ORDER BY key
#pragma once

#include <impel/iterator.hpp>
#include <impel/scan.hpp>
#include <impel/select.hpp>
#include <impel/sort.hpp>
#include <map>

#include "serial.hpp"

namespace workloads {

struct group_by {
  impel::device_vector<int64_t> keys, amounts;
  impel::device_vector<int64_t> kept_keys, kept_amounts;
  impel::device_vector<int64_t> groups, totals, group_count;

  struct has_amount {
    IMPEL_HOST_DEVICE bool operator()(impel::tuple<int64_t, int64_t> row) const {
      return impel::get<1>(row) > 0;
    }
  };

  void run(const auto& policy) {
    const auto kept = impel::zipped(kept_keys, kept_amounts);
    // This call waits, so that the sort is planned for the rows that are left. `impel::counted` would not.
    const int64_t size =
        impel::copy_if(policy, impel::zipped(keys, amounts), kept, has_amount{}) - kept.begin();
    const auto live_keys = impel::first_n(kept_keys.begin(), size);
    impel::sort_by_key(policy, live_keys, kept_amounts.begin());
    impel::reduce_by_key_into(policy, live_keys, group_count, kept_amounts.begin(), groups.begin(),
                              totals.begin());
  }

  /// The keys are any 64 bits, and half of the rows pass.
  group_by(int rows, int distinct, std::mt19937_64& random)
      : kept_keys(rows), kept_amounts(rows), groups(distinct), totals(distinct), group_count(1) {
    const auto known = tabulated(distinct, [&](int) { return static_cast<int64_t>(random()); });
    keys = tabulated(rows, [&](int) { return known[random() % distinct]; });
    amounts = tabulated(rows, [&](int) { return static_cast<int64_t>(random() % 2000) - 999; });
  }

  auto results() const {
    std::vector<int64_t> found = groups.to_host(), sums = totals.to_host();
    found.resize(group_count[0]), sums.resize(group_count[0]);
    return std::tuple(found, sums);
  }

  auto expected() const {
    const std::vector<int64_t> key = keys.to_host(), amount = amounts.to_host();
    std::map<int64_t, int64_t> by_key;
    for (size_t i = 0; i < key.size(); ++i) {
      if (amount[i] > 0) by_key[key[i]] += amount[i];
    }
    std::vector<int64_t> found, sums;
    for (const auto& [group, total] : by_key) found.push_back(group), sums.push_back(total);
    return std::tuple(found, sums);
  }
};

}  // namespace workloads
