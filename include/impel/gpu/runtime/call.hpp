// One call of an algorithm on a stream: its launches, its scratch memory and its wait.
#pragma once

#include <impel/core/scratch_allocator.hpp>
#include <impel/core/segments.hpp>
#include <impel/gpu/runtime/context.hpp>
#include <impel/gpu/runtime/named_range.hpp>
#include <impel/simt/machine.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

struct scratch {
  uint32_t* tickets = nullptr;  ///< zero, and to be left so
  char* bytes = nullptr;        ///< anything, aligned to `call::alignment`
};

struct marked_scratch {
  uint64_t* slots;  ///< none has `mark` in its upper half, and a kernel may put nothing else there
  uint32_t mark;
  char* bytes;
};

class call {
 public:
  static constexpr size_t alignment = 256;
  using item_index = uint32_t;  ///< of items that are sorted through their indices

  call(const char* name, cudaStream_t stream, bool blocking, detail::allocator_ref allocator = {})
      : name_(name),
        stream_(stream ? stream : default_stream()),
        blocking_(blocking),
        measuring_(allocator.loan && !allocator.loan->memory),
        range_(measuring_ ? nullptr : name),
        captured_(measuring_ || is_captured()),  // a call in a graph needs the most
        allocator_(allocator),
        context_(context::current(name)),
        facts_(allocator.portable ? device_facts{132, 2048, context_.facts.shared_bytes} : context_.facts) {
    detail::require(!(captured_ && blocking_), name_,
                    "a call that waits cannot be captured in a graph: use par_nosync, and write results to "
                    "device memory");
    int device = context_.device;
    if (!captured_) check(cudaStreamGetDevice(stream_, &device));
    detail::require(device == context_.device, name_, "the stream does not belong to the current device");
    if (!captured_ && !blocking_) thread_end::wait_for(stream_);
  }

  call(const call&) = delete;
  call& operator=(const call&) = delete;

  ~call() {
    if (workspace_) context_.workspaces.give_back(*workspace_, stream_, in_flight_);
    if (mailbox_) context_.mailboxes.give_back(*mailbox_);
    deallocate();
  }

  const device_facts& device() const { return facts_; }
  bool measuring() const { return measuring_; }

  /// The scratch memory of the next launch, or of several. A call asks before it changes the caller's data.
  scratch reserve(size_t tickets, size_t bytes) {
    const auto [zeros, rest] = carve(tickets * sizeof(uint32_t), workspace::ticket_bytes, bytes);
    return {reinterpret_cast<uint32_t*>(zeros || !workspace_ ? zeros : workspace_->tickets()), rest};
  }

  /// Whether `bytes` more can be had, for a plan that can do without them. Only a loan has a limit.
  bool can_spare(size_t bytes) const {
    return bytes == 0 || !allocator_.loan || measuring_ ||
           allocator_.loan->used + alignment + bytes <= allocator_.loan->bytes;
  }

  /// The same as `reserve`, with slots in place of tickets. A new mark spares kernels the wait to clear them.
  marked_scratch reserve_marked(size_t slots, size_t bytes) {
    const auto [zeros, rest] = carve(slots * sizeof(uint64_t), workspace::slot_bytes, bytes);
    if (zeros) return {reinterpret_cast<uint64_t*>(zeros), 1, rest};
    if (workspace_->last_mark == ~0u) {
      check(cudaMemsetAsync(workspace_->slots(), 0, workspace::slot_bytes, stream_));
      workspace_->last_mark = 0;
    }
    return {reinterpret_cast<uint64_t*>(workspace_->slots()), ++workspace_->last_mark, rest};
  }

  /// Where a kernel of a blocking call leaves a result for the host.
  template <class T>
  T* result() {
    static_assert(sizeof(T) <= mailbox::result_bytes);
    return reinterpret_cast<T*>(inbox().result);
  }

  /// `cause` is what a blocking call reports.
  fault_flag fault(const char* cause = detail::bad_segments_cause) {
    fault_cause_ = cause;
    if (blocking_) return {&inbox().fault, 1};
    return captured_ ? context_.faults.of_graphs() : context_.faults.of_stream(stream_id());
  }

  /// Whether an asynchronous call on this stream, or a graph, has raised its flag. Asking lowers both.
  bool take_faults() const {
    const bool in_stream = fault_board::take(context_.faults.of_stream(stream_id()));
    return fault_board::take(context_.faults.of_graphs()) || in_stream;
  }

  void require(bool condition, const char* cause) const { detail::require(condition, name_, cause); }

  void check_grid(int64_t blocks) const {
    require(blocks <= 0x7fff'ffff, "the input needs more than 2^31 - 1 blocks");
  }

  /// Between any two kinds of memory.
  void copy(void* to, const void* from, size_t bytes) {
    if (!measuring_) check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_));
  }

  /// Memory that lasts as long as this object.
  char* buffer(size_t bytes) { return allocate(bytes); }

  template <class Kernel>
  void launch(Kernel kernel, int64_t blocks) {
    check_grid(blocks);
    if (!measuring_) check(simt::launch(kernel, static_cast<int>(blocks), stream_));
  }

  /// Waits, if the call is a blocking one.
  void finish() {
    if (!blocking_) return;
    if (!allocator_.allocator) deallocate();  // first, because the pool shrinks to its bound in the wait
    const beside_captures guard;
    check(cudaStreamSynchronize(stream_));
    in_flight_ = false;
    detail::require(!mailbox_ || mailbox_->fault == 0, name_, fault_cause_);
  }

 private:
  /// What a null stream means in this build, spelt out for the code that all builds share.
  static cudaStream_t default_stream() {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
    return cudaStreamPerThread;
#else
    return cudaStreamLegacy;
#endif
  }

  void check(cudaError_t code) const { detail::check(code, name_); }

  bool is_captured() const {
    cudaStreamCaptureStatus capture{};
    check(cudaStreamIsCapturing(stream_, &capture));
    return capture != cudaStreamCaptureStatusNone;
  }

  /// Memory for a kernel's state, and `bytes` more. The first is null where the workspace serves, which has
  /// `kept_bytes` for such state. Otherwise it is cleared.
  std::pair<char*, char*> carve(size_t state_bytes, size_t kept_bytes, size_t bytes) {
    state_bytes = detail::round_up(state_bytes, alignment);
    // A graph may run at any time, beside anything, so it gets state of its own.
    if (captured_ || allocator_.allocator || state_bytes > kept_bytes) {
      char* memory = allocate(state_bytes + bytes);
      if (state_bytes > 0 && !measuring_) check(cudaMemsetAsync(memory, 0, state_bytes, stream_));
      return {memory, memory + state_bytes};
    }
    if (!workspace_) workspace_ = &context_.take_workspace(name_, stream_, stream_id());
    // A loan must have room for the state too, so that it is refused alike in a graph and outside one.
    if (allocator_.loan) return {nullptr, allocate(state_bytes + bytes)};
    return {nullptr, bytes <= workspace::scratch_bytes ? workspace_->scratch() : allocate(bytes)};
  }

  mailbox& inbox() { return *(mailbox_ ? mailbox_ : mailbox_ = &context_.mailboxes.take(name_)); }

  /// Asking during a capture would end it.
  unsigned long long stream_id() const {
    unsigned long long id = 0;
    check(cudaStreamGetId(stream_, &id));
    return id;
  }

  char* borrow(detail::scratch_loan& loan, size_t bytes) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): nothing is launched, so any address will do
    char* const first = measuring_ ? reinterpret_cast<char*>(alignment + 1) : loan.memory;
    const size_t begin = loan.used + -(reinterpret_cast<uintptr_t>(first) + loan.used) % alignment;
    loan.used = begin + bytes;
    require(measuring_ || loan.used <= loan.bytes, "the scratch memory is too small");
    return first + begin;
  }

  char* allocate(size_t bytes) {
    if (allocator_.loan) return borrow(*allocator_.loan, bytes);
    allocation& made = allocations_[allocation_count_];
    if (allocator_.allocator) {
      made.bytes = bytes + alignment - 1;
      made.memory = allocator_.allocate(allocator_.allocator, made.bytes, stream_);
      if (!made.memory) throw out_of_memory(name_, made.bytes);
    } else {
      detail::require(!captured_ || context_.pool.stream_ordered(), name_,
                      "the device has no memory pools, so a call in a graph needs an allocator");
      made.memory = context_.allocate(name_, bytes, stream_);
    }
    ++allocation_count_;
    return static_cast<char*>(made.memory) + -reinterpret_cast<uintptr_t>(made.memory) % alignment;
  }

  void deallocate() {
    while (allocation_count_ > 0) {
      const allocation& made = allocations_[--allocation_count_];
      if (allocator_.allocator) {
        allocator_.deallocate(allocator_.allocator, made.memory, made.bytes, stream_);
      } else {
        context_.pool.deallocate(made.memory, stream_);
      }
    }
  }

  const char* name_;
  cudaStream_t stream_;
  bool blocking_;
  bool measuring_;
  named_range range_;
  bool captured_;
  bool in_flight_ = true;
  detail::allocator_ref allocator_;
  context& context_;
  device_facts facts_;
  workspace* workspace_ = nullptr;
  mailbox* mailbox_ = nullptr;
  const char* fault_cause_ = nullptr;
  struct allocation {
    void* memory;
    size_t bytes;
  } allocations_[6] = {};  // a few buffers, and the scratch memory of two launches
  int allocation_count_ = 0;
};

/// Each engine specialises this for its jobs, with `run(call, job, output)`.
template <class Job>
struct engine;

template <class Job, class Output>
void run_job(call& on, const Job& job, const Output& output) {
  engine<Job>::run(on, job, output);
}

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
