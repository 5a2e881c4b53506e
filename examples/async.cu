// Asynchronous calls: the total of each row and the largest of those totals stay on the device, and the host
// waits once. The same calls are then captured in a graph, and replayed on rows that are cut differently.
#include <cstdio>
#include <impel/reduce.hpp>
#include <impel/vector.hpp>

namespace {

void check(cudaError_t code) {
  if (code != cudaSuccess) throw impel::cuda_error("example", code);
}

bool report(const char* what, bool right) {
  std::printf("%-46s %s\n", what, right ? "right" : "WRONG");
  return right;
}

bool run() {
  const impel::device_vector<int> ones(1'000'000, 1);
  impel::device_vector<int> offsets{0, 100, 700'000, 1'000'000}, totals(3);
  impel::device_vector<impel::indexed<int>> largest(1);
  const auto largest_is = [&](int total, int row) {
    const impel::indexed<int> found = largest[0];
    return found.value == total && found.index == row;
  };

  cudaStream_t stream = nullptr;
  check(cudaStreamCreate(&stream));
  const auto async = impel::par_nosync.on(stream);
  const auto enqueue = [&] {
    impel::segmented_reduce(async, ones, impel::segments::offsets(offsets), totals);
    impel::argmax_into(async, totals, largest);
  };

  enqueue();
  bool right = report("Two calls and one wait",
                      impel::synchronize(async) == impel::status::ok && largest_is(699'900, 1));

  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  enqueue();
  check(cudaStreamEndCapture(stream, &graph));
  check(cudaGraphInstantiate(&ready, graph, 0));

  offsets[2] = 200;
  check(cudaGraphLaunch(ready, stream));
  right &= report("A graph, replayed with other offsets",
                  impel::synchronize(async) == impel::status::ok && largest_is(999'800, 2));

  offsets[3] = 2'000'000;
  check(cudaGraphLaunch(ready, stream));
  right &= report("An offset past the end sets the status",
                  impel::synchronize(async) == impel::status::bad_segments);

  impel::trim();
  right &= report("A trim empties the pool", impel::pool_bytes() == 0);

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
