// Sorts a list in shared memory with all of a block's threads, so that a short one takes little time. The
// keys are dealt to small cells, and each counts those of its cell that go before it.
#pragma once

#include <impel/gpu/sort/gap.hpp>
#include <impel/gpu/sort/samples.hpp>
#include <impel/gpu/sort/tags.hpp>
#include <impel/gpu/sort/wave/tree.hpp>

namespace impel::gpu {

template <class Key, class Order>
struct list_sorter {
  using rank = typename Order::rank_type;
  using bits = radix_bits_t<Order>;
  static constexpr int threads = tuning::wave_threads, most_cells = 4 * threads;

  struct shared {
    alignas(16) uint32_t counts[most_cells];
    uint32_t totals[threads / simt::warp_size];
    splitter_tree<Order> tree;
    rank_range<bits> ranges[threads / simt::warp_size];
  };

  /// The room that a key takes while it is in its cell.
  static constexpr int dealt_bytes = sizeof(rank) + sizeof(uint32_t);

  shared& room;
  const Order& order;
  const Key* keys;
  uint16_t* list;  ///< first has the cell of each key
  rank* ranks;     ///< by cells
  uint32_t* tags;  ///< beside those: a cell above a position
  int size;

  /// Lists the keys' positions in stable order. For a faulty order it returns false, and lists them as they
  /// came. It ends with a barrier, and needs none before if each thread has written the keys of its own
  /// `each`.
  IMPEL_DEVICE bool sort() const {
    // Where cells of equal width will not do, a sorted sample bounds them, and a smaller sample its cells.
    const int sampled = sample_of(size);
    int splitters = 1;
    IMPEL_NO_UNROLL
    for (int stage = Order::radix ? 0 : 1;; ++stage) {
      const int count = stage == 1 ? sample_of(sampled) : stage == 2 ? sampled : size;
      if (count == 0 && size > 0) continue;
      const int cells = stage > 0 ? splitters : detail::least(4 << simt::highest_bit(size | 1), most_cells);
      const int own = count < size ? random_place(size, count) : 0;
      const auto position_of = [&](int i) { return count < size ? own : i; };
      if (const uint32_t zeros[4] = {}; 4 * simt::thread_index() < cells)
        simt::store_words<4>(own_counts(), zeros);
      if (stage > 0) {
        simt::sync_block();
        mark(count, [&](int i) {
          return room.tree.find(splitters, order, order.rank(keys[position_of(i)]), position_of(i));
        });
      } else if (!mark_by_ruler(cells)) {
        return keep_order(), true;
      }
      if (!lay_out(cells, stage == 0 ? tuning::fullest_wave_cell : count)) continue;
      each(count, [&](int i) {
        const uint32_t cell = list[i], slot = simt::add(room.counts + cell, 1);
        ranks[slot] = order.rank(keys[position_of(i)]), tags[slot] = cell << 16 | position_of(i);
        if (!Order::radix) list[i] = hole;
      });
      simt::sync_block();
      if (!order_cells(count)) return keep_order(), false;
      if (count == size) return true;

      splitters = count;
      if (const int i = simt::thread_index(); i > 0 && i < count)
        room.tree.plant(count, i, order.rank(keys[list[i]]), list[i]);
    }
  }

  template <class Visit>
  IMPEL_DEVICE static void each(int count, Visit visit) {
    IMPEL_NO_UNROLL
    for (int i = simt::thread_index(); i < count; i += threads) visit(i);
  }

 private:
  static constexpr uint16_t hole = 0xffff;

  /// A power of two, or 0 where so few keys need no cells.
  IMPEL_DEVICE static int sample_of(int count) {
    if (count <= tuning::fullest_wave_cell) return 0;
    return detail::least(1 << simt::highest_bit(count / 5), splitter_tree<Order>::most_buckets);
  }

  IMPEL_DEVICE void keep_order() const {
    each(size, [&](int i) { list[i] = static_cast<uint16_t>(i); });
    simt::sync_block();
  }

  template <class CellOf>
  IMPEL_DEVICE void mark(int count, CellOf cell_of) const {
    each(count, [&](int i) {
      const uint32_t cell = cell_of(i);
      list[i] = static_cast<uint16_t>(cell), simt::add(room.counts + cell, 1);
    });
  }

  /// Returns false if all ranks are equal.
  IMPEL_DEVICE bool mark_by_ruler([[maybe_unused]] int cells) const {
    if constexpr (Order::radix) {
      rank_range<bits> all{~bits{0}, 0};
      each(size, [&](int i) {
        const bits own = order.rank(keys[i]);
        all = {detail::least(all.low, own), detail::most(all.high, own)};
      });
      all = all.across_block(room.ranges);
      if (all.low >= all.high) return false;
      const auto gap =
          gpu::gap_in<Order, Key>(all, order.rank(keys[simt::thread_index() * size / threads]), room.ranges);
      all = gap.closed(all);

      // The high word of a rank's distance from the lowest. Where that has room, the position follows it and
      // spreads equal keys. A list in which closing the gap joins ranks is too long and wide for that.
      const int width = all.bits(), size_bits = simt::highest_bit(size - 1) + 1;
      const int dropped = detail::most(width - 32, 0), added = width + size_bits <= 32 ? size_bits : 0;
      const auto word_of = [&](bits own, int position) {
        return static_cast<uint32_t>((own - all.low) >> dropped) << added | (added > 0 ? position : 0);
      };
      const auto scale = static_cast<uint32_t>(
          detail::least<uint64_t>(ruler<uint32_t>::over({0, word_of(all.high, size - 1)}, cells).scale, ~0u));
      mark(size,
           [&](int i) { return simt::high_product(word_of(gap.closed(order.rank(keys[i])), i), scale); });
    }
    return true;
  }

  IMPEL_DEVICE uint32_t* own_counts() const { return room.counts + 4 * simt::thread_index(); }

  /// Turns the counts into where each cell starts. Returns false if one is above `fullest`. It begins and
  /// ends with a barrier.
  IMPEL_DEVICE bool lay_out(int cells, uint32_t fullest) const {
    const bool holds = 4 * simt::thread_index() < cells;
    uint32_t counts[4] = {};
    simt::sync_block();
    if (holds) simt::load_words<4>(counts, own_counts());
    const uint32_t own = counts[0] + counts[1] + counts[2] + counts[3];
    const uint32_t start = detail::sum_threads<threads>(room.totals, own, detail::ceil_div(cells, 4)).before;
    const uint32_t starts[4] = {start, start + counts[0], start + counts[0] + counts[1],
                                start + own - counts[3]};
    if (holds) simt::store_words<4>(own_counts(), starts);
    return !simt::sync_block_any(
        detail::most(detail::most(counts[0], counts[1]), detail::most(counts[2], counts[3])) > fullest);
  }

  /// Returns false if two keys have got one place. It ends with a barrier.
  IMPEL_DEVICE bool order_cells(int count) const {
    each(count, [&](int slot) {
      const rank own = ranks[slot];
      const uint32_t tag = tags[slot], *const cell = room.counts + (tag >> 16);
      const int begin = tag >> 16 == 0 ? 0 : static_cast<int>(cell[-1]), end = static_cast<int>(*cell);
      int place = begin;
      IMPEL_UNROLL_BY(sizeof(rank) > 8 ? 1 : Order::radix ? 4 : 2)
      for (int rival = begin; rival < end; ++rival)
        place += gpu::precedes(order, ranks[rival], own, tags[rival] < tag);
      list[detail::least(place, end - 1)] = static_cast<uint16_t>(tag);
    });
    simt::sync_block();
    if (Order::radix) return true;
    bool faulty = false;
    each(count, [&](int i) { faulty |= list[i] == hole; });
    return !simt::sync_block_any(faulty);
  }
};

}  // namespace impel::gpu
