// A warp's part of a tile: a run of neighbouring items for each lane.
#pragma once

#include <impel/core/steps.hpp>
#include <impel/gpu/tuning.hpp>
#include <impel/simt/machine.hpp>

namespace impel::gpu {

/// What a staged array needs beside its items, to keep its offset from a 16-byte boundary.
inline constexpr int array_spare_bytes = 48;

/// How many packs of `length` items make a run. The number is odd, so that no two lanes share a bank. An item
/// takes `loaded` bytes of `arrays`, and then `held` bytes of registers and `waiting` bytes of shared memory.
IMPEL_HOST_DEVICE constexpr int packs_in_run(int length, int arrays, int loaded, int held, int waiting) {
  const int staged = (tuning::chain_part_bytes - arrays * array_spare_bytes) / simt::warp_size /
                     detail::most(loaded, waiting);
  const int in_registers = (arrays > 0 ? tuning::chain_register_bytes : tuning::unstaged_run_bytes) / held;
  const int items = detail::least(detail::least(staged, in_registers), tuning::longest_chain_run);
  return (detail::most(items / length, 1) - 1) | 1;
}

/// A bit for each place of a run.
template <int Length>
struct place_set {
  static constexpr int words = detail::ceil_div(Length, 32);
  uint32_t word[words] = {};

  IMPEL_DEVICE bool operator[](int i) const { return word[i / 32] >> i % 32 & 1; }
  IMPEL_DEVICE void set(int i, bool value) { word[i / 32] |= value ? 1u << i % 32 : 0; }

  IMPEL_DEVICE place_set operator&(place_set other) const {
    IMPEL_UNROLL
    for (int w = 0; w < words; ++w) other.word[w] &= word[w];
    return other;
  }

  IMPEL_DEVICE place_set operator~() const {
    place_set others;
    IMPEL_UNROLL
    for (int w = 0; w < words; ++w) others.word[w] = ~word[w];
    return others;
  }

  /// The places after these.
  IMPEL_DEVICE place_set next() const {
    place_set result;
    IMPEL_UNROLL
    for (int w = 0; w < words; ++w)
      result.word[w] = word[w] << 1 | (w > 0 ? word[detail::most(w - 1, 0)] >> 31 : 0);
    return result;
  }

  /// Makes the compiler read the bits anew. It would keep each in a predicate, and spill those.
  IMPEL_DEVICE place_set& settle() {
    IMPEL_UNROLL
    for (uint32_t& bits : word) bits = simt::afresh(bits);
    return *this;
  }

  IMPEL_DEVICE int count() const {
    int total = 0;
    IMPEL_UNROLL
    for (const uint32_t bits : word) total += simt::count_bits(bits);
    return total;
  }

  /// `Length` or more if it is empty.
  IMPEL_DEVICE int first() const {
    int found = 0;
    IMPEL_UNROLL
    for (int w = 0; w < words; ++w) found += found == 32 * w ? simt::lowest_bit(word[w]) : 0;
    return found;
  }

  template <class Visit>
  IMPEL_DEVICE void each(Visit visit) const {
    IMPEL_UNROLL
    for (int w = 0; w < words; ++w) {
      for (uint32_t bits = word[w]; bits != 0; bits &= bits - 1) visit(32 * w + simt::lowest_bit(bits));
    }
  }
};

/// One lane's `Length` places in a part. Those from `low` up to `high` have items.
template <int Length, bool Whole>
struct lane_run {
  static constexpr bool whole = Whole;

  int place;
  int64_t index;
  int low, high;

  IMPEL_DEVICE bool has(int i) const { return Whole || (low <= i && i < high); }

  IMPEL_DEVICE place_set<Length> present() const {
    place_set<Length> places;
    IMPEL_UNROLL
    for (int w = 0; w < places.words; ++w) {
      places.word[w] = detail::low_bits(detail::clamp(detail::least(high, Length) - 32 * w, 0, 32)) &
                       ~detail::low_bits(w == 0 ? low : 0);
    }
    return Whole ? places : places.settle();
  }
};

/// In a `Whole` part every place has an item. Otherwise the first run may start early, and any may end early.
template <int Length, bool Whole>
struct part {
  static constexpr bool whole = Whole;

  int64_t begin;  ///< the index of the first place
  int early;      ///< the places before the first item
  int size;       ///< the places up to the last item

  /// This lane's run, or a shorter one in one of the rows into which runs of that length cut the part.
  template <int N = Length>
  IMPEL_DEVICE lane_run<N, Whole> run(int row = 0) const {
    const int place = (row * simt::warp_size + simt::lane()) * N;
    return {place, begin + place, !Whole && place == 0 ? early : 0, Whole ? N : size - place};
  }

  /// How many lanes have items.
  IMPEL_DEVICE int lanes() const { return Whole ? simt::warp_size : detail::ceil_div(size, Length); }
};

}  // namespace impel::gpu
