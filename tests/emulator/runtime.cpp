// The part of the CUDA runtime that Impel and its tests call. Work waits in its stream until the host waits
// for it, so a missing synchronisation shows. There are two devices, and one lock.
#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <emulator/emulator.hpp>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

using work_list = std::vector<std::function<void()>>;

// NOLINTBEGIN(bugprone-reserved-identifier): the runtime's headers declare these names
struct CUgraph_st {
  work_list work;
};

struct CUgraphExec_st {
  work_list work;
};

struct CUstream_st {
  unsigned long long id;
  int device;
  bool follows_legacy;
  work_list waiting;
  CUgraph_st* capture = nullptr;
};

struct CUevent_st {
  std::shared_ptr<int> unreached = std::make_shared<int>(0);
};

struct CUmemPoolHandle_st {
  size_t in_use = 0;
  size_t reserved = 0;
  uint64_t threshold = 0;
};
// NOLINTEND(bugprone-reserved-identifier)

namespace emulator {
namespace {

struct allocation {
  size_t bytes;
  int device;
  cudaMemPool_t pool;
};

struct driver {
  std::recursive_mutex mutex;
  unsigned long long next_id = 1;
  unsigned long long context_ids[2] = {0, 1};
  std::list<CUstream_st> streams{{0, 0, true, {}}};
  std::list<CUevent_st> events;
  std::list<CUmemPoolHandle_st> pools;
  std::map<void*, allocation> allocations;
};

driver& state() {
  static driver& only = *new driver;
  return only;
}

thread_local cudaError_t last_error = cudaSuccess;
thread_local int current_device = 0;
thread_local cudaStreamCaptureMode capture_mode = cudaStreamCaptureModeGlobal;

cudaError_t failure(cudaError_t code) { return last_error = code; }
std::scoped_lock<std::recursive_mutex> locked() { return std::scoped_lock(state().mutex); }
CUstream_st& legacy() { return state().streams.front(); }

CUstream_st& resolve(cudaStream_t stream) {
  if (stream == nullptr || stream == cudaStreamLegacy) return legacy();
  if (stream != cudaStreamPerThread) return *stream;
  thread_local cudaStream_t own = nullptr;
  if (own == nullptr) cudaStreamCreateWithFlags(&own, cudaStreamDefault);
  return *own;
}

/// Stops at a call that a GPU's runtime would refuse, ending the capture.
void forbid_in_capture(const CUstream_st& stream) {
  if (stream.capture) fail("a call is not allowed on a stream that is being captured");
}

/// The same for a call that, unless the thread is in relaxed mode, ends the capture of any stream.
void forbid_beside_capture() {
  if (capture_mode == cudaStreamCaptureModeRelaxed) return;
  const auto lock = locked();
  for (const CUstream_st& stream : state().streams) {
    if (stream.capture) fail("a call is not allowed while any stream is being captured");
  }
}

void drain(CUstream_st& stream) {
  for (const auto& work : std::exchange(stream.waiting, {})) work();
}

/// Runs what must come before new work on `stream`, by the rules of the legacy stream.
void drain_predecessors(CUstream_st& stream) {
  for (CUstream_st& other : state().streams) {
    const bool ordered =
        &stream == &legacy() ? other.follows_legacy : &other == &legacy() && stream.follows_legacy;
    if (ordered && &other != &stream) drain(other);
  }
}

cudaError_t submit(cudaStream_t handle, std::function<void()> work) {
  const auto lock = locked();
  CUstream_st& stream = resolve(handle);
  if (stream.capture == nullptr) drain_predecessors(stream);
  (stream.capture ? stream.capture->work : stream.waiting).push_back(std::move(work));
  return cudaSuccess;
}

void shrink(CUmemPoolHandle_st& pool, size_t keep) {
  const size_t released = pool.reserved - std::max(pool.in_use, std::min(pool.reserved, keep));
  pool.reserved -= released;
  seen.bytes_in_use -= released;
}

cudaError_t allocate(void** memory, size_t bytes, cudaMemPool_t pool) {
  forbid_beside_capture();
  const auto lock = locked();
  const size_t fresh = pool ? std::max(pool->in_use + bytes, pool->reserved) - pool->reserved : bytes;
  if (fresh > config.memory_limit - std::min(seen.bytes_in_use, config.memory_limit) || bytes >> 36 != 0 ||
      posix_memalign(memory, 256, bytes) != 0) {
    return failure(cudaErrorMemoryAllocation);
  }
  std::memset(*memory, junk, bytes);
  state().allocations[*memory] = {bytes, current_device, pool};
  ++seen.allocations;
  seen.bytes_in_use += fresh;
  if (pool) pool->in_use += bytes, pool->reserved += fresh;
  return cudaSuccess;
}

void release(void* memory) {
  const auto lock = locked();
  const auto found = state().allocations.extract(memory);
  if (found.empty()) fail("memory was freed twice, or never allocated");
  (found.mapped().pool ? found.mapped().pool->in_use : seen.bytes_in_use) -= found.mapped().bytes;
  std::free(memory);
}

bool is_pooled(void* memory) {
  const auto found = state().allocations.find(memory);
  return found != state().allocations.end() && found->second.pool != nullptr;
}

int context_handle(void** handle) { return *handle = &state().context_ids[current_device], 0; }

int context_id(void*, unsigned long long* id) { return *id = state().context_ids[current_device], 0; }

int set_words(unsigned long long to, unsigned word, size_t count, cudaStream_t stream) {
  if (to % sizeof word != 0) return cudaErrorInvalidValue;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver's pointers are integers
  return submit(stream, [=] { std::fill_n(reinterpret_cast<unsigned*>(to), count, word); });
}

}  // namespace

cudaError_t enqueue(const grid& launched, cudaStream_t stream) {
  const auto lock = locked();
  if (launched.blocks <= 0) return failure(cudaErrorInvalidConfiguration);
  ++seen.launches;
  return submit(stream, [launched] { run(launched); });
}

}  // namespace emulator

using namespace emulator;

// Errors and devices

cudaError_t cudaGetLastError() { return std::exchange(last_error, cudaSuccess); }
const char* cudaGetErrorName(cudaError_t) { return "cudaErrorEmulated"; }
const char* cudaGetErrorString(cudaError_t) { return "emulated error"; }
cudaError_t cudaGetDeviceCount(int* count) { return *count = 2, cudaSuccess; }
cudaError_t cudaGetDevice(int* device) { return *device = current_device, cudaSuccess; }

cudaError_t cudaSetDevice(int device) {
  if (device < 0 || device > 1) return failure(cudaErrorInvalidDevice);
  return current_device = device, cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr which, int) {
  switch (which) {
    case cudaDevAttrMultiProcessorCount: return *value = config.multiprocessors, cudaSuccess;
    case cudaDevAttrMaxThreadsPerMultiProcessor:
      return *value = config.threads_per_multiprocessor, cudaSuccess;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return *value = config.shared_bytes, cudaSuccess;
    case cudaDevAttrComputeCapabilityMajor: return *value = config.arch / 10, cudaSuccess;
    case cudaDevAttrComputeCapabilityMinor: return *value = config.arch % 10, cudaSuccess;
    case cudaDevAttrMemoryPoolsSupported: return *value = 1, cudaSuccess;
    default: return failure(cudaErrorInvalidValue);
  }
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned, unsigned long long,
                                             cudaDriverEntryPointQueryResult*) {
  *function = nullptr;
  if (std::strcmp(name, "cuCtxGetId") == 0) *function = reinterpret_cast<void*>(context_id);
  if (std::strcmp(name, "cuCtxGetCurrent") == 0) *function = reinterpret_cast<void*>(context_handle);
  if (std::strcmp(name, "cuMemsetD32Async") == 0) *function = reinterpret_cast<void*>(set_words);
  return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() {
  const auto lock = locked();
  for (CUstream_st& stream : state().streams) {
    if (stream.capture == nullptr) cudaStreamSynchronize(&stream);
  }
  return cudaSuccess;
}

cudaError_t cudaDeviceReset() {
  cudaDeviceSynchronize();
  // Pools and their memory outlive a reset.
  for (const auto& [memory, each] : std::map(state().allocations)) {
    if (each.pool == nullptr && each.device == current_device) release(memory);
  }
  state().context_ids[current_device] += 2;
  return cudaSuccess;
}

// Memory

cudaError_t cudaMalloc(void** memory, size_t bytes) { return allocate(memory, bytes, nullptr); }

cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned) { return cudaMalloc(memory, bytes); }

cudaError_t cudaFree(void* memory) {
  const auto lock = locked();
  forbid_beside_capture();
  if (!is_pooled(memory)) cudaDeviceSynchronize();
  if (memory != nullptr) release(memory);
  return cudaSuccess;
}

cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned) {
  forbid_beside_capture();
  return posix_memalign(memory, 4096, bytes) == 0 ? cudaSuccess : failure(cudaErrorMemoryAllocation);
}

cudaError_t cudaFreeHost(void* memory) { return std::free(memory), cudaSuccess; }

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind, cudaStream_t stream) {
  const auto a = reinterpret_cast<uintptr_t>(to), b = reinterpret_cast<uintptr_t>(from);
  if (a < b + bytes && b < a + bytes) fail("the two sides of a copy overlap");
  return submit(stream, [=] { std::memcpy(to, from, bytes); });
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return submit(stream, [=] { std::memset(to, value, bytes); });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps*) {
  const auto lock = locked();
  return *pool = &state().pools.emplace_back(), cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  pool->threshold = 0;
  return cudaMemPoolTrimTo(pool, 0);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr, void* threshold) {
  return pool->threshold = *static_cast<uint64_t*>(threshold), cudaSuccess;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr, void* reserved) {
  const auto lock = locked();
  return *static_cast<uint64_t*>(reserved) = pool->reserved, cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keep) {
  const auto lock = locked();
  return shrink(*pool, keep), cudaSuccess;
}

cudaError_t cudaMallocFromPoolAsync(void** memory, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  const auto lock = locked();
  if (resolve(stream).capture == nullptr) return allocate(memory, bytes, pool);
  // A graph's memory lives as long as the graph, and is junk again at each replay.
  if (posix_memalign(memory, 256, bytes) != 0) return failure(cudaErrorMemoryAllocation);
  return submit(stream, [owned = std::shared_ptr<void>(*memory, std::free), bytes] {
    std::memset(owned.get(), junk, bytes);
  });
}

cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) {
  const auto lock = locked();
  return resolve(stream).capture ? cudaSuccess : submit(stream, [=] { release(memory); });
}

// Streams and events

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  const auto lock = locked();
  *stream = &state().streams.emplace_back(state().next_id++, current_device, flags != cudaStreamNonBlocking,
                                          work_list{});
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  const auto lock = locked();
  drain(*stream);
  state().streams.remove_if([&](const CUstream_st& each) { return &each == stream; });
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  const auto lock = locked();
  CUstream_st& stream = resolve(handle);
  forbid_in_capture(stream);
  forbid_beside_capture();
  ++seen.waits;
  drain_predecessors(stream);
  drain(stream);
  for (auto& pool : state().pools) shrink(pool, pool.threshold);
  return cudaSuccess;
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  const auto lock = locked();
  forbid_in_capture(resolve(stream));
  return *id = resolve(stream).id, cudaSuccess;
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  const auto lock = locked();
  forbid_in_capture(resolve(stream));
  return *device = &resolve(stream) == &legacy() ? current_device : resolve(stream).device, cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned) {
  const auto lock = locked();
  return *event = &state().events.emplace_back(), cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  const auto lock = locked();
  return state().events.remove_if([&](const CUevent_st& each) { return &each == event; }), cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  const auto lock = locked();
  ++*event->unreached;
  return submit(stream, [unreached = event->unreached] { --*unreached; });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  const auto lock = locked();
  forbid_beside_capture();
  return *event->unreached == 0 ? cudaSuccess : cudaErrorNotReady;
}

// Graphs

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  return std::swap(*mode, capture_mode), cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  const auto lock = locked();
  return *status = resolve(stream).capture ? cudaStreamCaptureStatusActive : cudaStreamCaptureStatusNone,
         cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode) {
  const auto lock = locked();
  return resolve(stream).capture = new CUgraph_st, cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  const auto lock = locked();
  return *graph = std::exchange(resolve(stream).capture, nullptr), cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* ready, cudaGraph_t graph, unsigned long long) {
  return *ready = new CUgraphExec_st{graph->work}, cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream) {
  for (const auto& work : ready->work) submit(stream, work);
  return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) { return delete graph, cudaSuccess; }
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready) { return delete ready, cudaSuccess; }
