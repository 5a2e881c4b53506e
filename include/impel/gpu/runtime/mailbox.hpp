// Host memory that kernels write to, which spares a blocking call the copy of its result.
#pragma once

#include <impel/gpu/fault.hpp>
#include <impel/gpu/runtime/pool.hpp>

#include <atomic>
#include <mutex>
#include <vector>

namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE {

/// A zeroed `T` in such memory, for the life of the context.
template <class T>
T* make_mapped(const char* call) {
  const beside_captures guard;
  void* memory = nullptr;
  detail::check(cudaHostAlloc(&memory, sizeof(T), cudaHostAllocMapped), call);
  return new (memory) T{};
}

struct mailbox {
  static constexpr size_t result_bytes = 2048;

  alignas(256) unsigned char result[result_bytes];
  uint64_t fault;
};

/// There are only ever as many mailboxes as there were blocking calls at once.
class mailboxes {
 public:
  mailbox& take(const char* call) {
    const std::scoped_lock lock(mutex_);
    if (free_.empty()) {
      free_.reserve(++made_);
      return *make_mapped<mailbox>(call);
    }
    mailbox* found = free_.back();
    free_.pop_back();
    found->fault = 0;
    return *found;
  }

  void give_back(mailbox& used) noexcept {
    const std::scoped_lock lock(mutex_);
    free_.push_back(&used);
  }

 private:
  std::mutex mutex_;
  std::vector<mailbox*> free_;
  size_t made_ = 0;
};

/// The faults of asynchronous calls. A stream's identifier picks its word and is the mark left there, so a
/// stream needs no entry of its own, and never reads another's fault.
class fault_board {
 public:
  explicit fault_board(const char* call) : board_(make_mapped<words>(call)) {}

  fault_flag of_stream(uint64_t id) const { return {&board_->streams[id % size], id + 1}; }
  /// A graph can be replayed on any stream, so all graphs share one word.
  fault_flag of_graphs() const { return {&board_->graphs, 1}; }

  /// Whether the flag is raised. Asking lowers it.
  static bool take(fault_flag flag) {
    return std::atomic_ref(*flag.word).compare_exchange_strong(flag.mark, 0);
  }

 private:
  static constexpr size_t size = 8191;  // a prime, so that evenly spaced identifiers do not collide
  struct words {
    uint64_t streams[size];
    uint64_t graphs;
  };
  words* board_;
};

}  // namespace impel::gpu::inline IMPEL_MEMORY_NAMESPACE
