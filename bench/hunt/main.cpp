// bench_hunt [seed [rows [filter]]]: times calls that are drawn at random, lists the worst, and writes
// hunt.tsv.
#include <cstdio>

#include "arena.hpp"

namespace {

using bench::hunt::outcome;

/// The rows in which Impel's time is the largest multiple of `base(row)`.
template <class Base>
void list_worst(const char* title, std::vector<outcome> rows, size_t most, Base base) {
  if (rows.empty()) return;
  const auto ratio = [&](const outcome& each) { return each.times.ours / base(each); };
  std::ranges::sort(rows, std::greater{}, ratio);
  double logs = 0;
  for (const outcome& each : rows) logs += std::log(ratio(each));
  std::printf("\n%s: %.3f in geometric mean, and above 1.03 in %td of %zu rows\n", title,
              std::exp(logs / static_cast<double>(rows.size())),
              std::ranges::count_if(rows, [&](const outcome& each) { return ratio(each) > 1.03; }),
              rows.size());
  std::printf("%6s %9s %9s %9s %9s  row (times in us)\n", "ratio", "Impel", "native", "CCCL", "floor");
  rows.resize(std::min(rows.size(), most));
  for (const outcome& each : rows) {
    std::printf("%6.2f %9.1f %9.1f %9.1f %9.1f  %s\n", ratio(each), each.times.ours, each.native,
                each.times.peer, each.times.floor, each.times.name.c_str());
  }
}

}  // namespace

int main(int argc, char** argv) try {
  namespace hunt = bench::hunt;
  const uint64_t seed = argc > 1 ? std::stoull(argv[1]) : std::random_device{}();
  const int count = argc > 2 ? std::stoi(argv[2]) : 300;
  std::fprintf(stderr, "seed %llu\n", static_cast<unsigned long long>(seed));
  // A seed's rows must not depend on the order of linking.
  std::ranges::sort(hunt::item_types(), {},
                    [](const hunt::item_type& each) { return std::string(each.name); });

  bench::suite rows(argc > 3 ? argv[3] : "", seed);
  hunt::arena arena(rows.clock);
  std::vector<outcome> all, large_ported;
  // A kernel's fault lasts, and would fail every later row.
  for (int i = 0; i < count && cudaDeviceSynchronize() == cudaSuccess; ++i) {
    const hunt::trial trial = hunt::draw(rows.random());
    rows.attempt(trial.name, [&] {
      outcome& found = all.emplace_back(arena.measure(trial));
      found.times.name = trial.name;
      if (trial.by != hunt::interface::native && found.moved >= 64 << 20) large_ported.push_back(found);
      return found.times;
    });
  }

  rows.save("build/hunt.tsv");
  list_worst("Impel over CCCL", all, 40, [](const outcome& each) { return each.times.peer; });
  list_worst("Impel over the floor", all, 15, [](const outcome& each) { return each.times.floor; });
  list_worst("thrust:: and cub:: over the native call, from 64 MiB", large_ported, 15,
             [](const outcome& each) { return each.native; });
  rows.verify();
  return 0;
} catch (const std::exception& error) {
  std::fflush(stdout);
  std::fprintf(stderr, "\nbench_hunt: %s\n", error.what());
  return 1;
}
