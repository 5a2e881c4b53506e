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

  /// Thread 0 keeps this. In registers, it would make the tasks spill theirs.
  struct shared {
    counters* now;
    int ticket;     ///< of the next batch of tasks, or of the current one
    int task, end;  ///< of the current batch
    int tasks, batch;
    bool last;
  };

  /// `all` start at zero. A block that runs alone needs none.
  IMPEL_DEVICE phases(counters* all, shared& own) : own_(own) {
    if (simt::thread_index() == 0) own.now = simt::block_count() > 1 ? all : nullptr, own.ticket = claim(0);
  }

  /// Calls `task(i)` for each `i` below `tasks`, with a barrier
  /// after each. Unless it is the `last` phase, it returns when all blocks' tasks are done and their writes
  /// visible.
  template <class Task>
  IMPEL_DEVICE void run(int tasks, bool last, Task task) const {
    if (tasks == 0) return;
    if (simt::thread_index() == 0) {
      own_.tasks = tasks, own_.last = last;
      own_.batch = detail::clamp(tasks / (8 * simt::block_count()), 1, 16);
      begin_batch();
    }
    IMPEL_NO_UNROLL
    while (simt::sync_block(), own_.task < own_.end) {
      task(own_.task);
      simt::sync_block();
      if (simt::thread_index() == 0 && ++own_.task == own_.end) {
        const int next = claim(own_.ticket + 1);
        if (own_.now && !own_.last) simt::release_add(&own_.now->done, 1);
        own_.ticket = next, begin_batch();
      }
    }
    if (simt::thread_index() == 0 && !own_.now) own_.ticket = 0;
    if (simt::thread_index() == 0 && own_.now && !own_.last) {
      const uint32_t* const done = &own_.now++->done;
      const int first = claim(0);
      const uint32_t batches = detail::ceil_div(own_.tasks, own_.batch);
      simt::wait_until([&] { return simt::acquire(done) == batches; });
      own_.ticket = first;
    }
    simt::sync_block();
  }

 private:
  IMPEL_DEVICE int claim(int alone) const {
    return own_.now ? static_cast<int>(simt::add(&own_.now->claimed, 1)) : alone;
  }

  IMPEL_DEVICE void begin_batch() const {
    own_.task = own_.ticket * own_.batch, own_.end = detail::least(own_.task + own_.batch, own_.tasks);
  }

  shared& own_;
};

}  // namespace impel::gpu
