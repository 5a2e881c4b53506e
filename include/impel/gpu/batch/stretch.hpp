// A part of one buffer on its way to another.
#pragma once

#include <impel/core/access.hpp>
#include <impel/gpu/tuning.hpp>
#include <impel/simt/machine.hpp>

namespace impel::gpu {

/// Between any two iterators, a unit is an item.
template <class From, class To>
struct stretch {
  static constexpr int item_bytes = sizeof(detail::value_t<From>);
  static constexpr int unit_items = 1;

  From from;
  To to;
  int size;

  struct parcel {
    From from;
    To to;

    IMPEL_DEVICE void put() const { detail::store(to, 0, detail::read(from, 0)); }
  };

  /// A stretch whose units have the numbers from `first` on.
  struct dealt {
    From from;
    To to;
    int first;

    IMPEL_DEVICE parcel take(int unit) const { return {from + (unit - first), to + (unit - first)}; }
  };

  IMPEL_DEVICE static int64_t cut_near(int64_t offset) { return offset; }
  IMPEL_DEVICE dealt deal(int first) const { return {from, to, first}; }

  /// Calls `copy_units(their number)`, and copies what lies outside them.
  template <class CopyUnits>
  IMPEL_DEVICE void around_units(CopyUnits copy_units) const {
    copy_units(size);
  }

  IMPEL_DEVICE void copy_together() const {
    IMPEL_UNROLL_BY(4)
    for (int i = simt::lane(); i < size; i += simt::warp_size) detail::store(to, i, detail::read(from, i));
  }
};

/// Between bytes, a unit is a whole aligned word of the destination.
template <>
struct stretch<const unsigned char*, unsigned char*> {
  static constexpr int item_bytes = 1;
  static constexpr int unit_items = 4;

  const unsigned char* from;
  unsigned char* to;
  int size;

  struct parcel {
    uint32_t* word;
    uint32_t bits;

    IMPEL_DEVICE void put() const { simt::store_words<1>(word, &bits); }
  };

  /// The addresses that unit 0 would have.
  struct alignas(16) dealt {
    uintptr_t from, to;

    IMPEL_DEVICE parcel take(uint32_t unit) const {
      const dealt origin = *this;
      // NOLINTBEGIN(performance-no-int-to-ptr): unit 0 may lie outside the buffers
      const auto* const bytes = reinterpret_cast<const unsigned char*>(origin.from + 4 * uintptr_t{unit});
      return {reinterpret_cast<uint32_t*>(origin.to + 4 * uintptr_t{unit}),
              bytes[0] + 0x100 * (bytes[1] + 0x100 * (bytes[2] + 0x100 * uint32_t{bytes[3]}))};
      // NOLINTEND(performance-no-int-to-ptr)
    }
  };

  /// No two warps share a line of the destination.
  IMPEL_DEVICE int64_t cut_near(int64_t offset) const {
    return detail::most<int64_t>(offset - past(to + offset, 128), 0);
  }

  IMPEL_DEVICE dealt deal(int first) const {
    const int skipped = (-past(to, 4) & 3) - 4 * first;
    return {reinterpret_cast<uintptr_t>(from) + skipped, reinterpret_cast<uintptr_t>(to) + skipped};
  }

  template <class CopyUnits>
  IMPEL_DEVICE void around_units(CopyUnits copy_units) const {
    const int head = detail::least(-past(to, 4) & 3, size), tail = (size - head) & 3;
    uint32_t ends[2][3] = {};
    IMPEL_UNROLL
    for (int i = 0; i < 3; ++i) {
      if (i < head) ends[0][i] = from[i];
      if (i < tail) ends[1][i] = (from + size)[-1 - i];
    }
    copy_units((size - head) >> 2);
    IMPEL_UNROLL
    for (int i = 0; i < 3; ++i) {
      if (i < head) to[i] = static_cast<unsigned char>(ends[0][i]);
      if (i < tail) (to + size)[-1 - i] = static_cast<unsigned char>(ends[1][i]);
    }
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
    constexpr int rows = 8, row_bytes = 16 * simt::warp_size;
    IMPEL_NO_UNROLL
    for (int first = begin - past(to + begin, 128) + 16 * simt::lane(); first < end;
         first += rows * row_bytes) {
      const auto inside = [&](int row) {
        return (row > 0 || first >= begin) && first + row * row_bytes < end;
      };
      uint32_t words[rows][5] = {};
      IMPEL_UNROLL
      for (int row = 0; row < rows; ++row) {
        if (!inside(row)) continue;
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
        if (inside(row))
          simt::store_words<4>(reinterpret_cast<uint32_t*>(to + first + row * row_bytes), words[row]);
      }
    }
  }
};

}  // namespace impel::gpu
