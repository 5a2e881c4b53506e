// Finds each item's place in a stable sort of a tile by one digit.
#pragma once

#include <impel/warp/fold.hpp>

namespace impel::detail {

/// Deals a tile to the warps in contiguous parts of `Rows` rows, with an item for each lane. In a short tile
/// one warp may have a part with empty places, and the later ones have none.
template <int Rows>
struct warp_rows {
  static constexpr int part = Rows * simt::warp_size;
  static constexpr int middle_lane = simt::warp_size / 2 - 1;

  int size;
  int first = simt::thread_rank() / simt::warp_size * part + simt::lane();  ///< this lane's position in row 0
  /// The items from this warp's part on. The shuffle shows the compiler that all lanes agree.
  int left = simt::shuffle(size - first, 0);

  IMPEL_DEVICE bool active() const { return left > 0; }
  IMPEL_DEVICE bool whole() const { return left >= part; }
  IMPEL_DEVICE int position(int row) const { return first + row * simt::warp_size; }
  IMPEL_DEVICE bool has(int row) const { return row * simt::warp_size < size - first; }
  /// A bit for each row in which this lane has an item.
  IMPEL_DEVICE uint32_t filled() const {
    return low_bits(most((size - first + simt::warp_size - 1) >> 5, 0));
  }

  /// Whether many lanes have the same `digit` in row 0. Atomics on one counter take turns.
  IMPEL_DEVICE bool clumps(uint32_t digit) const {
    const bool common = digit == simt::shuffle(digit, middle_lane);
    return simt::count_bits(simt::ballot(common && has(0))) > 10;
  }

  /// Calls `visit(row, position)` for every place of a warp that is active. With no tests, all rows overlap
  /// in time.
  template <class Visit>
  IMPEL_DEVICE void unrolled(Visit visit) const {
    const int own = simt::afresh(first);  // or an outer loop would keep all positions in registers
    IMPEL_UNROLL
    for (int row = 0; row < Rows; ++row) visit(row, own + row * simt::warp_size);
  }

  /// The same for any warp.
  template <class Visit>
  IMPEL_DEVICE void all(Visit visit) const {
    if (active()) unrolled(visit);
  }

  /// The same for the places that have items.
  template <class Visit>
  IMPEL_DEVICE void each(Visit visit) const {
    if (whole()) return unrolled(visit);
    all([&](int row, int position) {
      if (position < size) visit(row, position);
    });
  }

  /// The same for those that have none. Making them harmless spares all other steps their tests.
  template <class Visit>
  IMPEL_DEVICE void each_empty(Visit visit) const {
    if (whole()) return;
    all([&](int row, int position) {
      if (position >= size) visit(row, position);
    });
  }
};

template <class T>
struct sums {
  T before, all;
};

/// Sums a count from each of the first `holders` threads of a block. Only their warps get the
/// result. `totals` is free again after the next barrier.
template <int Threads, class T>
IMPEL_DEVICE sums<T> sum_threads(T* totals, T mine, int holders = Threads) {
  const plus<> add;
  const int lane = simt::lane(), warp = simt::thread_rank() / simt::warp_size;
  const bool holds = holders == Threads || simt::ballot(warp * simt::warp_size < holders) != 0;
  const T through = holds ? detail::scan_lanes(add, mine, 0) : 0;
  constexpr bool ragged = Threads % simt::warp_size != 0;
  if (lane == simt::warp_size - 1 || (ragged && simt::thread_rank() == Threads - 1)) totals[warp] = through;
  simt::sync_block();
  if (!holds) return {};
  if constexpr (ragged) {  // the last warp may lack a lane for each total
    sums<T> found{through - mine, 0};
    for (int i = 0; i * simt::warp_size < Threads; ++i)
      found.before += i < warp ? totals[i] : 0, found.all += totals[i];
    return found;
  }
  const T total = lane < Threads / simt::warp_size ? totals[lane] : 0;
  return {through - mine + detail::fold_lanes<warp::full_warp, true>(add, lane < warp ? total : 0),
          detail::fold_lanes<warp::full_warp, true>(add, total)};
}

/// Each warp counts its digits, a scan turns the counts into places, and the items add those to their ranks.
template <int Threads, int MostDigits>
  requires(MostDigits % 4 == 0)
struct digit_ranker {
  static constexpr int warps = ceil_div(Threads, simt::warp_size);

  uint32_t* counts;  ///< `MostDigits` for each warp, aligned to 16 bytes; free again after the next barrier
  uint32_t* totals;  ///< one for each warp

  /// `note(digit, first place, count)` runs once for each digit. Empty places too must have a digit in range.
  /// Unless `careful`, equal digits of one row may swap places, and the caller must check that they did not.
  template <int Rows, class DigitOf, class Note>
  IMPEL_DEVICE void rank(const warp_rows<Rows>& rows, int digits, bool careful, DigitOf digit_of,
                         uint32_t (&places)[Rows], Note note) const {
    // As an offset in bytes, it leaves one step to each counter's address.
    auto* const own =
        reinterpret_cast<uint32_t*>(reinterpret_cast<unsigned char*>(counts) +
                                    simt::afresh(simt::thread_rank() / simt::warp_size * MostDigits * 4));
    const uint32_t zeros[4] = {};
    simt::sync_warp();
    IMPEL_UNROLL
    for (int i = 0; i < MostDigits; i += 4 * lanes()) {
      if (i + 4 * simt::lane() < digits) simt::store_words<4>(own + i + 4 * simt::lane(), zeros);
    }
    simt::sync_warp();

    if (rows.active()) {
      if (careful || rows.clumps(digit_of(0))) {
        careful ? match_by_votes(rows, digits, digit_of, places) : match_one_digit(rows, digit_of, places);
        count_together(own, rows, digit_of, places);
      } else if (rows.whole()) {
        rows.unrolled([&](int row, int) { places[row] = simt::count_lanes(own + digit_of(row), 1); });
      } else {
        rows.unrolled([&](int row, int position) {
          const bool has = position < rows.size;
          places[row] = simt::count_lanes(own + (has ? digit_of(row) : simt::lane()), has);
        });
      }
    }
    simt::sync_block();
    counts_to_places(digits, note);
    simt::sync_block();
    rows.all([&](int row, int) { places[row] += own[digit_of(row)]; });
  }

 private:
  IMPEL_DEVICE static int lanes() {
    if constexpr (Threads % simt::warp_size == 0) return simt::warp_size;
    return least(Threads - (simt::thread_rank() & -simt::warp_size), simt::warp_size);
  }

  /// Each lane gets, for each row, all lanes that have its digit.
  template <int Rows, class DigitOf>
  IMPEL_DEVICE static void match_by_votes(const warp_rows<Rows>& rows, int digits, DigitOf digit_of,
                                          uint32_t (&peers)[Rows]) {
    rows.unrolled([&](int row, int) { peers[row] = simt::ballot(rows.has(row)); });
    IMPEL_NO_UNROLL
    for (uint32_t bit = 1; bit < static_cast<uint32_t>(digits); bit *= 2) {
      rows.unrolled([&](int row, int) {
        const bool set = (digit_of(row) & bit) != 0;
        const uint32_t alike = simt::ballot(set);
        peers[row] &= set ? alike : ~alike;
      });
    }
  }

  /// The same for those that have the middle lane's. The others get only themselves.
  template <int Rows, class DigitOf>
  IMPEL_DEVICE static void match_one_digit(const warp_rows<Rows>& rows, DigitOf digit_of,
                                           uint32_t (&peers)[Rows]) {
    rows.unrolled([&](int row, int) {
      const bool shares = digit_of(row) == simt::shuffle(digit_of(row), rows.middle_lane);
      const uint32_t alike = simt::ballot(shares && rows.has(row));
      peers[row] = shares ? alike : 1u << simt::lane();
    });
  }

  /// One lane counts for all its `peers`, which become their ranks.
  template <int Rows, class DigitOf>
  IMPEL_DEVICE static void count_together(uint32_t* own, const warp_rows<Rows>& rows, DigitOf digit_of,
                                          uint32_t (&peers)[Rows]) {
    rows.unrolled([&](int row, int) {
      const uint32_t team = rows.has(row) ? peers[row] : 0;
      const int leader = simt::highest_bit(team);
      // The others add nothing, each in a bank of its own.
      const bool leads = simt::lane() == leader;
      const uint32_t before = simt::count_lanes(own + (leads ? digit_of(row) : simt::lane() % MostDigits),
                                                leads ? simt::count_bits(team) : 0);
      peers[row] = simt::shuffle(before, leader) + simt::count_bits(team & low_bits(simt::lane()));
    });
  }

  template <class Note>
  IMPEL_DEVICE void counts_to_places(int digits, Note note) const {
    constexpr int each = ceil_div(MostDigits, Threads);
    const int first = simt::thread_rank() * each;
    uint32_t mine = 0;
    IMPEL_UNROLL
    for (int digit = first; digit < first + each && digit < digits; ++digit) {
      IMPEL_UNROLL
      for (int warp = 0; warp < warps; ++warp) mine += counts[warp * MostDigits + digit];
    }
    uint32_t place = detail::sum_threads<Threads>(totals, mine, ceil_div(digits, each)).before;
    IMPEL_UNROLL
    for (int digit = first; digit < first + each && digit < digits; ++digit) {
      uint32_t own[warps];
      IMPEL_UNROLL
      for (int warp = 0; warp < warps; ++warp) own[warp] = counts[warp * MostDigits + digit];
      const uint32_t start = place;
      IMPEL_UNROLL
      for (int warp = 0; warp < warps; place += own[warp++]) counts[warp * MostDigits + digit] = place;
      note(digit, start, place - start);
    }
  }
};

}  // namespace impel::detail

namespace impel::block {

/// The shared memory in which `Threads` threads rank digits of `Bits` bits.
template <int Bits, int Threads>
  requires(Bits >= 1 && Bits <= 12)
struct rank_storage {
  static constexpr int stride = detail::most(1 << Bits, 4);
  static constexpr int warps = detail::ceil_div(Threads, simt::warp_size);

  alignas(16) uint32_t counts[warps * stride];
  uint32_t totals[warps];
  /// After a call: the first rank of each digit, and then the size of the tile.
  int starts[(1 << Bits) + 1];
};

/// Gives each item its place in a stable sort by the lowest `Bits` bits of its digit. Each warp holds a
/// contiguous part of the tile, striped over its lanes. All threads must call.
template <int Bits, int Threads, detail::integer Digit, int N>
IMPEL_DEVICE void radix_rank(rank_storage<Bits, Threads>& storage, const Digit (&digits)[N],
                             int (&ranks)[N]) {
  const detail::digit_ranker<Threads, rank_storage<Bits, Threads>::stride> ranker{storage.counts,
                                                                                  storage.totals};
  uint32_t places[N] = {};
  ranker.rank(
      detail::warp_rows<N>{detail::round_up(Threads, simt::warp_size) * N}, 1 << Bits, true,
      [&](int row) { return static_cast<uint32_t>(digits[row]) & detail::low_bits(Bits); }, places,
      [&](int digit, uint32_t start, uint32_t count) {
        storage.starts[digit] = static_cast<int>(start);
        if (digit + 1 == 1 << Bits) storage.starts[digit + 1] = static_cast<int>(start + count);
      });
  IMPEL_UNROLL
  for (int i = 0; i < N; ++i) ranks[i] = static_cast<int>(places[i]);
}

}  // namespace impel::block
