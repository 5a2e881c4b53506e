// Orders whose direction is a value, so that both directions share their host code as they do their kernels.
#pragma once

#include <impel/algorithm/ordering.hpp>
#include <request.hpp>

namespace impel::c {

inline bool is_descending(impel_order order) {
  require(order == IMPEL_ASCENDING || order == IMPEL_DESCENDING, "the order is none of impel_order");
  return order == IMPEL_DESCENDING;
}

/// By the `Number` that `projection` makes of a key.
template <class Number, class Projection = identity>
detail::radix_order<Number, Projection> order_of(impel_order order, Projection projection = {}) {
  return {projection, is_descending(order) ? ~detail::rank_bits_t<Number>{0} : 0};
}

}  // namespace impel::c
