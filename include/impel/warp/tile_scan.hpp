// The scan of a tile that a team holds blocked: each thread folds its items, the team scans those subtotals,
// and each thread runs through its items again.
#pragma once

#include <impel/warp/operand.hpp>
#include <impel/warp/scan_options.hpp>

namespace impel::detail {

/// The fold of a stretch of items, from its last segment head if it has one.
template <class T>
struct subtotal {
  partial<T> sum;
  bool has_head = false;
};

template <class T, class Op>
IMPEL_DEVICE subtotal<T> join_subtotals(Op& op, subtotal<T> left, const subtotal<T>& right) {
  if (right.has_head) return right;
  simt::append(op, left.sum, right.sum);
  return left;
}

/// What a scan asks of its team. The compiler keeps part of a shuffle whose result is never read.
template <bool Segments, bool Before, bool All>
struct scan_needs {
  static constexpr bool segments = Segments, before = Before, all = All;
};

/// What a thread learns from its team, as far as it needs to.
template <class T>
struct team_subtotals {
  subtotal<T> before;   ///< of the threads before it
  subtotal<T> through;  ///< with its own
  subtotal<T> all;
};

/// One thread's part in a scan of `N` items each, as the call's options describe it.
template <class Team, class Operand, int N>
struct scan_terms {
  using accumulator = typename Operand::accumulator;
  using working = typename Operand::working;

  subtotal<working> before_tile;
  partial<working> before_segment;
  bool heads[N] = {};

  template <class T>
  IMPEL_DEVICE static working in(const T& value) {
    return detail::to_working<decltype(Operand::op)>(detail::convert<accumulator>(value));
  }

  /// Reads an option, before the team meets.
  IMPEL_DEVICE void take(const auto&) {}

  template <class T>
  IMPEL_DEVICE void take(const start_with<T>& start) {
    before_tile.sum = before_segment = {in(start.value), true};
  }

  template <class T>
  IMPEL_DEVICE void take(const running_total<T>& total) {
    static_assert(same<typename running_total<T>::held, accumulator_t<accumulator, plus<>>>,
                  "a running_total must have the type in which the scan is computed");
    before_tile.sum = {in(total.sum.value), total.sum.filled};
    before_segment = {in(total.start.value), total.start.filled};
  }

  IMPEL_DEVICE void take(const warp::head_flag& head) { heads[0] = head.value; }

  IMPEL_DEVICE void take(const warp::tail_flag& tail) {
    static_assert(requires { typename Team::layout; }, "a block scan takes head flags, not tail flags");
    heads[0] = Team::layout::run_of(tail).first == simt::lane();
  }

  template <int Flags>
  IMPEL_DEVICE void take(const bool (&flags)[Flags]) {
    static_assert(Flags == N, "there must be one head flag for each item");
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) heads[i] = flags[i];
  }

  /// Tells an option the tile's total.
  template <class Option, class Op>
  IMPEL_DEVICE void tell(Option& option, Team& team, Op& op, const subtotal<working>& all) {
    using plain = lib::remove_const_t<Option>;
    if constexpr (is_option<plain, running_total>) {
      const partial<working> sum = detail::join_subtotals(op, before_tile, all).sum;
      option.sum = {detail::convert<typename plain::held>(detail::from_working<accumulator>(sum.value)),
                    sum.filled};
    } else if constexpr (is_option<plain, total_into>) {
      using result = lib::remove_reference_t<decltype(option.value)>;
      if (all.sum.filled)
        option.value = detail::convert<result>(detail::from_working<accumulator>(all.sum.value));
    } else if constexpr (is_option<plain, prefix_from>) {
      const auto answer = [&] {
        return all.sum.filled ? in(option.function(detail::from_working<accumulator>(all.sum.value)))
                              : all.sum.value;
      };
      before_tile.sum = {team.ask_first(answer), all.sum.filled};
    }
  }
};

/// Writes the scan of `items` to `results`, which may be the same array.
template <bool Inclusive, class Team, class Operand, class Items, class Results, class... Options>
IMPEL_DEVICE void scan_held_items(Team& team, Operand& operand, const Items& items, Results& results,
                                  Options&... options) {
  using working = typename Operand::working;
  constexpr int n = items_in<Items>;
  constexpr bool segmented = (segment_option<lib::remove_const_t<Options>> || ...);
  constexpr bool totals = (total_option<lib::remove_const_t<Options>> || ...);
  auto& op = operand.op;
  const auto fill = detail::fill_of<Team::size * n>(options...);
  const auto has = [&](int i) { return fill.has(tile_position<Team, arrangement::blocked, n>(i)); };
  const auto put = [&](int i, const partial<working>& sum) {
    if (sum.filled) detail::item_at(results, i) = detail::convert<item_in<Results>>(operand.out(sum.value));
  };
  scan_terms<Team, Operand, n> terms;
  (terms.take(options), ...);

  subtotal<working> mine;
  IMPEL_UNROLL
  for (int i = 0; i < n; ++i) {
    if (!has(i)) continue;
    if (terms.heads[i]) mine = {terms.before_segment, true};
    simt::append(op, mine.sum, terms.in(detail::item_at(items, i)));
  }

  const team_subtotals<working> found =
      team.template scan<scan_needs<segmented, !Inclusive || n != 1, totals>>(op, mine,
                                                                              ceil_div(fill.count, n));
  (terms.tell(options, team, op, found.all), ...);
  team.release();

  if constexpr (Inclusive && n == 1) {
    if (has(0)) put(0, detail::join_subtotals(op, terms.before_tile, found.through).sum);
  } else if (has(0)) {
    partial<working> sum = detail::join_subtotals(op, terms.before_tile, found.before).sum;
    IMPEL_UNROLL
    for (int i = 0; i < n; ++i) {
      if (!has(i)) continue;
      const working item = terms.in(detail::item_at(items, i));
      if (terms.heads[i]) sum = terms.before_segment;
      if (!Inclusive) put(i, sum);
      simt::append(op, sum, item);
      if (Inclusive) put(i, sum);
    }
  }
}

/// Scans an array in place, or returns the result for one value.
template <bool Inclusive, class Team, class Items, class Op, class... Options>
IMPEL_DEVICE auto team_scan(Team team, Items& items, const Op& op, Options&... options) {
  constexpr int starts = (int{start_option<lib::remove_const_t<Options>>} + ... + 0);
  constexpr int flags = (int{segment_option<lib::remove_const_t<Options>>} + ... + 0);
  constexpr bool carries = (is_option<lib::remove_const_t<Options>, running_total> || ...);
  static_assert(starts <= 1 && flags <= 1, "a scan takes one start and one set of flags");
  static_assert(flags == 0 || !(is_option<lib::remove_const_t<Options>, prefix_from> || ...),
                "prefix_from cannot be combined with segments");
  static_assert(flags == 0 || !(is_option<lib::remove_const_t<Options>, total_into> || ...),
                "total_into cannot be combined with segments");
  static_assert(!carries || !(same<const Options, const warp::tail_flag> || ...),
                "a running_total needs head flags, not tail flags");

  operand<typename scanned_as<item_in<Items>, Op, lib::remove_const_t<Options>...>::type, Op> operand{op};
  if constexpr (lib::is_array_v<Items>) {
    if (Team::takes_part()) detail::scan_held_items<Inclusive>(team, operand, items, items, options...);
  } else {
    auto result =
        detail::convert<decltype(operand.out(lib::declval<typename decltype(operand)::working>()))>(items);
    if (Team::takes_part()) detail::scan_held_items<Inclusive>(team, operand, items, result, options...);
    return result;
  }
}

}  // namespace impel::detail
