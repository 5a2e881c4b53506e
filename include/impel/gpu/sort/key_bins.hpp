// Between keys of one or two bytes and the bins in which they are counted.
#pragma once

#include <impel/core/key_order.hpp>

namespace impel::gpu {

/// Numbers each bit pattern by its place in the order. The NaNs that would come first go round to the end.
template <class Key>
struct key_bins {
  using bits = detail::bits_of<Key>;
  static constexpr int nans = [] {
    if constexpr (detail::ieee_float<Key>) return (1 << detail::fraction_bits<Key>)-1;
    return 0;
  }();

  bits flip;

  IMPEL_HOST_DEVICE uint32_t operator()(const Key& key) const {
    return bits((detail::to_ordered(key) ^ flip) - nans);
  }
};

template <class Key>
struct bin_keys : key_bins<Key> {
  IMPEL_HOST_DEVICE Key operator()(int bin) const {
    return detail::from_ordered<Key>(detail::bits_of<Key>((bin + this->nans) ^ this->flip));
  }
};

}  // namespace impel::gpu
