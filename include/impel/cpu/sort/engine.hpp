// The sort and top-k engines on the CPU.
#pragma once

#include <impel/cpu/call.hpp>
#include <impel/cpu/segments.hpp>
#include <impel/cpu/sort/merge.hpp>
#include <impel/cpu/sort/radix.hpp>
#include <impel/iterator/zip.hpp>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

template <class Order>
using sorter = std::conditional_t<Order::radix, radix_sorter<Order>, merge_sorter<Order>>;

struct by_begin {
  static int64_t rank(detail::span segment) { return segment.begin; }
  static bool before(int64_t a, int64_t b) { return a < b; }
};

/// Checks all segments, also for overlap, and cuts them into tasks.
template <back_end System, class Segments>
std::vector<task> plan_disjoint_tasks(const char* name, const Segments& segments) {
  std::vector<task> tasks;
  if constexpr (System == back_end::serial) {
    cpu::checked_size(name, segments, {0, segments.count});
    tasks.push_back({{0, segments.count}, false});
  } else {
    tasks = cpu::plan_tasks<System>(name, segments);
  }
  if constexpr (requires { requires !Segments::adjacent; }) {
    std::vector<detail::span> all;
    for (int64_t i = 0; i < segments.count; ++i) {
      if (segments[i].size() > 0) all.push_back(segments[i]);
    }
    const int64_t count = std::ssize(all);
    all.resize(2 * count);
    merge_sorter<by_begin>({}).sort<back_end::serial>(all.data(), all.data() + count, count, false);
    for (int64_t i = 1; i < count; ++i)
      detail::require(all[i - 1].end <= all[i].begin, name, detail::overlapping_segments_cause);
  }
  return tasks;
}

/// Calls `visit.operator()<System>(run)` for runs of segments: short ones side by side, each on one thread,
/// and then each long one with all threads.
template <back_end System, class Segments, class Visit>
void for_each_run(const char* name, const Segments& segments, const Visit& visit) {
  if constexpr (same<Segments, detail::whole_input>) {
    visit.template operator()<System>(detail::span{0, 1});
  } else {
    const std::vector<task> tasks = cpu::plan_disjoint_tasks<System>(name, segments);
    parallel_for<System>(std::ssize(tasks), [&](int64_t i) {
      if (!tasks[i].is_long) visit.template operator()<back_end::serial>(tasks[i].segments);
    });
    for (const task& each : tasks) {
      if (each.is_long) visit.template operator()<System>(each.segments);
    }
  }
}

template <class Keys, class Values, class Order, class Segments>
struct engine<detail::sort_job<Keys, Values, Order, Segments>> {
  using job_type = detail::sort_job<Keys, Values, Order, Segments>;
  using key = typename Keys::item;
  using record = std::conditional_t<Values::exists, tuple<key, typename Values::item>, key>;

  template <back_end System, class None>
  static void run(const char* name, const job_type& job, None) {
    cpu::for_each_run<System>(name, job.segments, [&]<back_end On>(detail::span run) {
      int64_t longest = 0;
      for (int64_t i = run.begin; i < run.end; ++i) longest = detail::most(longest, job.segments[i].size());
      call<On> own{name};
      auto* const spare = reinterpret_cast<record*>(own.buffer(longest * sizeof(record)));
      auto* const keys = Keys::written ? nullptr : reinterpret_cast<key*>(own.buffer(longest * sizeof(key)));
      for (int64_t i = run.begin; i < run.end; ++i) {
        if constexpr (Keys::written) {
          sort_segment<On>(job, job.segments[i], job.keys.out + job.segments[i].begin, spare);
        } else {
          sort_segment<On>(job, job.segments[i], keys, spare);
        }
      }
    });
  }

 private:
  /// The input goes to the output, and is sorted there.
  template <back_end System, class To>
  static void sort_segment(const job_type& job, detail::span items, To keys, record* spare) {
    if constexpr (!Keys::in_place) take<System>(job.keys.in, keys, items);
    if constexpr (Values::exists) {
      const auto values = job.values.out + items.begin;
      if constexpr (!Values::in_place) take<System>(job.values.in, values, items);
      sorter<first_member_order<Order>>({job.order})
          .template sort<System>(zip_iterator(keys, values), spare, items.size(), false, job.terms.wanted);
    } else {
      sorter<Order>(job.order).template sort<System>(keys, spare, items.size(), false, job.terms.wanted);
    }
  }

  template <back_end System, class In, class To>
  static void take(const In& in, To to, detail::span items) {
    if constexpr (std::is_pointer_v<In> && std::is_pointer_v<To>) {
      if (static_cast<const void*>(in + items.begin) == to) return;
    }
    const auto cut = parts::of<System>(items.size());
    parallel_for<System>(cut.count, [&](int64_t part) {
      for (auto [i, end] = cut[part]; i < end; ++i)
        detail::store(to, i, detail::fetch(in, items.begin + i, items.begin));
    });
  }
};

template <class Keys, class Order, class Segments, class Emit>
struct engine<detail::top_k_job<Keys, Order, Segments, Emit>> {
  using job_type = detail::top_k_job<Keys, Order, Segments, Emit>;

  template <back_end System, class None>
  static void run(const char* name, const job_type& job, None) {
    if (job.k == 0) return;
    cpu::for_each_run<System>(name, job.segments, [&]<back_end On>(detail::span run) {
      std::vector<std::vector<int64_t>> best;
      for (int64_t segment = run.begin; segment < run.end; ++segment) {
        const detail::span items = job.segments[segment];
        // Each part finds a bound of its own, which turns away few keys at first.
        const auto cut = parts::of<On>(items.size(), Order::radix ? 4 * grain : grain);
        best.resize(cut.count);
        parallel_for<On>(cut.count, [&](int64_t part) {
          gather(job, {items.begin + cut.begin(part), items.begin + cut.begin(part + 1)}, best[part]);
        });
        for (int64_t part = 1; part < cut.count; ++part)
          best[0].insert(best[0].end(), best[part].begin(), best[part].end());
        thin_out<On>(job, best[0]);
        for (int64_t i = 0; i < std::ssize(best[0]); ++i)
          job.emit(segment * job.k + i, best[0][i], items.begin);
      }
    });
  }

 private:
  using by_index = detail::indirect_order<Keys, Order>;

  /// Lists indices that include the best k, with those of equal keys in their order.
  static void gather(const job_type& job, detail::span items, std::vector<int64_t>& best) {
    const by_index order{job.keys, job.order};
    const int64_t room = 2 * detail::least(job.k, items.size()) + 256;
    best.clear();
    int64_t i = items.begin;
    while (i < items.end && std::ssize(best) < room) best.push_back(i++);
    while (i < items.end) {
      thin_out<back_end::serial>(job, best);
      const auto bound = order.rank(best.back());
      const auto is_better = [&](int64_t index) { return order.before(order.rank(index), bound); };
      for (constexpr int width = 32; i < items.end; ++i) {
        if (Order::radix && i % width == 0) {
          while (items.end - i > width && !cpu::any_in_block<width>(i, is_better)) i += width;
        }
        if (!is_better(i)) continue;
        if (std::ssize(best) == room) break;
        best.push_back(i);
      }
    }
  }

  template <back_end System>
  static void thin_out(const job_type& job, std::vector<int64_t>& best) {
    const int64_t size = std::ssize(best);
    best.resize(2 * size);
    sorter<by_index>({job.keys, job.order})
        .template sort<System>(best.data(), best.data() + size, size, false);
    best.resize(detail::least(size, job.k));
  }
};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
