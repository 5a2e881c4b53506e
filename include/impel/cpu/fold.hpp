// Folds a range of items on one thread, of the host or of a kernel. On the host, loops over numbers
// vectorise.
#pragma once

#include <impel/core/algebra.hpp>
#include <impel/core/segments.hpp>
#include <impel/iterator/source.hpp>

namespace impel::cpu {

template <class Job>
concept finds_index = same<typename Job::source_type::function_type, detail::with_index>;

/// The value of an item as a `T`, without its index.
IMPEL_CALLS_ANYWHERE
template <class T, class Job>
IMPEL_HOST_DEVICE T value_at(const Job& job, int64_t index) {
  if constexpr (finds_index<Job>) {
    return detail::read(job.source.items, index);
  } else {
    return detail::convert<T>(job.source.function(detail::read(job.source.items, index)));
  }
}

/// Folds numbers in any order. `total` may be folded in any number of times.
IMPEL_CALLS_ANYWHERE
template <class T, class Job, class Op>
IMPEL_HOST_DEVICE T fold_numbers(const Job& job, Op op, T total, detail::span range) {
  constexpr int width = 128 / sizeof(T);
  int64_t at = range.begin;
  if (!IMPEL_DEVICE_PASS && range.size() >= 2 * width) {
    // The compiler turns independent totals into vector instructions.
    T lanes[width];
    for (T& lane : lanes) lane = total;
    for (; range.end - at >= width; at += width) {
      for (int i = 0; i < width; ++i) lanes[i] = static_cast<T>(op(lanes[i], value_at<T>(job, at + i)));
    }
    for (int i = 0; i < width / 4; ++i) {
      const T low = static_cast<T>(op(lanes[i], lanes[i + width / 4]));
      lanes[i] = static_cast<T>(op(low, static_cast<T>(op(lanes[i + width / 2], lanes[i + 3 * width / 4]))));
    }
    for (int i = 0; i < width / 4; ++i) total = static_cast<T>(op(total, lanes[i]));
  }
  for (; at < range.end; ++at) total = static_cast<T>(op(total, value_at<T>(job, at)));
  return total;
}

/// `minimum` or `maximum` of a `best` that is not NaN, which takes one instruction.
template <class Op>
struct keep_best {
  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE static bool beats(const T& x, const T& best) {
    return Op::rule::greatest ? best < x : x < best;
  }
  template <class T>
  IMPEL_HOST_DEVICE T operator()(const T& best, const T& x) const {
    return beats(x, best) ? x : best;
  }
};

/// Where the first item that is not NaN is, or else the first item.
IMPEL_CALLS_ANYWHERE
template <class T, class Job>
IMPEL_HOST_DEVICE int64_t first_number(const Job& job, detail::span range) {
  for (int64_t at = range.begin; at < range.end; ++at) {
    if (!detail::is_nan(value_at<T>(job, at))) return at;
  }
  return range.begin;
}

/// Improves `best` with the numbers of `range`, and returns the chunk where it last did, or an empty one.
template <class T, class Job, class Op>
IMPEL_HOST_DEVICE detail::span best_chunk(const Job& job, Op op, T& best, detail::span range) {
  constexpr int size = 2048 / sizeof(T);
  detail::span found{range.end, range.end};
  for (int64_t at = range.begin; at < range.end; at += size) {
    const detail::span chunk{at, detail::least(at + size, range.end)};
    if (const T x = fold_numbers(job, op, best, chunk); op.beats(x, best)) best = x, found = chunk;
  }
  return found;
}

/// Where the first of the best items is.
IMPEL_CALLS_ANYWHERE
template <class T, class Job, class Op>
IMPEL_HOST_DEVICE int64_t find_best(const Job& job, Op op, detail::span range) {
  int64_t index = first_number<T>(job, range);
  T best = value_at<T>(job, index);
  range.begin = index + 1;
  if constexpr (detail::number<T>) {
    // Values alone fold in vectors, so a long range is first narrowed down without indices.
    if (!IMPEL_DEVICE_PASS && range.size() >= int{512 / sizeof(T)}) {
      const detail::span chunk = best_chunk(job, op, best, range);
      for (int64_t at = chunk.begin; at < chunk.end; ++at) {
        if (value_at<T>(job, at) == best) return at;
      }
      return index;
    }
  }
  for (int64_t at = range.begin; at < range.end; ++at) {
    if (const T x = value_at<T>(job, at); op.beats(x, best)) best = x, index = at;
  }
  return index;
}

/// The fold of a range that is not empty.
IMPEL_CALLS_ANYWHERE
template <class Job, class Acc = typename Job::accumulator, class Op = typename Job::op_type>
IMPEL_HOST_DEVICE Acc fold(const Job& job, detail::span range) {
  if constexpr (finds_index<Job>) {
    using item = decltype(Acc::value);
    const int64_t index = find_best<item>(job, keep_best<typename Op::of_values>{}, range);
    return {value_at<item>(job, index), index};
  } else if constexpr (detail::ieee_float<Acc> && detail::extremum_op<Op>) {
    const int64_t first = first_number<Acc>(job, range);
    return fold_numbers(job, keep_best<Op>{}, value_at<Acc>(job, first), {first + 1, range.end});
  } else if constexpr (detail::number<Acc> && detail::commutative<Op, Acc>) {
    return fold_numbers(job, job.op, detail::neutral<Op, Acc>::value(), range);
  } else {
    Acc total = value_at<Acc>(job, range.begin);
    for (int64_t at = range.begin + 1; at < range.end; ++at)
      total = static_cast<Acc>(job.op(static_cast<Acc&&>(total), value_at<Acc>(job, at)));
    return total;
  }
}

}  // namespace impel::cpu
