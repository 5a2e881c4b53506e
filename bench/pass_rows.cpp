// The rows of the algorithms that go over their input once, and their targets.
#include "passes.hpp"
#include "shapes.hpp"

namespace bench {
namespace {

std::string name_of(const std::string& group, type item, int64_t items) {
  return group + " " + type_names[static_cast<int>(item)] + " " + spell(items);
}

/// `moved` is in items of the problem's type.
void add(suite& rows, const std::string& name, pass algorithm, const problem& given, double moved,
         double of_floor, double speedup = 0) {
  const auto bytes = static_cast<int64_t>(moved * static_cast<double>(bytes_of(given.item)));
  rows.compare(name, std::bind_front(ours::one_pass, algorithm), std::bind_front(peer::one_pass, algorithm),
               given, 256 + given.items * (bytes_of(given.item) + 4), bytes,
               {if_large(bytes, of_floor), speedup});
}

void plain(suite& rows, type item, int64_t items) {
  const auto row = [&](const char* group, pass algorithm, double moved, double of_floor, double speedup = 0) {
    add(rows, name_of(group, item, items), algorithm, {item, op::sum, items},
        moved * static_cast<double>(items), of_floor, speedup);
  };
  const bool narrow = bytes_of(item) <= 2;
  const double speedup = items <= 1 << 20 ? 1.3 : narrow && items == large ? 2 : 0;
  row("scan", pass::scan, 2, narrow ? 1.4 : 1.1, speedup);
  row("select", pass::select, narrow ? 1.5 : 1 + 3.0 / 7, narrow ? 0 : 1.15, speedup);
  row("partition", pass::partition, 2, narrow ? 0 : 1.15, items == large ? speedup : 0);
  row("map transform", pass::transform, 2, 1.05);
  row("map fill", pass::fill, 1, 1.05);
  row("map reverse", pass::reverse, 2, 1.05);
  row("map difference", pass::difference, 2, 1.05);
  if (item != type::f32) return;
  row("find", pass::find, 1, 1.05);
  row("scan transformed", pass::scan_mapped, 2, 1.1);
  if (2 * items > large) return;
  row("map add", pass::add, 3, 1.05);
  row("map add zipped", pass::add_zipped, 3, 1.05);
}

void runs(suite& rows, int64_t items, const distribution& lengths) {
  const auto name = [&](const char* group) { return name_of(group, type::f32, items) + " " + lengths.name; };
  std::mt19937_64 random(rows.random());
  if (!rows.wants(name("scan-segments")) && !rows.wants(name("by-key scan"))) return;
  const std::vector<int> offsets = lengths.offsets(items, random);
  const int64_t count = std::ssize(offsets) - 1;
  std::vector<int> keys(items);
  double filled = 0;
  for (int i = 0; i < count; ++i) {
    std::fill(keys.begin() + offsets[i], keys.begin() + offsets[i + 1], i);
    filled += offsets[i] < offsets[i + 1];
  }
  const auto size = static_cast<double>(items);
  const auto row = [&](const char* group, pass algorithm, const int* marks, double moved, double of_floor) {
    add(rows, name(group), algorithm,
        {.item = type::f32, .operation = op::sum, .items = items, .segments = count, .begins = marks}, moved,
        of_floor);
  };
  row("scan-segments", pass::scan_segments, upload(offsets.data(), count + 1).get(),
      2 * size + static_cast<double>(count), 1.3);
  const auto marks = upload(keys.data(), items);
  row("by-key scan", pass::scan_by_key, marks.get(), 3 * size, 1.2);
  row("by-key reduce", pass::reduce_by_key, marks.get(), 2 * (size + filled), 1.2);
  row("by-key unique", pass::unique, marks.get(), size + filled, 1.2);
  row("by-key encode", pass::encode, marks.get(), size + 2 * filled, 1.2);
}

void blocking(suite& rows, const char* group, pass algorithm, int64_t items) {
  const std::string name = name_of(group, type::f32, items);
  if (!rows.wants(name)) return;
  const auto out = device_bytes(256 + 4 * items);
  const problem given{type::f32, op::sum, items, rows.input(type::f32), out.get()};
  rows.add({name, rows.clock.on_host(ours::one_pass(algorithm, given)),
            rows.clock.on_host(peer::one_pass(algorithm, given)),
            rows.clock.floor(4 * items) - rows.clock.launch + rows.clock.launch_and_wait, 0},
           {.speedup = 2});
}

}  // namespace

void add_pass_rows(suite& rows) {
  for (const type item : {type::i8, type::i16, type::f32, type::f64}) {
    for (const int64_t items :
         {int64_t{1} << 12, int64_t{1} << 16, int64_t{1} << 20, any_size(rows, 22, 27), large})
      plain(rows, item, items);
  }
  plain(rows, type::f32, large / 2);
  for (const distribution& each : {with_mean(4), with_mean(256), with_mean(1 << 16), power_law, mostly_empty})
    runs(rows, large / 4, each);
  for (const int log : {14, 20}) runs(rows, int64_t{1} << log, with_mean(16));
  for (const int log : {10, 15, 20}) {
    blocking(rows, "blocking select", pass::blocking_select, int64_t{1} << log);
    blocking(rows, "blocking find", pass::blocking_find, int64_t{1} << log);
    blocking(rows, "blocking count", pass::blocking_count, int64_t{1} << log);
  }
}

}  // namespace bench
