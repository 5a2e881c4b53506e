// The lists of work that one level of a sort leaves for the next.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/core/steps.hpp>
#include <impel/gpu/sort/gap.hpp>
#include <impel/gpu/sort/phases.hpp>

namespace impel::gpu {

/// Which array holds a range of items. Their indices are the same in all three.
enum class place : uint8_t { input, spare, output };

/// A range that is too long to sort on chip. A `settled` one is in order, and must only reach the output.
struct piece {
  detail::span items;
  detail::span wanted;
  place from;
  bool settled;
  bool fooled;           ///< a sample has failed to divide it
  bool uneven;           ///< its size is left to chance
  uint32_t padding = 0;  ///< is written too, or initcheck would report its copies
};

/// A range that fits on chip, or a run of the caller's segments.
struct window {
  int64_t first;
  int count;
  place from;
  bool settled;
  bool of_segments;
  uint8_t padding = 0;
};

/// How a key's bucket is found: it is a ruler's cell, a curve maps that, it lies between two splitters, or it
/// is a digit of a sort from the low end.
enum class cut_by : uint8_t { ruler, curve, splitters, digit };

/// How a piece is divided into buckets.
template <class Bits>
struct cutting {
  ruler<Bits> cells;
  piece of;
  place to;
  cut_by by;
  bool exact;              ///< the ruler has a bucket for each rank
  bool has_equal = false;  ///< two splitters are. It fills the word, or initcheck would report the padding
  int buckets = 0, chunks = 0;
  uint32_t first_chunk = 0, first_count = 0, first_splitter = 0;
  zero_gap<uint64_t> gap = {};  ///< of doubles
};

/// How much of each list a level has taken.
struct tally {
  uint32_t pieces, windows, chunks, counts, splitters;
};

/// Zero before and after a sort.
struct sort_control {
  /// A level divides pieces by 32 or more, unless the comparator is faulty.
  static constexpr int most_levels = 24;

  phases::counters phase[3 * most_levels + 8];
  tally level[most_levels + 1];
  uint32_t bad_segments, unordered_segments, overlapping_segments;
  uint32_t leavers;
};

template <class Rank, class Bits>
struct work_lists {
  sort_control* control;  ///< null where one block does it all
  piece* pieces;
  window* windows;
  cutting<Bits>* cuttings;
  uint32_t* owners;  ///< the piece of each chunk
  /// A `count_table` for each piece. A curve comes before.
  uint32_t* counts;
  Rank* splitters;

  IMPEL_DEVICE void add(int level, const piece& next) const {
    pieces[simt::add(&control->level[level].pieces, 1)] = next;
  }
  IMPEL_DEVICE void add(int level, const window& next) const {
    windows[simt::add(&control->level[level].windows, 1)] = next;
  }
  /// As many as a range needs, with up to `most` items each.
  IMPEL_DEVICE void add_windows(int level, detail::span items, int most, place from, bool settled) const {
    const int size = static_cast<int>(items.size());
    window* next = windows + simt::add(&control->level[level].windows, detail::ceil_div(size, most));
    IMPEL_NO_UNROLL
    for (int done = 0; done < size; done += most)
      *next++ = {items.begin + done, detail::least(size - done, most), from, settled, false};
  }
};

/// Groups `count` neighbouring ranges, which `starts` bounds, and calls `emit(first, end)` for each group
/// that has items. A group is one range, or has at most 2^(`shift` + 1) items. A block of `Threads` calls.
template <int Threads, class T, class Emit>
IMPEL_DEVICE void for_each_group(const T* starts, int count, int shift, Emit emit) {
  const T within = (T{1} << shift) - 1;
  IMPEL_NO_UNROLL
  for (int first = simt::thread_index(); first < count; first += Threads) {
    if (first > 0 && starts[first - 1] >> shift == starts[first] >> shift) continue;
    const int end =
        detail::first_where(first + 1, count, [&](int i) { return starts[i] > (starts[first] | within); });
    int cut = starts[end] - starts[first] > T{2} << shift ? end - 1 : end;
    IMPEL_NO_UNROLL
    for (int begin = first; begin < end; begin = cut, cut = end) {
      if (starts[cut] > starts[begin]) emit(begin, cut);
    }
  }
}

}  // namespace impel::gpu
