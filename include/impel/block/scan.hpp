// Scans across the threads of a block.
#pragma once

#include <impel/block/team.hpp>
#include <impel/warp/scan.hpp>

namespace impel::block {

/// The shared memory of a scan in `T` over `Threads` threads. It is free again when the call returns.
template <class T, int Threads>
struct scan_storage {
  static constexpr int warps = detail::block_team<Threads>::warps;
  // A total for each warp, and the answer of `prefix_from`. Small types are carried in wider ones.
  alignas(detail::most(alignof(T), 16)) unsigned char values[(warps + 1) * detail::most(sizeof(T), 8)];
  bool has_head[warps];
};

}  // namespace impel::block

namespace impel::detail {

/// `Storage` has the members of a `block::scan_storage`, but needs `has_head` only for segments.
template <class Team, class Storage>
struct block_scanner : Team {
  using team = Team;
  Storage& storage;

  /// The first `holders` threads bring a subtotal, and the others an empty one.
  template <class Needs, class T, class Op>
  IMPEL_DEVICE team_subtotals<T> scan(Op& op, const subtotal<T>& mine, int holders) {
    using lanes_of_warp = warp_scanner<simt::warp_size, 1>;
    constexpr bool whole_warps = team::size % simt::warp_size == 0;
    const int warp = team::warp_rank();
    const int lanes = whole_warps && holders == team::size
                          ? simt::warp_size
                          : clamp(holders - warp * simt::warp_size, 0, simt::warp_size);
    const auto in_warp =
        lanes_of_warp::scan<scan_needs<Needs::segments, Needs::before, false>>(op, mine, lanes);
    if (simt::lane() == lanes - 1) {
      slot<T>(warp) = in_warp.through.sum.value;
      if constexpr (Needs::segments) storage.has_head[warp] = in_warp.through.has_head;
    }
    team::sync();

    const int filled = ceil_div(holders, simt::warp_size);
    subtotal<T> earlier;
    subtotal<T> all;
    // A few totals are quicker to read than to shuffle.
    if constexpr (team::warps > 8 && whole_warps) {
      const subtotal<T> of_lane =
          total_of<Needs, T>(least(simt::lane(), team::warps - 1), simt::lane() < filled);
      const auto across =
          lanes_of_warp::scan<scan_needs<Needs::segments, false, Needs::all>>(op, of_lane, filled);
      earlier.sum.value = simt::shuffle(across.through.sum.value, warp - 1);
      if (Needs::segments) earlier.has_head = simt::shuffle(across.through.has_head, warp - 1);
      all = across.all;
    } else {
      earlier = all = total_of<Needs, T>(0, filled > 0);
      IMPEL_UNROLL_BY((sizeof(T) <= 16 ? team::warps : 1))
      for (int i = 1; i < team::warps; ++i) {
        if (i == warp) earlier = all;
        if (i < filled) all = detail::join_subtotals(op, all, total_of<Needs, T>(i, true));
      }
    }
    earlier.sum.filled = warp > 0;
    earlier.has_head &= warp > 0;
    return {detail::join_subtotals(op, earlier, in_warp.before),
            detail::join_subtotals(op, earlier, in_warp.through), all};
  }

  IMPEL_DEVICE auto ask_first(const auto& answer) {
    auto& told = slot<decltype(answer())>(team::warps);
    if (team::warp_rank() == 0) {
      const auto mine = answer();
      if (simt::lane() == 0) told = mine;
    }
    team::sync();
    return told;
  }

 private:
  template <class Needs, class T>
  IMPEL_DEVICE subtotal<T> total_of(int warp, bool filled) {
    subtotal<T> total{{slot<T>(warp), filled}};
    if constexpr (Needs::segments) total.has_head = filled && storage.has_head[warp];
    return total;
  }

  template <class T>
  IMPEL_DEVICE T& slot(int i) {
    static_assert((team::warps + 1) * sizeof(T) <= sizeof(storage.values) && alignof(T) <= alignof(Storage),
                  "block::scan_storage must be declared for the type in which the scan is computed");
    return reinterpret_cast<T*>(&storage.values)[i];
  }
};

template <class Team, class Storage>
IMPEL_DEVICE auto scanner_of([[maybe_unused]] Storage& storage) {
  if constexpr (Team::warps == 1) {
    return warp_scanner<Team::size, 1>{};
  } else {
    return block_scanner<Team, Storage>{{}, storage};
  }
}

}  // namespace impel::detail

namespace impel::block {

/// Gives each item the fold of the block's items up to itself, in thread order. The result for one value is
/// returned, and an array is scanned in place. All threads must call.
template <class T, int Threads, class Items, class Op, scan_option... Options>
IMPEL_DEVICE auto inclusive_scan(scan_storage<T, Threads>& storage, Items&& items, Op op,
                                 Options&&... options) {
  return detail::team_scan<true>(detail::scanner_of<detail::block_team<Threads>>(storage), items, op,
                                 options...);
}

/// `inclusive_scan` without each item itself.
template <class T, int Threads, class Items, class Op, scan_option... Options>
  requires includes_start<Options...>
IMPEL_DEVICE auto exclusive_scan(scan_storage<T, Threads>& storage, Items&& items, Op op,
                                 Options&&... options) {
  return detail::team_scan<false>(detail::scanner_of<detail::block_team<Threads>>(storage), items, op,
                                  options...);
}

}  // namespace impel::block
