// The chain engine: one pass in which each tile is prepared, learns the fold of those before it, and is
// finished. A `Link` says what that means. Every item of a tile is read before the tile tells others
// anything, and nothing is written before the earlier tiles have, so the output may overwrite the input.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/gpu/chain/look_back.hpp>
#include <impel/gpu/chain/part.hpp>
#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

template <class Link>
struct chain_kernel {
  using total = typename Link::total;
  using partial = detail::partial<total>;
  static constexpr int threads = Link::threads;
  static constexpr int resident_blocks = Link::resident_blocks;
  static constexpr int warps = threads / simt::warp_size;
  static constexpr int part_size = Link::rows * simt::warp_size * Link::length;
  static constexpr int most_steps =
      detail::clamp<int>(tuning::chain_tile_bytes / (warps * sizeof(typename Link::shared)), 1, 8);

  struct shared {
    typename Link::shared parts[warps * most_steps];
    detail::slots<total, warps * most_steps> totals;  // of each part with the earlier ones of its warp
    typename look_back<total>::shared chain;
  };

  Link link;
  int steps;  ///< the parts that each warp takes, one after another
  look_back<total> earlier;

  IMPEL_DEVICE void operator()(shared& storage) const {
    // The first tile starts `early` places before the items, where a run is aligned.
    const detail::span all = link.covered();
    const int early = all.size() == 0 ? 0 : -link.lead(all.begin) & (Link::length - 1);
    const int tile_size = steps * warps * part_size;
    const int64_t begin = all.begin - early + int64_t{simt::block_index()} * tile_size;
    const bool first = simt::block_index() == 0;
    if (first || begin < all.end) {
      const tile own{begin, first ? early : 0, static_cast<int>(detail::least(all.end - begin, tile_size)),
                     all.end - begin <= tile_size};
      prepare(storage, own);
      simt::sync_block();
      auto op = link.total_op();
      finish(storage, own, earlier.exchange(storage.chain, op, own.last, [&] {
        return with_parts(storage, {}, own.parts()).value;
      }));
    }
    link.check(threads);
  }

 private:
  struct tile {
    int64_t begin;
    int early;  ///< the places before the first item
    int size;   ///< the places up to the last item
    bool last;

    IMPEL_DEVICE int parts() const { return detail::ceil_div(size, part_size); }

    template <class Visit>
    IMPEL_DEVICE auto with_part(int index, Visit visit) const {
      const int offset = index * part_size;
      const int low = index == 0 ? early : 0;
      if (low == 0 && size - offset >= part_size)
        return visit(part<Link::length, true>{begin + offset, 0, part_size});
      return visit(part<Link::length, false>{begin + offset, low, detail::least(size - offset, part_size)});
    }
  };

  IMPEL_DEVICE void prepare(shared& storage, const tile& own) const {
    auto op = link.total_op();
    const int first = simt::warp_index() * steps;
    typename Link::cursor cursor;
    IMPEL_NO_UNROLL
    for (int i = first; i < detail::least(first + steps, own.parts()); ++i) {
      const total mine =
          own.with_part(i, [&](const auto& part) { return link.prepare(part, storage.parts[i], cursor); });
      if (simt::lane() == 0)
        storage.totals[i] = i == first ? mine : simt::combine(op, storage.totals[i - 1], mine);
    }
  }

  /// Appends the tile's parts before `stop`.
  IMPEL_DEVICE partial with_parts(shared& storage, partial result, int stop) const {
    auto op = link.total_op();
    IMPEL_NO_UNROLL
    for (int i = 0; i < stop; i += steps)
      simt::append(op, result, storage.totals[detail::least(i + steps, stop) - 1]);
    return result;
  }

  IMPEL_DEVICE void finish(shared& storage, const tile& own, const partial& prefix) const {
    auto op = link.total_op();
    if (own.last && simt::thread_index() == threads - 1)
      link.conclude(with_parts(storage, prefix, own.parts()));
    const int first = simt::warp_index() * steps;
    if (first >= own.parts()) return;
    const partial before_warp = with_parts(storage, prefix, first);
    IMPEL_NO_UNROLL
    for (int i = first; i < detail::least(first + steps, own.parts()); ++i) {
      partial before = before_warp;
      if (i > first) simt::append(op, before, storage.totals[i - 1]);
      own.with_part(i, [&](const auto& part) { link.finish(part, storage.parts[i], before); });
    }
  }
};

}  // namespace impel::gpu
