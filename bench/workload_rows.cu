// The rows that time examples/workloads/ from end to end.
#include <workloads/bounding_tree.hpp>
#include <workloads/expert_routing.hpp>
#include <workloads/group_by.hpp>
#include <workloads/sparse_graph.hpp>
#include <workloads/splat_binning.hpp>
#include <workloads/token_sampling.hpp>

#include "recycled.hpp"
#include "shapes.hpp"
#include "workloads.hpp"

namespace bench {
namespace {

using namespace workloads;

template <class Key, class Value>
peer::pairs<Key, Value> pairs_of(const impel::device_vector<Key>& keys,
                                 const impel::device_vector<Value>& values,
                                 impel::device_vector<Key>& keys_out,
                                 impel::device_vector<Value>& values_out) {
  return {keys.data(), values.data(), keys_out.data(), values_out.data(), static_cast<int>(keys.size())};
}

/// The peer's steps on a workload's arrays, and the bytes that its floor counts.
struct rival {
  peer::steps steps;
  size_t moved;
};

rival rival_of(splat_binning& w) {
  return {
      peer::bin_splats(w.counts.data(), w.offsets.data(), static_cast<int>(w.counts.size()),
                       pairs_of(w.keys, w.splats, w.sorted_keys, w.sorted_splats), splat_binning::key_bits),
      8 * w.counts.size() + 24 * w.keys.size()};
}

rival rival_of(expert_routing& w) {
  return {peer::route(pairs_of(w.chosen, w.requests, w.sorted_chosen, w.sorted_requests),
                      expert_routing::key_bits, w.offsets.data(), expert_routing::experts),
          16 * w.chosen.size() + 4 * w.offsets.size()};
}

rival rival_of(top_k_sampling& w) {
  return {peer::top_k(pairs_of(w.probabilities, w.tokens, w.best, w.best_tokens), w.rows, w.k),
          4 * w.tokens.size() + 8 * w.best.size()};
}

rival rival_of(top_p_sampling& w) {
  return {peer::top_p(pairs_of(w.probabilities, w.tokens, w.sorted, w.sorted_tokens), w.rows, w.sums.data(),
                      w.draws.data(), w.drawn.data()),
          20 * w.tokens.size()};
}

rival rival_of(group_by& w) {
  return {peer::group(pairs_of(w.keys, w.amounts, w.groups, w.totals), w.group_count.data()),
          16 * w.keys.size()};
}

rival rival_of(sparse_graph& w) {
  return {peer::walk(pairs_of(w.targets, w.sources, w.turned_sources, w.turned_targets), w.scale,
                     w.offsets.data(), w.weights.data(), w.sums.data(), w.turned_offsets.data()),
          16 * w.targets.size() + 16 * w.sums.size()};
}

rival rival_of(bounding_tree& w) {
  return {peer::build({pairs_of(w.boxes, w.ids, w.sorted_boxes, w.sorted_ids), w.scene.data(), w.codes.data(),
                       w.sorted_codes.data(), w.leaves.data(), w.leaf_count.data()}),
          (32 + 2 * 36 + 8) * w.boxes.size()};
}

auto comparable(const auto& work) { return work.results(); }

/// The peer orders a row's best in any way, and may keep either of two equal ones.
std::vector<float> comparable(const top_k_sampling& work) {
  const std::vector<float> all = work.probabilities.to_host();
  const std::vector<int> tokens = work.best_tokens.to_host();
  std::vector<float> best = work.best.to_host();
  for (size_t i = 0; i < best.size(); ++i) {
    if (all.at(i / work.k * work.vocabulary + tokens[i]) != best[i])
      throw std::runtime_error("a token lost its key");
  }
  for (auto row = best.begin(); row != best.end(); row += work.k) std::sort(row, row + work.k);
  return best;
}

/// The steps in turn, each in its quickest way.
run quickest(const peer::steps& steps, const stopwatch& clock) {
  std::vector<run> chosen;
  for (const peer::ways& ways : steps) {
    std::vector<double> times;
    for (const run& way : ways) times.push_back(clock.on_device(way));
    chosen.push_back(ways[std::ranges::min_element(times) - times.begin()]);
  }
  return [=](cudaStream_t stream) {
    for (const run& step : chosen) step(stream);
  };
}

run as_graph(const run& work) {
  cudaStream_t capturing = nullptr;
  check(cudaStreamCreateWithFlags(&capturing, cudaStreamNonBlocking));
  const std::shared_ptr<CUstream_st> owner(capturing, cudaStreamDestroy);
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  check(cudaStreamBeginCapture(capturing, cudaStreamCaptureModeRelaxed));  // lets the allocator grow
  work(capturing);
  check(cudaStreamEndCapture(capturing, &graph));
  check(cudaGraphInstantiate(&ready, graph, 0));
  check(cudaGraphDestroy(graph));
  return [work, ready = std::shared_ptr<CUgraphExec_st>(ready, cudaGraphExecDestroy)](cudaStream_t stream) {
    check(cudaGraphLaunch(ready.get(), stream));
  };
}

/// `make(random)` gives the workload.
template <class Make>
void add(suite& rows, const std::string& shape, Make make, bool in_graph = false) {
  std::mt19937_64 random(rows.random());
  rows.attempt("workload " + shape, [&] {
    auto ours = make(random), theirs = ours;
    const auto [steps, moved] = rival_of(theirs);
    recycled scratch;
    const bool reserve = in_graph || moved > 128 << 20;  // the pool keeps enough for the others
    run our_run = [&](cudaStream_t stream) {
      reserve ? ours.run(impel::par_nosync(scratch).on(stream)) : ours.run(impel::par_nosync.on(stream));
    };
    run their_run = quickest(steps, rows.clock);
    if (in_graph) our_run = as_graph(our_run), their_run = as_graph(their_run);
    return row{.ours = rows.clock.on_device(our_run),
               .peer = rows.clock.on_device(their_run),
               .floor = rows.clock.floor(static_cast<int64_t>(moved)),
               .agrees = comparable(ours) == comparable(theirs)};
  });
}

}  // namespace

void add_workload_rows(suite& rows) {
  using engine = std::mt19937_64;
  add(rows, "splats 3000000", [](engine& random) { return splat_binning(3'000'000, random); });
  for (const int tokens : {16, 256, 4096, 32'768}) {
    const auto make = [&](engine& random) { return expert_routing(tokens, random); };
    add(rows, "routing " + spell(tokens) + " tokens", make);
    add(rows, "routing " + spell(tokens) + " tokens in a graph", make, true);
  }
  for (const int count : {1, 16, 256}) {
    const std::string of_rows = " of " + spell(count) + " x 128256";
    const auto input = [&](engine& random) { return token_rows(count, 128'256, random); };
    for (const int k : {50, 1000})
      add(rows, "sampling top-" + spell(k) + of_rows,
          [&](engine& random) { return top_k_sampling(input(random), k); });
    add(rows, "sampling top-p" + of_rows,
        [&](engine& random) { return top_p_sampling(input(random), random); });
  }
  for (const int size : {100'000, 3'000'000, 100'000'000}) {
    for (const int distinct : {20, 10'000, 1'000'000}) {
      if (distinct > size) continue;
      add(rows, "group-by " + spell(size) + " rows, " + spell(distinct) + " keys",
          [&](engine& random) { return group_by(size, distinct, random); });
    }
  }
  add(rows, "graph R-MAT 2^21", [](engine& random) { return sparse_graph(21, random); });
  for (const int size : {100'000, 1'000'000, 10'000'000})
    add(rows, "tree " + spell(size) + " boxes", [&](engine& random) { return bounding_tree(size, random); });
}

}  // namespace bench
