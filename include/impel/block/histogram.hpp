// Counts the items that a block holds in registers.
#pragma once

#include <impel/simt/machine.hpp>

namespace impel::block {

/// Adds 1 to `counts[bin_of(item)]` for each item whose bin is in range. The counts may be in shared or
/// global memory. Any threads may call, and there is no barrier.
template <detail::integer Count, int Bins, class T, int N, class BinOf = identity>
  requires(sizeof(Count) == 4 || sizeof(Count) == 8)
IMPEL_DEVICE void add_to_histogram(Count (&counts)[Bins], const T (&items)[N], BinOf bin_of = {}) {
  IMPEL_UNROLL
  for (const T& item : items) {
    const auto bin = +bin_of(item);
    if (static_cast<detail::bits_of<decltype(bin)>>(bin) < Bins) simt::add(&counts[bin], 1);
  }
}

/// Sets the counts to those of the items. All `Threads` threads must call, and all see the result on return.
template <int Threads, detail::integer Count, int Bins, class T, int N, class BinOf = identity>
IMPEL_DEVICE void histogram(Count (&counts)[Bins], const T (&items)[N], BinOf bin_of = {}) {
  for (int i = simt::thread_rank(); i < Bins; i += Threads) counts[i] = 0;
  simt::sync_block();
  block::add_to_histogram(counts, items, bin_of);
  simt::sync_block();
}

}  // namespace impel::block
