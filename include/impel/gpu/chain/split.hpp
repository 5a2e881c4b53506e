// A selection or a partition as a link of the chain. A warp sorts its part by output in shared memory, and
// later copies each class out in one piece.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/core/segments.hpp>
#include <impel/gpu/bulky.hpp>
#include <impel/gpu/chain/look_back.hpp>
#include <impel/gpu/chain/stage.hpp>
#include <impel/warp/fold.hpp>

namespace impel::gpu {

template <class Job, class Output>
struct split_link {
  using kept = typename Job::kept;
  using staged = detail::working_t<kept, identity>;
  using total = detail::counts<Job::ways>;
  static_assert(Job::ways <= 3);
  /// Larger items wait in global memory.
  static constexpr bool on_chip = sizeof(staged) <= tuning::max_chained_bytes;

  using items = run<typename Job::items_type, 1>;
  static constexpr int bytes = detail::most<int>(items::bytes, sizeof(staged));
  static constexpr int length = gpu::run_length(items::widest, bytes);
  static constexpr int run_length =
      length * packs_in_run(length, items::count, items::bytes, sizeof(staged), sizeof(staged));
  static constexpr int threads = tuning::chain_threads(sizeof(staged));
  static constexpr int resident_blocks = tuning::chain_blocks(sizeof(staged));

  using item_stage = part_stage<typename Job::items_type, run_length>;
  static constexpr bool as_loaded =
      item_stage::template is_pack_of<staged> && same<decltype(Job::project), identity>;
  struct results {
    detail::slots<lib::conditional_t<on_chip, staged, char>, simt::warp_size * run_length> items;
    int ends[Job::ways];  // of each class
  };
  using shared = part_room<item_stage::bytes, results>;

  Job job;
  Output output;
  staged* off_chip = nullptr;  ///< with room for all items

  IMPEL_DEVICE detail::span covered() const { return {0, job.size.get()}; }
  IMPEL_DEVICE int lead(int64_t index) const {
    return run<typename Job::items_type, length>::lead(job.items, index);
  }
  IMPEL_DEVICE static void check(int) {}
  IMPEL_DEVICE static add_counts total_op() { return {}; }

  IMPEL_DEVICE static int cursor_at(int64_t) { return 0; }

  IMPEL_DEVICE void prefetch(int64_t index, int count) const { items::prefetch(job.items, index, count); }

  IMPEL_DEVICE void start(shared& storage, const part_request& part) const {
    item_stage::start(storage.inputs, job.items, part);
  }

  template <class Part>
  IMPEL_DEVICE total prepare(const Part& part, shared& storage, int) const {
    const auto in = item_stage::load(storage.inputs, job.items, part);
    pack<staged, run_length> values{};
    if constexpr (as_loaded) values = in.held[0].packs();
    place_set<run_length> digits[Job::ways > 1 ? 2 : 1];  // of each item's class
    const auto present = part.run().present();
    IMPEL_UNROLL
    for (int i = 0; i < run_length; ++i) {
      if (!present[i]) continue;
      const auto& item = in[i];
      const int chosen = job.classify(item);
      if constexpr (!as_loaded) values.set(i, detail::to_working<identity, kept>(job.project(item)));
      digits[0].set(i, Job::ways > 1 ? chosen & 1 : chosen != 0);
      if constexpr (Job::ways > 1) digits[1].set(i, chosen & 2);
    }
    simt::sync_warp();

    total counts;
    int filled = 0;
    IMPEL_UNROLL
    for (int way = 0; way < Job::ways; ++way) {
      const plus<> add;
      auto marks = present & (way & 1 ? digits[0] : ~digits[0]);
      if constexpr (Job::ways > 1) marks = marks & (way & 2 ? digits[1] : ~digits[1]);
      marks.settle();
      const int through = detail::scan_lanes(add, marks.count(), 0);
      staged* slot = room_of(part, storage) + (filled + through - marks.count());
      values.settle();
      IMPEL_UNROLL
      for (int i = 0; i < run_length; ++i) {
        if (marks[i]) *slot++ = values[i];
      }
      const int all = simt::shuffle(through, simt::warp_size - 1);
      counts.of[way] = all;
      filled += all;
      if (simt::lane() == 0) storage.held.ends[way] = filled;
    }
    return counts;
  }

  template <int Way = 0, class Part>
  IMPEL_DEVICE void finish(const Part& part, shared& storage, const detail::partial<total>& prefix,
                           int begin = 0) const {
    write(impel::get<Way>(job.outputs), prefix.filled ? prefix.value.of[Way] : 0,
          room_of(part, storage) + begin, storage.held.ends[Way] - begin);
    if constexpr (Way + 1 < Job::ways) finish<Way + 1>(part, storage, prefix, storage.held.ends[Way]);
  }

  IMPEL_DEVICE void conclude(const detail::partial<total>& all) const {
    detail::store(output, 0, all.filled ? all.value : total{});
  }

 private:
  template <class Part>
  IMPEL_DEVICE staged* room_of(const Part& part, shared& storage) const {
    if constexpr (on_chip) {
      return &storage.held.items[0];
    } else {
      return off_chip + (part.begin + part.early);
    }
  }

  template <class To>
  IMPEL_DEVICE static void write(const To& to, int64_t first, const staged* from, int count) {
    if constexpr (same<To, staged*> && same<staged, kept> && (bulky<staged> || slight<staged>)) {
      gpu::store_together(to + first, from, count);
    } else {
      // After the first, each round of stores starts at a multiple of 32 items in the output.
      const auto put = [&](int i) { detail::store(to, first + i, detail::from_working<kept>(from[i])); };
      const int head = static_cast<int>(-first) & (simt::warp_size - 1);
      if (simt::lane() < detail::least(head, count)) put(simt::lane());
      IMPEL_UNROLL_BY(4)
      for (int i = head + simt::lane(); i < count; i += simt::warp_size) put(i);
    }
  }
};

}  // namespace impel::gpu
