// What Impel keeps for each device. It has no destructor, so it is safe to use while the process exits.
#pragma once

#include <impel/gpu/runtime/identity.hpp>
#include <impel/gpu/runtime/mailbox.hpp>
#include <impel/gpu/runtime/workspace.hpp>
#include <impel/gpu/tuning.hpp>

namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE {

class context {
 public:
  /// That of the calling thread's device. After `cudaDeviceReset` it is a new one.
  static context& current(const char* call) {
    thread_local context* last = nullptr;
    const context_identity now = current_identity(call);
    if (last == nullptr || last->identity_.id != now.id) last = &find(call, now);
    return *last;
  }

  /// Runs an allocation of `bytes`. If memory is short, it trims and tries once more.
  template <class Allocate>
  void* with_room(const char* call, size_t bytes, Allocate allocate) {
    const beside_captures guard;
    void* memory = nullptr;
    cudaError_t code = allocate(&memory);
    if (code == cudaErrorMemoryAllocation) {
      cudaGetLastError();
      trim(call);
      code = allocate(&memory);
    }
    detail::check_allocation(code, call, bytes);
    return memory;
  }

  void* allocate(const char* call, size_t bytes, cudaStream_t stream) {
    return with_room(call, bytes, [&](void** memory) { return pool.allocate(memory, bytes, stream); });
  }

  workspace& take_workspace(const char* call, cudaStream_t stream, unsigned long long stream_id) {
    if (workspace* found = workspaces.take(stream_id)) return *found;
    constexpr size_t state_bytes = workspace::ticket_bytes + workspace::slot_bytes;
    void* memory = allocate(call, state_bytes + workspace::scratch_bytes, stream);
    cudaEvent_t idle = nullptr;
    cudaError_t code = cudaMemsetAsync(memory, 0, state_bytes, stream);
    if (code == cudaSuccess) code = cudaEventCreateWithFlags(&idle, cudaEventDisableTiming);
    if (code != cudaSuccess) pool.deallocate(memory, stream);
    detail::check(code, call);
    return workspaces.add({static_cast<char*>(memory), idle, stream_id, true});
  }

  /// Frees idle workspaces and what the pool keeps.
  void trim(const char* call) {
    const beside_captures guard;
    workspaces.free_idle();
    pool.trim(call);
  }

  const int device;
  device_facts facts;
  const gpu::pool pool;
  const fault_board faults;
  gpu::workspaces workspaces;
  gpu::mailboxes mailboxes;

 private:
  context(const char* call, context_identity identity, context* older)
      : device(current_device(call)),
        facts{attribute(call, cudaDevAttrMultiProcessorCount),
              attribute(call, cudaDevAttrMaxThreadsPerMultiProcessor),
              attribute(call, cudaDevAttrMaxSharedMemoryPerBlockOptin)},
        pool(call, device, attribute(call, cudaDevAttrMemoryPoolsSupported) != 0),
        faults(call),
        identity_(identity),
        older_(older) {}

  int attribute(const char* call, cudaDeviceAttr which) const {
    int value = 0;
    detail::check(cudaDeviceGetAttribute(&value, which, device), call);
    return value;
  }

  static context& find(const char* call, context_identity now) {
    static std::mutex mutex;
    static context* newest = nullptr;
    const std::scoped_lock lock(mutex);
    const beside_captures guard;
    context* found = newest;
    while (found && found->identity_.handle != now.handle) found = found->older_;
    if (found && found->identity_.id == now.id) return *found;
    newest = new context(call, now, newest);
    if (found) found->retire();
    return *newest;
  }

  /// A device reset frees everything but pools and the memory that came from them.
  void retire() {
    if (pool.stream_ordered()) workspaces.free_orphans();
    pool.destroy();
  }

  context_identity identity_;
  context* older_;  ///< those from before a reset stay, as other threads may still read their identity
};

}  // namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE
