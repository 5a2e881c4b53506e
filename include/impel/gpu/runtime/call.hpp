// One call of an algorithm on a stream: its launches, its scratch memory and its wait.
#pragma once

#include <impel/core/scratch_allocator.hpp>
#include <impel/core/segments.hpp>
#include <impel/gpu/runtime/context.hpp>
#include <impel/simt/machine.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

struct scratch {
  uint32_t* tickets = nullptr;  ///< zero, and to be left so
  char* bytes = nullptr;        ///< anything, aligned to `call::alignment`
};

class call {
 public:
  static constexpr size_t alignment = 256;

  call(const char* name, cudaStream_t stream, bool blocking, detail::allocator_ref allocator = {})
      : name_(name),
        stream_(stream),
        blocking_(blocking),
        allocator_(allocator),
        context_(context::current(name)) {
    cudaStreamCaptureStatus capture{};
    check(cudaStreamIsCapturing(stream_, &capture));
    captured_ = capture != cudaStreamCaptureStatusNone;
    detail::require(!(captured_ && blocking_), name_,
                    "a call that waits cannot be captured in a graph: use par_nosync, and write results to "
                    "device memory");
    int device = context_.device;
    if (!captured_) check(cudaStreamGetDevice(stream_, &device));
    detail::require(device == context_.device, name_, "the stream does not belong to the current device");
  }

  call(const call&) = delete;
  call& operator=(const call&) = delete;

  ~call() {
    if (workspace_) context_.workspaces.give_back(*workspace_, stream_, in_flight_);
    if (mailbox_) context_.mailboxes.give_back(*mailbox_);
    if (allocated_ && allocator_.allocator) {
      allocator_.deallocate(allocator_.allocator, allocated_, allocated_bytes_, stream_);
    } else if (allocated_ && context_.pool.deallocate(allocated_, stream_) != cudaSuccess) {
      cudaGetLastError();
    }
  }

  const device_facts& device() const { return context_.facts; }

  /// All the scratch memory of the call, asked for once, before the first launch.
  scratch reserve(size_t tickets, size_t bytes) {
    const size_t ticket_bytes = detail::round_up(tickets * sizeof(uint32_t), alignment);
    // A graph may run at any time, beside anything, so it gets tickets of its own.
    if (captured_ || ticket_bytes > workspace::ticket_bytes) {
      char* memory = allocate(ticket_bytes + bytes);
      check(cudaMemsetAsync(memory, 0, ticket_bytes, stream_));
      return {reinterpret_cast<uint32_t*>(memory), memory + ticket_bytes};
    }
    workspace_ = &context_.workspaces.take(name_, stream_);
    const bool fits = bytes <= workspace::scratch_bytes && !allocator_.allocator;
    return {reinterpret_cast<uint32_t*>(workspace_->memory),
            fits ? workspace_->memory + workspace::ticket_bytes : allocate(bytes)};
  }

  /// Where a kernel of a blocking call leaves a result for the host.
  template <class T>
  T* result() {
    static_assert(sizeof(T) <= mailbox::result_bytes);
    return reinterpret_cast<T*>(inbox().result);
  }

  fault_flag fault() {
    return blocking_ ? fault_flag{&inbox().fault, 1} : context_.faults.flag(stream_key());
  }

  /// Whether an asynchronous call on this stream has raised its flag. Asking clears it.
  bool take_stream_fault() { return context_.faults.take(stream_key()); }

  template <class Kernel>
  void launch(Kernel kernel, int64_t blocks) {
    detail::require(blocks <= 0x7fff'ffff, name_, "the input needs more than 2^31 - 1 blocks");
    check(simt::launch(kernel, static_cast<int>(blocks), stream_));
  }

  /// Waits, if the call is a blocking one.
  void finish() {
    if (!blocking_) return;
    check(cudaStreamSynchronize(stream_));
    in_flight_ = false;
    detail::require(!mailbox_ || mailbox_->fault == 0, name_, detail::bad_segments_cause);
  }

 private:
  void check(cudaError_t code) const { detail::check(code, name_); }

  mailbox& inbox() { return *(mailbox_ ? mailbox_ : mailbox_ = &context_.mailboxes.take(name_)); }

  uint64_t stream_key() const {
    unsigned long long id = 0;
    check(cudaStreamGetId(stream_, &id));
    return id;
  }

  char* allocate(size_t bytes) {
    allocated_bytes_ = bytes + alignment;
    allocated_ = allocator_.allocator ? allocator_.allocate(allocator_.allocator, allocated_bytes_, stream_)
                                      : context_.pool.allocate(name_, allocated_bytes_, stream_);
    if (!allocated_) throw out_of_memory(name_, allocated_bytes_);
    return static_cast<char*>(allocated_) + -reinterpret_cast<uintptr_t>(allocated_) % alignment;
  }

  const char* name_;
  cudaStream_t stream_;
  bool blocking_;
  bool captured_ = false;
  bool in_flight_ = true;
  detail::allocator_ref allocator_;
  context& context_;
  workspace* workspace_ = nullptr;
  mailbox* mailbox_ = nullptr;
  void* allocated_ = nullptr;
  size_t allocated_bytes_ = 0;
};

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
