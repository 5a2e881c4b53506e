// Scans, and the algorithms that keep some of their items.
#pragma once

#include <thrust/detail/staging.h>
#include <impel/algorithm/adjacent_difference.hpp>
#include <impel/algorithm/by_key.hpp>
#include <impel/algorithm/partition.hpp>
#include <impel/algorithm/select.hpp>
#include <impel/algorithm/unique.hpp>

IMPEL_THRUST_BEGIN

namespace detail::calls {

struct inclusive_scan {
  IMPEL_CALLS_ANYWHERE
  template <class Op = plus<>>
  IMPEL_HOST_DEVICE static auto run(const auto& on, const auto& first, const auto& last, const auto& output,
                                    const Op& op = {}) {
    return impel::inclusive_scan(on, detail::range(first, last), output, detail::twin(op));
  }
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, const auto& output,
                                 const auto& init, const auto& op) {
    return impel::inclusive_scan(on, detail::range(first, last), output, detail::twin(op), init);
  }
};

struct transform_inclusive_scan {
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, const auto& output,
                                 const auto& function, const auto& op) {
    return impel::transform_inclusive_scan(on, detail::range(first, last), output, detail::twin(op),
                                           function);
  }
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, const auto& output,
                                 const auto& function, const auto& init, const auto& op) {
    return impel::transform_inclusive_scan(on, detail::range(first, last), output, detail::twin(op), function,
                                           init);
  }
};

struct transform_exclusive_scan {
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, const auto& output,
                                 const auto& function, const auto& init, const auto& op) {
    return impel::transform_exclusive_scan(on, detail::range(first, last), output, init, detail::twin(op),
                                           function);
  }
};

struct reduce_by_key {
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, const auto& values,
                                 const auto& keys_out, const auto& totals_out, const auto&... functions) {
    if (IMPEL_DEVICE_PASS)
      return lowered(on, first, last - first, values, keys_out, totals_out, functions...);
    return in_place_too(on, first, last - first, values, keys_out, totals_out, functions...);
  }

 private:
  IMPEL_ANYWHERE static auto lowered(const auto& on, const auto& keys, int64_t size, const auto& values,
                                     const auto& keys_out, const auto& totals_out, const auto&... functions) {
    return impel::reduce_by_key(on, impel::first_n(keys, size), values, keys_out, totals_out,
                                detail::twin(functions)...);
  }

  static auto in_place_too(const auto& on, const auto& keys, int64_t size, const auto& values,
                           const auto& keys_out, const auto& totals_out, const auto&... functions) {
    const auto with_keys = [&](auto own_keys) {
      const auto with_values = [&](auto own_values) {
        return lowered(on, own_keys, size, own_values, keys_out, totals_out, functions...);
      };
      return detail::apart(on, values, size, with_values, keys_out, totals_out);
    };
    return detail::apart(on, keys, size, with_keys, keys_out, totals_out);
  }
};

struct adjacent_difference {
  IMPEL_CALLS_ANYWHERE
  template <class It, class Output>
  IMPEL_HOST_DEVICE static Output run(const auto& on, const It& first, const It& last, const Output& output,
                                      const auto&... op) {
    if constexpr (requires { output.path; } && std::is_void_v<it_value_t<Output>>) {
      // Impel writes other outputs than arrays from the end, which a stream cannot take.
      auto items = detail::staged<it_value_t<It>>(first, last);
      const auto all = impel::first_n(items.data(), items.size());
      impel::adjacent_difference(on, all, all, op...);
      return impel::copy(on, all, output);
    } else {
      return impel::adjacent_difference(on, detail::range(first, last), output, op...);
    }
  }
};

}  // namespace detail::calls

IMPEL_THRUST_ALGORITHM(inclusive_scan)
IMPEL_THRUST_FORWARD_TWINS(exclusive_scan)
IMPEL_THRUST_ALGORITHM(transform_inclusive_scan)
IMPEL_THRUST_ALGORITHM(transform_exclusive_scan)
IMPEL_THRUST_FORWARD_TWINS(inclusive_scan_by_key)
IMPEL_THRUST_FORWARD_TWINS(exclusive_scan_by_key)
IMPEL_THRUST_ALGORITHM(reduce_by_key)
IMPEL_THRUST_ALGORITHM(adjacent_difference)

IMPEL_THRUST_FORWARD(copy_if)
IMPEL_THRUST_FORWARD(remove)
IMPEL_THRUST_FORWARD(remove_if)
IMPEL_THRUST_FORWARD(remove_copy)
IMPEL_THRUST_FORWARD(remove_copy_if)
IMPEL_THRUST_FORWARD(partition)
IMPEL_THRUST_FORWARD(partition_copy)
IMPEL_THRUST_FORWARD(stable_partition)
IMPEL_THRUST_FORWARD(stable_partition_copy)
IMPEL_THRUST_FORWARD(unique)
IMPEL_THRUST_FORWARD(unique_copy)
IMPEL_THRUST_FORWARD(unique_by_key)
IMPEL_THRUST_FORWARD(unique_by_key_copy)
IMPEL_THRUST_FORWARD(unique_count)

IMPEL_THRUST_END
