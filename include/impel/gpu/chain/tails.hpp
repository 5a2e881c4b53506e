// Where a scan's segments end, as each lane of a warp needs to know it: a bit for each place of its run.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/gpu/chain/stage.hpp>
#include <impel/gpu/fault.hpp>
#include <impel/warp/search.hpp>

namespace impel::gpu {

/// From an iterator over flags.
template <class Tails, int Length>
struct tail_reader {
  using staged = part_stage<Tails, Length>;
  static constexpr int bytes = staged::bytes;  ///< of shared memory

  template <class Part>
  IMPEL_DEVICE static place_set<Length> read(unsigned char* room, const Tails& tails, const Part& part,
                                             int64_t) {
    const auto flags = staged::load(room, tails, part);
    place_set<Length> marks;
    const auto present = part.run().present();
    IMPEL_UNROLL
    for (int i = 0; i < Length; ++i) marks.set(i, present[i] && flags[i]);
    return marks;
  }
};

/// From a fixed size.
template <int Length>
struct tail_reader<detail::fixed_segments, Length> {
  static constexpr int bytes = 0;

  template <class Part>
  IMPEL_DEVICE static place_set<Length> read(unsigned char*, detail::fixed_segments segments,
                                             const Part& part, int64_t) {
    const int64_t ahead = segments.size - 1 - (part.run().index + segments.size * Length) % segments.size;
    uint64_t bits = ahead < Length ? uint64_t{1} << ahead : 0;
    for (int64_t step = segments.size; step < Length; step *= 2) bits |= bits << step;
    return part.run().present() & detail::bits_as<place_set<Length>>(bits);
  }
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

  /// A warp asks for the ends that `count` items from `index` on would have if all segments were alike.
  IMPEL_DEVICE void prefetch(int64_t index, int count) const {
    const float density = static_cast<float>(segments.count) / static_cast<float>(segments.limit);
    const auto first = static_cast<int64_t>(static_cast<float>(index) * density);
    const auto wanted = static_cast<int64_t>(static_cast<float>(count) * density) + 1;
    run<decltype(segments.ends), 1>::prefetch(
        segments.ends, first,
        static_cast<int>(detail::clamp(segments.count - first, 0, detail::least(wanted, count))));
  }

  /// A warp finds the first segment from `first` on that ends after `index`, or `count`.
  IMPEL_DEVICE int64_t first_after(int64_t index, int64_t first) const {
    return detail::search_by_lanes{}(first, segments.count,
                                     [&](int64_t i) { return segments.end(i) > index; });
  }
};

/// From a list of ends, which the warp turns into a bitmap in shared memory.
template <class Segments, int Length>
struct tail_reader<listed_tails<Segments>, Length> {
  static constexpr int batch = 4;  // rows of ends that travel together
  static constexpr int words = Length + 2;
  static constexpr int bytes = 4 * words;

  /// All segments before `next` end before the part. It moves on for the next part.
  template <class Part>
  IMPEL_DEVICE static place_set<Length> read(unsigned char* room, const listed_tails<Segments>& tails,
                                             const Part& part, int64_t& next) {
    const Segments& segments = tails.segments;
    auto* bitmap = reinterpret_cast<uint32_t*>(room);
    for (int i = simt::lane(); i < words; i += simt::warp_size) bitmap[i] = 0;
    simt::sync_warp();

    int reached = 0;  // no later end lies before this place
    for (int64_t first = next; first < segments.count;) {
      uint64_t ends[batch];  // as places
      IMPEL_UNROLL
      for (int i = 0; i < batch; ++i) {
        const int64_t segment = detail::least(first + i * simt::warp_size + simt::lane(), segments.count - 1);
        ends[i] = uint64_t(segments.end(segment)) - uint64_t(part.begin);
      }
      next = first;
      IMPEL_UNROLL
      for (const uint64_t end : ends) {
        const bool inside = end - 1 < uint64_t(part.size);
        if (inside) simt::set_bits(bitmap + static_cast<uint32_t>(end - 1) / 32, 1u << (end - 1) % 32);
        next += simt::count_bits(simt::ballot(inside));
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

    place_set<Length> marks;
    const uint32_t place = part.run().place;
    IMPEL_UNROLL
    for (int w = 0; w < marks.words; ++w)
      marks.word[w] = simt::funnel(bitmap[place / 32 + w], bitmap[place / 32 + w + 1], place % 32);
    return part.run().present() & marks;
  }
};

}  // namespace impel::gpu
