// What all parts of the sort kernel work with: its arguments and its shared memory.
#pragma once

#include <impel/gpu/fault.hpp>
#include <impel/gpu/sort/arrays.hpp>
#include <impel/gpu/sort/curve.hpp>
#include <impel/gpu/sort/on_chip.hpp>
#include <impel/gpu/sort/plan.hpp>

namespace impel::gpu {

inline constexpr int most_window_segments = 2048;

/// Unless it `KeepsKeys`, only the wanted values matter.
template <class Keys, class Values, class Order, class Segments, bool KeepsKeys = true>
struct sort_state {
  using key = typename Keys::item;
  using value = typename Values::item;
  using rank = typename Order::rank_type;
  using bits = radix_bits_t<Order>;
  static constexpr bool radix = Order::radix;
  static constexpr bool keeps_keys = KeepsKeys;
  static constexpr bool has_values = Values::exists;
  static constexpr bool bare_numbers = !has_values && detail::ranks_all_bits<Order, key>;
  static constexpr bool bare_integers = detail::integer<key> && sizeof(key) == sizeof(rank) && !has_values &&
                                        same<Order, detail::radix_order<key>>;
  static constexpr bool bare_words = bare_integers && sizeof(key) == 4;
  /// For a curve, whose pieces would each span two exponents of doubles.
  static constexpr bool closes_gap = may_have_gap<Order, key> && sizeof(key) == 8;
  static constexpr bool segmented = !same<Segments, detail::whole_input>;
  static constexpr bool listed = segmented && !same<Segments, detail::fixed_segments>;
  static constexpr bool may_go_by_digits = radix && !segmented && sizeof(rank) == 4;

  static constexpr int threads = tuning::sort_threads;
  static constexpr size_t item_bytes = detail::most(sizeof(key), sizeof(value));
  static constexpr int rows = tuning::sort_rows(item_bytes);
  static constexpr int most_buckets = sizeof(rank) <= 16 ? 1 << digit_bits : 128;
  using tile_rows = detail::warp_rows<rows>;
  using sorter = on_chip_sorter<key, Order, rows, !has_values && same<rank, key>>;

  /// A tile of keys, and later of values, follows it.
  struct alignas(128) shared : tag_room<bits> {
    phases::shared schedule;
    int64_t wide_totals[ranker::warps];
    cutting<bits> cut;
    union {
      struct {
        union {
          int64_t offsets[most_buckets + 1];
          uint32_t counts[most_buckets];
        };
        union {
          detail::slots<rank, most_buckets> tree;  // node i has the children 2i and 2i + 1
          curve bend;
        };
        bool next_is_equal[most_buckets];  // the next bucket holds the keys that equal this one's splitter
      } buckets;
      struct {
        uint32_t starts[segmented ? most_window_segments + 1 : 1];
        uint16_t owners[segmented ? threads * rows : 1];
      } segments;
    };

    IMPEL_DEVICE key* keys() { return reinterpret_cast<key*>(this + 1); }
    IMPEL_DEVICE value* values() { return reinterpret_cast<value*>(this + 1); }
  };

  Keys keys;
  Values values;
  Order order;
  Segments segments;
  int64_t size;
  detail::span wanted;
  bool apart;          ///< the output may be written while the input is read
  bool one_level;      ///< it has a bucket for each rank, in the output
  bool ties_are_free;  ///< `bare_numbers` are sorted throughout, by all their bits
  int window_segments;
  int first_windows;
  sort_plan plan;
  digit_plan digits;
  work_lists<rank, bits> lists;
  fault_flag fault;

  IMPEL_DEVICE static auto gap_of([[maybe_unused]] const cutting<bits>& cut) {
    if constexpr (closes_gap) {
      return cut.gap;
    } else {
      return no_gap{};
    }
  }

  /// The piece that is all of a segment.
  IMPEL_DEVICE piece whole(detail::span items) const {
    const auto inside = [&](int64_t index) { return items.begin + detail::least(index, items.size()); };
    return {items, {inside(wanted.begin), inside(wanted.end)}, place::input, false, false, listed};
  }

  /// Writes the tile of keys in the order of the tags, and then takes the values the same way. `where` is as
  /// for `load`, and `offset_of(position, tag)` leads from each place to its destination. `meanwhile()` may
  /// start loads.
  template <class Where, class OffsetOf, class Meanwhile>
  IMPEL_DEVICE void write_tile(shared& room, const tile_rows& dealt, place from, place to, bool with_keys,
                               Where where, OffsetOf offset_of, Meanwhile meanwhile) const {
    const auto write = [&](const auto& column, const auto* tile) {
      column.put(to, dealt, [&](const auto& items, int first, int skipped) {
        const uint32_t tag = room.tags[first + skipped];
        items(offset_of(first + skipped, tag), skipped, tile[position_in(tag)]);
      });
    };
    if constexpr (has_values) {
      const auto held = values.load(from, dealt, where);
      if (with_keys) write(keys, room.keys());
      simt::sync_block();
      held.lay_down(room.values(), dealt);
      meanwhile();
      simt::sync_block();
      write(values, room.values());
    } else {
      meanwhile();
      if (with_keys) write(keys, room.keys());
    }
  }
};

}  // namespace impel::gpu
