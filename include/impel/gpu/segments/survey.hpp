// Arbitrary bounds are surveyed before any item is read, and then cut into shares by their summed lengths.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/gpu/fold/meeting.hpp>
#include <impel/gpu/segments/plan.hpp>
#include <impel/gpu/segments/share.hpp>

namespace impel::gpu {

/// What a run of segments amounts to.
struct survey {
  int64_t cost;
  uint32_t has_gaps;  ///< some segment does not end where the next begins
  uint32_t has_bad;
};

struct add_surveys {
  IMPEL_DEVICE survey operator()(const survey& a, const survey& b) const {
    return {plus{}(a.cost, b.cost), a.has_gaps | b.has_gaps, a.has_bad | b.has_bad};
  }
};

template <class Segments>
struct survey_kernel {
  using shared = meeting<survey>::shared;
  static constexpr int threads = tuning::threads;
  static constexpr int resident_blocks = 4;

  Segments segments;
  survey_table table;
  uint32_t* ticket;
  int segment_cost;

  IMPEL_DEVICE void operator()(shared& storage) const {
    const int chunk = simt::block_index();
    const int64_t stop = detail::least((chunk + 1) * table.chunk_size, segments.count);
    const add_surveys add;
    survey total{};
    // Several segments a round keep more loads in flight.
    constexpr int each = 8;
    for (int64_t round = chunk * table.chunk_size + simt::thread_index(); round < stop;
         round += each * threads) {
      IMPEL_UNROLL
      for (int i = 0; i < each; ++i) {
        const int64_t segment = detail::least(round + i * threads, stop - 1);
        const detail::span items = segments[segment];
        const int64_t next = segments.begin(detail::least(segment + 1, segments.count - 1));
        const bool good = segments.allows(items);
        const int64_t cost = good && round + i * threads < stop ? plus{}(items.size(), segment_cost) : 0;
        total = add(total, {cost, segment + 1 < segments.count && next != items.end, !good});
      }
    }
    total = detail::fold_threads<threads, false>(&storage.totals[0], add, total, warp::whole_group{});
    if (table.chunks == 1 && simt::thread_index() == 0) table.entries[0] = total;
    if (meeting<survey>{table.entries, ticket}.join(storage, add, total, chunk, table.chunks)) {
      table.entries[table.chunks] = total;
    }
  }
};

/// The entry from `first` up to `stop` in which `cost` runs out, or `stop`. The earlier ones are taken off
/// `cost`.
template <class CostOf>
IMPEL_DEVICE int64_t spend(int64_t& cost, int64_t first, int64_t stop, CostOf cost_of) {
  const plus<> add;
  // Each lane prices a few entries a round, then, where the cost runs out, one.
  for (int each = 8; first < stop;) {
    int64_t price = 0;
    IMPEL_UNROLL
    for (int i = 0; i < 8; ++i) {
      const int64_t entry = first + simt::lane() * each + i;
      if (i < each && entry < stop) price += cost_of(entry);
    }
    const int64_t running = detail::scan_lanes(add, price, 0);
    const int paid = simt::count_bits(simt::ballot(running <= cost));
    if (paid > 0) cost -= simt::shuffle(running, paid - 1);
    first += paid * each;
    if (paid < simt::warp_size) {
      if (each == 1) break;
      each = 1;
    }
  }
  return detail::least(first, stop);
}

/// The cut at which `cost` is spent. An item costs 1 and the end of a segment `segment_cost`.
template <class Segments>
IMPEL_DEVICE cut find_surveyed_cut(const Segments& segments, const survey_table& table, int segment_cost,
                                   int64_t cost) {
  const int64_t chunk = spend(cost, 0, table.chunks, [&](int64_t i) { return table.entries[i].cost; });
  const int64_t segment = spend(cost, chunk * table.chunk_size, segments.count,
                                [&](int64_t i) { return segments[i].size() + segment_cost; });
  if (segment == segments.count) return {segment, 0};
  const detail::span items = segments[segment];
  return {segment, items.begin + detail::least(cost, items.size())};
}

}  // namespace impel::gpu
