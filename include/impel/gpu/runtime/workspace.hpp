// Device memory that stays between calls, so that a small call is one launch and no allocation.
#pragma once

#include <impel/gpu/runtime/pool.hpp>

#include <list>
#include <mutex>
#include <utility>

namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE {

/// Tickets, which kernels leave at zero, slots that each call marks anew, and then scratch bytes.
struct workspace {
  static constexpr size_t ticket_bytes = size_t{32} << 10;
  static constexpr size_t slot_bytes = size_t{256} << 10;
  static constexpr size_t scratch_bytes = size_t{224} << 10;

  char* memory = nullptr;
  cudaEvent_t idle = nullptr;        ///< completes when the last work that used it has
  unsigned long long stream_id = 0;  ///< of that work: handles are reused, identifiers are not
  bool taken = false;
  uint32_t last_mark = 0;

  char* tickets() const { return memory; }
  char* slots() const { return memory + ticket_bytes; }
  char* scratch() const { return slots() + slot_bytes; }
};

/// There are only ever as many workspaces as there were streams busy at once.
class workspaces {
 public:
  /// One that work on the stream can use now: the stream's last, or any idle one. Null if there is none.
  workspace* take(unsigned long long stream_id) {
    const std::scoped_lock lock(mutex_);
    workspace* found = find(stream_id);
    if (found) found->stream_id = stream_id, found->taken = true;
    return found;
  }

  workspace& add(const workspace& made) {
    const std::scoped_lock lock(mutex_);
    return all_.emplace_back(made);
  }

  /// `in_flight` says that work on `stream` may still be using it.
  void give_back(workspace& used, cudaStream_t stream, bool in_flight) noexcept {
    const cudaError_t code = in_flight ? cudaEventRecord(used.idle, stream) : cudaSuccess;
    ignore(code);
    const std::scoped_lock lock(mutex_);
    used.taken = code != cudaSuccess;  // one whose end cannot be told stays taken
  }

  void free_idle() {
    const std::scoped_lock lock(mutex_);
    all_.remove_if([](const workspace& each) {
      if (!is_idle(each)) return false;
      ignore(cudaFree(each.memory));
      ignore(cudaEventDestroy(each.idle));
      return true;
    });
  }

  /// After a device reset, which has ended their work and destroyed their events.
  void free_orphans() {
    for (const workspace& each : std::exchange(all_, {})) ignore(cudaFree(each.memory));
  }

 private:
  static bool is_idle(const workspace& each) {
    return !each.taken && cudaEventQuery(each.idle) == cudaSuccess;
  }

  workspace* find(unsigned long long stream_id) {
    for (workspace& each : all_) {
      if (!each.taken && each.stream_id == stream_id) return &each;
    }
    const beside_captures guard;
    for (workspace& each : all_) {
      if (is_idle(each)) return &each;
    }
    return nullptr;
  }

  std::mutex mutex_;
  std::list<workspace> all_;
};

}  // namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE
