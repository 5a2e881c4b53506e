// Sorts and top-k for one thread of a kernel, which has no memory to spare.
#pragma once

#include <impel/core/error.hpp>
#include <impel/cpu/segments.hpp>
#include <impel/cpu/sort/steps.hpp>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// A stable merge sort in O(n log^2 n) steps. A merge halves its longer run, finds where that item falls in
/// the other, swaps the two inner pieces by a rotation, and is left with two smaller merges.
IMPEL_CALLS_ANYWHERE
template <class Before, class Swap>
IMPEL_HOST_DEVICE void sort_by_rotations(detail::span all, const Before& before, const Swap& swap) {
  struct runs {
    int64_t begin, middle, end;
  } waiting[64];
  for (int64_t width = 1; width < all.size(); width *= 2) {
    for (int64_t first = all.begin; first + width < all.end; first += 2 * width) {
      waiting[0] = {first, first + width, detail::least(first + 2 * width, all.end)};
      for (int depth = 1; depth > 0;) {
        const auto [begin, middle, end] = waiting[--depth];
        if (begin == middle || middle == end) continue;
        const bool halves_left = middle - begin >= end - middle;
        const int64_t pivot = halves_left ? (begin + middle) / 2 : (middle + end) / 2;
        const int64_t low =
            detail::first_where(halves_left ? middle : begin, halves_left ? end : middle, [&](int64_t tried) {
              return before(halves_left ? tried : pivot, halves_left ? pivot : tried) != halves_left;
            });
        // The pivot lands in its final place, between the two merges. The smaller goes first.
        const int64_t left = halves_left ? pivot : low, right = halves_left ? low : pivot + 1;
        detail::rotate_by_swaps(left, middle, right, swap);
        const int64_t place = left + (right - middle) - !halves_left;
        const runs lower{begin, left, place}, upper{place + 1, right, end};
        const bool lower_first = place - begin < end - place;
        waiting[depth++] = lower_first ? upper : lower;
        waiting[depth++] = lower_first ? lower : upper;
      }
    }
  }
}

IMPEL_CALLS_ANYWHERE
template <class Column>
IMPEL_HOST_DEVICE void copy_column([[maybe_unused]] const Column& column,
                                   [[maybe_unused]] detail::span items) {
  if constexpr (Column::written && !Column::in_place) {
    for (int64_t i = items.begin; i < items.end; ++i)
      detail::store(column.out, i, detail::fetch(column.in, i, items.begin));
  }
}

IMPEL_CALLS_ANYWHERE
template <class Keys, class Values, class Order, class Segments>
IMPEL_HOST_DEVICE void run_in_place(const char* name,
                                    const detail::sort_job<Keys, Values, Order, Segments>& job) {
  cpu::checked_size(name, job.segments, {0, job.segments.count});
  for (int64_t segment = 0; segment < job.segments.count; ++segment) {
    const detail::span items = job.segments[segment];
    cpu::copy_column(job.keys, items), cpu::copy_column(job.values, items);
    const auto key = [&](int64_t i) -> decltype(auto) {
      if constexpr (Keys::written) {
        return detail::read(job.keys.out, i);
      } else {
        const int64_t origin = same<typename Values::in_type, detail::positions<true>> ? items.begin : 0;
        return detail::read(job.keys.in, origin + static_cast<int64_t>(job.values.out[i]));
      }
    };
    cpu::sort_by_rotations(
        items,
        [&](int64_t a, int64_t b) {
          return job.order.before(job.order.rank(key(a)), job.order.rank(key(b)));
        },
        [&](int64_t a, int64_t b) {
          if constexpr (Keys::written) detail::swap_items(job.keys.out, a, b);
          if constexpr (Values::exists) detail::swap_items(job.values.out, a, b);
        });
  }
}

/// Each of k sweeps finds the best item after the one before.
IMPEL_CALLS_ANYWHERE
template <class Keys, class Order, class Segments, class Emit>
IMPEL_HOST_DEVICE void run_in_place(const char* name,
                                    const detail::top_k_job<Keys, Order, Segments, Emit>& job) {
  cpu::checked_size(name, job.segments, {0, job.segments.count});
  const detail::indirect_order<Keys, Order> order{job.keys, job.order};
  const auto before = [&](int64_t a, int64_t b) {
    return a != b && (a < b) != order.before(order.rank(detail::most(a, b)), order.rank(detail::least(a, b)));
  };
  for (int64_t segment = 0; segment < job.segments.count; ++segment) {
    const detail::span items = job.segments[segment];
    for (int64_t place = 0, last = -1; place < detail::least(job.k, items.size()); ++place) {
      int64_t best = -1;
      for (int64_t i = items.begin; i < items.end; ++i) {
        if ((last < 0 || before(last, i)) && (best < 0 || before(i, best))) best = i;
      }
      detail::require(best >= 0, name, detail::bad_order_cause);
      job.emit(segment * job.k + place, last = best, items.begin);
    }
  }
}

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
