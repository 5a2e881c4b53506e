// A reduction as a kernel's threads use it: load items, fold them, store results.
#pragma once

#include <impel/core/reduction.hpp>
#include <impel/core/segments.hpp>
#include <impel/gpu/fold/packed.hpp>
#include <impel/gpu/run.hpp>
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

  /// An array of plain items is held as it is. Any other input is held as finished values.
  using input = typename Reduction::source_type::items_type;
  static constexpr bool wide = Reduction::source_type::contiguous && run<input, 1>::bytes > 0;
  using item = lib::conditional_t<wide, source_item, value>;
  static constexpr int pack_size = run_length(run<input, 1>::widest, sizeof(item));
  using pack = gpu::pack<item, pack_size>;
  using source_run = run<input, pack_size>;
  /// Whether several items of a word can be folded at once, and whether by adding.
  static constexpr bool small_items = wide && same<function, identity> && sizeof(item) <= 2;
  static constexpr bool sums_words =
      small_items && detail::integer<item> && detail::integer<value> && same<op_type, plus<>>;
  /// The packs that a lane loads at once.
  static constexpr int lane_packs = detail::clamp<int>(
      tuning::lane_bytes / (source_run::bytes > 0 ? source_run::bytes * pack_size : sizeof(pack)), 1, 8);

  /// How many items from `index` on come before the next aligned pack.
  IMPEL_DEVICE int lead(int64_t index) const { return source_run::lead(source.items, index); }

  /// A warp brings fewer than 2^31 bytes into the cache.
  IMPEL_DEVICE void prefetch(detail::span items) const {
    run<input, 1>::prefetch(source.items, items.begin, static_cast<int>(items.size()));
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
      return evaluate(detail::read(source.items, index), index);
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

  /// Loads packs that lie `stride` items apart. `lead(index)` must be 0.
  template <int N>
  IMPEL_DEVICE void load_packs(pack (&packs)[N], int64_t index, int stride) const {
    if constexpr (wide) {
      IMPEL_UNROLL
      for (int i = 0; i < N; ++i) packs[i] = load_pack(index + i * stride);
    } else {
      source_run runs[N];
      source_run::load(runs, source.items, index, stride, 0, (N - 1) * stride + pack_size);
      IMPEL_UNROLL
      for (int i = 0; i < N; ++i) {
        const int64_t first = index + i * stride;
        packs[i] = {};
        IMPEL_UNROLL
        for (int k = 0; k < pack_size; ++k)
          packs[i].set(k, evaluate(runs[i].get(source.items, first, k), first + k));
      }
    }
  }

  IMPEL_DEVICE pack load_pack(int64_t index) const {
    pack items[1] = {};
    if constexpr (!wide) {
      load_packs(items, index, 0);
    } else if (alignof(item) >= granule<item> || pack::aligned(source.items + index)) {
      items[0].load_aligned(source.items + index);
    } else {
      // Items that are aligned to less than their size may never meet a boundary.
      items[0].load(source.items + index, 0, pack_size);
    }
    return items[0];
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
    constexpr bool words = N * sizeof(item) % 4 == 0;
    if constexpr (words && sums_words) {
      return value(sum_by_words(items));
    } else if constexpr (words && small_items && detail::number<item> && same<item, accumulator> &&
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
