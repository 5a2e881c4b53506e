// Sorts what one wave of blocks can hold, in two phases. First every block sorts the same sample, and orders
// one tile by the splitters from it. Then a block collects each bucket from all tiles, and sorts it. A
// splitter's index breaks its ties, so the buckets are alike for any distribution.
#pragma once

#include <impel/gpu/fault.hpp>
#include <impel/gpu/sort/arrays.hpp>
#include <impel/gpu/sort/sample_places.hpp>
#include <impel/gpu/sort/wave/list.hpp>
#include <impel/gpu/sort/wave/plan.hpp>

#ifndef LAB_STAMP
#define LAB_STAMP(id)
#endif

namespace impel::gpu {

/// Zero before and after a sort. A sample that leaves a bucket too long is followed by one that no input can
/// foresee. Only a faulty comparator gets to the last attempt, which deals the items by their indices.
struct wave_control {
  static constexpr int most_attempts = 14;

  uint32_t leavers;
  struct attempt {
    uint32_t claimed, done;  ///< tiles
    uint32_t next_seed;
    uint32_t totals[tuning::most_wave_buckets];
  } attempts[most_attempts];
};

template <class State>
struct wave_kernel {
  using key = typename State::key;
  using value = typename State::value;
  using rank = typename State::rank;
  using bits = typename State::bits;
  using sorter = list_sorter<key, decltype(State::order)>;
  static constexpr int threads = tuning::wave_threads, resident_blocks = 1;
  static constexpr int most_buckets = tuning::most_wave_buckets;
  using ranker = detail::digit_ranker<threads, most_buckets>;
  static constexpr int value_bytes = State::has_values ? sizeof(value) : 0;
  static constexpr wave_bytes bytes{sizeof(key) + value_bytes + sizeof(uint16_t), sorter::dealt_bytes,
                                    ranker::warps * most_buckets * sizeof(uint32_t)};

  /// The keys follow it, then the values, the list of their positions, and what the sorter or the ranker
  /// needs.
  struct alignas(128) shared {
    typename sorter::shared sorting;
    struct {
      int starts[most_buckets];  // of each tile's part of a bucket
      int skips[most_buckets];   // from there to its place in the spare array
      uint64_t totals[ranker::warps];
      detail::short_span places;  // of the bucket, in the output
    } parts;
    uint32_t totals[ranker::warps];
    ruler<bits> straight;  // takes the place of the splitters, if it `suits`
    bool suits;
    int next_tile;
    int lab;
  };

  decltype(State::keys) keys;
  decltype(State::values) values;
  decltype(State::order) order;
  int size;
  int wanted;  ///< the places that must get their items
  wave_plan plan;
  sample_places first_sample;
  int most_extra_bytes;
  wave_control* control;  ///< null where one block sorts it all
  uint16_t* ends;         ///< of each bucket in each tile
  fault_flag fault;

  IMPEL_HOST_DEVICE int extra_shared_bytes() const { return wave_bytes{bytes}.of(plan.capacity); }

  /// All steps load a list and order it, with one copy of the code. Tiles are claimed, so a block waits only
  /// for blocks that are running, or that start before it.
  IMPEL_DEVICE void operator()(shared& room) const {
    LAB_STAMP(0);
    const bool deals = simt::block_index() < plan.tiles;
    if (deals && simt::warp_index() == 0) {
      const detail::short_span own = tile_at(simt::block_index());
      keys.prefetch(place::input, own.begin, own.end - own.begin);
      if constexpr (State::has_values) values.prefetch(place::input, own.begin, own.end - own.begin);
    }
    int attempt = 0, tile = 0;
    IMPEL_NO_UNROLL
    for (step now = deals ? step::sample : step::bucket;;) {
      detail::short_span items = now == step::tile
                                     ? tile_at(tile)
                                     : detail::short_span{0, now == step::sample ? plan.samples : size};
      const bool collects = now == step::bucket && control;
      if (collects) {
        if (!find_parts(room, attempt)) {
          ++attempt, now = deals ? step::sample : step::bucket;
          continue;
        }
        items = room.parts.places;
        if (simt::warp_index() == ranker::warps - 1) leave(attempt);
        if (simt::block_index() >= plan.buckets || (!State::keeps_keys && items.begin >= wanted)) return;
      }
      LAB_STAMP('f');

      const bool claims = now != step::bucket && simt::thread_index() == threads - 1;
      const uint32_t ticket = claims ? simt::add(&control->attempts[attempt].claimed, 1) : 0;
      const sorter listed = sorter_of(room, items.end - items.begin);
      sample_places places = first_sample;
      if (attempt > 0) places.seed = control->attempts[attempt - 1].next_seed;
      load(room, collects ? place::spare : place::input, listed.size, now != step::sample, [&](int i) {
        return collects              ? i + room.parts.skips[part_of(room, i)]
               : now == step::sample ? static_cast<int>(places[i])
                                     : items.begin + i;
      });
      if (claims) room.next_tile = static_cast<int>(ticket);
      LAB_STAMP('l');

      if (now == step::tile) {
        deal(room, listed, attempt, tile);
      } else if (!listed.sort()) {
        fault.raise();
      }
      LAB_STAMP('s');
      if (now == step::sample) {
        choose_buckets(room, listed, places, attempt);
      } else {
        const place to = now == step::tile ? place::spare : place::output;
        listed.each(listed.size, [&](int i) {
          if (State::keeps_keys || now == step::tile)
            keys.put(to, items.begin + i, listed.keys[listed.list[i]]);
          if constexpr (State::has_values) values.put(to, items.begin + i, values_in(room)[listed.list[i]]);
        });
        LAB_STAMP('p');
        if (now == step::bucket) return;
      }
      tile = room.next_tile;
      simt::sync_block();
      if (now == step::tile && simt::thread_index() == 0)
        simt::release_add(&control->attempts[attempt].done, 1);
      now = tile < plan.tiles ? step::tile : step::bucket;
    }
  }

 private:
  enum class step { sample, tile, bucket };

  IMPEL_DEVICE detail::short_span tile_at(int index) const {
    return {index * plan.tile_size, detail::least((index + 1) * plan.tile_size, size)};
  }

  IMPEL_DEVICE static key* keys_in(shared& room) { return reinterpret_cast<key*>(&room + 1); }
  IMPEL_DEVICE value* values_in(shared& room) const {
    return reinterpret_cast<value*>(keys_in(room) + plan.capacity);
  }

  IMPEL_DEVICE sorter sorter_of(shared& room, int count) const {
    auto* const list = reinterpret_cast<uint16_t*>(values_in(room) + (State::has_values ? plan.capacity : 0));
    auto* const ranks = reinterpret_cast<rank*>(list + plan.capacity);
    return {room.sorting, order, keys_in(room),
            list,         ranks, reinterpret_cast<uint32_t*>(ranks + plan.capacity),
            count};
  }

  template <class IndexOf>
  IMPEL_DEVICE void load(shared& room, place from, int count, [[maybe_unused]] bool with_values,
                         IndexOf index_of) const {
    constexpr int batch = detail::clamp(64 / bytes.held, 1, 4);
    IMPEL_NO_UNROLL
    for (int first = simt::thread_index(); first < count; first += batch * threads) {
      held_rows<key, batch> its_keys = {};
      held_rows<value, batch> its_values = {};
      IMPEL_UNROLL
      for (int i = 0; i < batch && first + i * threads < count; ++i) {
        const located at{index_of(first + i * threads), 0};
        its_keys.items[i] = detail::to_words(keys.get(from, at));
        if constexpr (State::has_values) {
          if (with_values) its_values.items[i] = detail::to_words(values.get(from, at));
        }
      }
      IMPEL_UNROLL
      for (int i = 0; i < batch && first + i * threads < count; ++i) {
        keys_in(room)[first + i * threads] = its_keys[i];
        if constexpr (State::has_values) values_in(room)[first + i * threads] = its_values[i];
      }
    }
  }

  /// From a sorted sample. Equal cells are quicker to find than splitters, and leave less to chance.
  IMPEL_DEVICE void choose_buckets(shared& room, const sorter& sample, const sample_places& places,
                                   [[maybe_unused]] int attempt) const {
    const auto rank_at = [&](int i) -> rank { return order.rank(sample.keys[sample.list[i]]); };
    const int each = plan.samples >> simt::highest_bit(plan.buckets), bucket = simt::thread_index();
    if (bucket > 0 && bucket < plan.buckets)
      room.sorting.tree.plant(plan.buckets, bucket, rank_at(bucket * each),
                              static_cast<int>(places[sample.list[bucket * each]]));
    if constexpr (State::radix) {
      const auto straight = ruler<bits>::over({rank_at(0), rank_at(plan.samples - 1)}, plan.buckets);
      const int too_many = 3 * each / 2 + 10;
      bool crowded = attempt > 0;
      sample.each(plan.samples - too_many, [&](int i) {
        crowded |= straight.cell(rank_at(i)) == straight.cell(rank_at(i + too_many));
      });
      crowded = simt::sync_block_any(crowded);
      if (bucket == 0) room.straight = straight, room.suits = !crowded;
    }
  }

  /// Lists a tile's positions by bucket, and tells where those end. It ends with a barrier.
  IMPEL_DEVICE void deal(shared& room, const sorter& listed, int attempt, int tile) const {
    auto* const bucket_of = reinterpret_cast<uint8_t*>(room.sorting.counts);
    const int begin = tile_at(tile).begin;
    const bool gives_up = !State::radix && attempt + 1 == wave_control::most_attempts;
    const auto mark = [&](auto find) {
      listed.each(listed.size, [&](int i) {
        bucket_of[i] = static_cast<uint8_t>(find(order.rank(listed.keys[i]), begin + i));
      });
    };
    if (gives_up) {
      fault.raise(), mark([&](const rank&, int index) { return index * plan.buckets / size; });
    } else if (!State::radix || !room.suits) {
      mark([&](const rank& own, int index) {
        return room.sorting.tree.find(plan.buckets, order, own, index);
      });
    } else if constexpr (State::radix) {
      mark([straight = room.straight](bits own, int) { return straight.cell(own); });
    }
    wave_control::attempt& counted = control->attempts[attempt];
    if (tile == 0 && simt::thread_index() == 0) counted.next_seed = simt::noise();
    simt::sync_block();
    LAB_STAMP('t');

    const detail::warp_rows<tuning::wave_rows> rows{listed.size};
    uint32_t buckets[tuning::wave_rows] = {}, places[tuning::wave_rows] = {};
    rows.each([&](int row, int position) { buckets[row] = bucket_of[position]; });
    IMPEL_NO_UNROLL
    for (bool careful = false;; careful = true) {
      ranker{reinterpret_cast<uint32_t*>(listed.ranks), room.totals}.rank(
          rows, plan.buckets, careful, [&](int row) { return buckets[row]; }, places,
          [&](int bucket, uint32_t start, uint32_t count) {
            ends[bucket * plan.tiles + tile] = static_cast<uint16_t>(start + count);
            if (!careful) simt::add(counted.totals + bucket, count);
          });
      rows.each([&](int row, int position) { listed.list[places[row]] = static_cast<uint16_t>(position); });
      simt::sync_block();
      // Atomics may have reordered the lanes of a row.
      bool swapped = false;
      listed.each(listed.size - 1, [&](int i) {
        const int own = listed.list[i], next = listed.list[i + 1];
        swapped |= next < own && bucket_of[next] == bucket_of[own];
      });
      if (!simt::sync_block_any(swapped)) return;
    }
  }

  /// Waits for all tiles, and notes their parts of this block's bucket. Returns
  /// false if any bucket is too long.
  IMPEL_DEVICE bool find_parts(shared& room, int attempt) const {
    const wave_control::attempt& counted = control->attempts[attempt];
    const int thread = simt::thread_index(), bucket = detail::least(simt::block_index(), plan.buckets - 1);
    if (thread == 0)
      simt::wait_until([&] { return simt::acquire(&counted.done) == static_cast<uint32_t>(plan.tiles); });
    simt::sync_block();
    LAB_STAMP('w');
    uint32_t begin = 0, end = 0, total = 0;
    if (thread < plan.buckets) total = counted.totals[thread];
    if (thread < plan.tiles) {
      if (bucket > 0) begin = ends[(bucket - 1) * plan.tiles + thread];
      end = ends[bucket * plan.tiles + thread];
    }
    const auto [before, all] =
        detail::sum_threads<threads>(room.parts.totals, uint64_t{begin} << 32 | (end - begin), most_buckets);
    if (thread < most_buckets) {
      const auto start = static_cast<int>(before), first = static_cast<int>(all >> 32);
      room.parts.starts[thread] = start;
      room.parts.skips[thread] = thread * plan.tile_size + static_cast<int>(begin) - start;
      if (thread == 0) room.parts.places = {first, first + static_cast<int>(all)};
    }
    return !simt::sync_block_any(total > static_cast<uint32_t>(plan.capacity));
  }

  /// The last tile whose part starts at or before a position.
  IMPEL_DEVICE static int part_of(const shared& room, int position) {
    int found = 0;
    IMPEL_UNROLL
    for (int stride = most_buckets / 2; stride > 0; stride /= 2)
      found += room.parts.starts[found + stride] <= position ? stride : 0;
    return found;
  }

  /// A warp calls. That of the last block to be done with the counters clears them.
  IMPEL_DEVICE void leave(int attempt) const {
    if (!simt::ballot(simt::lane() == 0 && simt::arrives_last(&control->leavers, simt::block_count())))
      return;
    simt::sync_warp();
    IMPEL_NO_UNROLL
    for (int i = simt::lane(); i < (attempt + 1) * int{sizeof(wave_control::attempt) / sizeof(uint32_t)};
         i += simt::warp_size)
      reinterpret_cast<uint32_t*>(control->attempts)[i] = 0;
  }
};

}  // namespace impel::gpu
