// Reduces short rows of one size: a block loads many at once, and a few lanes fold each from shared memory.
#pragma once

#include <impel/block/load.hpp>
#include <impel/core/segments.hpp>
#include <impel/gpu/fold/job.hpp>
#include <impel/gpu/segments/plan.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

template <class Job>
struct short_rows_kernel {
  using item = typename Job::item;
  using value = typename Job::value;
  using shared = block::tile<item, tuning::tile_bytes / sizeof(item)>;
  static constexpr int threads = tuning::tile_threads;
  static constexpr int resident_blocks = sizeof(value) <= 16 ? 1024 / threads : 1;

  static constexpr bool has_packs = Job::wide && Job::pack_size > 1 && sizeof(typename Job::pack) == 16;

  Job job;
  detail::fixed_segments rows;
  short_rows_plan plan;

  IMPEL_DEVICE void operator()(shared& storage) const {
    const int size = static_cast<int>(rows.size);
    const int64_t first_row = int64_t{simt::block_index()} * plan.rows_per_tile;
    const int count = static_cast<int>(detail::least(rows.count - first_row, plan.rows_per_tile));
    const item* items = block::load<threads>(storage, input(), first_row * size, count * size);

    if constexpr (has_packs) {
      if (plan.by_packs) return lanes_fold_rows<true>(items, first_row, count, size);
    }
    if (plan.log_lanes > 0) return lanes_fold_rows<false>(items, first_row, count, size);
    threads_fold_rows<sizeof(item) <= 2 ? 7 / sizeof(item) : 0>(items, first_row, count, size);
  }

 private:
  struct evaluated {
    const Job& job;
    IMPEL_DEVICE item operator[](int64_t index) const { return job.load(index); }
  };

  IMPEL_DEVICE auto input() const {
    if constexpr (Job::wide) {
      return static_cast<const item*>(job.source.items);
    } else {
      return evaluated{job};
    }
  }

  /// Rows of a few bytes have so little work that each size up to `Unrolled` needs a loop of its own.
  template <int Unrolled>
  IMPEL_DEVICE void threads_fold_rows(const item* items, int64_t first_row, int count, int size) const {
    if constexpr (Unrolled > 0) {
      if (size != Unrolled) return threads_fold_rows<Unrolled - 1>(items, first_row, count, size);
      size = Unrolled;
    }
    for (int row = simt::thread_index(); row < count; row += threads) {
      job.finish_segment(first_row + row,
                         {fold_piece(items + row * size, size, (first_row + row) * size), true});
    }
  }

  template <bool ByPacks>
  IMPEL_DEVICE void lanes_fold_rows(const item* items, int64_t first_row, int count, int size) const {
    const int rank = simt::thread_index() & ((1 << plan.log_lanes) - 1);
    const int length = detail::least(size - rank * plan.piece, plan.piece);
    for (int pass = 0; pass < count; pass += threads >> plan.log_lanes) {
      const int row = pass + (simt::thread_index() >> plan.log_lanes);
      const int at = row * size + rank * plan.piece;
      auto total = detail::blank<value>();
      if (row < count && length > 0) {
        const int64_t index = first_row * size + at;
        total = ByPacks ? fold_packs(items + at, length, index) : fold_piece(items + at, length, index);
      }
      total =
          detail::fold_tree(job.op, total, {simt::lane() - rank, row < count ? plan.pieces : 0}, plan.pieces);
      if (row < count && rank == 0) job.finish_segment(first_row + row, {total, true});
    }
  }

  /// `fold_piece` for whole aligned packs.
  IMPEL_DEVICE value fold_packs(const item* items, int length, int64_t index) const {
    struct alignas(16) aligned_pack {
      typename Job::pack items;
    };
    const auto fold_at = [&](int at) {
      const aligned_pack copy = *reinterpret_cast<const aligned_pack*>(items + at);
      return job.fold(copy.items, index + at);
    };
    value total = fold_at(0);
    IMPEL_NO_UNROLL
    for (int at = Job::pack_size; at < length; at += Job::pack_size) total = job.combine(total, fold_at(at));
    return total;
  }

  /// The fold of `length` items in shared memory, the first of which is item `index` of the input.
  IMPEL_DEVICE value fold_piece(const item* items, int length, int64_t index) const {
    typename Job::partial total;
    int done = 0;
    if constexpr (sizeof(item) <= 2) {
      // Small items are read by aligned words, and shifted into place.
      constexpr int per_word = 4 / sizeof(item);
      if (length >= 4) {
        const int offset = static_cast<int>(reinterpret_cast<uintptr_t>(items) % 4);
        const auto* word = reinterpret_cast<const uint32_t*>(reinterpret_cast<const char*>(items) - offset);
        uint32_t low = *word;
        const auto fold_words = [&](auto next) {
          IMPEL_UNROLL
          for (auto& bits : next.bits.word) {
            const uint32_t high = *++word;
            bits = simt::funnel(low, high, 8 * offset);
            low = high;
          }
          simt::append(job.op, total, job.fold(next, index + done));
          done += next.size;
        };
        fold_words(pack<item, per_word>{});
        IMPEL_NO_UNROLL
        // NOLINTNEXTLINE(bugprone-infinite-loop): `fold_words` advances `done`
        while (length - done >= 4 * per_word) fold_words(pack<item, 4 * per_word>{});
        IMPEL_UNROLL
        for (int i = 0; i < 3; ++i) {
          if (length - done >= per_word) fold_words(pack<item, per_word>{});
        }
      }
      IMPEL_UNROLL
      for (int i = 0; i < 3; ++i) {
        if (done + i < length) simt::append(job.op, total, job.lift(items[done + i], index + done + i));
      }
    } else {
      total.value = job.lift(items[0], index);
      for (done = 1; done < length; ++done)
        total.value = job.combine(total.value, job.lift(items[done], index + done));
    }
    return total.value;
  }
};

}  // namespace impel::gpu
