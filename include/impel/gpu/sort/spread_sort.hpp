// Sorts tags that are spread evenly. One count by their cells brings each close to its place, in whatever
// order the atomics go, and sorting networks do the rest.
#pragma once

#include <impel/gpu/sort/tags.hpp>

namespace impel::gpu {

template <int Rows>
struct spread_sort {
  uint32_t* list;  ///< a tile's room for tags, which holds the counts first
  uint32_t* totals;
  const detail::warp_rows<Rows>& rows;

  static constexpr int counter_bits = 12, counters = 1 << counter_bits;

  /// Each thread gives and gets the `tags` of its rows. A tag's cell is the high word of its product with
  /// `scale`. If they are crowded, it changes none and returns false, after a barrier.
  IMPEL_DEVICE bool operator()(uint32_t (&tags)[Rows], uint32_t scale) const {
    if (!scatter(tags, scale)) return false;
    finish_by_networks();
    // Rows that are four apart are skewed alike.
    rows.all([&](int row, int) {
      tags[row] = list[skewed(rows.position(row % 4)) + (row - row % 4) * simt::warp_size];
    });
    return true;
  }

 private:
  static constexpr int threads = tuning::sort_threads;
  static constexpr int run = most_tile_items / threads;
  /// Networks move a tag by half a run in each round, which is slow for more than share a counter here.
  static constexpr uint32_t most_sharing = 64;
  static_assert(8 * threads == counters && run == 16);

  /// Moves groups of four within their row, so that lanes which read a run each use different banks.
  template <int Unit = 1>
  IMPEL_DEVICE static uint32_t skewed(uint32_t place) {
    return place ^ (place >> 3 & 12 * Unit);
  }

  IMPEL_DEVICE bool scatter(uint32_t (&tags)[Rows], uint32_t scale) const {
    uint32_t* const own = list + 4 * simt::thread_index();
    uint32_t counts[2][4] = {}, places[Rows] = {};
    simt::store_words<4>(own, counts[0]), simt::store_words<4>(own + 4 * threads, counts[1]);
    rows.all([&](int row, int) { places[row] = simt::high_product(tags[row], scale); });
    // Empty places get a counter for each lane, and later tags that none exceeds.
    rows.each_empty([&](int row, int) { places[row] = counters + simt::lane(); });
    if (simt::sync_block_any(rows.clumps(places[0]))) return false;
    rows.all([&](int row, int) { simt::add(list + places[row], 1); });
    simt::sync_block();

    // The two halves of the counters are summed side by side, in 16 bits each. Places are in bytes.
    simt::load_words<4>(counts[0], own), simt::load_words<4>(counts[1], own + 4 * threads);
    uint32_t mine = 0, fullest = 0;
    IMPEL_UNROLL
    for (int i = 0; i < 4; ++i)
      mine += counts[0][i] + (counts[1][i] << 16), fullest |= counts[0][i] | counts[1][i];
    const auto [before, all] = detail::sum_threads<threads>(totals, 4 * mine);
    uint32_t next[2] = {before & 0xffff, (before >> 16) + (all & 0xffff)};
    IMPEL_UNROLL
    for (int i = 0; i < 8; ++i) {
      const uint32_t count = counts[i / 4][i % 4];
      counts[i / 4][i % 4] = next[i / 4], next[i / 4] += 4 * count;
    }
    simt::store_words<4>(own, counts[0]), simt::store_words<4>(own + 4 * threads, counts[1]);
    if (simt::sync_block_any(fullest >= most_sharing)) return false;

    rows.all([&](int row, int) { places[row] = simt::add(list + places[row], 4); });
    simt::sync_block();
    rows.each_empty([&](int row, int position) { places[row] = 4 * position, tags[row] = ~0u; });
    auto* const bytes = reinterpret_cast<unsigned char*>(list);
    rows.all([&](int row, int) { *reinterpret_cast<uint32_t*>(bytes + skewed<4>(places[row])) = tags[row]; });
    simt::sync_block();
    return true;
  }

  /// Each thread sorts a run. Then the halves on both sides of each boundary merge, until all are in order.
  IMPEL_DEVICE void finish_by_networks() const {
    bool works = true;
    IMPEL_NO_UNROLL
    for (int round = 0; round == 0 || simt::sync_block_any(works); ++round) {
      const int begin = run * simt::thread_index() + round % 2 * run / 2, middle = begin + run / 2;
      works = round == 0 ? begin < rows.size
                         : middle < rows.size && list[skewed(middle)] < list[skewed(middle - 1)];
      if (!works) continue;
      uint32_t held[run];
      IMPEL_UNROLL
      for (int i = 0; i < run; i += 4) simt::load_words<4>(held + i, list + skewed(begin + i));
      if (round == 0) merge_runs<1>(held), merge_runs<2>(held), merge_runs<4>(held);
      merge_runs<8>(held);
      IMPEL_UNROLL
      for (int i = 0; i < run; i += 4) simt::store_words<4>(list + skewed(begin + i), held + i);
    }
  }

  /// Batcher's odd-even merge of each pair of sorted runs of `Length`.
  template <int Length, int Gap = Length>
  IMPEL_DEVICE static void merge_runs(uint32_t (&held)[run]) {
    IMPEL_UNROLL
    for (int i = 0; i + Gap < run; ++i) {
      const int place = i % (2 * Length);
      if (place + Gap >= 2 * Length || place / Gap % 2 != (Gap < Length)) continue;
      const uint32_t low = detail::least(held[i], held[i + Gap]);
      held[i + Gap] = detail::most(held[i], held[i + Gap]), held[i] = low;
    }
    if constexpr (Gap > 1) merge_runs<Length, Gap / 2>(held);
  }
};

}  // namespace impel::gpu
