// Which rows there are, and their targets. A row's first word is its group.
#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <sstream>

#include "shapes.hpp"

namespace bench {
namespace {

std::string name_of(const char* group, op operation, type item, const std::string& rest) {
  return std::string(group) + " " + op_names[static_cast<int>(operation)] + " " +
         type_names[static_cast<int>(item)] + " " + rest;
}

void whole(suite& rows, const char* group, op operation, type item, int64_t items, double published = 0) {
  const bool half_sum = operation == op::sum && (item == type::f16 || item == type::bf16);
  const int64_t moved = items * bytes_of(item);
  rows.compare(name_of(group, operation, item, spell(items)), ours::whole, peer::whole,
               {item, operation, items},
               operation == op::argmax ? 16
               : half_sum              ? 4
                                       : bytes_of(item),
               moved, {if_large(moved, 1.05), 0, published});
}

void fixed(suite& rows, const char* group, op operation, type item, int64_t items, int64_t size,
           double published = 0) {
  const int64_t count = items / size;
  const int64_t moved = count * (size + 1) * bytes_of(item);
  const double of_floor = published > 0 ? 1.05 : bytes_of(item) <= 2 ? 1.4 : 1.15;
  rows.compare(
      name_of(group, operation, item, spell(items) + " by " + spell(size)), ours::fixed, peer::fixed,
      {.item = item, .operation = operation, .items = count * size, .segments = count, .segment_size = size},
      count * bytes_of(item), moved, {if_large(moved, of_floor), 0, published});
}

/// As offsets. Then with no item count: as bounds that view the offsets twice, as adjacent bounds in two
/// arrays, and as bounds that leave gaps.
void listed(suite& rows, type item, int64_t items, const distribution& lengths) {
  const std::array groups{"offsets", "bounds", "arrays", "gaps"};
  const auto name = [&](const char* group) {
    return name_of(group, op::sum, item, spell(items) + " " + lengths.name);
  };
  std::mt19937_64 random(rows.random());
  if (std::ranges::none_of(groups, [&](const char* group) { return rows.wants(name(group)); })) return;

  std::vector<int> offsets = lengths.offsets(items, random);
  const int64_t count = std::ssize(offsets) - 1;
  const auto begins = upload(offsets.data(), count + 1);
  const auto add = [&](const char* group, const int* ends, double of_floor) {
    const int64_t moved =
        (items + count) * bytes_of(item) + count * (ends && ends != begins.get() + 1 ? 8 : 4);
    rows.compare(name(group), ours::listed, peer::listed,
                 {.item = item,
                  .operation = op::sum,
                  .items = items,
                  .segments = count,
                  .begins = begins.get(),
                  .ends = ends},
                 count * bytes_of(item), moved, {if_large(moved, of_floor)});
  };
  add(groups[0], nullptr, 1.3);
  add(groups[1], begins.get() + 1, 1.3);
  add(groups[2], upload(offsets.data() + 1, count).get(), 1.3);
  for (int64_t i = count; i > 0; i -= 7) offsets[i] = std::max(offsets[i] - 1, offsets[i - 1]);
  add(groups[3], upload(offsets.data() + 1, count).get(), 0);
}

}  // namespace

void add_warp_rows(suite& rows) {
  const auto add = [&](const char* group, type item) {
    for (const auto& [operation, width] : {std::pair{op::sum, 32}, {op::min, 32}, {op::sum, 8}}) {
      if (item == type::c64 && operation == op::min) continue;
      rows.compare(name_of(group, operation, item, "of " + spell(width) + " lanes"), ours::warp, peer::warp,
                   {.item = item, .operation = operation, .items = large, .segment_size = width},
                   large / warp_repeats / width * bytes_of(item), 0, {});
    }
  };
  for (const type item : {type::i16, type::i32, type::i64, type::i128, type::f32, type::f64})
    add("warp", item);
  for (const type item : {type::f16, type::bf16, type::c64}) add("warp-packed", item);
}

void add_whole_rows(suite& rows) {
  for (const type item : {type::i8, type::f32, type::f64}) {
    for (int log = 10; log <= 28; log += 2) whole(rows, "reduce", op::sum, item, int64_t{1} << log);
    for (int i = 0; i < 6; ++i)
      whole(rows, "reduce", op::sum, item, any_size(rows, 10 + 3 * i, 13 + 3 * i) | 1);
    if (item == type::f64) continue;
    for (const int log : {12, 20, 28}) whole(rows, "reduce", op::argmax, item, int64_t{1} << log);
  }
}

void add_host_rows(suite& rows) {
  const auto result = device_bytes(sizeof(float));
  for (const int64_t items : {int64_t{1} << 10, int64_t{1} << 15, int64_t{1} << 20, any_size(rows, 10, 20)}) {
    for (const bool caching : {false, true}) {
      const std::string name = name_of("blocking", op::sum, type::f32,
                                       spell(items) + (caching ? " against a caching allocator" : ""));
      if (!rows.wants(name)) continue;
      float sums[2] = {1, 2};
      const auto time = [&](const suite::maker& side, float* sum) {
        return rows.clock.on_host(side({.item = type::f32,
                                        .operation = op::sum,
                                        .items = items,
                                        .in = rows.input(type::f32),
                                        .out = sum,
                                        .caching = caching}));
      };
      rows.add({name, time(ours::blocking, sums), time(peer::blocking, sums + 1),
                rows.clock.floor(4 * items) - rows.clock.launch + rows.clock.launch_and_wait, 0,
                sums[0] == sums[1]},
               {.speedup = caching ? 1.0 : 2.0});
    }
  }
  for (const int burst : {1, 32}) {
    const std::string name =
        name_of("enqueue", op::sum, type::f32, "2^20, waiting after every " + spell(burst));
    if (!rows.wants(name)) continue;
    const problem given{type::f32, op::sum, 1 << 20, rows.input(type::f32), result.get()};
    rows.add(
        {name, rows.clock.to_enqueue(ours::enqueue(given), burst),
         rows.clock.to_enqueue(peer::enqueue(given), burst), rows.clock.to_enqueue(empty_launch, burst), 0},
        {.speedup = 2});
  }
}

void add_fixed_rows(suite& rows) {
  for (const type item : {type::i8, type::i16, type::f32, type::f64, type::i128}) {
    for (const int64_t size : {1, 3, 5, 7, 8, 12, 16, 17, 33, 100, 257, 1000, 1025, 4097, 10'001, 100'003,
                               1 << 20, 1 << 23, 1 << 26}) {
      fixed(rows, "fixed", op::sum, item, large, size);
    }
    for (int i = 0; i < 8; ++i)
      fixed(rows, "fixed", i % 2 ? op::min : op::sum, item, large, any_size(rows, i * 2, i * 2 + 2));
    for (int i = 0; i < 2; ++i) fixed(rows, "fixed", op::sum, item, large, any_size(rows, 16, 26));
    if (item != type::i8 && item != type::f32) continue;
    for (const int log : {12, 16, 20, 24}) {
      for (const int64_t size : {4, 17, 256, 4000})
        fixed(rows, "fixed-small", op::sum, item, int64_t{1} << log, size);
    }
  }
}

void add_listed_rows(suite& rows) {
  const int64_t items = large / 4;
  for (const int64_t mean : {1, 4, 16, 64, 256, 4096, 1 << 16, 1 << 23})
    listed(rows, type::f32, items, with_mean(mean));
  for (const distribution& each : {power_law, mostly_empty, two_halves, all_of(2000), all_of(50'000)})
    listed(rows, type::f32, items, each);
  listed(rows, type::f32, items + any_size(rows, 10, 25), with_mean(any_size(rows, 1, 20)));
  for (const type item : {type::i8, type::f64}) {
    for (const distribution& each : {with_mean(16), with_mean(1000), power_law})
      listed(rows, item, item == type::i8 ? large : items, each);
  }
  listed(rows, type::f32, items / 256,
         {"99.9% empty", [](double uniform, double) { return uniform < 0.001 ? 4 : 0; }});
  for (const int log : {10, 14, 18, 20, 22}) {
    for (const distribution& each : {with_mean(4), with_mean(256), with_mean(4096), all_of(1000), power_law})
      listed(rows, type::f32, int64_t{1} << log, each);
  }
}

void add_published_rows(suite& rows, const std::string& path) {
  constexpr std::array their_names{"I8",     "I16",           "I32", "I64", "I128",
                                   "__half", "__nv_bfloat16", "F32", "F64", "C64"};
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  for (std::string line; std::getline(file, line);) {
    std::string algorithm, operation, item, size;
    double before = 0, after = 0;
    if (!(std::istringstream(line) >> algorithm >> operation >> item >> size >> before >> after))
      continue;  // a heading
    const auto which = static_cast<type>(std::ranges::find(their_names, item) - their_names.begin());
    const op how = operation == "sum" ? op::sum : op::min;
    if (algorithm == "reduce") {
      whole(rows, size == "I32" ? "grid" : "grid-i64", how, which, large, std::min(before, after));
    } else {
      fixed(rows, "grid", how, which, large, std::stoll(size), std::min(before, after));
    }
  }
}

}  // namespace bench
