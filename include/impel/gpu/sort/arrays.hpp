// The three arrays of a sort's keys or values, and the way of a tile between them and shared memory.
#pragma once

#include <impel/core/sort_jobs.hpp>
#include <impel/gpu/run.hpp>
#include <impel/gpu/sort/on_chip.hpp>
#include <impel/gpu/sort/work.hpp>

namespace impel::gpu {

/// An item's index, and where its segment begins.
struct located {
  int64_t index, origin;
};

template <class In, class Out>
struct arrays {
  static constexpr bool exists = true;
  using item = detail::value_t<Out>;

  In in;
  Out out;
  item* spare;

  /// Fills `tile` with the items at `where(position)`, and its empty places with copies of the last. Each
  /// thread writes only the positions that `rows` deals to it.
  template <int Rows, class Where>
  IMPEL_DEVICE void take(item* tile, place from, const detail::warp_rows<Rows>& rows, Where where) const {
    reading(from, [&](const auto& items) {
      const auto take_from = [&](auto position_of) {
        // All loads start before any is waited for.
        detail::slots<item, Rows> held;
        rows.unrolled([&](int row, int position) {
          const located at = where(position_of(position));
          held[row] = detail::convert<item>(detail::fetch(items, at.index, at.origin));
        });
        rows.unrolled([&](int row, int position) { tile[position] = held[row]; });
      };
      if (rows.whole()) {
        take_from(identity{});
      } else if (rows.active()) {
        take_from([&](int position) { return detail::least(position, rows.size - 1); });
      }
    });
  }

  /// Writes the items of `tile` in the order of `tags`, each to `index_of(position, tag)`.
  template <int Rows, class IndexOf>
  IMPEL_DEVICE void put(const item* tile, const uint32_t* tags, place to, const detail::warp_rows<Rows>& rows,
                        IndexOf index_of) const {
    const auto write = [&](const auto& items) {
      const auto write_one = [&](int position) {
        const uint32_t tag = tags[position];
        detail::store(items, index_of(position, tag), tile[position_in(tag)]);
      };
      if (rows.whole()) return rows.unrolled([&](int, int position) { write_one(position); });
      IMPEL_UNROLL_BY(4)
      for (int position = rows.first; position < rows.size; position += simt::warp_size) write_one(position);
    };
    if constexpr (same<Out, item*>) {
      write(to == place::spare ? spare : out);
    } else {
      to == place::spare ? write(spare) : write(out);
    }
  }

  /// The first warp brings a range into the cache.
  IMPEL_DEVICE void prefetch(place from, int64_t begin, int count) const {
    if (simt::thread_index() >= simt::warp_size) return;
    reading(from, [&]<class It>(const It& items) { run<It, 1>::prefetch(items, begin, count); });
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

  IMPEL_DEVICE static void prefetch(place, int64_t, int) {}
};

}  // namespace impel::gpu
