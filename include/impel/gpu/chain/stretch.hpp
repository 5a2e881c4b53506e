// Scans segments that lie back to back, of a total length that the host does not know. Each block of a fixed
// grid takes an equal stretch of the chain's tiles.
#pragma once

#include <impel/gpu/chain/kernel.hpp>

namespace impel::gpu {

/// A block reads the tiles of its last segment twice: first for the total that later blocks wait for.
template <class Link, class Few>
struct stretch_kernel : chain_kernel<Link> {
  using chain = chain_kernel<Link>;
  union shared {
    typename chain::shared tile;
    typename Few::shared segment;
  };

  Few few;  ///< is quicker where segments are few and short

  IMPEL_DEVICE void operator()(shared& storage) const {
    const detail::span all = this->link.covered();
    if (are_few_and_short() || all.size() == 0) return few(storage.segment);
    const auto tiles = this->tiles_of(all);
    const int64_t each = detail::ceil_div(tiles.count(), simt::block_count());
    const int64_t first = each * simt::block_index(), last = detail::least(first + each, tiles.count()) - 1;
    if (first > last) return;

    auto op = this->link.total_op();
    typename chain::partial sum;  // of the tiles so far: at first this block's alone
    bool complete = false;
    IMPEL_NO_UNROLL
    for (int64_t next = first_of_total(tiles, first, last); next <= last; ++next) {
      const auto own = tiles[next];
      this->prepare(storage.tile, own, all);
      simt::close_copies(storage.tile.copies[simt::warp_index()]);
      simt::sync_block();
      if (simt::warp_index() == 0) this->join(storage.tile, own);
      simt::sync_block();
      const auto total = storage.tile.totals[own.parts() - 1];
      if (!complete && next == last) {
        simt::append(op, sum, total);
        sum = this->earlier.exchange(storage.tile.chain, op, own.last, [&] { return sum.value; });
        complete = true;
        if (first < last) {
          next = first - 1;
          continue;
        }
      }
      if (next < last && simt::warp_index() == 0)
        this->link.prefetch(tiles[next + 1].begin, tiles[next + 1].size);
      if (complete) this->finish(storage.tile, own, sum);
      simt::append(op, sum, total);
      simt::sync_block();
    }
  }

 private:
  IMPEL_DEVICE bool are_few_and_short() const {
    const auto& segments = few.job.segments;
    if (segments.count > 2 * simt::block_count()) return false;
    bool any_long = false;
    for (int i = simt::thread_index(); i < segments.count; i += Few::threads)
      any_long |= segments[i].size() > 2 * Few::threads * Few::length;
    return !simt::sync_block_any(any_long);
  }

  /// The tile from which a stretch's total can be told: one with the end of a segment, or else its first.
  template <class Tiles>
  IMPEL_DEVICE int64_t first_of_total(const Tiles& tiles, int64_t first, int64_t last) const {
    if (first == last || last + 1 == tiles.count()) return last;
    const auto& tails = this->link.job.tails;
    const int64_t open =
        detail::least(tails.first_after(tiles[last + 1].begin - 1, 0), tails.segments.count - 1);
    return detail::clamp(tiles.holding(tails.segments.begin(open) - 1), first, last);
  }
};

}  // namespace impel::gpu
