// A part of one buffer on its way to another.
#pragma once

#include <impel/gpu/pack.hpp>
#include <impel/gpu/tuning.hpp>

namespace impel::gpu {

/// Between any two iterators, a unit is an item.
template <class From, class To>
struct stretch {
  static constexpr int item_bytes = sizeof(detail::value_t<From>);

  From from;
  To to;
  int size;

  struct parcel {
    From from;
    To to;

    IMPEL_DEVICE void put() const { detail::store(to, 0, detail::read(from, 0)); }
  };

  IMPEL_DEVICE static int64_t cut_near(int64_t offset) { return offset; }
  IMPEL_DEVICE int units() const { return size; }
  IMPEL_DEVICE parcel take(int unit) const { return {from + unit, to + unit}; }

  IMPEL_DEVICE void copy_together() const {
    IMPEL_UNROLL_BY(4)
    for (int i = simt::lane(); i < size; i += simt::warp_size) detail::store(to, i, detail::read(from, i));
  }
};

/// Between bytes, a unit is an aligned word of the destination.
template <>
struct stretch<const unsigned char*, unsigned char*> {
  static constexpr int item_bytes = 1;

  const unsigned char* from;
  unsigned char* to;
  int size;

  struct parcel {
    pack<unsigned char, 4> bytes;
    unsigned char* word;
    int low, high;

    IMPEL_DEVICE void put() const { bytes.store(word, low, high); }
  };

  /// No two warps share a line of the destination.
  IMPEL_DEVICE int64_t cut_near(int64_t offset) const {
    return detail::most<int64_t>(offset - past(to + offset, 128), 0);
  }
  IMPEL_DEVICE int units() const { return (past(to, 4) + size + 3) / 4; }

  IMPEL_DEVICE parcel take(int unit) const {
    const int offset = 4 * unit - past(to, 4);
    parcel taken{{}, to + offset, -offset, size - offset};
    taken.bytes.load(from + offset, taken.low, taken.high);
    return taken;
  }

  /// The destination moves 16 aligned bytes at a time. The ends, up to 19 bytes each, go byte by byte.
  IMPEL_DEVICE void copy_together() const {
    const int lane = simt::lane(), head = 19 - past(to + 3, 16), shift = past(from + head, 4);
    const int tail = head + (size - head - 3) / 16 * 16;
    const unsigned char first = lane < head ? from[lane] : 0,
                        last = tail + lane < size ? from[tail + lane] : 0;
    past(from + head, 16) == 0 ? copy_body<true>(head, tail, 0) : copy_body<false>(head, tail, shift);
    if (lane < head) to[lane] = first;
    if (tail + lane < size) to[tail + lane] = last;
  }

 private:
  IMPEL_DEVICE static int past(const unsigned char* address, int alignment) {
    return static_cast<int>(reinterpret_cast<uintptr_t>(address) & (alignment - 1));
  }

  /// The source is read by aligned words, which start `shift` bytes early.
  template <bool Aligned>
  IMPEL_DEVICE void copy_body(int begin, int end, int shift) const {
    constexpr int rows = 4, row_bytes = 16 * simt::warp_size;
    IMPEL_NO_UNROLL
    for (int first = begin + 16 * simt::lane(); first < end; first += rows * row_bytes) {
      uint32_t words[rows][5] = {};
      IMPEL_UNROLL
      for (int row = 0; row < rows; ++row) {
        if (first + row * row_bytes >= end) continue;
        const auto* source = reinterpret_cast<const uint32_t*>(from + first + row * row_bytes - shift);
        if constexpr (Aligned) simt::load_words<4>(words[row], source);
        IMPEL_UNROLL
        for (int i = 0; i < (Aligned ? 0 : 5); ++i) {
          if (i < 4 || shift > 0) simt::load_words<1>(&words[row][i], source + i);
        }
      }
      IMPEL_UNROLL
      for (int row = 0; row < rows; ++row) {
        IMPEL_UNROLL
        for (int i = 0; i < (Aligned ? 0 : 4); ++i)
          words[row][i] = simt::funnel(words[row][i], words[row][i + 1], 8 * shift);
        if (first + row * row_bytes < end)
          simt::store_words<4>(reinterpret_cast<uint32_t*>(to + first + row * row_bytes), words[row]);
      }
    }
  }
};

}  // namespace impel::gpu
