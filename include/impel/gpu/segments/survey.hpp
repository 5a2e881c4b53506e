// Arbitrary bounds are surveyed before any item is read, and then cut into shares by their summed lengths.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/gpu/fold/meeting.hpp>
#include <impel/gpu/segments/plan.hpp>
#include <impel/gpu/segments/share.hpp>

namespace impel::gpu {

/// What a run of segments amounts to. An item costs 1 and the end of a segment `segment_cost`.
struct survey {
  int64_t cost;
  uint32_t has_gaps;  ///< some segment does not begin where the one before it ends
  uint32_t has_bad;
};

struct add_surveys {
  IMPEL_DEVICE survey operator()(const survey& a, const survey& b) const {
    return {plus{}(a.cost, b.cost), a.has_gaps | b.has_gaps, a.has_bad | b.has_bad};
  }
};

/// A block surveys the groups from `first` up to `stop`, and notes each one's cost. All threads get the
/// total.
template <class Segments>
IMPEL_DEVICE survey survey_groups(survey* totals, const Segments& segments, int segment_cost, int64_t first,
                                  int64_t stop, int64_t* group_costs) {
  const plus<> add;
  survey total{};
  for (int64_t group = first + simt::warp_index(); group < stop; group += tuning::warps) {
    const int64_t base = group * group_size;
    const int size = static_cast<int>(detail::least(segments.count - base, group_size));
    int64_t cost = 0;
    const auto look = [&](int64_t segment, bool follows) {
      const detail::span items = segments[segment];
      total.has_gaps |= follows & (segments.end(segment - follows) != items.begin);
      total.has_bad |= !segments.allows(items);
      return items.size();
    };
    // Without branches, all loads travel together. In the last group, spare lanes repeat a segment.
    if (size == group_size && base > 0) {
      IMPEL_UNROLL
      for (int row = 0; row < group_size; row += simt::warp_size)
        cost = add(cost, add(look(base + simt::lane() + row, true), segment_cost));
    } else {
      IMPEL_UNROLL
      for (int row = 0; row < group_size; row += simt::warp_size) {
        const int64_t segment = base + detail::least(row + simt::lane(), size - 1);
        const int64_t length = look(segment, segment > 0);
        if (row + simt::lane() < size) cost = add(cost, add(length, segment_cost));
      }
    }
    total.cost = add(total.cost, cost);
    cost = detail::fold_lanes<warp::full_warp, false>(add, cost);
    if (simt::lane() == 0) group_costs[group] = cost;
  }
  const add_surveys op;
  return detail::fold_threads<tuning::threads, true>(totals, op, total, warp::whole_group{});
}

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
    const int64_t first = chunk * table.groups_per_chunk;
    const int64_t stop =
        detail::least(first + table.groups_per_chunk, detail::ceil_div(segments.count, group_size));
    survey total = survey_groups(&storage.totals[0], segments, segment_cost, first, stop, table.group_costs);
    if (table.chunk_count == 1 && simt::thread_index() == 0) table.chunks[0] = total;
    const add_surveys op;
    if (meeting<survey>{table.chunks, ticket}.join(storage, op, total, chunk, table.chunk_count)) {
      table.chunks[table.chunk_count] = total;
    }
  }
};

/// The entry from `first` up to `stop` in which `cost` runs out, or `stop`. The earlier ones are taken off
/// `cost`.
template <class CostOf>
IMPEL_DEVICE int64_t spend(int64_t& cost, int64_t first, int64_t stop, CostOf cost_of) {
  const plus<> add;
  const auto price_at = [&](int64_t entry) { return entry < stop ? cost_of(entry) : 0; };
  for (int64_t next = price_at(first + simt::lane()); first < stop; first += simt::warp_size) {
    const int64_t price = next;
    next = price_at(first + simt::warp_size + simt::lane());
    const int64_t all = detail::fold_lanes<warp::full_warp, true>(add, price);
    if (all > cost) {
      const int64_t before = detail::scan_lanes(add, price, 0) - price;
      const int paid = simt::count_bits(simt::ballot(before + price <= cost));
      cost -= simt::shuffle(before, paid);
      return first + paid;
    }
    cost -= all;
  }
  return stop;
}

/// The cut at which `cost` is spent. A table without chunks has its groups in one.
template <class Segments>
IMPEL_DEVICE cut find_surveyed_cut(const Segments& segments, const survey_table& table, int segment_cost,
                                   int64_t cost) {
  const int64_t chunk = spend(cost, 0, table.chunk_count, [&](int64_t i) { return table.chunks[i].cost; });
  const int64_t group =
      spend(cost, chunk * table.groups_per_chunk, detail::ceil_div(segments.count, group_size),
            [&](int64_t i) { return table.group_costs[i]; });
  const int64_t segment = spend(cost, group * group_size, segments.count,
                                [&](int64_t i) { return segments[i].size() + segment_cost; });
  if (segment == segments.count) return {segment, 0};
  const detail::span items = segments[segment];
  return {segment, items.begin + detail::least(cost, items.size())};
}

}  // namespace impel::gpu
