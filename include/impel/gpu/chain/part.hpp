// A warp's part of a tile: rows of 32 runs, one for each lane.
#pragma once

#include <impel/simt/machine.hpp>

namespace impel::gpu {

/// In a `Whole` part every place has an item. Otherwise the first run may start early, and any may end early.
template <int Length, bool Whole>
struct part {
  static constexpr bool whole = Whole;
  static constexpr int row_size = simt::warp_size * Length;

  int64_t begin;  ///< the index of the first place
  int early;      ///< the places before the first item
  int size;       ///< the places up to the last item

  IMPEL_DEVICE static int place(int row) { return row * row_size + simt::lane() * Length; }
  IMPEL_DEVICE int64_t index(int row) const { return begin + place(row); }

  /// This lane's items in a row lie from place `low` up to `high` of its run.
  IMPEL_DEVICE int low(int row) const { return !Whole && place(row) == 0 ? early : 0; }
  IMPEL_DEVICE int high(int row) const { return Whole ? Length : size - place(row); }
  IMPEL_DEVICE bool has(int row, int i) const { return low(row) <= i && i < high(row); }
  /// The same as a bit for each place.
  IMPEL_DEVICE uint32_t places(int row) const {
    return detail::low_bits(detail::clamp(high(row), 0, Length)) & ~detail::low_bits(low(row));
  }

  template <class Run, int Rows, class It>
  IMPEL_DEVICE void load(Run (&rows)[Rows], const It& it) const {
    Run::load(rows, it, index(0), row_size, low(0), Whole ? Rows * row_size : high(0));
  }

  /// How many lanes have items in a row.
  IMPEL_DEVICE int lanes(int row) const {
    return Whole ? simt::warp_size
                 : detail::clamp(detail::ceil_div(size, Length) - row * simt::warp_size, 0, simt::warp_size);
  }
};

}  // namespace impel::gpu
