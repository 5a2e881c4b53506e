// What Impel keeps for each device. It is never torn down, so it is safe to use while the process exits.
#pragma once

#include <impel/gpu/runtime/mailbox.hpp>
#include <impel/gpu/runtime/workspace.hpp>
#include <impel/gpu/tuning.hpp>

#include <map>
#include <memory>

namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE {

class context {
 public:
  /// That of the calling thread's device. After `cudaDeviceReset` it is a new one.
  static context& current(const char* call) {
    thread_local context* last = nullptr;
    const unsigned long long id = current_id(call);
    if (last == nullptr || last->id_ != id) last = &find(call, id);
    return *last;
  }

  /// Frees idle workspaces and what the pool keeps. It waits for no stream of the caller's.
  void trim(const char* call) {
    const beside_captures guard;
    cudaStream_t own = nullptr;
    detail::check(cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking), call);
    const std::unique_ptr<CUstream_st, decltype(&cudaStreamDestroy)> owner(own, cudaStreamDestroy);
    workspaces.trim(call, own);
    detail::check(cudaStreamSynchronize(own), call);
    pool.trim(call);
  }

  const int device;
  const device_facts facts;
  const gpu::pool pool;
  const fault_board faults;
  gpu::workspaces workspaces{pool};
  gpu::mailboxes mailboxes;

 private:
  context(const char* call, int ordinal, unsigned long long id)
      : device(ordinal),
        facts{attribute(call, cudaDevAttrMultiProcessorCount),
              attribute(call, cudaDevAttrMaxThreadsPerMultiProcessor)},
        pool(call, device, attribute(call, cudaDevAttrMemoryPoolsSupported) != 0),
        faults(call),
        id_(id) {}

  int attribute(const char* call, cudaDeviceAttr which) const {
    int value = 0;
    detail::check(cudaDeviceGetAttribute(&value, which, device), call);
    return value;
  }

  static int current_device(const char* call) {
    int ordinal = 0;
    detail::check(cudaGetDevice(&ordinal), call);
    return ordinal;
  }

  /// The driver's identifier of the current CUDA context, which no other ever gets. The runtime has no such
  /// call.
  static unsigned long long current_id(const char* call) {
    using get_id = int (*)(void*, unsigned long long*);
    static const auto get = [&] {
      void* function = nullptr;
      detail::check(
          cudaGetDriverEntryPointByVersion("cuCtxGetId", &function, 12000, cudaEnableDefault, nullptr), call);
      return reinterpret_cast<get_id>(function);
    }();
    unsigned long long id = 0;
    if (get(nullptr, &id) == 0) return id;
    const beside_captures guard;
    detail::check(cudaSetDevice(current_device(call)), call);  // starts the context, on a thread's first call
    if (get(nullptr, &id) != 0) throw cuda_error(call, cudaErrorDeviceUninitialized);
    return id;
  }

  static context& find(const char* call, unsigned long long id) {
    static std::mutex mutex;
    static auto& all = *new std::map<unsigned long long, context*>;
    const std::scoped_lock lock(mutex);
    const beside_captures guard;
    context*& found = all[id];
    if (found == nullptr) found = new context(call, current_device(call), id);
    return *found;
  }

  unsigned long long id_;
};

}  // namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE
