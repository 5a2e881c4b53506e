// The chain engine: one pass in which each tile is prepared, learns the fold of those before it, and is
// finished. A `Link` says what that means. Every item of a tile is read before the tile tells others
// anything, and nothing is written before the earlier tiles have, so the output may overwrite the input.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/gpu/chain/look_back.hpp>
#include <impel/gpu/chain/stage.hpp>
#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

template <class Link>
struct chain_kernel {
  using total = typename Link::total;
  using partial = detail::partial<total>;
  static constexpr int threads = Link::threads;
  static constexpr int resident_blocks = Link::resident_blocks;
  static constexpr int warps = threads / simt::warp_size;
  static constexpr int part_size = simt::warp_size * Link::run_length;
  static constexpr int most_steps =
      detail::clamp<int>(tuning::chain_tile_bytes / (warps * sizeof(typename Link::shared)), 1, 4);

  struct shared {
    typename Link::shared parts[warps * most_steps];
    detail::slots<total, warps * most_steps> totals;  // of each part, and then with the earlier ones
    typename look_back<total>::shared chain;
    simt::warp_copies copies[warps];
  };

  Link link;
  int steps;  ///< the parts that each warp takes, one after another
  int ahead;  ///< each block asks for the items of the tile that is so many on, or 0
  look_back<total> earlier;

  /// Tiles grow once the device is full.
  IMPEL_HOST_DEVICE static int steps_for(int64_t size, int resident) {
    return static_cast<int>(detail::least(size / (warps * part_size) / resident + 1, most_steps));
  }
  IMPEL_HOST_DEVICE static int ahead_for(int64_t tiles, int resident) {
    return tiles > resident ? resident / tuning::prefetch_share : 0;
  }

  IMPEL_DEVICE void operator()(shared& storage) const {
    const detail::span all = link.covered();
    link.check(threads);  // which also brings what it reads into the cache
    if (const tile own = tiles_of(all)[simt::block_index()];
        simt::block_index() == 0 || own.begin < all.end) {
      prepare(storage, own, all);
      simt::sync_block();
      auto op = link.total_op();
      finish(storage, own, earlier.exchange(storage.chain, op, simt::block_index(), own.last, [&] {
        return join(storage, own);
      }));
    }
  }

 protected:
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
        return visit(part<Link::run_length, true>{begin + offset, 0, part_size});
      return visit(
          part<Link::run_length, false>{begin + offset, low, detail::least(size - offset, part_size)});
    }
  };

  struct tiling {
    int64_t begin, end;
    int early;
    int size;

    IMPEL_DEVICE int64_t count() const { return detail::ceil_div(end - begin, size); }
    IMPEL_DEVICE int64_t holding(int64_t index) const { return (index - begin) / size; }
    IMPEL_DEVICE tile operator[](int64_t i) const {
      const int64_t first = begin + i * size;
      return {first, i == 0 ? early : 0, static_cast<int>(detail::least(end - first, size)),
              end - first <= size};
    }
  };

  /// The first tile starts before the items, where a run is aligned.
  IMPEL_DEVICE tiling tiles_of(detail::span all) const {
    const int early = all.size() == 0 ? 0 : -link.lead(all.begin) & (Link::length - 1);
    return {all.begin - early, all.end, early, steps * warps * part_size};
  }

  template <class Visit>
  IMPEL_DEVICE void each_own_part(const tile& own, Visit visit) const {
    const int first = simt::warp_index() * steps;
    IMPEL_NO_UNROLL
    for (int i = first; i < detail::least(first + steps, own.parts()); ++i) visit(i);
  }

  IMPEL_DEVICE void prepare(shared& storage, const tile& own, detail::span all) const {
    // A part asks no further than this about the items beside it.
    constexpr int near = 2 * part_size;
    const int low = static_cast<int>(detail::most<int64_t>(all.begin - own.begin, -near));
    const int high = static_cast<int>(detail::least<int64_t>(all.end - own.begin, own.size + near));
    simt::warp_copies& copies = storage.copies[simt::warp_index()];
    simt::open_copies(copies);
    each_own_part(own, [&](int i) {
      const int offset = i * part_size;
      link.start(storage.parts[i], {own.begin + offset, {low - offset, high - offset}, copies});
    });
    if (simt::warp_index() == warps - 1) prefetch(own, all);
    auto cursor = link.cursor_at(own.begin + simt::warp_index() * steps * part_size);
    simt::finish_copies(copies);
    each_own_part(own, [&](int i) {
      const total mine =
          own.with_part(i, [&](const auto& part) { return link.prepare(part, storage.parts[i], cursor); });
      if (simt::lane() == 0) storage.totals[i] = mine;
    });
  }

  /// Tiles that wait for each other load in bursts. This keeps the memory busy in between.
  IMPEL_DEVICE void prefetch(const tile& own, detail::span all) const {
    if (simt::block_index() < ahead || ahead == 0) earlier.prefetch(simt::block_index());
    if (ahead == 0) return;
    const int64_t begin = own.begin + int64_t{ahead} * own.size;
    link.prefetch(begin, static_cast<int>(detail::clamp<int64_t>(all.end - begin, 0, own.size)));
    earlier.prefetch(simt::block_index() + ahead);
  }

  /// One warp scans the totals of the parts, and gets the tile's.
  IMPEL_DEVICE total join(shared& storage, const tile& own) const {
    auto op = link.total_op();
    const bool filled = simt::lane() < own.parts();
    const total through = detail::scan_lanes<warps * most_steps>(
        op, filled ? storage.totals[simt::lane()] : detail::blank<total>(), filled ? 0 : simt::lane());
    if (filled) storage.totals[simt::lane()] = through;
    return simt::shuffle(through, own.parts() - 1);
  }

  IMPEL_DEVICE void finish(shared& storage, const tile& own, const partial& prefix) const {
    const auto before = [&](int i) {
      auto op = link.total_op();
      partial result = prefix;
      if (i > 0) simt::append(op, result, storage.totals[i - 1]);
      return result;
    };
    if (own.last && simt::thread_index() == threads - 1) link.conclude(before(own.parts()));
    each_own_part(own, [&](int i) {
      const partial earlier_parts = before(i);
      own.with_part(i, [&](const auto& part) { link.finish(part, storage.parts[i], earlier_parts); });
    });
  }
};

}  // namespace impel::gpu
