#include "suite.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <regex>

namespace bench {
namespace {

void show_progress(size_t number, const std::string& name) {
  std::fprintf(stderr, "\r%5zu %-80s", number, name.c_str());
}

}  // namespace

suite::suite(std::string filter, uint64_t seed)
    : random(seed),
      filter_(std::move(filter)),
      seed_(seed),
      in_(device_bytes(16 * large)),
      our_out_(device_bytes(16 * large)),
      peer_out_(device_bytes(16 * large)) {
  cudaDeviceProp card{};
  check(cudaGetDeviceProperties(&card, 0));
  card_ = card.name;
}

bool suite::wants(const std::string& name) const { return std::regex_search(name, std::regex(filter_)); }

const void* suite::input(type item) {
  if (filled_with_ != static_cast<int>(item)) fill_randomly(in_.get(), item, large, seed_);
  filled_with_ = static_cast<int>(item);
  return in_.get();
}

void suite::compare(const std::string& name, const maker& ours, const maker& peer, problem given,
                    int64_t out_bytes, int64_t moved, goal wanted) {
  if (!wants(name)) return;
  if (!given.in) given.in = input(given.item);
  const auto time = [&](const maker& side, char* out) {
    check(cudaMemset(out, 0x55, out_bytes));
    given.out = out;
    return clock.on_device(side(given));
  };
  row measured{name, time(ours, our_out_.get()), time(peer, peer_out_.get()), clock.floor(moved), 0};
  // An argmax has padding between its value and its index.
  const auto agree = [&](int64_t first, int64_t bytes) {
    return same_bytes(our_out_.get() + first, peer_out_.get() + first, bytes);
  };
  measured.agrees =
      given.operation == op::argmax ? agree(0, bytes_of(given.item)) && agree(8, 8) : agree(0, out_bytes);
  add(measured, wanted);
}

void suite::add(row measured, goal wanted) {
  measured.target = 1.03 * measured.peer;
  if (wanted.of_floor > 0)
    measured.target = std::min(measured.target, std::max(wanted.of_floor * measured.floor, wanted.published));
  if (wanted.speedup > 0) measured.target = std::min(measured.target, measured.peer / wanted.speedup);
  show_progress(rows_.size() + 1, measured.name);
  rows_.push_back(std::move(measured));
}

void suite::attempt(const std::string& name, const std::function<row()>& measure) try {
  if (!wants(name)) return;
  show_progress(rows_.size() + 1, name);  // names the row that hangs
  row measured = measure();
  measured.name = name;
  add(std::move(measured), {});
} catch (const std::exception& error) {
  failures_ += "\n  " + name + ": " + error.what();
  cudaGetLastError();
}

void suite::save(const std::string& path) const {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "w"), std::fclose);
  if (!file) throw std::runtime_error("cannot write " + path);
  std::fprintf(stderr, "\n");
  for (FILE* to : {stdout, file.get()}) {
    std::fprintf(to, "# %s; copy %.2f TB/s; empty launch %.1f us; seed %llu\n", card_.c_str(),
                 clock.bytes_per_microsecond / 1e6, clock.launch, static_cast<unsigned long long>(seed_));
  }

  std::fprintf(file.get(), "row\timpel_us\tcccl_us\tfloor_us\ttarget_us\n");
  for (const row& each : rows_) {
    std::fprintf(file.get(), "%s\t%.2f\t%.2f\t%.2f\t%.2f\n", each.name.c_str(), each.ours, each.peer,
                 each.floor, each.target);
  }
}

void suite::print() const {
  std::map<std::string, std::vector<row>> groups;
  for (const row& each : rows_) groups[each.name.substr(0, each.name.find(' '))].push_back(each);

  std::vector<row> sorted = rows_;
  std::ranges::sort(sorted, std::greater{}, [](const row& each) { return each.ours / each.target; });
  std::printf("%-48s %9s %9s %9s %9s %8s %8s\n", "row (times in us)", "Impel", "CCCL", "floor", "target",
              "speedup", "x floor");
  for (const row& each : sorted) {
    std::printf("%-48s %9.1f %9.1f %9.1f %9.1f %8.2f %8.2f%s\n", each.name.c_str(), each.ours, each.peer,
                each.floor, each.target, each.peer / each.ours, each.ours / each.floor,
                each.ours > each.target ? "  missed" : "");
  }
  for (const auto& [name, members] : groups) {
    double logs = 0;
    for (const row& each : members) logs += std::log(each.peer / each.ours);
    std::printf("%-12s %4zu rows, %3td missed, speedup %.2f in geometric mean\n", name.c_str(),
                members.size(),
                std::ranges::count_if(members, [](const row& each) { return each.ours > each.target; }),
                std::exp(logs / static_cast<double>(members.size())));
  }
}

void suite::verify() const {
  std::string wrong = failures_;
  for (const row& each : rows_) wrong += each.agrees ? "" : "\n  " + each.name + ": the results differ";
  if (!wrong.empty()) throw std::runtime_error("these rows failed:" + wrong);
}

}  // namespace bench
