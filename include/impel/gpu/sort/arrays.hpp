// The three arrays of a sort's keys or values, and the way of a tile between them and shared memory.
#pragma once

#include <impel/core/sort_jobs.hpp>
#include <impel/gpu/run.hpp>
#include <impel/gpu/sort/tags.hpp>
#include <impel/gpu/sort/work.hpp>

namespace impel::gpu {

/// An item's index, and where its segment begins.
struct located {
  int64_t index, origin;
};

/// Stores at `first + index + skipped`, where `first` is a thread's own and `skipped` a constant.
template <class Items>
struct row_writer {
  const Items& items;
  int first;

  IMPEL_DEVICE row_writer(const Items& all, int own) : items(all), first(own) {}

  template <class T>
  IMPEL_DEVICE void operator()(int64_t index, int skipped, const T& item) const {
    detail::store(items, first + index + skipped, item);
  }
};

template <class T>
struct row_writer<T*> {
  T* items;

  IMPEL_DEVICE row_writer(T* all, int first) : items(simt::anchored(all + first)) {}

  IMPEL_DEVICE void operator()(int64_t index, int skipped, const T& item) const {
    detail::store(items + (index + skipped), 0, item);
  }
};

/// A thread's items of a tile. As words, they stay in registers when they are copied.
template <class T, int Rows>
struct held_rows {
  detail::words<sizeof(T)> items[Rows];

  IMPEL_DEVICE T operator[](int row) const { return detail::bits_as<T>(items[row]); }

  /// Each thread writes only the positions that `rows` deals to it.
  IMPEL_DEVICE void lay_down(T* tile, const detail::warp_rows<Rows>& rows) const {
    rows.all([&](int row, int position) { tile[position] = (*this)[row]; });
  }
};

/// A block of `Threads` calls `keep(i, load(i))` for each `i` below `count`. A thread has `Batch` loads on
/// their way at once.
template <int Threads, int Batch, class Load, class Keep>
IMPEL_DEVICE void load_each(int count, Load load, Keep keep) {
  IMPEL_NO_UNROLL
  for (int first = simt::thread_index(); first < count; first += Batch * Threads) {
    held_rows<decltype(load(0)), Batch> held = {};
    IMPEL_UNROLL
    for (int i = 0; i < Batch && first + i * Threads < count; ++i)
      held.items[i] = detail::to_words(load(first + i * Threads));
    IMPEL_UNROLL
    for (int i = 0; i < Batch && first + i * Threads < count; ++i) keep(first + i * Threads, held[i]);
  }
}

/// A key and its value, between a load and a store.
template <class Key, class Value>
struct held_pair {
  detail::words<sizeof(Key)> key_words;
  detail::words<sizeof(Value)> value_words;

  IMPEL_DEVICE Key key() const { return detail::bits_as<Key>(key_words); }
  IMPEL_DEVICE Value value() const { return detail::bits_as<Value>(value_words); }
};

template <class In, class Out>
struct arrays {
  static constexpr bool exists = true;
  using item = detail::value_t<Out>;

  In in;
  Out out;
  item* spare;

  /// Loads the items at `where(first, skipped)`, which locates the sum of those, and for empty places the
  /// last.
  template <int Rows, class Where>
  IMPEL_DEVICE held_rows<item, Rows> load(place from, const detail::warp_rows<Rows>& rows,
                                          Where where) const {
    held_rows<item, Rows> held = {};
    if (!rows.active()) return held;
    reading(from, [&](const auto& items) {
      const auto item_at = [&](int position, int skipped) {
        const located at = where(position, skipped);
        if constexpr (one_of<lib::remove_cvref_t<decltype(items)>, item*, const item*> && sizeof(item) <= 8 &&
                      alignof(item) == sizeof(item)) {
          return detail::to_words(
              simt::load_once(reinterpret_cast<const detail::bits_of<item>*>(items + at.index)));
        } else {
          return detail::to_words(detail::convert<item>(detail::fetch(items, at.index, at.origin)));
        }
      };
      const int first = simt::afresh(rows.first);
      if (rows.whole())
        return rows.unrolled([&](int row, int) { held.items[row] = item_at(first, row * simt::warp_size); });
      const auto last = item_at(rows.size - 1, 0);
      rows.unrolled([&](int row, int) {
        held.items[row] = rows.has(row) ? item_at(first, row * simt::warp_size) : last;
      });
    });
    return held;
  }

  /// A thread brings an item into the cache, or a warp `count` items.
  template <class... Count>
  IMPEL_DEVICE void prefetch(place from, int64_t index, Count... count) const {
    reading(from, [&]<class Items>(const Items& items) { run<Items, 1>::prefetch(items, index, count...); });
  }

  IMPEL_DEVICE item get(place from, located at) const {
    item found = detail::blank<item>();
    reading(from, [&](const auto& items) {
      found = detail::convert<item>(detail::fetch(items, at.index, at.origin));
    });
    return found;
  }

  IMPEL_DEVICE void put(place to, int64_t index, const item& given) const {
    writing(to, [&](const auto& items) { detail::store(items, index, given); });
  }

  /// Calls `write_one(row_writer, first, skipped)` for each position `first + skipped` that has an item.
  template <int Rows, class WriteOne>
  IMPEL_DEVICE void put(place to, const detail::warp_rows<Rows>& rows, WriteOne write_one) const {
    writing(to, [&]<class Items>(const Items& all) {
      const int first = simt::afresh(rows.first);
      const row_writer<Items> items(all, first);
      if (rows.whole())
        return rows.unrolled([&](int row, int) { write_one(items, first, row * simt::warp_size); });
      IMPEL_UNROLL_BY(4)
      for (int skipped = 0; skipped < rows.size - first; skipped += simt::warp_size)
        write_one(items, first, skipped);
    });
  }

  template <class Write>
  IMPEL_DEVICE void writing(place to, Write write) const {
    if constexpr (same<Out, item*>) {
      write(to == place::spare ? spare : out);
    } else {
      to == place::spare ? write(spare) : write(out);
    }
  }

  /// Two threads for each run fill the sector in which it ends, so that the cache need not fetch it from
  /// memory to complete it, and keeps it for the next run. They leave alone one that reaches outside `free`,
  /// which is all written later.
  IMPEL_DEVICE void open_sector([[maybe_unused]] place to, [[maybe_unused]] int64_t end,
                                [[maybe_unused]] detail::span free, [[maybe_unused]] int half) const {
    if constexpr (same<Out, item*>) {
      char* const items = reinterpret_cast<char*>(to == place::spare ? spare : out);
      constexpr auto bytes = static_cast<int64_t>(sizeof(item));
      const auto past = static_cast<int>((reinterpret_cast<uintptr_t>(items) + end * bytes) % 32);
      const int64_t sector = end * bytes - past;
      if (past > 0 && sector >= free.begin * bytes && sector + 32 <= free.end * bytes)
        simt::clear_and_keep(items + sector + 16 * half);
    }
  }

 private:
  template <class Read>
  IMPEL_DEVICE void reading(place from, Read read) const {
    if constexpr (same<In, const item*> && same<Out, item*>) {
      read(from == place::input ? in : from == place::spare ? spare : out);
    } else if (from == place::input) {
      read(in);
    } else if constexpr (same<Out, item*>) {
      read(from == place::spare ? spare : out);
    } else {
      from == place::spare ? read(spare) : read(out);
    }
  }
};

/// In place of the values.
struct no_arrays {
  static constexpr bool exists = false;
  using item = char;

  IMPEL_DEVICE static void open_sector(place, int64_t, detail::span, int) {}
};

}  // namespace impel::gpu
