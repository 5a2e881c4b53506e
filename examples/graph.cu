// Select, scan and reduce in one graph. How many items the selection keeps never leaves the device, so the
// same graph serves any data.
#include <cstdio>
#include <impel/impel.hpp>

namespace {

void check(cudaError_t code) {
  if (code != cudaSuccess) throw impel::cuda_error("example", code);
}

struct positive {
  __host__ __device__ bool operator()(int64_t x) const { return x > 0; }
};

bool run() {
  constexpr int64_t size = 1'000'000;
  impel::device_vector<int64_t> items(size), kept(size), count(1), total(1);
  cudaStream_t stream = nullptr;
  check(cudaStreamCreate(&stream));
  const auto async = impel::par_nosync.on(stream);

  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  impel::copy_if_into(async, items, count, kept, positive{});
  impel::inclusive_scan(async, impel::counted(kept, count), kept);
  impel::reduce_into(async, impel::counted(kept, count), total);
  check(cudaStreamEndCapture(stream, &graph));
  check(cudaGraphInstantiate(&ready, graph, 0));

  bool right = true;
  for (const int64_t n : {0, 1000, 900'000}) {
    impel::sequence(async, items, n + 1 - size);  // ends with 1 to n
    check(cudaGraphLaunch(ready, stream));
    right &= impel::synchronize(async) == impel::status::ok && total[0] == n * (n + 1) * (n + 2) / 6;
    std::printf("%7ld items kept: %s\n", count.to_host()[0], right ? "right" : "WRONG");
  }

  check(cudaGraphExecDestroy(ready));
  check(cudaGraphDestroy(graph));
  check(cudaStreamDestroy(stream));
  return right;
}

}  // namespace

int main() try {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::puts("Skipped: this machine has no GPU.");
    return 77;
  }
  return run() ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
