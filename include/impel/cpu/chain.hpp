// The chain engine on threads: one pass, in which a task works on its items while they are in the cache.
#pragma once

#include <impel/cpu/engine.hpp>

#include <optional>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// `prepare(range)` reads a task's items. `hand_over(part)` runs for one task after another, in order, and
/// its result goes to `finish(range, part, result)`, which may overwrite the items of this and earlier tasks.
template <back_end System, class Prepare, class HandOver, class Finish>
void chain(detail::span all, const Prepare& prepare, const HandOver& hand_over, const Finish& finish) {
  std::atomic<int64_t> next = 0, turn = 0;
  std::atomic<bool> failed = false;
  parallel_for<System>(tasks_for(all.size()), [&](int64_t) {
    // Tasks are numbered as they start, so one waits only for others that are running.
    const int64_t task = next++;
    try {
      const detail::span own = items_of_task(task, all.size());
      const detail::span range{all.begin + own.begin, all.begin + own.end};
      const auto part = prepare(range);
      while (turn.load(std::memory_order_acquire) != task) {
        if (failed.load(std::memory_order_relaxed)) return;
        std::this_thread::yield();
      }
      const auto before = hand_over(part);
      turn.store(task + 1, std::memory_order_release);
      finish(range, part, before);
    } catch (...) {
      failed = true;
      throw;
    }
  });
}

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
