// Scans, and the algorithms that keep some of their items.
#pragma once

#include <thrust/detail/staging.h>
#include <impel/algorithm/adjacent_difference.hpp>
#include <impel/algorithm/by_key.hpp>
#include <impel/algorithm/partition.hpp>
#include <impel/algorithm/select.hpp>
#include <impel/algorithm/unique.hpp>

IMPEL_THRUST_BEGIN

namespace detail {

/// With no start value, Thrust scans in the items' type. An operator on integers must not choose the
/// accumulator for floats, as Impel's own would.
IMPEL_CALLS_ANYWHERE
template <class Item, class Op>
IMPEL_HOST_DEVICE auto scan_operator(const Op& op) {
  using named = typename impel::detail::op_parts<decltype(detail::twin(op))>::named_type;
  if constexpr (std::is_floating_point_v<Item> && std::is_integral_v<named>) {
    return lenient<Op>{op};
  } else {
    return detail::twin(op);
  }
}

}  // namespace detail

namespace detail::calls {

struct inclusive_scan {
  IMPEL_CALLS_ANYWHERE
  template <class Op = plus<>>
  IMPEL_HOST_DEVICE static auto run(const auto& on, const auto& first, const auto& last, const auto& output,
                                    const Op& op = {}) {
    using item = impel::detail::item_t<std::remove_reference_t<decltype(first)>>;
    return impel::inclusive_scan(on, detail::range(first, last), output, detail::scan_operator<item>(op));
  }
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, const auto& last, const auto& output,
                                 const auto& init, const auto& op) {
    return impel::inclusive_scan(on, detail::range(first, last), output, detail::twin(op),
                                 detail::widened(init, op));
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
                                           detail::widened(init, op));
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

IMPEL_THRUST_ALGORITHM(inclusive_scan, 3, 5)
IMPEL_THRUST_FORWARD_TWINS(exclusive_scan, 3, 5)
IMPEL_THRUST_ALGORITHM(transform_inclusive_scan, 5, 6)
IMPEL_THRUST_ALGORITHM(transform_exclusive_scan, 6, 6)
IMPEL_THRUST_FORWARD_TWINS(inclusive_scan_by_key, 4, 6)
IMPEL_THRUST_FORWARD_TWINS(exclusive_scan_by_key, 4, 7)
IMPEL_THRUST_ALGORITHM(reduce_by_key, 5, 7)
IMPEL_THRUST_ALGORITHM(adjacent_difference, 3, 4)

IMPEL_THRUST_FORWARD(copy_if, 4, 5)
IMPEL_THRUST_FORWARD(remove, 3, 3)
IMPEL_THRUST_FORWARD(remove_if, 3, 4)
IMPEL_THRUST_FORWARD(remove_copy, 4, 4)
IMPEL_THRUST_FORWARD(remove_copy_if, 4, 5)
IMPEL_THRUST_FORWARD(partition, 3, 4)
IMPEL_THRUST_FORWARD(partition_copy, 5, 6)
IMPEL_THRUST_FORWARD(stable_partition, 3, 4)
IMPEL_THRUST_FORWARD(stable_partition_copy, 5, 6)
IMPEL_THRUST_FORWARD(unique, 2, 3)
IMPEL_THRUST_FORWARD(unique_copy, 3, 4)
IMPEL_THRUST_FORWARD(unique_by_key, 3, 4)
IMPEL_THRUST_FORWARD(unique_by_key_copy, 5, 6)
IMPEL_THRUST_TALLY(unique_count, 2, 3)

IMPEL_THRUST_END
