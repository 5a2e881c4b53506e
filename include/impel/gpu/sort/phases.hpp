// Runs phases of tasks in one launch. A block waits only for tasks that running blocks have claimed, so the
// blocks need not all be resident.
#pragma once

#include <impel/simt/machine.hpp>

namespace impel::gpu {

class phases {
 public:
  struct counters {
    uint32_t claimed, done;
  };

  /// `all` start at zero. A block that runs alone needs none. `ticket` is in shared memory.
  IMPEL_DEVICE phases(counters* all, int& ticket) : now_(all), ticket_(ticket) {
    if (simt::thread_index() == 0) ticket_ = claim(now_, 0);
    simt::sync_block();
  }

  /// Calls `task(i, whether this block runs task i + 1 next)` for each `i` below `tasks`, with a barrier
  /// after each. Unless it is the `last` phase, it returns when all blocks' tasks are done and their writes
  /// visible.
  template <class Task>
  IMPEL_DEVICE void run(int tasks, bool last, Task task) {
    if (tasks == 0) return;
    const int batch = detail::clamp(tasks / (8 * simt::block_count()), 1, 16);
    for (int ticket = ticket_; ticket * batch < tasks; ticket = ticket_) {
      const int end = detail::least(ticket * batch + batch, tasks);
      IMPEL_NO_UNROLL
      for (int i = ticket * batch; i < end; ++i) task(i, i + 1 < end), simt::sync_block();
      if (simt::thread_index() == 0) {
        if (now_ && !last) simt::release_add(&now_->done, 1);
        ticket_ = claim(now_, ticket + 1);
      }
      simt::sync_block();
    }
    if (last) return;

    simt::sync_block();
    if (simt::thread_index() == 0) {
      const int next = claim(now_ + 1, 0);
      const uint32_t batches = detail::ceil_div(tasks, batch);
      simt::wait_until([&] { return simt::acquire(&now_->done) == batches; });
      ticket_ = next;
    }
    ++now_;
    simt::sync_block();
  }

 private:
  IMPEL_DEVICE static int claim(counters* phase, int alone) {
    return phase ? static_cast<int>(simt::add(&phase->claimed, 1)) : alone;
  }

  counters* now_;
  int& ticket_;
};

}  // namespace impel::gpu
