// A reduction as a kernel's threads use it: load items, fold them, store results.
#pragma once

#include <impel/core/reduction.hpp>
#include <impel/gpu/fold/pack.hpp>
#include <impel/gpu/tuning.hpp>
#include <impel/iterator/source.hpp>

namespace impel::gpu {

template <class Reduction>
struct job : Reduction {
  using Reduction::op;
  using Reduction::source;
  using typename Reduction::accumulator;
  using typename Reduction::op_type;
  using source_item = typename Reduction::source_type::item;
  using function = typename Reduction::source_type::function_type;

  /// What threads hold and exchange.
  using value = detail::working_t<accumulator, op_type>;
  using partial = detail::partial<value>;
  static_assert(sizeof(value) <= 2048, "On a GPU, an accumulator can have at most 2048 bytes");
  static constexpr bool commutative = detail::commutative<op_type, value>;

  /// A pack is the fewest items that fill whole 16-byte loads. Other inputs come one finished value at a
  /// time.
  static constexpr int granule = detail::least(detail::pow2_factor(sizeof(source_item)), 16);
  static constexpr bool wide = Reduction::source_type::contiguous && detail::plain_data<source_item> &&
                               16 / granule * sizeof(source_item) <= tuning::max_staged_bytes;
  using item = lib::conditional_t<wide, source_item, value>;
  static constexpr int pack_size = wide ? 16 / granule : 1;
  using pack = gpu::pack<item, pack_size>;
  /// The packs that a lane loads at once.
  static constexpr int lane_packs = detail::clamp<int>(tuning::lane_bytes / sizeof(pack), 1, 8);

  /// How many items from `index` on come before the next pack that starts on a 16-byte boundary.
  IMPEL_DEVICE int lead(int64_t index) const {
    if constexpr (pack_size == 1) {
      return 0;
    } else {
      // An odd number is its own inverse modulo 8, and its cube is modulo 16.
      constexpr uint32_t odd = sizeof(item) / granule;
      const auto gap = static_cast<uint32_t>(-reinterpret_cast<uintptr_t>(source.items + index) % 16);
      return gap / granule * (odd * odd * odd) % pack_size;
    }
  }

  /// The caller's function is called from device-only code, so that nvcc rejects one that is for the host.
  template <class Item>
  IMPEL_DEVICE value evaluate(const Item& x, int64_t index) const {
    if constexpr (same<function, detail::with_index>) {
      return detail::to_working<op_type>(accumulator{x, index});
    } else {
      return detail::to_working<op_type>(detail::convert<accumulator>(source.function(x)));
    }
  }

  IMPEL_DEVICE item load(int64_t index) const {
    if constexpr (wide) {
      return source.items[index];
    } else {
      return evaluate(source.items[index], index);
    }
  }

  /// The items of the pack at `index` that lie from place `low` up to `high`, read one by one.
  IMPEL_DEVICE pack load_part(int64_t index, int low, int high) const {
    pack items{};
    IMPEL_UNROLL
    for (int i = 0; i < pack_size; ++i) {
      if (low <= i && i < high) items.set(i, load(index + i));
    }
    return items;
  }

  /// `lead(index)` must be 0.
  IMPEL_DEVICE pack load_pack(int64_t index) const {
    if constexpr (wide) {
      // Items that are aligned to less than their size may never meet a boundary.
      if (alignof(item) >= granule || reinterpret_cast<uintptr_t>(source.items) % granule == 0) {
        pack items;
        IMPEL_UNROLL
        for (int i = 0; i < items.bits.count; i += 4) {
          simt::load_16(items.bits.word + i, reinterpret_cast<const char*>(source.items + index) + 4 * i);
        }
        return items;
      }
    }
    return load_part(index, 0, pack_size);
  }

  IMPEL_DEVICE value lift(const item& x, int64_t index) const {
    if constexpr (wide) {
      return evaluate(x, index);
    } else {
      return x;
    }
  }

  IMPEL_DEVICE value at(int64_t index) const { return lift(load(index), index); }
  IMPEL_DEVICE value combine(const value& a, const value& b) const { return simt::combine(op, a, b); }

  /// The fold of a pack whose first item is at `index`.
  template <int N>
  IMPEL_DEVICE value fold(const gpu::pack<item, N>& items, int64_t index) const {
    constexpr bool small = wide && same<function, identity> && sizeof(item) <= 2 && N * sizeof(item) % 4 == 0;
    if constexpr (small && detail::integer<item> && detail::integer<value> && same<op_type, plus<>>) {
      return value(sum_by_words(items));
    } else if constexpr (small && detail::number<item> && same<item, accumulator> &&
                         detail::extremum_op<op_type>) {
      return extremum_by_words(op, items);
    } else if constexpr (wide && same<function, detail::with_index> && detail::arg_op<op_type> &&
                         same<value, indexed<item>>) {
      return locate_extremum<op_type>(items, index);
    } else {
      value total = lift(items[0], index);
      IMPEL_UNROLL
      for (int i = 1; i < N; ++i) total = combine(total, lift(items[i], index + i));
      return total;
    }
  }

  /// The fold of neighbouring packs.
  template <int N>
  IMPEL_DEVICE value fold(const pack (&packs)[N], int64_t index) const {
    value total = fold(packs[0], index);
    IMPEL_UNROLL
    for (int i = 1; i < N; ++i) total = combine(total, fold(packs[i], index + i * pack_size));
    return total;
  }

  IMPEL_DEVICE void finish_segment(int64_t segment, const partial& total) const {
    const auto& finish = this->finish;
    detail::store(
        this->output, segment,
        total.filled ? finish(op, detail::from_working<accumulator>(total.value), segment) : finish.if_empty);
  }
};

}  // namespace impel::gpu
