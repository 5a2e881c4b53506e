// Scans segments that lie back to back, of a total length that the host does not know. The blocks of a fixed
// grid take stretches of the chain's tiles, which are single tiles as far as the look-back has room.
#pragma once

#include <impel/gpu/chain/kernel.hpp>

namespace impel::gpu {

/// A block reads the tiles of its last segment twice: first for the total that later blocks wait for.
template <class Link, class Few>
struct stretch_kernel : chain_kernel<Link> {
  using chain = chain_kernel<Link>;
  struct shared {
    union {
      typename chain::shared tile;
      typename Few::shared segment;
    };
    int claimed;
  };

  Few few;  ///< is quicker where segments are few and short
  int most_stretches;
  uint32_t* tickets;

  IMPEL_DEVICE void operator()(shared& storage) const {
    // With one branch, small inputs find their code at the start of the kernel.
    const bool suits = few.suits(false);
    const detail::span all = this->link.covered();
    if (suits | (all.size() == 0)) return few(storage.segment);
    const int blocks = simt::block_count();
    stretch_kernel fitted = *this;
    fitted.link.job.tails.segments.limit = all.end;  // from which it guesses the ends to prefetch
    fitted.steps = chain::steps_for(all.size(), blocks);
    const int64_t tiles = fitted.tiles_of(all).count(),
                  each = tiles <= most_stretches ? 1 : detail::ceil_div(tiles, blocks);
    const auto stretches = static_cast<int>(detail::ceil_div(tiles, each));
    fitted.ahead = each == 1 ? chain::ahead_for(tiles, blocks) : 0;

    // Blocks that take several stretches claim them in order, so that none waits for one that has yet to
    // start.
    const int claims = stretches > blocks ? stretches + blocks : 0;
    if (claims > 0) tell(storage, claim(claims), claims), simt::sync_block();
    IMPEL_NO_UNROLL
    do {
      const int stretch = claims > 0 ? simt::shuffle(storage.claimed, 0) : simt::block_index();
      if (stretch >= stretches) return;
      fitted.scan(storage, all, stretch, each * stretch, detail::least(each * (stretch + 1), tiles) - 1,
                  claims);
    } while (claims > 0);
  }

 private:
  /// The two halves of a claim, between which thread 0 need not wait. The last of all `claims` leaves the
  /// count at zero.
  IMPEL_DEVICE int claim(int claims) const {
    return claims > 0 && simt::thread_index() == 0 ? static_cast<int>(simt::add(tickets, 1)) : -1;
  }
  IMPEL_DEVICE void tell(shared& storage, int ticket, int claims) const {
    if (ticket < 0) return;
    storage.claimed = ticket;
    if (ticket + 1 == claims) *tickets = 0;
  }

  /// Where there are `claims`, a stretch is one tile.
  IMPEL_DEVICE void scan(shared& storage, detail::span all, int stretch, int64_t first, int64_t last,
                         int claims) const {
    const auto tiles = this->tiles_of(all);
    if (stretch < simt::block_count() && simt::warp_index() == 0)
      this->link.job.tails.prefetch(tiles[first].begin, tiles[first].size);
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
        sum = this->earlier.exchange(storage.tile.chain, op, stretch, own.last, [&] { return sum.value; });
        complete = true;
        if (first < last) {
          next = first - 1;
          continue;
        }
      }
      if (next < last && simt::warp_index() == 0)
        this->link.prefetch(tiles[next + 1].begin, tiles[next + 1].size);
      const int ticket = claim(claims);
      if (complete) this->finish(storage.tile, own, sum);
      tell(storage, ticket, claims);
      simt::append(op, sum, total);
      simt::sync_block();
    }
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
