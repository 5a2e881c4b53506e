// Sorts what one wave of blocks can hold, in two phases. First every block sorts the same sample, and orders
// one tile by the splitters from it. Then a block collects each bucket from all tiles, and sorts it. A
// splitter's index breaks its ties, so the buckets are alike for any distribution.
#pragma once

#include <impel/gpu/fault.hpp>
#include <impel/gpu/sort/arrays.hpp>
#include <impel/gpu/sort/wave/dealer.hpp>
#include <impel/gpu/sort/wave/parts.hpp>

namespace impel::gpu {

template <class State>
struct wave_kernel {
  using key = typename State::key;
  using value = typename State::value;
  using rank = typename State::rank;
  using dealer = wave_dealer<key, decltype(State::order)>;
  using sorter = typename dealer::sorter;
  static constexpr int threads = tuning::wave_threads, resident_blocks = 1;
  static constexpr wave_bytes bytes{sizeof(key) + (State::has_values ? sizeof(value) : 0) + sizeof(uint16_t),
                                    sorter::dealt_bytes, dealer::ranker_bytes};

  /// The keys follow it, then the values, the list of their positions, and the sorter's ranks and tags.
  struct alignas(128) shared {
    typename sorter::shared sorting;
    dealer buckets;
    bucket_parts parts;
    int next_tile;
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
    const step first = simt::block_index() < plan.tiles ? step::sample : step::bucket;
    if (first == step::sample && simt::warp_index() == 0) prefetch(tile_at(simt::block_index()));
    int attempt = 0, tile = 0;
    IMPEL_NO_UNROLL
    for (step now = first;;) {
      // Find the items of this step.
      detail::short_span items{0, now == step::sample ? plan.samples : size};
      if (now == step::tile) items = tile_at(tile);
      const bool collects = now == step::bucket && control;
      if (collects) {
        if (!room.parts.find(plan, control->attempts[attempt], ends)) {
          ++attempt, now = first;
          continue;
        }
        items = room.parts.places;
        if (simt::warp_index() == threads / simt::warp_size - 1) control->leave(attempt);
        if (simt::block_index() >= plan.buckets || (!State::keeps_keys && items.begin >= wanted)) return;
      }

      // Load them, and meanwhile claim the next tile.
      const bool claims = now != step::bucket && simt::thread_index() == threads - 1;
      const uint32_t ticket = claims ? simt::add(&control->attempts[attempt].claimed, 1) : 0;
      const sorter listed = sorter_of(room, items.end - items.begin);
      sample_places places = first_sample;
      if (now == step::sample && attempt > 0) places.seed = control->attempts[attempt - 1].next_seed;
      load(room, collects ? place::spare : place::input, listed.size, now != step::sample, [&](int i) {
        return collects ? room.parts[i] : now == step::sample ? static_cast<int>(places[i]) : items.begin + i;
      });
      if (claims) room.next_tile = static_cast<int>(ticket);
      // With no tile left, other blocks may have begun to write the output over the sample's places.
      if (now == step::sample && simt::sync_block_any(ticket >= static_cast<uint32_t>(plan.tiles))) {
        now = step::bucket;
        continue;
      }

      // Order them, and pass them on.
      if (now == step::tile) {
        deal(room, listed, attempt, tile);
      } else if (!listed.sort()) {
        fault.raise();
      }
      if (now == step::sample) {
        room.buckets.choose(plan, listed, places, attempt == 0);
      } else {
        store(room, listed, now == step::tile ? place::spare : place::output, items.begin);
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

  IMPEL_DEVICE void prefetch(detail::short_span items) const {
    keys.prefetch(place::input, items.begin, items.end - items.begin);
    if constexpr (State::has_values) values.prefetch(place::input, items.begin, items.end - items.begin);
  }

  template <class IndexOf>
  IMPEL_DEVICE void load(shared& room, place from, int count, [[maybe_unused]] bool with_values,
                         IndexOf index_of) const {
    gpu::load_each<threads, detail::clamp(64 / bytes.held, 1, 4)>(
        count,
        [&](int i) {
          const located at{index_of(i), 0};
          held_pair<key, value> held = {detail::to_words(keys.get(from, at)), {}};
          if constexpr (State::has_values) {
            if (with_values) held.value_words = detail::to_words(values.get(from, at));
          }
          return held;
        },
        [&](int i, const auto& held) {
          keys_in(room)[i] = held.key();
          if constexpr (State::has_values) values_in(room)[i] = held.value();
        });
  }

  IMPEL_DEVICE void deal(shared& room, const sorter& listed, int attempt, int tile) const {
    wave_control::attempt& counted = control->attempts[attempt];
    const bool gives_up = !State::radix && attempt + 1 == wave_control::most_attempts;
    if (tile == 0 && simt::thread_index() == 0) {
      counted.next_seed = simt::noise();
      if (gives_up) fault.raise();
    }
    room.buckets.deal(plan, listed, tile, gives_up, counted.totals, ends);
  }

  IMPEL_DEVICE void store(shared& room, const sorter& listed, place to, int begin) const {
    sorter::each(listed.size, [&](int i) {
      if (State::keeps_keys || to == place::spare) keys.put(to, begin + i, listed.keys[listed.list[i]]);
      if constexpr (State::has_values) values.put(to, begin + i, values_in(room)[listed.list[i]]);
    });
  }
};

}  // namespace impel::gpu
