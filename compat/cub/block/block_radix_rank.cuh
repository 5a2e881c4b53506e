// cub::BlockRadixRank, and the two classes that rank warp-striped keys.
#pragma once

#include <cub/block/block_scan.cuh>
#include <cub/block/radix_rank_sort_operations.cuh>
#include <impel/block/radix_sort.hpp>
#include <impel/block/rank.hpp>

CUB_NAMESPACE_BEGIN

IMPEL_CUB_ENUM(RadixRankAlgorithm, RADIX_RANK_BASIC, RADIX_RANK_MEMOIZE, RADIX_RANK_MATCH,
               RADIX_RANK_MATCH_EARLY_COUNTS_ANY, RADIX_RANK_MATCH_EARLY_COUNTS_ATOMIC_OR);

enum WarpMatchAlgorithm { WARP_MATCH_ANY, WARP_MATCH_ATOMIC_OR };

template <int Bins>
struct BlockRadixRankEmptyCallback {
  IMPEL_DEVICE void operator()(int (&)[Bins]) {}
};

namespace detail {

template <class Team, int Bits, bool Blocked>
using rank_room = lib::conditional_t<Blocked, native::column_ranker<Team, Bits>,
                                     ::impel::block::rank_storage<Bits, Team::size>>;

/// The threads hold the digits' first ranks, and their counts, blocked and in rising order of digit.
template <class Team, int Bits, bool Descending, bool Blocked>
class key_ranker
    : public collective<key_ranker<Team, Bits, Descending, Blocked>, rank_room<Team, Bits, Blocked>> {
  static constexpr int digits = 1 << Bits;
  static constexpr int bins = native::ceil_div(digits, Team::size);

 public:
  static constexpr int BINS_TRACKED_PER_THREAD = bins;

  using key_ranker::collective::collective;

  template <class Key, int N, class Extractor>
  IMPEL_DEVICE void RankKeys(Key (&keys)[N], int (&ranks)[N], Extractor extractor) {
    ::impel::uint32_t places[N];
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) places[i] = place_of(extractor.Digit(keys[i]));
    if constexpr (Blocked) {
      this->room_.rank([&](int i) { return places[i]; }, ranks);
    } else {
      ::impel::block::radix_rank(this->room_, places, ranks);
    }
  }

  template <class Key, int N, class Extractor>
  IMPEL_DEVICE void RankKeys(Key (&keys)[N], int (&ranks)[N], Extractor extractor, int (&starts)[bins]) {
    RankKeys(keys, ranks, extractor);
    for_own_digits([&](int i, ::impel::uint32_t place) { starts[i] = start_of(place); });
  }

  template <class Key, int N, class Extractor, class Callback>
    requires(!Blocked && !lib::is_pointer_v<Callback>)
  IMPEL_DEVICE void RankKeys(Key (&keys)[N], int (&ranks)[N], Extractor extractor, Callback callback) {
    int starts[bins];
    RankKeys(keys, ranks, extractor, starts, callback);
  }

  template <class Key, int N, class Extractor, class Callback>
    requires(!Blocked)
  IMPEL_DEVICE void RankKeys(Key (&keys)[N], int (&ranks)[N], Extractor extractor, int (&starts)[bins],
                             Callback callback) {
    RankKeys(keys, ranks, extractor, starts);
    int counts[bins] = {};
    for_own_digits([&](int i, ::impel::uint32_t place) { counts[i] = start_of(place + 1) - starts[i]; });
    callback(counts);
  }

 private:
  IMPEL_DEVICE static ::impel::uint32_t place_of(::impel::uint32_t digit) {
    return Descending ? digits - 1 - digit : digit;
  }

  IMPEL_DEVICE int start_of(::impel::uint32_t place) const {
    if constexpr (Blocked) {
      return this->room_.start_of(place);
    } else {
      return this->room_.starts[place];
    }
  }

  template <class Visit>
  IMPEL_DEVICE static void for_own_digits(Visit visit) {
    IMPEL_UNROLL
    for (int i = 0; i < bins; ++i) {
      if (Team::rank() * bins + i < digits) visit(i, place_of(Team::rank() * bins + i));
    }
  }
};

}  // namespace detail

template <int X, int Bits, bool Descending, bool Memoize = true, BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS,
          int BankSize = 1, int Y = 1, int Z = 1>
class BlockRadixRank : public detail::key_ranker<detail::block_of<X, Y, Z>, Bits, Descending, true> {
 public:
  using BlockRadixRank::key_ranker::key_ranker;
};

template <int X, int Bits, bool Descending, BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int Y = 1, int Z = 1>
class BlockRadixRankMatch : public detail::key_ranker<detail::block_of<X, Y, Z>, Bits, Descending, false> {
 public:
  using BlockRadixRankMatch::key_ranker::key_ranker;
};

template <int X, int Bits, bool Descending, BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS,
          WarpMatchAlgorithm = WARP_MATCH_ANY, int Parts = 1>
struct BlockRadixRankMatchEarlyCounts : BlockRadixRankMatch<X, Bits, Descending> {
  static constexpr int BLOCK_THREADS = X;
  static constexpr int RADIX_DIGITS = 1 << Bits;
  static constexpr int BINS_PER_THREAD = detail::native::ceil_div(RADIX_DIGITS, X);

  using BlockRadixRankMatch<X, Bits, Descending>::BlockRadixRankMatch;
};

CUB_NAMESPACE_END
