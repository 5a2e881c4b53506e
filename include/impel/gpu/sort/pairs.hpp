// Sorts few items in one short step: each counts those of its segment that go before it. That is more work
// than any other way, but it spreads over the whole device.
#pragma once

#include <impel/gpu/sort/check.hpp>

namespace impel::gpu {

/// Zero before and after a sort.
struct pairs_control {
  /// Two items agree on which goes first. Then places differ exactly if their squares add up as the
  /// positions' do, and this is what is left over.
  uint64_t drift;
  uint32_t leavers;
};

template <class State>
struct pairs_kernel {
  using key = typename State::key;
  using value = typename State::value;
  using rank = typename State::rank;
  using span = detail::short_span;
  static constexpr int threads = State::threads;
  static constexpr int resident_blocks = sizeof(rank) <= 16 ? 2 : 1;
  static constexpr int tile_size = detail::floor_pow2((32 << 10) / sizeof(rank));

  struct shared {
    detail::slots<rank, tile_size> ranks;
    uint32_t ahead[threads];  // of each of the block's items
    uint64_t totals[ranker::warps];
    span segments[State::listed ? threads : 1];
    uint32_t covered[State::listed ? tuning::most_paired_items / 32 : 1];
    uint32_t reach;  // the end of the last of those segments
  };

  decltype(State::keys) keys;
  decltype(State::values) values;
  decltype(State::order) order;
  decltype(State::segments) segments;
  int size;
  int each_bits;           ///< a block has 2^`each_bits` items, and as many threads for each as that leaves
  bool apart;              ///< the output may be written while the input is read
  pairs_control* control;  ///< null where no block has to come last
  fault_flag fault;

  IMPEL_DEVICE void operator()(shared& room) const {
    const int thread = simt::thread_index(), own = thread & ((1 << each_bits) - 1);
    const int first = simt::block_index() << each_bits, position = first + own;
    room.ahead[thread] = 0;
    if constexpr (State::listed) {
      if (!find_segments(room, first)) return fault.raise();
    }
    const span segment = segment_at(room, position, own);
    const bool exists = segment.begin < segment.end, moves = exists && thread == own;
    const located at{position, segment.begin};
    const key own_key = exists ? keys.get(place::input, at) : detail::blank<key>();
    value own_value = detail::blank<value>();
    if constexpr (State::has_values) {
      if (moves) own_value = values.get(place::input, at);
    }

    const int last = detail::least(first + (1 << each_bits), size) - 1;
    const span reach{segment_at(room, first, 0).begin,
                     State::listed ? static_cast<int>(room.reach) : segment_at(room, last, 0).end};
    IMPEL_NO_UNROLL
    for (int begin = reach.begin; begin < reach.end; begin += tile_size) {
      const int count = detail::least(reach.end - begin, tile_size);
      stage(room, begin, count, reach.end - 1);
      simt::sync_block();
      const span within{detail::most(segment.begin - begin, 0), detail::least(segment.end - begin, count)};
      if (exists) simt::add(room.ahead + own, count_ahead(room, own_key, position - begin, within));
      simt::sync_block();
    }

    const int target = segment.begin + static_cast<int>(room.ahead[own]);
    uint64_t drift = 0;
    if constexpr (!State::radix) {
      const int excess = moves ? (target - position) * (target + position) : 0;
      drift = detail::sum_threads<threads, uint64_t>(room.totals, excess).all;
    }
    if (!control && drift != 0) fault.raise();
    if (moves) {
      put(apart || !control ? place::output : place::spare, !control && drift != 0 ? position : target,
          own_key, own_value);
      if (!State::radix && control && apart) put(place::spare, position, own_key, own_value);
    }
    if (control) leave(room, drift);
  }

 private:
  /// Every block checks all segments, and notes those of its own items.
  IMPEL_DEVICE bool find_segments(shared& room, int first) const {
    const int thread = simt::thread_index();
    if (simt::warp_index() == 0) keys.prefetch(place::input, 0, size);
    room.segments[thread] = {first + thread, first + thread};
    if (thread < tuning::most_paired_items / 32) room.covered[thread] = 0;
    if (thread == 0) room.reach = 0;
    simt::sync_block();
    bool bad = false;
    IMPEL_NO_UNROLL
    for (int i = thread; i < segments.count; i += threads) {
      const detail::span items = segments[i];
      bad |= !segments.allows(items) || !gpu::claim_items(room.covered, items, 0, 1);
      if (bad) continue;
      const span found{static_cast<int>(items.begin), static_cast<int>(items.end)};
      const int low = detail::most(found.begin - first, 0),
                high = detail::least(found.end - first, 1 << each_bits);
      if (low < high) simt::raise(&room.reach, found.end);
      for (int own = low; own < high; ++own) room.segments[own] = found;
    }
    return !simt::sync_block_any(bad);
  }

  /// It is empty for an item that has none.
  IMPEL_DEVICE span segment_at([[maybe_unused]] const shared& room, int position,
                               [[maybe_unused]] int own) const {
    if constexpr (State::listed) {
      return room.segments[own];
    } else {
      const int length = static_cast<int>(segments.size),
                begin = State::segmented ? position - position % length : 0;
      return {begin, position < size ? begin + length : begin};
    }
  }

  IMPEL_DEVICE static bool covers(const shared& room, int position) {
    return !State::listed || room.covered[position / 32] >> position % 32 & 1;
  }

  /// An item outside the segments may hold anything, so the one at `stand_in` takes its place.
  IMPEL_DEVICE void stage(shared& room, int begin, int count, int stand_in) const {
    gpu::load_each<threads, detail::least(tile_size / threads, 4)>(
        count,
        [&](int i) { return keys.get(place::input, {covers(room, begin + i) ? begin + i : stand_in, 0}); },
        [&](int i, const key& loaded) { room.ranks[i] = order.rank(loaded); });
  }

  /// In this thread's share of the items `within` the tile.
  IMPEL_DEVICE uint32_t count_ahead(const shared& room, const key& own_key, int position, span within) const {
    const rank own = order.rank(own_key);
    const int share = (detail::most(within.end - within.begin, 0) << each_bits) / threads + 1;
    const int begin = within.begin + (simt::thread_index() >> each_bits) * share;
    const int end = detail::least(begin + share, within.end);
    uint32_t ahead = 0;
    for (int i = begin; i < detail::least(end, position); ++i) ahead += !order.before(own, room.ranks[i]);
    for (int i = detail::most(begin, position + 1); i < end; ++i) ahead += order.before(room.ranks[i], own);
    return ahead;
  }

  IMPEL_DEVICE void put(place to, int position, const key& its_key,
                        [[maybe_unused]] const value& its_value) const {
    if constexpr (State::keeps_keys) keys.put(to, position, its_key);
    if constexpr (State::has_values) values.put(to, position, its_value);
  }

  /// The last block brings the sorted items to the output, or, if the order is faulty, the items as they
  /// came.
  IMPEL_DEVICE void leave(shared& room, uint64_t drift) const {
    simt::sync_block();
    const bool leads = simt::thread_index() == 0;
    if (leads && drift != 0) simt::add(&control->drift, drift);
    if (!simt::sync_block_any(leads && simt::arrives_last(&control->leavers, simt::block_count()))) return;
    const bool faulty = !State::radix && simt::sync_block_any(leads && simt::peek(&control->drift) != 0);
    if (faulty && leads) control->drift = 0, fault.raise();
    if (apart && !faulty) return;

    const place from = faulty && !apart ? place::input : place::spare;
    gpu::load_each<threads, detail::clamp<int>(64 / (sizeof(key) + sizeof(value)), 1, 4)>(
        size,
        [&](int i) {
          held_pair<key, value> held = {};
          if (!covers(room, i)) return held;
          if constexpr (State::keeps_keys) held.key_words = detail::to_words(keys.get(from, {i, 0}));
          if constexpr (State::has_values) held.value_words = detail::to_words(values.get(from, {i, 0}));
          return held;
        },
        [&](int i, const auto& held) {
          if (covers(room, i)) put(place::output, i, held.key(), held.value());
        });
  }
};

}  // namespace impel::gpu
