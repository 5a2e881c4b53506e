// Chooses the buckets of a sort in one wave, and orders a tile by them.
#pragma once

#include <impel/gpu/sort/samples.hpp>
#include <impel/gpu/sort/wave/list.hpp>
#include <impel/gpu/sort/wave/plan.hpp>

namespace impel::gpu {

/// In shared memory. It borrows the room of the sorter.
template <class Key, class Order>
struct wave_dealer {
  using sorter = list_sorter<Key, Order>;
  using rank = typename sorter::rank;
  using bits = typename sorter::bits;
  using ranker = detail::digit_ranker<sorter::threads, tuning::most_wave_buckets>;
  /// What the ranker needs in place of the sorter's ranks and tags.
  static constexpr int ranker_bytes = ranker::warps * tuning::most_wave_buckets * sizeof(uint32_t);

  ruler<bits> straight;  ///< takes the place of the splitters, if it `suits`
  bool suits;

  /// From a sorted sample. Equal cells are quicker to find than splitters, and leave less to chance, but only
  /// a `first` attempt trusts them.
  IMPEL_DEVICE void choose(const wave_plan& plan, const sorter& sample, const sample_places& places,
                           [[maybe_unused]] bool first) {
    const auto rank_at = [&](int i) -> rank { return sample.order.rank(sample.keys[sample.list[i]]); };
    const int each = plan.samples >> simt::highest_bit(plan.buckets), bucket = simt::thread_index();
    if (bucket > 0 && bucket < plan.buckets)
      sample.room.tree.plant(plan.buckets, bucket, rank_at(bucket * each),
                             static_cast<int>(places[sample.list[bucket * each]]));
    if constexpr (Order::radix) {
      const auto cells = ruler<bits>::over({rank_at(0), rank_at(plan.samples - 1)}, plan.buckets);
      const int too_many = 3 * each / 2 + 10;
      bool crowded = !first;
      sorter::each(plan.samples - too_many,
                   [&](int i) { crowded |= cells.cell(rank_at(i)) == cells.cell(rank_at(i + too_many)); });
      crowded = simt::sync_block_any(crowded);
      if (bucket == 0) straight = cells, suits = !crowded;
    }
  }

  /// Lists the positions of tile `index` by bucket, adds to the buckets' `totals` and writes their `ends`. If
  /// it `gives_up`, an item's index alone decides its bucket. It ends with a barrier.
  IMPEL_DEVICE void deal(const wave_plan& plan, const sorter& tile, int index, bool gives_up,
                         uint32_t* totals, uint16_t* ends) const {
    auto* const bucket_of = reinterpret_cast<uint8_t*>(tile.room.counts);
    const auto mark = [&](auto find) {
      sorter::each(tile.size, [&](int i) {
        bucket_of[i] = static_cast<uint8_t>(find(tile.order.rank(tile.keys[i]), index * plan.tile_size + i));
      });
    };
    if (gives_up) {
      mark([&](const rank&, int item) { return item * plan.buckets / (plan.tiles * plan.tile_size); });
    } else if (!Order::radix || !suits) {
      mark([&](const rank& own, int item) {
        return tile.room.tree.find(plan.buckets, tile.order, own, item);
      });
    } else if constexpr (Order::radix) {
      mark([cells = straight](bits own, int) { return cells.cell(own); });
    }
    simt::sync_block();

    const detail::warp_rows<tuning::wave_rows> rows{tile.size};
    uint32_t buckets[tuning::wave_rows] = {}, places[tuning::wave_rows] = {};
    rows.each([&](int row, int position) { buckets[row] = bucket_of[position]; });
    IMPEL_NO_UNROLL
    for (bool careful = false;; careful = true) {
      ranker{reinterpret_cast<uint32_t*>(tile.ranks), tile.room.totals}.rank(
          rows, plan.buckets, careful, [&](int row) { return buckets[row]; }, places,
          [&](int bucket, uint32_t start, uint32_t count) {
            ends[bucket * plan.tiles + index] = static_cast<uint16_t>(start + count);
            if (!careful) simt::add(totals + bucket, count);
          });
      rows.each([&](int row, int position) { tile.list[places[row]] = static_cast<uint16_t>(position); });
      simt::sync_block();
      // Atomics may have reordered the lanes of a row.
      bool swapped = false;
      sorter::each(tile.size - 1, [&](int i) {
        const int own = tile.list[i], next = tile.list[i + 1];
        swapped |= next < own && bucket_of[next] == bucket_of[own];
      });
      if (!simt::sync_block_any(swapped)) return;
    }
  }
};

}  // namespace impel::gpu
