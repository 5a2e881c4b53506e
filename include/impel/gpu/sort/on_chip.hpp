// Sorts keys that are in shared memory. The result is a list of their positions. Unless `KeysMayMove`, they
// stay where they are.
#pragma once

#include <impel/gpu/sort/gap.hpp>
#include <impel/gpu/sort/merge_sort.hpp>
#include <impel/gpu/sort/spread_sort.hpp>

namespace impel::gpu {

/// The empty places in the last warp's part must hold copies of keys.
template <class Key, class Order, int Rows, bool KeysMayMove>
struct on_chip_sorter {
  using bits = radix_bits_t<Order>;
  static constexpr int threads = tuning::sort_threads;

  tag_room<bits>& room;
  Key* keys;
  const Order& order;
  int size;
  detail::warp_rows<Rows> rows{size};

  /// The least and the greatest rank. It reads only the keys that `rows` deals to this thread.
  IMPEL_DEVICE rank_range<bits> range() const {
    return room.range(rows, [&](int, int position) { return order.rank(keys[position]); });
  }

  /// Of ranks that span `all`. It may hold barriers.
  IMPEL_DEVICE auto gap_in(rank_range<bits> all) const {
    return gpu::gap_in<Order, Key>(all, order.rank(keys[detail::least(rows.first, size - 1)]), room.ranges);
  }

  /// Lists the positions in `room.tags`, in stable order within each of `segments`. It begins and ends with a
  /// barrier. `careful` is set once atomics are seen out of lane order. Returns false for a faulty order.
  template <class Segments>
  IMPEL_DEVICE bool sort(const Segments& segments, bool& careful) const {
    if constexpr (Order::radix) {
      if (!(segments.several() && segments.all_short)) {
        const rank_range<bits> all = range();
        if (all.low == all.high) return keep_order(), true;
        if (by_ranks(all, segments, careful)) return true;
      }
      if (!may_merge || (segments.several() && segments.fairly_short)) return by_counting(segments), true;
    }
    if constexpr (may_merge) return by_merging(segments) || Order::radix;
    return true;
  }

  IMPEL_DEVICE void keep_order() const {
    rows.all([&](int, int position) { room.tags[position] = position; });
    simt::sync_block();
  }

 private:
  /// Cells far outnumber the items, so that few items share one.
  static constexpr int cell_bits = 2 * digit_bits;
  static constexpr int most_untying_rounds = 32;
  /// For ranks of one word, passes through their digits are as quick.
  static constexpr bool may_merge = !Order::radix || sizeof(bits) > 4;

  /// Each item counts those of its segment that go before it.
  template <class Segments>
  IMPEL_DEVICE void by_counting(const Segments& segments) const {
    simt::sync_block();
    IMPEL_NO_UNROLL
    for (int position = simt::thread_index(); position < size; position += threads) {
      const auto [begin, end] = segments(position);
      const bits own = order.rank(keys[position]);
      int place = begin;
      IMPEL_UNROLL_BY(2)
      for (int i = begin; i < end; ++i) {
        const bits rank = order.rank(keys[i]);
        place += (rank < own) | ((rank == own) & (i < position));
      }
      room.tags[place] = position;
    }
    simt::sync_block();
  }

  /// Each step sorts the tags by up to two digits of the ranks, the lowest first, and a last one by segment.
  /// Where that takes several, step -1 tries to do with one: by cells, which few keys share unless they are
  /// skewed. Returns false where that fails and comparing keys is quicker than the steps.
  template <class Segments>
  IMPEL_DEVICE bool by_ranks(rank_range<bits> all, const Segments& segments, bool& careful) const {
    const int size_bits = simt::highest_bit(size - 1) + 1, rank_bits = all.bits();
    const int rank_steps = detail::ceil_div(rank_bits, 2 * digit_bits),
              steps = rank_steps + segments.several();
    const bool merges = may_merge && steps > 2;
    uint32_t tags[Rows] = {};
    IMPEL_NO_UNROLL
    for (int step = steps > 1 && !segments.crowded ? -1 : 0; step < steps; ++step) {
      if (step == 0 && (merges || (steps > 2 && segments.several() && segments.fairly_short))) return false;
      int width = size_bits;
      if (step < 0) {
        width = cell_bits;
        tag_by_cells(tags, all, cell_bits - size_bits, segments);
      } else if (steps == 1) {
        width = rank_bits;
        rows.all([&](int row, int position) {
          tags[row] =
              (static_cast<uint32_t>(order.rank(keys[position]) - all.low) << position_bits) + position;
        });
      } else if (step < rank_steps) {
        width = detail::least(rank_bits - 2 * digit_bits * step, 2 * digit_bits);
        retag(tags, step, [&](int position) {
          return static_cast<uint32_t>((order.rank(keys[position]) - all.low) >> 2 * digit_bits * step);
        });
      } else {
        retag(tags, step, [&](int position) { return segments(position).begin; });
      }

      // After step 0 the positions no longer rise, so they can neither break ties nor show a reordering.
      const spread_sort<Rows> spread{room.tags, room.totals, rows};
      if (step <= 0 && width > digit_bits &&
          spread(tags, 1u << (32 + spread.counter_bits - position_bits - width))) {
        simt::sync_warp();
        rows.all([&](int row, int position) { room.tags[position] = tags[row]; });
        simt::sync_block();
      } else {
        if (step < 0 && (steps == 2 || (merges && segments.hurried()))) continue;
        by_digits(tags, width, careful);
        if (step >= 0 && step + 1 < steps) {
          simt::sync_block();
        } else if (const bool right = step <= 0 ? room.in_order(rows) : is_sorted(segments);
                   !right && !careful) {
          careful = true, step = detail::least(step, 0) - 1;
          continue;
        }
      }
      if (step < 0 && untie(tags)) break;
    }
    return true;
  }

  /// Whether the tags list a stable sort of each segment. It ends with a barrier.
  template <class Segments>
  IMPEL_DEVICE bool is_sorted(const Segments& segments) const {
    bool wrong = false;
    IMPEL_UNROLL_BY(2)
    for (int place = simt::thread_index(); place < size; place += threads) {
      const int own = position_in(room.tags[place]), other = position_in(room.tag_before(0, place));
      const bits rank = order.rank(keys[own]), before = order.rank(keys[other]);
      const auto [begin, end] = segments(place);
      wrong |= (own < begin) | (own >= end) |
               ((place > begin) & ((rank < before) | ((rank == before) & (own < other))));
    }
    return !simt::sync_block_any(wrong);
  }

  template <class Segments>
  IMPEL_DEVICE void tag_by_cells(uint32_t (&tags)[Rows], rank_range<bits> all, int spare_bits,
                                 const Segments& segments) const {
    const auto gap = gap_in(all);
    const auto cells = ruler<bits>::over(gap.closed(all), 1 << cell_bits);
    const auto cell_at = [&](int position) { return cells.cell(gap.closed(order.rank(keys[position]))); };
    if (segments.several()) {
      // Each segment spreads the whole range over the cells of its own items.
      rows.all([&](int row, int position) {
        const auto [begin, end] = segments(position);
        const uint32_t within = cell_at(position) * (end - begin) >> (cell_bits - spare_bits);
        tags[row] = ((begin << spare_bits) + within) << position_bits | position;
      });
    } else {
      rows.all([&](int row, int position) { tags[row] = (cell_at(position) << position_bits) + position; });
    }
  }

  /// Puts the low two digits of `digits_at(position)` into each tag. Step 0 starts from the keys' own order.
  template <class DigitsAt>
  IMPEL_DEVICE void retag(uint32_t (&tags)[Rows], int step, DigitsAt digits_at) const {
    rows.all([&](int row, int own) {
      const int position = step > 0 && own < size ? position_in(tags[row]) : own;
      tags[row] = (digits_at(position) & detail::low_bits(2 * digit_bits)) << position_bits | position;
    });
  }

  /// One or two stable passes, whose time depends little on how the cells are filled.
  IMPEL_DEVICE void by_digits(uint32_t (&tags)[Rows], int all_bits, bool careful) const {
    int width = all_bits <= digit_bits ? all_bits : all_bits / 2;
    IMPEL_NO_UNROLL
    for (int done = 0; done < all_bits; done += width, width = all_bits - done) {
      if (done > 0) simt::sync_block();
      uint32_t places[Rows] = {};
      room.digits().rank(
          rows, 1 << width, careful,
          [&](int row) { return tags[row] >> (position_bits + done) & ((1 << width) - 1); }, places,
          [](int, uint32_t, uint32_t) {});
      simt::sync_block();
      rows.each([&](int row, int) { room.tags[places[row]] = tags[row]; });
      simt::sync_block();
      rows.all([&](int row, int position) { tags[row] = room.tags[position]; });
    }
  }

  /// Neighbours in one cell trade places, at odd and even positions in turn, until none is out of order.
  /// Returns false where cells are too full for that.
  IMPEL_DEVICE bool untie(const uint32_t (&tags)[Rows]) const {
    uint32_t tied = 0;  // a bit for each row whose item shares a cell with the one before
    rows.all([&](int row, int position) {
      if ((room.tag_before(row, position) ^ tags[row]) < most_tile_items) tied |= 1 << row;
    });
    tied &= rows.filled() & ~uint32_t{rows.first == 0};
    simt::sync_block();

    const bit_and<> both;
    const uint32_t crowded = detail::fold_lanes<warp::full_warp, true>(both, tied);
    IMPEL_NO_UNROLL
    for (int round = 0; round < most_untying_rounds; ++round) {
      uint32_t swapped = 0;
      for (uint32_t left = (rows.first + round) % 2 == 0 ? tied : 0; left != 0; left &= left - 1) {
        uint32_t* const pair = &room.tags[rows.position(simt::lowest_bit(left)) - 1];
        const uint32_t first = pair[0], second = pair[1];
        if (order.rank(keys[position_in(second)]) < order.rank(keys[position_in(first)]))
          pair[0] = second, pair[1] = first, swapped |= left & -left;
      }
      if (round == 0) {
        if (simt::sync_block_any((swapped & crowded) != 0)) return false;
      } else if (!simt::sync_block_any(swapped != 0)) {
        return true;
      }
    }
    return false;
  }

  /// Small keys that may move are merged themselves. Others are through their positions.
  template <class Segments>
  IMPEL_DEVICE bool by_merging(const Segments& segments) const {
    constexpr bool direct = KeysMayMove && !Order::radix && (sizeof(Key) == 4 || sizeof(Key) <= 2);
    using entry = detail::bits_of<lib::conditional_t<direct, Key, uint16_t>>;
    auto* const other = reinterpret_cast<entry*>(room.tags);
    entry* const list = direct ? reinterpret_cast<entry*>(keys) : other + most_tile_items;
    const auto item_of = [&](entry given) {
      if constexpr (direct) {
        return bare_entry<Key>{given};
      } else {
        return ranked_entry<typename Order::rank_type>{given, order.rank(keys[given])};
      }
    };
    // A faulty comparator must not cost the caller any items.
    entry held[Rows] = {};
    if (direct) rows.all([&](int row, int position) { held[row] = list[position]; });
    simt::sync_block();
    const bool right =
        merge_sorter<entry, Order, decltype(item_of), Segments>{
            order, item_of, segments, size, reinterpret_cast<uint16_t (*)[2]>(room.totals)}
            .sort(list, other, [&](int place) { return direct ? list[place] : static_cast<entry>(place); });
    if (direct && !right) rows.all([&](int row, int position) { list[position] = held[row]; });
    if (direct || !right) return keep_order(), right;
    rows.all([&](int row, int position) { held[row] = list[position]; });
    simt::sync_block();
    rows.all([&](int row, int position) { room.tags[position] = held[row]; });
    simt::sync_block();
    return true;
  }
};

}  // namespace impel::gpu
