// Device memory that stays between calls, so that a small call is one launch and no allocation.
#pragma once

#include <impel/gpu/runtime/pool.hpp>

#include <list>
#include <mutex>

namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE {

/// Tickets, which kernels leave at zero, and then scratch bytes.
struct workspace {
  static constexpr size_t ticket_bytes = size_t{32} << 10;
  static constexpr size_t scratch_bytes = size_t{224} << 10;

  char* memory = nullptr;
  cudaEvent_t idle = nullptr;        ///< completes when the last work that used it has
  unsigned long long stream_id = 0;  ///< of that work: handles are reused, identifiers are not
  bool taken = false;
};

/// There are only ever as many workspaces as there were streams busy at once.
class workspaces {
 public:
  explicit workspaces(const pool& source) : pool_(source) {}

  /// One that work on `stream` can use now: the stream's last, any idle one, or a new one.
  workspace& take(const char* call, cudaStream_t stream) {
    unsigned long long id = 0;
    detail::check(cudaStreamGetId(stream, &id), call);
    const std::scoped_lock lock(mutex_);
    workspace& found = find(call, stream, id);
    found.stream_id = id;
    found.taken = true;
    return found;
  }

  /// `in_flight` says that work on `stream` may still be using it.
  void give_back(workspace& used, cudaStream_t stream, bool in_flight) noexcept {
    // One whose end cannot be told stays taken.
    if (in_flight && cudaEventRecord(used.idle, stream) != cudaSuccess)
      return static_cast<void>(cudaGetLastError());
    const std::scoped_lock lock(mutex_);
    used.taken = false;
  }

  /// Frees the idle ones, in the order of `stream`.
  void trim(const char* call, cudaStream_t stream) {
    const std::scoped_lock lock(mutex_);
    all_.remove_if([&](workspace& each) {
      if (!is_idle(each)) return false;
      detail::check(pool_.deallocate(each.memory, stream), call);
      cudaEventDestroy(each.idle);
      return true;
    });
  }

 private:
  static bool is_idle(const workspace& each) {
    return !each.taken && cudaEventQuery(each.idle) == cudaSuccess;
  }

  workspace& find(const char* call, cudaStream_t stream, unsigned long long id) {
    for (workspace& each : all_) {
      if (!each.taken && each.stream_id == id) return each;
    }
    const beside_captures guard;
    for (workspace& each : all_) {
      if (is_idle(each)) return each;
    }
    workspace made;
    made.memory =
        static_cast<char*>(pool_.allocate(call, workspace::ticket_bytes + workspace::scratch_bytes, stream));
    cudaError_t code = cudaMemsetAsync(made.memory, 0, workspace::ticket_bytes, stream);
    if (code == cudaSuccess) code = cudaEventCreateWithFlags(&made.idle, cudaEventDisableTiming);
    if (code != cudaSuccess) pool_.deallocate(made.memory, stream);
    detail::check(code, call);
    return all_.emplace_back(made);
  }

  const pool& pool_;
  std::mutex mutex_;
  std::list<workspace> all_;
};

}  // namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE
