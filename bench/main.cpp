// bench [filter [seed]]: times Impel, CCCL and the hardware's floor side by side, and writes bench.tsv.
#include <cstdio>

#include "suite.hpp"

int main(int argc, char** argv) try {
  const uint64_t seed = argc > 2 ? std::stoull(argv[2]) : std::random_device{}();
  std::fprintf(stderr, "seed %llu\n", static_cast<unsigned long long>(seed));
  bench::suite rows(argc > 1 ? argv[1] : "", seed);
  bench::add_warp_rows(rows);
  bench::add_whole_rows(rows);
  bench::add_host_rows(rows);
  bench::add_fixed_rows(rows);
  bench::add_listed_rows(rows);
  bench::add_pass_rows(rows);
  bench::add_sort_rows(rows);
  bench::add_placing_rows(rows);
  bench::add_workload_rows(rows);
  bench::add_published_rows(rows, "bench/data/warp-reduce-proposal-h100.tsv");
  rows.save("build/bench.tsv");
  rows.print();
  rows.verify();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "\nbench: %s\n", error.what());
  return 1;
}
