// The top k of rows in one read. Where blocks share a row, each hands on the head of its list, and the last
// to finish merges those. It goes back to a part only if all of that part's head is among the best.
#pragma once

#include <impel/gpu/run.hpp>
#include <impel/gpu/top_k/list.hpp>
#include <impel/gpu/top_k/plan.hpp>

namespace impel::gpu {

template <class Job, int Threads>
struct top_k_kernel {
  using rank = typename decltype(Job::order)::rank_type;
  using list = top_list<rank, Threads>;
  using entry = typename list::entry;
  static constexpr int threads = Threads;
  /// Some multiprocessors hold no more than 16 blocks.
  static constexpr int resident_blocks = detail::least(1024 / Threads, 16);
  /// Rows that get a warp are never shared.
  static constexpr bool shares = Threads > simt::warp_size;

  /// Tiles of a row's keys, or of `entries`. They are visited `stride` apart, which wraps round at `cycle`.
  struct source {
    const entry* entries;
    entry floor;  ///< lower entries have been offered before
    uint32_t first, size, stride, cycle;

    IMPEL_DEVICE uint32_t after(uint32_t begin) const {
      return begin < cycle - stride ? begin + stride : begin - (cycle - stride);
    }
  };

  /// The list's entries follow it.
  struct shared {
    // These change from stage to stage. In registers, they would be spilled within the loop over tiles.
    source from;
    int doubts;  ///< the parts that the last block has gone back to, or -1 until it merges
    bool last;
    typename list::shared kept;
  };

  Job job;
  top_k_plan plan;
  entry* results;     ///< for each row the parts' heads, and then their tails
  uint32_t* tickets;  ///< for each row its ticket, and then a word for each part

  IMPEL_HOST_DEVICE int extra_shared_bytes() const { return plan.capacity * sizeof(entry); }

  IMPEL_DEVICE void operator()(shared& room) const {
    const int thread = simt::thread_index(), k = static_cast<int>(job.k);
    const int parts = shares ? plan.parts : 1, row = simt::block_index() / parts;
    const int part = simt::block_index() % parts, tail = plan.kept - plan.head;
    const int64_t origin = row * job.segments.size;
    entry *const heads = results + int64_t{row} * parts * plan.kept, *const tails = heads + parts * plan.head;
    uint32_t *const ticket = tickets + row * (parts + 1), *const told = ticket + 1;

    list kept{room.kept, plan.capacity};
    const auto turn_to = [&](source from, entry floor, int doubts) {
      room.from = from, room.from.floor = floor, room.doubts = doubts;
    };
    if (shares && thread == 0) turn_to(keys_of(part), 0, -1);
    kept.start(plan.kept);
    const auto sorts = [&] { return !shares || room.doubts <= 0 || (room.doubts & (room.doubts - 1)) == 0; };
    // One loop serves all stages, because fetching code takes as long as running it.
    IMPEL_NO_UNROLL
    for (;;) {
      const source whole_row = keys_of(0);
      offer_all(kept, shares ? room.from : whole_row, origin, sorts, [&](int tiles) {
        if (shares && plan.pooled && (tiles & (tiles - 1)) == 0 && room.doubts < 0)
          kept.pool_bounds(told, part, parts);
      });
      if (parts == 1) break;
      if (room.doubts < 0) {
        IMPEL_NO_UNROLL
        for (int i = thread; i < plan.kept; i += threads)
          (i < plan.head ? heads[part * plan.head + i] : tails[part * tail + i - plan.head]) =
              i < kept.size() ? kept.entries()[i] : list::none;
        simt::sync_block();
        if (thread == 0) room.last = simt::arrives_last(ticket, parts);
        simt::sync_block();
        if (!room.last) return;
        if (thread < parts) told[thread] = 0;
        if (thread == 0) turn_to(entries_at(heads, parts * plan.head), 0, 0);
        kept.start(k);
        continue;
      }
      // The best part in doubt is likeliest to clear the others. Only a sort lowers the bound all the way.
      entry head_end = thread < parts ? heads[(thread + 1) * plan.head - 1] : list::none;
      if (head_end < room.from.floor) head_end = list::none;
      const bool is_sorted = sorts();
      const entry best = kept.least(head_end);
      if (best >= kept.bound) {
        if (is_sorted) break;
        if (thread == 0) turn_to(entries_at(heads, 1), list::none, 0);
      } else if (head_end == best) {
        turn_to(tail > 0 ? entries_at(tails + thread * tail, tail) : keys_of(thread), best + 1,
                room.doubts + 1);
      }
      simt::sync_block();
    }
    IMPEL_NO_UNROLL
    for (int i = thread; i < k; i += threads)
      job.emit(int64_t{row} * k + i, origin + static_cast<uint32_t>(kept.entries()[i]), origin);
  }

 private:
  using keys = decltype(Job::keys);
  static constexpr int items = list::items, tile_size = list::tile_size;
  static constexpr int length = detail::least(run_length(run<keys, 1>::widest, run<keys, 1>::bytes), items);

  IMPEL_DEVICE source keys_of(uint32_t part) const {
    const auto size = static_cast<uint32_t>(job.segments.size);
    return {nullptr, 0, part * tile_size, size, plan.stride, plan.cycle};
  }

  IMPEL_DEVICE static source entries_at(const entry* entries, uint32_t size) {
    return {entries, 0, 0, size, tile_size, detail::round_up(size, tile_size)};
  }

  /// False if the list wants none of a warp's keys. The best of some floats is quicker to find than their
  /// ranks.
  template <class KeyAt>
  IMPEL_DEVICE bool may_want([[maybe_unused]] const list& kept, [[maybe_unused]] uint32_t first,
                             [[maybe_unused]] KeyAt key_at) const {
    using key = detail::value_t<keys>;
    constexpr bool nans_last = same<decltype(Job::order), detail::radix_order<key>>;
    if constexpr (one_of<key, float, double> && detail::ranks_like_less<decltype(Job::order)>) {
      const key sign = job.order.flip != 0 ? -1 : 1;
      key best = sign * key_at(0);
      IMPEL_UNROLL
      for (int i = 1; i < items; ++i)
        best = nans_last ? minimum{}(best, sign * key_at(i)) : simt::least_or_nan(best, sign * key_at(i));
      // A zero may be a denormal that was flushed, and a range of bits has another order.
      return simt::ballot((best == 0) | (!nans_last && detail::is_nan(best)) |
                          (job.order.highest != ~rank{0}) | kept.wants(job.order.rank(sign * best), first)) !=
             0;
    } else {
      return true;
    }
  }

  /// Calls `after(tiles done)` between tiles. If it `sorts()`, it leaves the list sorted.
  template <class Sorts, class After>
  IMPEL_DEVICE void offer_all(list& kept, const source& from, int64_t origin, Sorts sorts,
                              After after) const {
    const uint32_t thread = simt::thread_index();
    uint32_t begin = from.first, ahead = from.entries ? begin : from.after(begin);
    int lead = 0, done = 0;
    IMPEL_NO_UNROLL
    for (;;) {
      IMPEL_NO_UNROLL
      for (; thread < simt::warp_size && lead < tuning::top_k_prefetched && ahead != from.first;
           ++lead, ahead = from.after(ahead)) {
        if (ahead < from.size)
          run<keys, 1>::prefetch(job.keys, origin + ahead,
                                 detail::least<uint32_t>(from.size - ahead, tile_size));
      }
      --lead;

      rank ranks[items];
      uint32_t indices[items];
      bool wanted = true;
      const auto one_by_one = [&](auto entry_at) {
        IMPEL_UNROLL
        for (int i = 0; i < items; ++i) {
          const uint32_t place = begin + i * threads + thread;
          entry found = entry_at(detail::least(place, from.size - 1));
          if ((place >= from.size) | (found < from.floor)) found = list::none;
          ranks[i] = static_cast<rank>(found >> 32), indices[i] = static_cast<uint32_t>(found);
        }
      };
      if (shares && from.entries) {
        one_by_one([&](uint32_t place) { return from.entries[place]; });
      } else if (begin + tile_size > from.size || from.floor != 0) {
        one_by_one([&](uint32_t index) {
          return list::entry_of(job.order.rank(detail::read(job.keys, origin + index)), index);
        });
      } else {
        const uint32_t first = begin + thread * length;
        run<keys, length> held[items / length];
        run<keys, length>::load(held, job.keys, origin + first, threads * length, 0, tile_size);
        const auto run_of = [&](int i) { return first + i / length * threads * length; };
        const auto key_at = [&](int i) {
          return held[i / length].get(job.keys, origin + run_of(i), i % length);
        };
        wanted = may_want(kept, begin, key_at);
        IMPEL_UNROLL
        for (int i = 0; wanted && i < items; ++i)
          ranks[i] = job.order.rank(key_at(i)), indices[i] = run_of(i) + i % length;
      }
      const int reached = wanted ? kept.take(ranks, indices, from.entries ? 0 : begin) : 0;
      begin = from.after(begin);
      kept.end_tile(reached, begin == from.first && sorts());
      if (begin == from.first) return;
      after(++done);
    }
  }
};

/// For the map engine: emits place `slot % k` of segment `slot / k`, from indices that are sorted so far.
template <class Job, class Index>
struct emit_sorted {
  Job job;
  const Index* indices;

  IMPEL_DEVICE void operator()(int64_t slot, int64_t) const {
    const detail::span items = job.segments[slot / job.k];
    if (!items.within({0, job.size}) || slot % job.k >= items.size()) return;
    // After a fault, the indices hold anything.
    const Index index = indices[items.begin + slot % job.k];
    if (index < static_cast<uint64_t>(items.size()))
      job.emit(slot, items.begin + static_cast<int64_t>(index), items.begin);
  }
};

}  // namespace impel::gpu
