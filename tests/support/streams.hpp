// Streams and graphs for tests, and a way to keep a stream from running.
#pragma once

#include <atomic>
#include <functional>
#include <support/kernels.hpp>

namespace test {

inline void check(cudaError_t code) { impel::detail::check(code, "test"); }

/// A stream that no other waits for.
class stream {
 public:
  stream() { check(cudaStreamCreateWithFlags(&handle_, cudaStreamNonBlocking)); }
  ~stream() { cudaStreamDestroy(handle_); }
  stream(const stream&) = delete;
  stream& operator=(const stream&) = delete;

  operator cudaStream_t() const { return handle_; }

 private:
  cudaStream_t handle_ = nullptr;
};

/// What `enqueue` puts on a stream, captured in the strictest mode.
class graph {
 public:
  graph(cudaStream_t on, const std::function<void()>& enqueue) {
    check(cudaStreamBeginCapture(on, cudaStreamCaptureModeGlobal));
    EXPECT_NO_THROW(enqueue());
    check(cudaStreamEndCapture(on, &captured_));
    check(cudaGraphInstantiate(&ready_, captured_, 0));
  }
  ~graph() {
    cudaGraphExecDestroy(ready_);
    cudaGraphDestroy(captured_);
  }
  graph(const graph&) = delete;
  graph& operator=(const graph&) = delete;

  cudaGraph_t get() const { return captured_; }
  void replay(cudaStream_t on) const { check(cudaGraphLaunch(ready_, on)); }

 private:
  cudaGraph_t captured_ = nullptr;
  cudaGraphExec_t ready_ = nullptr;
};

struct gate {
  int open;
  int timed_out;
};

struct wait_at_gate {
  /// Some seconds on a GPU, where each look crosses the bus. The emulated host cannot run meanwhile.
  static constexpr int patience = on_gpu ? 3'000'000 : 100;
  volatile gate* place;

  IMPEL_DEVICE void operator()(no_shared_memory&) const {
    int looks = 0;
    impel::simt::wait_until([&] { return place->open != 0 || ++looks == patience; });
    if (looks == patience) place->timed_out = 1;
  }
};

/// Keeps a stream from running until `release`. A host call that waits for it meanwhile makes the gate time
/// out. The first launch of a kernel may wait, and so may `cudaMalloc` and `cudaFree`: do those beforehand.
class hold {
 public:
  explicit hold(cudaStream_t held) {
    void* memory = nullptr;
    check(cudaHostAlloc(&memory, sizeof(gate), cudaHostAllocMapped));
    gate_ = new (memory) gate{};
    impel::gpu::call("test", held, false).launch(kernel<1, no_shared_memory, wait_at_gate>{{gate_}}, 1);
  }
  ~hold() {
    static_cast<void>(release());
    cudaFreeHost(gate_);
  }
  hold(const hold&) = delete;
  hold& operator=(const hold&) = delete;

  /// Lets all work run to its end, and says whether the stream had stood still until now.
  [[nodiscard]] bool release() {
    std::atomic_ref<int>(gate_->open) = 1;
    return cudaDeviceSynchronize() == cudaSuccess && gate_->timed_out == 0;
  }

 private:
  gate* gate_;
};

}  // namespace test
