// A scan as a link of the chain. A warp scans its part into shared memory, and later folds the prefix in.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/gpu/chain/tails.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

/// What a run of items amounts to, where there are segments.
template <class T>
struct segmented_total {
  T value;         ///< the fold of the items after the last tail, unless there are none
  uint64_t tails;  ///< twice their number, plus 1 if the last item is one

  IMPEL_DEVICE bool closed() const { return tails % 2 == 1; }
};

template <class Op>
struct segmented_op {
  Op& op;

  template <class T>
  IMPEL_DEVICE segmented_total<T> operator()(const segmented_total<T>& a, const segmented_total<T>& b) const {
    const bool joins = !a.closed() && b.tails == 0;
    return {joins ? simt::combine(op, a.value, b.value) : b.value, a.tails / 2 * 2 + b.tails};
  }
};

template <class Job, class Output>
struct scan_link {
  using accumulator = typename Job::accumulator;
  using op_type = typename Job::op_type;
  using value = detail::working_t<accumulator, op_type>;
  using partial = detail::partial<value>;
  using total = lib::conditional_t<Job::segmented, segmented_total<value>, value>;
  /// Small integers wait in their own width.
  using waiting = lib::conditional_t<detail::integer<accumulator>, accumulator, value>;
  static_assert(sizeof(value) <= tuning::max_chained_bytes,
                "On a GPU, the accumulator of a scan can have at most 512 bytes");

  static constexpr bool listed = requires(typename Job::tails_type tails) { tails.segments; };
  using items = run<typename Job::items_type, 1>;
  using tails = run<typename Job::tails_type, 1>;
  static constexpr int widest =
      detail::most(detail::most(items::widest, tails::widest), Job::emits ? 0 : run<Output, 1, true>::widest);
  static constexpr int bytes = detail::most<int>(items::bytes, sizeof(waiting)) + tails::bytes;
  static constexpr int length = run_length(widest, detail::most<size_t>(bytes, sizeof(value)));
  static constexpr int rows = detail::clamp(tuning::chain_lane_bytes / (length * bytes), 1, 8);
  static constexpr int threads = tuning::chain_threads(sizeof(value));
  static constexpr int resident_blocks = tuning::chain_blocks(sizeof(waiting));

  using reader = tail_reader<typename Job::tails_type, rows, length>;
  using cursor = typename reader::cursor;
  static constexpr bool keeps_tails = Job::emits || (Job::segmented && Job::exclusive);
  struct results {
    detail::slots<waiting, rows * simt::warp_size * length>
        values;                                                // folds since a tail, or since the part began
    uint16_t tails[keeps_tails ? rows * simt::warp_size : 1];  // of each run, a bit for each place
    int open;  // the places up to and including the first tail
  };
  union alignas(detail::most<size_t>(alignof(waiting), 16)) shared {
    typename reader::shared flags;
    results held;
  };

  Job job;
  Output output;

  IMPEL_DEVICE detail::span covered() const {
    if constexpr (listed) {
      return job.tails.covered();
    } else {
      return {0, job.size.get()};
    }
  }

  IMPEL_DEVICE void check([[maybe_unused]] int block_size) const {
    if constexpr (listed) job.tails.check(block_size);
  }

  /// Tiles start where the output is aligned, or else the input.
  IMPEL_DEVICE int lead(int64_t index) const {
    using writer = run<Output, length, true>;
    return writer::bytes > 0 && !Job::emits ? writer::lead(output, index)
                                            : run<typename Job::items_type, length>::lead(job.items, index);
  }

  IMPEL_DEVICE auto total_op() const {
    return lib::conditional_t<Job::segmented, segmented_op<op_type>, op_type>(job.op);
  }

  template <class Part>
  IMPEL_DEVICE total prepare(const Part& part, shared& storage, cursor& reached) const {
    run<typename Job::items_type, length> in[rows];
    part.load(in, job.items);
    const reader flags(job.tails, part, storage.flags, reached);

    const int lane = simt::lane();
    partial carry;  // the items since the last tail in earlier rows
    int tail_count = 0;
    int open = part.size;
    IMPEL_UNROLL
    for (int row = 0; row < rows; ++row) {
      if (part.lanes(row) == 0) break;
      // Each lane scans its run.
      detail::slots<value, length> scanned;
      partial last;
      const uint32_t marks = flags.marks(part, row);
      IMPEL_UNROLL
      for (int i = 0; i < length; ++i) {
        if (!part.has(row, i)) continue;
        simt::append(job.op, last, lift(in[row].get(job.items, part.index(row), i)));
        scanned[i] = last.value;
        if (marks >> i & 1) last.filled = false;
      }

      // Then it learns what comes before the run, as far back as a tail.
      const bool has_items = lane < part.lanes(row);
      const uint32_t cut = Job::segmented ? simt::ballot(marks != 0) : 0;
      const uint32_t closed = Job::segmented ? simt::ballot(!last.filled) : 0;
      // Were it the same for all rows, nvcc would give lane 0 a copy of the loop, shuffles and all.
      const uint32_t fresh = simt::afresh(closed << 1 | 1);
      const int first = has_items ? simt::highest_bit((cut | fresh) & ((2u << lane) - 1)) : lane;
      partial before{simt::shuffle<simt::route::up>(
                         detail::scan_lanes(job.op, last.value, Job::segmented || !has_items ? first : 0), 1),
                     has_items && !(fresh >> lane & 1)};
      if (has_items && carry.filled && (cut & detail::low_bits(lane)) == 0) {
        before = {before.filled ? simt::combine(job.op, carry.value, before.value) : carry.value, true};
      }
      pack<waiting, length> folds{};
      IMPEL_UNROLL
      for (int i = 0; i < length; ++i) {
        if (!part.has(row, i)) continue;
        const bool joins = before.filled && (marks & detail::low_bits(i)) == 0;
        last.value = joins ? simt::combine(job.op, before.value, scanned[i]) : scanned[i];
        folds.set(i, static_cast<waiting>(last.value));
      }
      carry = {simt::shuffle(last.value, part.lanes(row) - 1), !(closed >> (part.lanes(row) - 1) & 1)};

      folds.store_aligned(&storage.held.values[part.place(row)]);
      if constexpr (keeps_tails) storage.held.tails[row * simt::warp_size + lane] = marks;
      tail_count += simt::count_bits(marks);
      if (marks != 0) open = detail::least(open, part.place(row) + simt::lowest_bit(marks) + 1);
    }

    if constexpr (Job::segmented) {
      const minimum<> lowest;
      const plus<> add;
      open = detail::fold_lanes<warp::full_warp, false>(lowest, open);
      if (lane == 0) storage.held.open = open;
      return {carry.value, 2u * detail::fold_lanes<warp::full_warp, false>(add, tail_count) + !carry.filled};
    } else {
      return carry.value;
    }
  }

  template <class Part>
  IMPEL_DEVICE void finish(const Part& part, shared& storage, const detail::partial<total>& prefix) const {
    results& held = storage.held;
    // Every segment begins with the start value. The part's first goes on from the prefix.
    partial start;
    if constexpr (Job::seeded) start = {lift(job.mode.init), true};
    partial open = start;
    int64_t segment = 0;
    if constexpr (Job::segmented) {
      if (prefix.filled && !prefix.value.closed()) simt::append(job.op, open, prefix.value.value);
      segment = prefix.filled ? prefix.value.tails / 2 : 0;
    } else {
      simt::append(job.op, open, prefix);
    }

    const int open_places = Job::segmented ? held.open : 0;
    value passed_on = open.value;  // in lane 0, to the next row
    IMPEL_UNROLL_BY(Part::whole && !Job::emits && length <= 4 ? rows : 1)
    for (int row = 0; row < rows; ++row) {
      if (part.lanes(row) == 0) break;
      const uint32_t marks = keeps_tails ? held.tails[row * simt::warp_size + simt::lane()] : 0;
      pack<waiting, length> folds{};
      if constexpr (!Job::emits) folds.load_aligned(&held.values[part.place(row)]);
      const auto fold_at = [&](int i) {
        partial result = !Job::segmented || part.place(row) + i < open_places ? open : start;
        simt::append(job.op, result,
                     static_cast<value>(Job::emits ? held.values[part.place(row) + i] : folds[i]));
        return result.value;
      };
      if constexpr (Job::emits) {
        emit_row(part.index(row), marks, segment, fold_at);
      } else {
        run<Output, length, true> out;
        const auto put = [&](int i, const value& result) {
          out.put(output, part.index(row), i, detail::from_working<accumulator>(result));
        };
        const auto after = [&](int i) { return marks >> i & 1 ? start.value : fold_at(i); };
        value previous = passed_on;
        if constexpr (Job::exclusive) {
          passed_on =
              simt::shuffle(part.has(row, length - 1) ? after(length - 1) : previous, simt::lane() - 1);
          if (simt::lane() > 0) previous = passed_on;
        }
        IMPEL_UNROLL
        for (int i = 0; i < length; ++i) {
          if (!part.has(row, i)) continue;
          put(i, Job::exclusive ? previous : fold_at(i));
          if (Job::exclusive && i + 1 < length) previous = after(i);
        }
        out.store(output, part.index(row), part.low(row), part.high(row));
      }
    }
  }

  IMPEL_DEVICE void conclude([[maybe_unused]] const detail::partial<total>& all) const {
    if constexpr (Job::emits)
      detail::store(output, 0, static_cast<int64_t>(all.filled ? all.value.tails / 2 : 0));
  }

 private:
  template <class Item>
  IMPEL_DEVICE static value lift(const Item& item) {
    return detail::to_working<op_type>(detail::convert<accumulator>(item));
  }

  /// `segment` is that of the row's first tail, and moves on past its last.
  template <class FoldAt>
  IMPEL_DEVICE void emit_row(int64_t index, uint32_t marks, int64_t& segment, FoldAt fold_at) const {
    if (simt::ballot(marks != 0) == 0) return;
    const plus<> add;
    const int through = detail::scan_lanes(add, simt::count_bits(marks), 0);
    int64_t mine = segment + through - simt::count_bits(marks);
    for (; marks != 0; marks &= marks - 1) {
      const int i = simt::lowest_bit(marks);
      job.mode.emit(mine++, index + i, detail::from_working<accumulator>(fold_at(i)));
    }
    segment += simt::shuffle(through, simt::warp_size - 1);
  }
};

}  // namespace impel::gpu
