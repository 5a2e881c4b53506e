// Sorts a tile that a block holds blocked, a digit at a time from the lowest.
#pragma once

#include <impel/block/scan.hpp>
#include <impel/warp/exchange.hpp>
#include <impel/warp/sort.hpp>

namespace impel::detail {

/// Shared memory that ranks blocked items by one digit. Each thread counts in a column of its own, and a scan
/// of the rows turns the counts into places. A word holds the counts of two digits, so one scan serves both.
template <class Team, int Bits>
  requires(Bits >= 1)
struct column_ranker {
  static constexpr uint32_t pairs = 1u << (Bits - 1);
  static constexpr int rows = pairs | 1;  ///< odd, so that the threads' stretches start in different banks

  union {
    uint32_t words[rows * Team::size];
    uint16_t halves[2 * rows * Team::size];
  } counts;
  struct {
    uint32_t values[Team::warps + 1];
  } scan;

  /// Gives each item its place in a stable sort by `digit_of(i)`. Synchronise before using the memory again.
  template <int N, class DigitOf>
  IMPEL_DEVICE void rank(DigitOf digit_of, int (&ranks)[N]) {
    static_assert(Team::size * N <= 0xffff, "a tile that is ranked has at most 65,535 items");
    const int thread = Team::rank();
    int counter[N];
    IMPEL_UNROLL
    for (int row = 0; row < rows; ++row) counts.words[row * Team::size + thread] = 0;
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) {
      counter[i] = counter_of(digit_of(i), thread);
      ranks[i] = counts.halves[counter[i]]++;
    }
    Team::sync();
    counts_to_places(thread * rows);
    Team::sync();
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) ranks[i] += counts.halves[counter[i]];
  }

  /// After `rank`: the first place of a digit.
  IMPEL_DEVICE int start_of(uint32_t digit) const { return counts.halves[counter_of(digit, 0)]; }

 private:
  IMPEL_DEVICE static int counter_of(uint32_t digit, int thread) {
    return static_cast<int>(2 * (digit % pairs * Team::size + thread) + digit / pairs);
  }

  IMPEL_DEVICE void counts_to_places(int first) {
    uint32_t mine = 0, all = 0;
    IMPEL_UNROLL
    for (int i = 0; i < rows; ++i) mine += counts.words[first + i];
    const start_with zero{0u};
    const total_into total{all};
    uint32_t place =
        detail::team_scan<false>(detail::scanner_of<typename Team::holding>(scan), mine, plus{}, zero, total);
    place += all << 16;  // the upper digits follow all the lower ones
    IMPEL_UNROLL
    for (int i = 0; i < rows; ++i) {
      const uint32_t count = counts.words[first + i];
      counts.words[first + i] = place;
      place += count;
    }
  }
};

template <class Key, class Value, class Team, int N, int Bits>
union radix_sort_room {
  using team = Team;
  static constexpr int digit_bits = Bits;

  column_ranker<Team, Bits> ranker;
  exchange_slots<Key, Team, N> keys;
  exchange_slots<Value, Team, N> values;
};

/// Only the `last` pass leaves the tile other than blocked.
template <arrangement To, class Storage, class T, int N>
IMPEL_DEVICE void move_to_ranks(Storage& storage, T (&items)[N], const int (&ranks)[N], bool last) {
  const ranked_positions<Storage, int, false> positions{ranks};
  if (To != arrangement::blocked && last) return detail::team_exchange<To>(storage, items, items, positions);
  detail::team_exchange<arrangement::blocked>(storage, items, items, positions);
}

/// Sorts by the bits from `begin` up to `end`, and leaves the tile in the arrangement `To`. `bits_from(key,
/// bit)` gives a word of a key's bits, from that one on. `values` is one array or none.
template <arrangement To, class Room, class BitsFrom, class Key, int N, class... Values>
IMPEL_DEVICE void team_radix_sort(Room& room, int begin, int end, BitsFrom bits_from, Key (&keys)[N],
                                  Values&... values) {
  IMPEL_NO_UNROLL
  for (int bit = begin;; bit += Room::digit_bits) {
    const uint32_t mask = low_bits(clamp(end - bit, 0, Room::digit_bits));
    const bool last = bit + Room::digit_bits >= end;
    int ranks[N];
    room.ranker.rank([&](int i) { return bits_from(keys[i], bit) & mask; }, ranks);
    Room::team::sync();
    detail::move_to_ranks<To>(room.keys, keys, ranks, last);
    (detail::move_to_ranks<To>(room.values, values, ranks, last), ...);
    if (last) return;
  }
}

template <class Room, class Order, class Key, int N, class... Values>
IMPEL_DEVICE void radix_sort_in_order(Room& room, const by_bits<Order>& bits, Key (&keys)[N],
                                      Values&... values) {
  const auto order = detail::order_in_kernel<Key>(bits.order);
  static_assert(decltype(order)::radix, "a radix sort needs less or greater, on numbers or tuples of them");
  constexpr int width = decltype(order)::width;
  if (bits.begin >= least(bits.end, width)) return;
  detail::team_radix_sort<arrangement::blocked>(
      room, most(bits.begin, 0), least(bits.end, width),
      [&](const Key& key, int bit) { return static_cast<uint32_t>(order.rank(key) >> bit); }, keys,
      values...);
}

template <class Room, class Order, class Key, int N, class... Values>
IMPEL_DEVICE void radix_sort_in_order(Room& room, const Order& order, Key (&keys)[N], Values&... values) {
  detail::radix_sort_in_order(room, by_bits<Order>{0, 128, order}, keys, values...);
}

}  // namespace impel::detail

namespace impel::block {

/// The shared memory in which `Threads` threads sort `N` items each. All must call, and the storage is free
/// again on return.
template <class Key, int N, int Threads, class Value = Key>
struct radix_sort_storage {
  detail::radix_sort_room<Key, Value, detail::block_team<Threads>, N, 4> room;
};

/// A stable sort of a whole blocked tile, whose time goes by the number of bits in `order`.
template <class Key, int N, int Threads, class Value, class Order = less<>>
IMPEL_DEVICE void radix_sort(radix_sort_storage<Key, N, Threads, Value>& storage, Key (&keys)[N],
                             Order order = {}) {
  detail::radix_sort_in_order(storage.room, order, keys);
}

template <class Key, int N, int Threads, class Value, class Order = less<>>
IMPEL_DEVICE void radix_sort_by_key(radix_sort_storage<Key, N, Threads, Value>& storage, Key (&keys)[N],
                                    Value (&values)[N], Order order = {}) {
  detail::radix_sort_in_order(storage.room, order, keys, values);
}

}  // namespace impel::block
