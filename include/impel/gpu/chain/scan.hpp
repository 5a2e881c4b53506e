// A scan as a link of the chain. A warp scans its part into shared memory, and later folds the prefix in.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/gpu/bulky.hpp>
#include <impel/gpu/chain/segmented_total.hpp>
#include <impel/gpu/chain/tails.hpp>
#include <impel/iterator/generated.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

template <class Job, class Output>
struct scan_link {
  using accumulator = typename Job::accumulator;
  using op_type = typename Job::op_type;
  using value = detail::working_t<accumulator, op_type>;
  using partial = detail::partial<value>;
  using total = lib::conditional_t<Job::segmented, segmented_total<value, Job::emits>, value>;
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
  static constexpr int length = gpu::run_length(widest, detail::most<size_t>(bytes, sizeof(value)));
  /// The ones that run-length encoding adds up take no registers.
  static constexpr bool constant =
      same<typename Job::items_type, constant_iterator<accumulator>> && Job::emits;
  static constexpr int rows =
      packs_in_run(length, items::count + tails::count, items::bytes + tails::bytes,
                   constant ? 1 : sizeof(waiting), sizeof(waiting) + (Job::emits ? sizeof(uint16_t) : 0));
  static constexpr int run_length = rows * length;
  static constexpr int part_size = simt::warp_size * run_length;
  static constexpr int threads = tuning::chain_threads(sizeof(value));
  static constexpr int resident_blocks = tuning::chain_blocks(sizeof(waiting));

  using item_stage = part_stage<typename Job::items_type, run_length>;
  using reader = tail_reader<typename Job::tails_type, run_length>;
  using places = place_set<run_length>;
  /// Only the first segment lacks anything. A job that emits keeps just the tails, side by side.
  struct results {
    detail::slots<waiting, part_size> values;
    uint16_t tails[Job::emits ? part_size : 1];
    int count;  // of the tails, or of the places up to and including the first
  };
  using shared = part_room<item_stage::bytes + reader::bytes, results>;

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

  IMPEL_DEVICE void prefetch(int64_t index, int count) const {
    items::prefetch(job.items, index, count), tails::prefetch(job.tails, index, count);
    if constexpr (listed) job.tails.prefetch(index, count);
  }

  IMPEL_DEVICE void start(shared& storage, const part_request& part) const {
    part_stage<typename Job::tails_type, run_length>::start(storage.inputs + item_stage::bytes, job.tails,
                                                            part);
    item_stage::start(storage.inputs, job.items, part);
  }

  /// What a warp passes from one part to the next: the first segment that may end in it.
  IMPEL_DEVICE int64_t cursor_at([[maybe_unused]] int64_t index) const {
    if constexpr (listed) return job.tails.first_after(index, 0);
    return 0;
  }

  template <class Part>
  IMPEL_DEVICE total prepare(const Part& part, shared& storage, int64_t& cursor) const {
    const auto mine = part.run();
    places marks = reader::read(storage.inputs + item_stage::bytes, job.tails, part, cursor);
    if (Job::segmented) marks.settle();
    pack<waiting, run_length> own = load(part, storage);
    simt::sync_warp();

    // Each lane folds its run since the last tail.
    results& held = storage.held;
    const detail::short_span slots = list_tails(mine, marks, held);
    int slot = slots.begin;
    partial last;
    walk(mine, own, marks, last, {}, [&](int i, const value&, const value& fold) {
      if (Job::emits && marks[i]) held.values[slot++] = static_cast<waiting>(fold);
    });
    last.filled = mine.high > 0 && (marks.next() & mine.present()).count() == marks.count();

    // Then it learns what comes before the run, as far back as a tail.
    const int lane = simt::lane(), final_lane = part.lanes() - 1;
    const uint32_t cut = Job::segmented ? simt::ballot(marks.first() < run_length) : 0;
    const uint32_t closed = Job::segmented ? simt::ballot(!last.filled) : 0;
    // Were it the same for all parts, nvcc would give lane 0 a copy of the loop, shuffles and all.
    const uint32_t fresh = simt::afresh(closed << 1 | 1);
    const int first = lane > final_lane ? lane
                      : Job::segmented  ? simt::highest_bit((cut | fresh) & ((2u << lane) - 1))
                                        : 0;
    const value through = detail::scan_lanes(job.op, last.value, first);
    const partial before{simt::shuffle<simt::route::up>(through, 1),
                         lane <= final_lane && !(fresh >> lane & 1)};

    if constexpr (Job::emits) {
      if (before.filled && marks.count() > 0) {
        waiting& fold = held.values[slots.begin];
        fold = static_cast<waiting>(simt::combine(job.op, before.value, static_cast<value>(fold)));
      }
    } else {
      keep_all(mine, own, marks, before, (cut & detail::low_bits(lane)) == 0, held);
      if (Job::segmented && lane == (cut != 0 ? simt::lowest_bit(cut) : 0))
        held.count = cut != 0 ? mine.place + marks.first() + 1 : part_size;
    }
    if constexpr (Job::segmented) {
      return total::of(simt::shuffle(through, final_lane),
                       2u * (Job::emits ? slots.end : cut != 0) + (closed >> final_lane & 1));
    } else {
      return simt::shuffle(through, final_lane);
    }
  }

  template <class Part>
  IMPEL_DEVICE void finish(const Part& part, shared& storage, const detail::partial<total>& prefix) const {
    results& held = storage.held;
    partial lacked = seed();
    if constexpr (Job::segmented) {
      if (prefix.filled && !prefix.value.closed()) simt::append(job.op, lacked, prefix.value.value);
    } else {
      simt::append(job.op, lacked, prefix);
    }
    const auto completed = [&](const waiting& fold, bool open) {
      partial result{lacked.value, open && lacked.filled};
      simt::append(job.op, result, static_cast<value>(fold));
      return result.value;
    };

    if constexpr (Job::emits) {
      const int64_t segment = prefix.filled ? prefix.value.tails() / 2 : 0;
      for (int i = simt::lane(); i < held.count; i += simt::warp_size) {
        job.mode.emit(segment + i, part.begin + held.tails[i],
                      detail::from_working<accumulator>(completed(held.values[i], i == 0)));
      }
    } else {
      const auto write = [&](const Output& to, int64_t first) {
        IMPEL_UNROLL_BY(Part::whole && length <= 4 ? rows : 1)
        for (int row = 0; row < rows; ++row) {
          const auto mine = part.template run<length>(row);
          const int open = Job::segmented ? held.count - mine.place : length;
          pack<waiting, length> folds{};
          folds.load_aligned(&held.values[mine.place]);
          run<Output, length, true> out;
          IMPEL_UNROLL
          for (int i = 0; i < length; ++i) {
            if (!mine.has(i)) continue;
            const bool empty = Job::exclusive && mine.place == 0 && i == part.early;
            out.put(to, first + mine.place, i,
                    detail::from_working<accumulator>(empty ? lacked.value : completed(folds[i], i < open)));
          }
          out.store(to, first + mine.place, mine.low, mine.high);
        }
      };
      if constexpr (bulky_array<Output, waiting> && same<waiting, accumulator>) {
        write(&held.values[0], 0), simt::sync_warp();
        gpu::store_together(output + part.begin + part.early, &held.values[part.early],
                            part.size - part.early);
      } else {
        write(output, part.begin);
      }
    }
  }

  IMPEL_DEVICE void conclude([[maybe_unused]] const detail::partial<total>& all) const {
    if constexpr (Job::emits)
      detail::store(output, 0, static_cast<int64_t>(all.filled ? all.value.tails() / 2 : 0));
  }

 private:
  template <class Item>
  IMPEL_DEVICE static value lift(const Item& item) {
    return detail::to_working<op_type>(detail::convert<accumulator>(item));
  }

  /// What every segment begins with.
  IMPEL_DEVICE partial seed() const {
    if constexpr (Job::seeded) return {lift(job.mode.init), true};
    return {};
  }

  template <class Part>
  IMPEL_DEVICE pack<waiting, run_length> load(const Part& part, shared& storage) const {
    const auto in = item_stage::load(storage.inputs, job.items, part);
    pack<waiting, run_length> own{};
    if constexpr (item_stage::template is_pack_of<waiting> && same<waiting, accumulator>) {
      own = in.held[0].packs();
    } else {
      const places present = part.run().present();
      IMPEL_UNROLL
      for (int i = 0; i < run_length; ++i) {
        if (present[i]) own.set(i, static_cast<waiting>(lift(in[i])));
      }
    }
    return own;
  }

  /// Takes `fold` through a lane's run, and begins again from `restart` after each tail. Calls
  /// `visit(place, before, after)` with the folds on both sides of each item.
  template <class Run, class Visit>
  IMPEL_DEVICE void walk(const Run& mine, pack<waiting, run_length>& own, const places& marks, partial& fold,
                         const partial& restart, Visit visit) const {
    const places present = mine.present();
    places heads = marks.next(), alone = restart.filled ? places{} : heads;
    alone.word[0] |= fold.filled ? 0 : 1u << mine.low;
    if (Job::segmented) heads.settle(), alone.settle();
    own.settle();
    IMPEL_UNROLL
    for (int i = 0; i < run_length; ++i) {
      if (!present[i]) continue;
      const value before = restart.filled && heads[i] ? restart.value : fold.value;
      const auto item = static_cast<value>(own[i]);
      const bool may_begin = i < (Run::whole ? 1 : length) || (Job::segmented && !restart.filled);
      fold.value = may_begin && alone[i] ? item : simt::combine(job.op, before, item);
      visit(i, before, fold.value);
    }
  }

  /// A lane scans its run from `before` on. `open` says that no earlier lane has a tail.
  template <class Run>
  IMPEL_DEVICE void keep_all(const Run& mine, pack<waiting, run_length>& own, const places& marks,
                             const partial& before, bool open, results& held) const {
    const partial restart = Job::segmented ? seed() : partial{};
    partial fold{restart.value, restart.filled && !open && mine.high > 0};
    simt::append(job.op, fold, before);
    pack<waiting, run_length> folds{};
    walk(mine, own, marks, fold, restart, [&](int i, const value& without, const value& with) {
      folds.set(i, static_cast<waiting>(Job::exclusive ? without : with));
    });
    folds.store_aligned(&held.values[mine.place]);
  }

  /// For a job that emits. A lane gets the number of tails before its run, and that in the whole part.
  template <class Run>
  IMPEL_DEVICE static detail::short_span list_tails(const Run& mine, const places& marks, results& held) {
    if (!Job::emits) return {};
    const plus<> add;
    const int through = detail::scan_lanes(add, marks.count(), 0);
    int slot = through - marks.count();
    marks.each([&](int i) { held.tails[slot++] = static_cast<uint16_t>(mine.place + i); });
    if (simt::lane() == simt::warp_size - 1) held.count = through;
    return {through - marks.count(), simt::shuffle(through, simt::warp_size - 1)};
  }
};

}  // namespace impel::gpu
