// Where a scan's segments end, as each lane of a warp needs to know it: a bit for each place of its runs.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/gpu/fault.hpp>
#include <impel/gpu/run.hpp>
#include <impel/warp/search.hpp>

namespace impel::gpu {

/// From an iterator over flags.
template <class Tails, int Rows, int Length>
class tail_reader {
 public:
  struct shared {};
  struct cursor {};

  template <class Part>
  IMPEL_DEVICE tail_reader(const Tails& tails, const Part& part, shared&, cursor&) : tails_(tails) {
    part.load(flags_, tails);
  }

  template <class Part>
  IMPEL_DEVICE uint32_t marks(const Part& part, int row) const {
    uint32_t bits = 0;
    IMPEL_UNROLL
    for (int i = 0; i < Length; ++i) {
      if (part.has(row, i) && flags_[row].get(tails_, part.index(row), i)) bits |= 1u << i;
    }
    return bits;
  }

 private:
  const Tails& tails_;
  run<Tails, Length> flags_[Rows];
};

/// From a fixed size, with one division for all rows.
template <int Rows, int Length>
class tail_reader<detail::fixed_segments, Rows, Length> {
 public:
  struct shared {};
  struct cursor {};

  template <class Part>
  IMPEL_DEVICE tail_reader(detail::fixed_segments segments, const Part& part, shared&, cursor&) {
    // Beyond the part, all distances are alike.
    const int size = static_cast<int>(detail::least(segments.size, 4 * Rows * Part::row_size));
    const int64_t passed = (part.index(0) + segments.size * Length) % segments.size;
    int ahead = static_cast<int>(detail::least(segments.size - 1 - passed, size - 1));
    uint32_t pattern = 0;
    for (int i = 0; i < Length; i += size) pattern |= 1u << i;
    const int step = Part::row_size % size;
    IMPEL_UNROLL
    for (int row = 0; row < Rows; ++row) {
      marks_[row] = ahead < Length ? pattern << ahead : 0;
      ahead += ahead < step ? size - step : -step;
    }
  }

  template <class Part>
  IMPEL_DEVICE uint32_t marks(const Part& part, int row) const {
    return marks_[row] & part.places(row);
  }

 private:
  uint32_t marks_[Rows];
};

/// Segments that lie back to back. The scan covers only them, and checks them on its way.
template <class Segments>
struct listed_tails {
  Segments segments;
  fault_flag fault;

  /// Empty if that is out of range.
  IMPEL_DEVICE detail::span covered() const {
    const detail::span all{segments.begin(0), segments.end(segments.count - 1)};
    return segments.allows(all) ? all : detail::span{0, 0};
  }

  /// Each block looks at an equal share.
  IMPEL_DEVICE void check(int threads) const {
    const int64_t each = detail::ceil_div(segments.count, simt::block_count());
    const int64_t stop = detail::least((simt::block_index() + 1) * each, segments.count);
    bool good = true;
    IMPEL_UNROLL_BY(8)
    for (int64_t i = simt::block_index() * each + simt::thread_index(); i < stop; i += threads)
      good &= segments.allows(segments[i]);
    if (!good) fault.raise();
  }

  /// A warp finds the first segment from `first` on that ends after `index`, or `count`.
  IMPEL_DEVICE int64_t first_after(int64_t index, int64_t first) const {
    return detail::search_by_lanes{}(first, segments.count,
                                     [&](int64_t i) { return segments.end(i) > index; });
  }
};

/// From a list of ends, which the warp turns into flags in shared memory.
template <class Segments, int Rows, int Length>
class tail_reader<listed_tails<Segments>, Rows, Length> {
  static constexpr int batch = 4;  // rows of ends that travel together

 public:
  struct shared {
    pack<uint8_t, Length> flags[Rows][simt::warp_size];
  };
  /// What a warp passes from one part to the next.
  struct cursor {
    int64_t segment = -1;  ///< if it is known, one before which all end before the part
  };

  template <class Part>
  IMPEL_DEVICE tail_reader(const listed_tails<Segments>& tails, const Part& part, shared& storage,
                           cursor& next) {
    const Segments& segments = tails.segments;
    IMPEL_UNROLL
    for (int row = 0; row < Rows; ++row) storage.flags[row][simt::lane()] = {};
    simt::sync_warp();

    int reached = 0;  // no later end lies before this place
    for (int64_t first = next.segment < 0 ? tails.first_after(part.begin, 0) : next.segment;
         first < segments.count;) {
      uint64_t ends[batch];  // as places
      IMPEL_UNROLL
      for (int i = 0; i < batch; ++i) {
        const int64_t segment = detail::least(first + i * simt::warp_size + simt::lane(), segments.count - 1);
        ends[i] = uint64_t(segments.end(segment)) - uint64_t(part.begin);
      }
      next.segment = first;
      IMPEL_UNROLL
      for (const uint64_t end : ends) {
        const bool inside = end - 1 < uint64_t(part.size);
        if (inside) flag_at(storage, static_cast<uint32_t>(end - 1)) = 1;
        next.segment += simt::count_bits(simt::ballot(inside));
      }
      // Many empty segments are passed by a search. Ends that are out of order end the loop.
      const int last = simt::shuffle(static_cast<int>(detail::least<uint64_t>(ends[batch - 1], part.size)),
                                     simt::warp_size - 1);
      first += batch * simt::warp_size;
      if (last < reached || last == part.size) break;
      if (last == reached && first < segments.count) first = tails.first_after(part.begin + last, first);
      reached = last + (last == reached);
    }
    simt::sync_warp();

    IMPEL_UNROLL
    for (int row = 0; row < Rows; ++row) {
      const auto bytes = storage.flags[row][simt::lane()].bits;
      IMPEL_UNROLL
      for (int i = bytes.count - 1; i >= 0; --i)
        marks_[row] = simt::funnel(bytes.word[i] * 0x1020'4080, marks_[row], 28);
    }
    simt::sync_warp();  // the memory is free again
  }

  template <class Part>
  IMPEL_DEVICE uint32_t marks(const Part& part, int row) const {
    return marks_[row] & part.places(row);
  }

 private:
  IMPEL_DEVICE static unsigned char& flag_at(shared& storage, uint32_t place) {
    return reinterpret_cast<unsigned char*>(
        storage.flags)[place / Length * sizeof storage.flags[0][0] + place % Length];
  }

  uint32_t marks_[Rows] = {};
};

}  // namespace impel::gpu
