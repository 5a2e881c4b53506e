// A device allocator that keeps freed blocks, in bins of sizes that grow geometrically.
#pragma once

#include <cub/util_device.cuh>
#include <map>
#include <mutex>
#include <set>

CUB_NAMESPACE_BEGIN

/// A freed block can serve its own stream again at once, and others when the work before the free has ended.
struct CachingDeviceAllocator {
  static constexpr unsigned INVALID_BIN = ~0u;
  static constexpr size_t INVALID_SIZE = ~size_t{0};
  static constexpr int INVALID_DEVICE_ORDINAL = -1;

  struct BlockDescriptor {
    void* d_ptr = nullptr;
    size_t bytes = 0;
    unsigned bin = INVALID_BIN;  ///< a block with none is too large to keep
    int device = INVALID_DEVICE_ORDINAL;
    cudaStream_t associated_stream = nullptr;
    cudaEvent_t ready_event = nullptr;

    static bool PtrCompare(const BlockDescriptor& a, const BlockDescriptor& b) {
      return a.device != b.device ? a.device < b.device : std::less<>{}(a.d_ptr, b.d_ptr);
    }
    static bool SizeCompare(const BlockDescriptor& a, const BlockDescriptor& b) {
      return a.device != b.device ? a.device < b.device : a.bytes < b.bytes;
    }
  };

  struct TotalBytes {
    size_t free = 0;
    size_t live = 0;
  };

  using Compare = bool (*)(const BlockDescriptor&, const BlockDescriptor&);
  using CachedBlocks = std::multiset<BlockDescriptor, Compare>;
  using BusyBlocks = std::multiset<BlockDescriptor, Compare>;
  using GpuCachedBytes = std::map<int, TotalBytes>;

  std::mutex mutex;
  unsigned bin_growth, min_bin, max_bin;
  size_t min_bin_bytes, max_bin_bytes;
  size_t max_cached_bytes;  ///< for each device
  const bool skip_cleanup;
  bool debug;
  GpuCachedBytes cached_bytes;
  CachedBlocks cached_blocks{BlockDescriptor::SizeCompare};
  BusyBlocks live_blocks{BlockDescriptor::PtrCompare};

  /// Bin `i` has blocks of `growth` to the power `i` bytes.
  CachingDeviceAllocator(unsigned growth, unsigned first_bin = 1, unsigned last_bin = INVALID_BIN,
                         size_t most_cached = INVALID_SIZE, bool skips_cleanup = false, bool logs = false)
      : bin_growth(growth),
        min_bin(first_bin),
        max_bin(last_bin),
        min_bin_bytes(bin_bytes(first_bin)),
        max_bin_bytes(bin_bytes(last_bin)),
        max_cached_bytes(most_cached),
        skip_cleanup(skips_cleanup),
        debug(logs) {}

  /// Bins from 512 bytes to 2 MiB, and a cache of one byte under 6 MiB.
  CachingDeviceAllocator(bool skips_cleanup = false, bool logs = false)
      : CachingDeviceAllocator(8, 3, 7, (size_t{6} << 20) - 1, skips_cleanup, logs) {}

  virtual ~CachingDeviceAllocator() {
    if (!skip_cleanup) FreeAllCached();
  }

  /// Blocks that are cached already stay.
  cudaError_t SetMaxCachedBytes(size_t bytes) {
    const std::scoped_lock lock(mutex);
    max_cached_bytes = bytes;
    return cudaSuccess;
  }

  cudaError_t DeviceAllocate(int device, void** memory, size_t bytes, cudaStream_t stream = nullptr) {
    *memory = nullptr;
    if (const cudaError_t code = resolve(device)) return code;
    BlockDescriptor block{nullptr, bytes, INVALID_BIN, device, stream};
    if (bytes <= max_bin_bytes && bin_growth > 1) {
      for (block.bin = min_bin; bin_bytes(block.bin) < bytes;) ++block.bin;
      block.bytes = bin_bytes(block.bin);
    }
    if (!reuse(block)) {
      if (const cudaError_t code = create(block)) return code;
    }
    log("allocated", block);
    const std::scoped_lock lock(mutex);
    live_blocks.insert(block);
    cached_bytes[device].live += block.bytes;
    *memory = block.d_ptr;
    return cudaSuccess;
  }

  cudaError_t DeviceAllocate(void** memory, size_t bytes, cudaStream_t stream = nullptr) {
    return DeviceAllocate(INVALID_DEVICE_ORDINAL, memory, bytes, stream);
  }

  cudaError_t DeviceFree(int device, void* memory) {
    if (const cudaError_t code = resolve(device)) return code;
    const SwitchDevice there(device);
    std::unique_lock lock(mutex);
    const auto found = live_blocks.extract({.d_ptr = memory, .device = device});
    if (!found) return lock.unlock(), CubDebug(cudaFree(memory));

    const BlockDescriptor& block = found.value();
    TotalBytes& total = cached_bytes[device];
    total.live -= block.bytes;
    if (block.bin == INVALID_BIN || total.free + block.bytes > max_cached_bytes)
      return lock.unlock(), destroy(block);
    // The event is recorded under the lock, so that no other stream takes the block for idle before that.
    if (CubDebug(cudaEventRecord(block.ready_event, block.associated_stream))) return destroy(block);
    log("cached", block);
    cached_blocks.insert(block);
    total.free += block.bytes;
    return cudaSuccess;
  }

  cudaError_t DeviceFree(void* memory) { return DeviceFree(INVALID_DEVICE_ORDINAL, memory); }

  cudaError_t FreeAllCached() { return free_cached(INVALID_DEVICE_ORDINAL); }

 private:
  /// `INVALID_SIZE` where that overflows.
  size_t bin_bytes(unsigned bin) const {
    size_t bytes = 1;
    for (; bin > 0 && bin_growth > 1; --bin, bytes *= bin_growth) {
      if (bytes > INVALID_SIZE / bin_growth) return INVALID_SIZE;
    }
    return bytes;
  }

  static cudaError_t resolve(int& device) {
    return device == INVALID_DEVICE_ORDINAL ? CubDebug(cudaGetDevice(&device)) : cudaSuccess;
  }

  void log(const char* what, const BlockDescriptor& block) const {
    if (debug) std::printf("Device %d %s %zu bytes at %p\n", block.device, what, block.bytes, block.d_ptr);
  }

  bool reuse(BlockDescriptor& block) {
    const std::scoped_lock lock(mutex);
    for (auto [each, end] = cached_blocks.equal_range(block); each != end; ++each) {
      if (each->associated_stream != block.associated_stream &&
          cudaEventQuery(each->ready_event) != cudaSuccess)
        continue;
      block.d_ptr = each->d_ptr;
      block.ready_event = each->ready_event;
      cached_bytes[block.device].free -= block.bytes;
      cached_blocks.erase(each);
      return true;
    }
    return false;
  }

  cudaError_t create(BlockDescriptor& block) {
    const SwitchDevice there(block.device);
    if (CurrentDevice() != block.device) return cudaErrorInvalidDevice;
    cudaError_t code = CubDebug(cudaMalloc(&block.d_ptr, block.bytes));
    if (code == cudaErrorMemoryAllocation && free_cached(block.device) == cudaSuccess)
      code = CubDebug(cudaMalloc(&block.d_ptr, block.bytes));
    if (code != cudaSuccess) return code;
    code = CubDebug(cudaEventCreateWithFlags(&block.ready_event, cudaEventDisableTiming));
    if (code != cudaSuccess) CubDebug(cudaFree(block.d_ptr));
    return code;
  }

  cudaError_t destroy(const BlockDescriptor& block) const {
    log("freed", block);
    const SwitchDevice there(block.device);
    const cudaError_t code = CubDebug(cudaFree(block.d_ptr));
    return code != cudaSuccess ? code : CubDebug(cudaEventDestroy(block.ready_event));
  }

  /// Those of one device, or of all.
  cudaError_t free_cached(int device) {
    const std::scoped_lock lock(mutex);
    cudaError_t first_error = cudaSuccess;
    std::erase_if(cached_blocks, [&](const BlockDescriptor& block) {
      if (device != INVALID_DEVICE_ORDINAL && block.device != device) return false;
      const cudaError_t code = destroy(block);
      if (first_error == cudaSuccess) first_error = code;
      cached_bytes[block.device].free -= block.bytes;
      return true;
    });
    return first_error;
  }
};

CUB_NAMESPACE_END
