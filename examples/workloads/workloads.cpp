// example_workloads [full]: runs each workload of this folder, and checks it against serial loops. The sizes
// are small, unless `full` asks for those of real programs. Built by nvcc it runs on the GPU, and built by
// g++ on the CPU's threads.
#include <chrono>
#include <cstdio>
#include <string_view>

#include "bounding_tree.hpp"
#include "expert_routing.hpp"
#include "group_by.hpp"
#include "sparse_graph.hpp"
#include "splat_binning.hpp"
#include "token_sampling.hpp"

int main(int argc, char** argv) try {
  const bool full = argc == 2 && argv[1] == std::string_view("full");
  if (argc > 1 && !full) throw std::invalid_argument("usage: example_workloads [full]");
#if IMPEL_DEVICE_IS_CUDA
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::puts("This build needs a GPU.");
    return 77;
  }
#endif

  bool all_right = true;
  const auto report = [&](const char* name, auto work) {
    std::chrono::duration<double, std::milli> time{};
    for (int run = 0; run < 2; ++run) {  // the first one warms up
      const auto start = std::chrono::steady_clock::now();
      work.run(impel::par_nosync);
      all_right &= impel::synchronize(impel::par_nosync) == impel::status::ok;
      time = std::chrono::steady_clock::now() - start;
    }
    const bool right = work.results() == work.expected();
    std::printf("%-16s %9.3f ms   %s\n", name, time.count(), right ? "right" : "WRONG");
    all_right &= right;
  };

  using namespace workloads;
  std::mt19937_64 random(1);
  const token_rows rows(full ? 64 : 3, full ? 128'256 : 20'011, random);
  report("splat binning", splat_binning(full ? 3'000'000 : 30'000, random));
  report("expert routing", expert_routing(full ? 32'768 : 2'000, random));
  report("top-k sampling", top_k_sampling(rows, 50));
  report("top-p sampling", top_p_sampling(rows, random));
  report("group by", group_by(full ? 10'000'000 : 100'000, 1'000, random));
  report("sparse graph", sparse_graph(full ? 21 : 12, random));
  report("bounding tree", bounding_tree(full ? 4'000'000 : 40'000, random));
  return all_right ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
