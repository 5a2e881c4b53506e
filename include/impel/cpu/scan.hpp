// Scans on the CPU.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/core/reduction.hpp>
#include <impel/cpu/chain.hpp>
#include <impel/cpu/fold.hpp>
#include <impel/cpu/segments.hpp>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// A task's last item may depend on the next task's first, which that task may overwrite. So it is read
/// early.
template <class Acc>
struct last_item {
  Acc value;
  bool is_tail;

  IMPEL_CALLS_ANYWHERE
  template <class Job>
  IMPEL_HOST_DEVICE last_item(const Job& job, detail::span range)
      : value(detail::convert<Acc>(detail::read(job.items, range.end - 1))),
        is_tail(job.tails[range.end - 1]) {}
};

/// Folds item `i` into `total`, unless that is not `filled`, and writes what the job asks for.
IMPEL_CALLS_ANYWHERE
template <class Job, class Output, class Acc>
IMPEL_HOST_DEVICE void scan_step(const Job& job, const Output& output, int64_t i, const Acc& item, bool tail,
                                 Acc& total, bool& filled, [[maybe_unused]] int64_t& segment) {
  if constexpr (Job::exclusive) detail::store(output, i, total);
  total = filled ? static_cast<Acc>(job.op(static_cast<Acc&&>(total), item)) : item;
  filled = Job::seeded || !tail;
  if constexpr (Job::emits) {
    if (tail) job.mode.emit(segment++, i, total);
  } else if constexpr (!Job::exclusive) {
    detail::store(output, i, total);
  }
  if constexpr (Job::seeded) {
    if (tail) total = job.mode.init;
  }
}

/// The same for an item that is not the last of its range.
IMPEL_CALLS_ANYWHERE
template <class Job, class Output, class Acc>
IMPEL_HOST_DEVICE void scan_inner_item(const Job& job, const Output& output, int64_t i, Acc& total,
                                       bool& filled, int64_t& segment) {
  const Acc item = detail::convert<Acc>(detail::read(job.items, i));
  cpu::scan_step(job, output, i, item, cpu::inner_flag(job.tails, i), total, filled, segment);
}

/// `open` is the fold of the range's first segment so far, with the start value, or null if there is none.
/// Returns `segment` plus the tails in the range, which is not empty.
IMPEL_CALLS_ANYWHERE
template <class Job, class Output, class Acc>
IMPEL_HOST_DEVICE int64_t scan_span(Job job, Output output, detail::span range, const last_item<Acc>& last,
                                    const typename Job::accumulator* open, int64_t segment) {
  Acc total = open ? *open : last.value;
  bool filled = Job::seeded || open != nullptr;
  // Within a segment, the total waits for nothing but the operator.
  for (int64_t i = range.begin; i + 1 < range.end;) {
    if (!filled) cpu::scan_inner_item(job, output, i++, total, filled, segment);
    while (filled && i + 1 < range.end) cpu::scan_inner_item(job, output, i++, total, filled, segment);
  }
  cpu::scan_step(job, output, range.end - 1, last.value, last.is_tail, total, filled, segment);
  return segment;
}

IMPEL_CALLS_ANYWHERE
template <class Job, class Output, class Acc = typename Job::accumulator>
IMPEL_HOST_DEVICE int64_t scan_serially(const Job& job, const Output& output, detail::span all) {
  if (all.size() == 0) return 0;
  const Acc* start = nullptr;
  if constexpr (Job::seeded) start = &job.mode.init;
  return cpu::scan_span(job, output, all, last_item<Acc>(job, all), start, 0);
}

/// A float total would wait several cycles for each item, so this folds them into it in fours. It returns the
/// rest of the range, which has the last item.
template <class Job, class Output, class Acc>
detail::span scan_in_fours(Job job, Output output, detail::span range, Acc& open) {
  Acc total = open;
  for (; range.size() > 4; range.begin += 4) {
    const Acc before = total;
    Acc own{};
    for (int i = 0; i < 4; ++i) {
      const Acc item = detail::convert<Acc>(detail::read(job.items, range.begin + i)), without = total;
      own = i == 0 ? item : static_cast<Acc>(job.op(own, item));
      total = static_cast<Acc>(job.op(before, own));
      detail::store(output, range.begin + i, Job::exclusive ? without : total);
    }
  }
  return open = total, range;
}

template <back_end System, class Job, class Output, class Acc = typename Job::accumulator>
int64_t scan_on_threads(const Job& job, const Output& output, detail::span all) {
  if (all.size() <= grain) return cpu::scan_serially(job, output, all);
  using items_type = typename Job::items_type;
  struct summary {
    std::optional<Acc> open;  // the items after the last tail
    int64_t tail_count = 0;   // exact only where segments are numbered
  };
  struct part : summary {
    last_item<Acc> last;
  };

  const auto prepare = [&](detail::span range) {
    part read{{}, {job, range}};
    int64_t first = Job::segmented ? range.end : range.begin;
    while (first > range.begin && !job.tails[first - 1]) --first;
    int tail_count = first > range.begin;
    if constexpr (Job::emits) {
      for (int64_t i = range.begin; i < first - 1; ++i) tail_count += cpu::inner_flag(job.tails, i);
    }
    read.tail_count = tail_count;
    const detail::reduction<Acc, detail::source<items_type>, typename Job::op_type, detail::unseeded<Acc>,
                            Acc*>
        folding{{job.items, {}}, job.op, {read.last.value}, nullptr};
    if (first < range.end) read.open = cpu::fold(folding, {first, range.end});
    return read;
  };

  summary running;
  if constexpr (Job::seeded) running.open = job.mode.init;
  const std::optional<Acc> start = running.open;
  const auto hand_over = [&](const part& read) {
    summary before = running;
    if (read.tail_count > 0) running.open = start;
    if (read.open)
      running.open = running.open ? static_cast<Acc>(job.op(*running.open, *read.open)) : *read.open;
    running.tail_count += read.tail_count;
    return before;
  };

  chain<System>(all, prepare, hand_over, [&](detail::span range, const part& read, summary before) {
    if constexpr (std::is_floating_point_v<Acc> && !Job::segmented) {
      if (before.open) range = cpu::scan_in_fours(job, output, range, *before.open);
    }
    cpu::scan_span(job, output, range, read.last, before.open ? &*before.open : nullptr, before.tail_count);
  });
  return running.tail_count;
}

template <class... Parts>
struct engine<detail::scan_job<Parts...>> {
  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Job, class Output>
  IMPEL_HOST_DEVICE static void run(const char*, const Job& job, const Output& output) {
    [[maybe_unused]] int64_t segments = 0;
    if constexpr (System == back_end::serial) {
      segments = cpu::scan_serially(job, output, {0, job.size.get()});
    } else {
      segments = cpu::scan_on_threads<System>(job, output, {0, job.size.get()});
    }
    if constexpr (Job::emits) detail::store(output, 0, segments);
  }
};

template <back_end System, class Scan, class Segments, class Output>
void scan_segments_on_threads(const char* call, const Scan& scan, const Segments& segments,
                              const Output& output) {
  const std::vector<task> tasks = cpu::plan_tasks<System>(call, segments);
  parallel_for<System>(std::ssize(tasks), [&](int64_t i) {
    for (auto [segment, stop] = tasks[i].segments; segment < stop && !tasks[i].is_long; ++segment)
      cpu::scan_serially(scan, output, segments[segment]);
  });
  for (const task& each : tasks) {
    if (each.is_long) cpu::scan_on_threads<System>(scan, output, segments[each.segments.begin]);
  }
}

template <class Scan, class Segments>
struct engine<detail::segmented_scan_job<Scan, Segments>> {
  IMPEL_CALLS_ANYWHERE
  template <back_end System, class Job, class Output>
  IMPEL_HOST_DEVICE static void run(const char* call, const Job& job, const Output& output) {
    // Only segments that overlap can hold more than there is.
    if constexpr (System == back_end::serial || !requires { requires Segments::adjacent; }) {
      const auto size = static_cast<uint64_t>(cpu::checked_size(call, job.segments, {0, job.segments.count}));
      detail::require(size <= static_cast<uint64_t>(job.scan.size.bound), call, detail::bad_segments_cause);
    }
    if constexpr (System == back_end::serial) {
      for (int64_t i = 0; i < job.segments.count; ++i) cpu::scan_serially(job.scan, output, job.segments[i]);
    } else {
      cpu::scan_segments_on_threads<System>(call, job.scan, job.segments, output);
    }
  }
};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
