// Copies, moves and fills of a GPU's memory, queued on a stream and waited for once. None of them launches a
// kernel of Impel's, so libraries built for different architectures can share this code.
#pragma once

#include <impel/core/bits.hpp>
#include <impel/gpu/runtime/context.hpp>
#include <impel/iterator/device_copy.hpp>

#include <utility>
#include <vector>

namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE {

class transfers {
 public:
  /// An overlapping move goes in pieces of up to this size.
  static constexpr size_t piece_bytes = size_t{16} << 20;
  /// A fill sends about this much from the host, and doubles it on the device.
  static constexpr size_t pattern_bytes = size_t{64} << 10;

  transfers(const char* call, cudaStream_t stream) : call_(call), stream_(stream) {}
  transfers(const transfers&) = delete;
  transfers& operator=(const transfers&) = delete;
  /// After an error too, nothing may still be reading or writing its caller's memory.
  ~transfers() { gpu::ignore(wait()); }

  void finish() { check(wait(), call_); }

  /// Makes `finish` wait for the stream even if nothing else is queued.
  cudaStream_t open() {
    if (!open_) stream_ = stream_to_wait_for(call_, stream_);
    open_ = true;
    return stream_;
  }

  void copy(void* to, const void* from, size_t bytes) {
    if (bytes > 0) check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, open()), call_);
  }

  /// CUDA's copies must not overlap. Pieces as long as the distance do not; if those are many and short,
  /// longer ones go through a buffer.
  void move(char* to, const char* from, size_t bytes) {
    const auto distance = static_cast<size_t>(to < from ? from - to : to - from);
    if (distance == 0 || bytes == 0) return;
    const bool direct = distance >= least(bytes / 2, piece_bytes);
    const size_t piece = direct ? distance : least(bytes, piece_bytes);
    char* const via = direct ? nullptr : buffer(piece);
    for (size_t done = 0; done < bytes; done += piece) {
      const size_t length = least(piece, bytes - done);
      const size_t at = to < from ? done : bytes - done - length;
      if (via) copy(via, from + at, length);
      copy(to + at, via ? via : from + at, length);
    }
  }

  /// Writes `count` copies of the `size` bytes at `value`, which are read at once.
  void fill(char* to, size_t count, const char* value, size_t size) {
    if (count == 0) return;
    const size_t bytes = count * size;
    const auto has_period = [&](size_t period) {
      return size % period == 0 && reinterpret_cast<uintptr_t>(to) % period == 0 &&
             std::memcmp(value, value + period, size - period) == 0;
    };
    if (has_period(1))
      return check(cudaMemsetAsync(to, static_cast<unsigned char>(*value), bytes, open()), call_);
    if (has_period(4)) return fill_words(to, bytes / 4, from_bytes<uint32_t>(value));

    size_t done = least(bytes, round_up(pattern_bytes, size));
    char* const pattern = on_host_.emplace_back(done).data();
    for (size_t at = 0; at < done; at += size) std::memcpy(pattern + at, value, size);
    copy(to, pattern, done);
    for (; done < bytes; done *= 2) copy(to + done, to, least(done, bytes - done));
  }

 private:
  /// Only the driver has this memset. Its error codes are the runtime's.
  void fill_words(char* to, size_t count, uint32_t word) {
    static const auto set = gpu::driver_function<int(unsigned long long, unsigned, size_t, cudaStream_t)>(
        call_, "cuMemsetD32Async");
    gpu::current_identity(call_);  // gives a new thread its context
    check(static_cast<cudaError_t>(set(reinterpret_cast<uintptr_t>(to), word, count, open())), call_);
  }

  /// From the pool, or else from the host: erasing must work on a device that is full.
  char* buffer(size_t bytes) {
    gpu::context& context = gpu::context::current(call_);
    try {
      on_device_ = context.allocate(call_, bytes, open());
      pool_ = &context.pool;
      return static_cast<char*>(on_device_);
    } catch (const out_of_memory&) {
      return on_host_.emplace_back(bytes).data();
    }
  }

  cudaError_t wait() noexcept {
    if (!std::exchange(open_, false)) return cudaSuccess;
    if (on_device_) pool_->deallocate(std::exchange(on_device_, nullptr), stream_);
    const gpu::beside_captures guard;
    return cudaStreamSynchronize(stream_);
  }

  const char* call_;
  cudaStream_t stream_;
  bool open_ = false;
  std::vector<std::vector<char>> on_host_;  ///< what queued copies use
  void* on_device_ = nullptr;               ///< the buffer of the one move between waits
  const gpu::pool* pool_ = nullptr;
};

}  // namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE
