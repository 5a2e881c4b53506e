// A thread's walk through two runs, and the trail that it leaves.
#pragma once

#include <impel/core/merging.hpp>
#include <impel/core/segments.hpp>
#include <impel/gpu/merge/staging.hpp>

namespace impel::gpu {

/// Calls `visit(step)` for each of `steps`, which is `Most` or 3 more than a multiple of 4.
template <int Most, class Visit>
IMPEL_DEVICE void each_step(int steps, Visit visit) {
  IMPEL_UNROLL
  for (int step = 0; step < Most; ++step) {
    if (step % 4 == 3 && step == steps) break;
    visit(step);
  }
}

/// The next key of a run.
template <class Run>
struct run_front {
  static constexpr bool holds = false;
  const Run& run;
  int at, end;

  IMPEL_DEVICE run_front(const Run& keys, int from, int to) : run(keys), at(from), end(to) {}
  IMPEL_DEVICE decltype(auto) key() const { return run[at]; }
  IMPEL_DEVICE void pass(bool wanted) { at += wanted; }
};

/// A real key must follow the run. The front holds that at the end, so comparisons need no branch.
template <class T>
struct run_front<staged_run<T>> {
  static constexpr bool holds = true;
  unsigned char* room;
  int at, end;
  T held = staged_run<T>{room, at}[0];

  IMPEL_DEVICE run_front(staged_run<T> keys, int from, int to)
      : room(keys.room), at(keys.from(from).offset), end(keys.from(to).offset) {}
  IMPEL_DEVICE const T& key() const { return held; }
  IMPEL_DEVICE void pass(bool wanted) {
    at += wanted ? int{sizeof(T)} : 0;
    if (wanted) held = staged_run<T>{room, at}[0];
  }
};

template <class Rule>
struct alignas(16) trail {
  uint32_t left, right;  ///< a bit for each step that takes from that run
  uint16_t from[2];
  int place;  ///< of the first result, in the tile

  IMPEL_DEVICE uint32_t written() const {
    return (Rule::left ? left & ~right : 0) | (Rule::both ? left & right : 0) |
           (Rule::right ? right & ~left : 0);
  }
};

/// Takes `steps` steps from one cut towards another, and calls `see(step, in_right, left, right)` with the
/// fronts at each, even after both have ended.
template <int MostSteps, class Rule, class Left, class Right, class Less, class See>
IMPEL_DEVICE trail<Rule> walk_between(const detail::merge_path<Rule, Left, Right, Less, int>& path,
                                      detail::merge_cut<int> from, detail::merge_cut<int> to, int steps,
                                      See see) {
  run_front<Left> a(path.left, from.left, to.left);
  run_front<Right> b(path.right, from.right, to.right);
  trail<Rule> taken{0, 0, {uint16_t(from.left), uint16_t(from.right)}, 0};
  const auto take = [&](int step) {
    const bool has_left = a.end > a.at, has_right = b.end > b.at;
    const bool compares = run_front<Left>::holds || (has_left && has_right);
    const bool right_first = has_right & ((compares && path.less(b.key(), a.key())) | !has_left);
    const bool takes_left = has_left & !right_first;
    bool takes_right = right_first;
    if constexpr (Rule::matched) takes_right |= has_right & !(compares && path.less(a.key(), b.key()));
    see(step, right_first, a, b);
    if (Rule::matched && takes_left) taken.left |= 1u << step;
    if (takes_right) taken.right |= 1u << step;
    a.pass(takes_left), b.pass(takes_right);
  };
  if constexpr (run_front<Left>::holds) {
    each_step<MostSteps>(steps, take);
  } else {
    IMPEL_NO_UNROLL
    for (int step = 0; step < steps; ++step) take(step);
  }
  if constexpr (!Rule::matched)
    taken.left = ~taken.right & detail::low_bits(detail::least(to.taken() - from.taken(), steps));
  return taken;
}

/// A warp copies results straight from their runs, by its lanes' `trails`, with a lane for each step.
template <class Rule, class Out, class Left, class Right>
IMPEL_DEVICE void follow_trails(const trail<Rule>* trails, int steps, const Out& out, detail::span places,
                                const Left& left, const Right& right) {
  const int log_width = simt::highest_bit(steps) + 1, lane = simt::lane();
  const uint32_t step = 1u << (lane & detail::low_bits(log_width));
  IMPEL_UNROLL_BY(4)
  for (int row = 0; row < 1 << log_width; ++row) {
    const trail<Rule> way = trails[(row * simt::warp_size + lane) >> log_width];
    const bool in_right = Rule::right && (way.left & step) == 0;
    const int index = (in_right ? way.from[1] : way.from[0]) +
                      simt::count_bits((in_right ? way.right : way.left) & (step - 1));
    const int place = way.place + simt::count_bits((Rule::matched ? way.written() : ~0u) & (step - 1));
    if ((way.written() & step) != 0 && (!Rule::matched || place < static_cast<int>(places.size())))
      detail::store_merged<Rule>(out, places.begin + place, left, right, in_right, index);
  }
}

}  // namespace impel::gpu
