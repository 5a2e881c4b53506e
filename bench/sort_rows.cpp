// The rows of the sorts, and their targets.
#include <algorithm>
#include <support/key_patterns.hpp>

#include "shapes.hpp"
#include "sorts.hpp"

namespace bench {
namespace {

constexpr int uniform = 0;

std::string name_of(const char* group, type item, int64_t items, const std::string& rest) {
  std::string key = type_names[static_cast<int>(item)];
  if (key[0] == 'i') key[0] = 'u';
  return std::string(group) + " " + key + " " + spell(items) + " " + rest;
}

class sort_rows {
 public:
  explicit sort_rows(suite& rows) : rows_(rows) {}

  /// With `bits`, only the lowest count.
  void whole(const char* group, sorting algorithm, type item, int64_t items, int pattern, double speedup,
             int bits = 0) {
    const std::string rest =
        test::key_patterns[pattern].name + (bits > 0 ? " on " + spell(bits) + " bits" : "");
    const int64_t bytes = items * (bytes_of(item) + (algorithm == sorting::pairs ? 4 : 0));
    if (const std::string name = name_of(group, item, items, rest); rows_.wants(name)) {
      const sort_problem how = fill(algorithm, item, items, pattern, bits);
      rows_.compare(name, std::bind_front(ours::sort, how), std::bind_front(peer::sort, how),
                    {item, op::sum, items, keys_.get()}, bytes, 2 * bytes, {.speedup = speedup});
    }
  }

  /// The peer has two calls. The radix sort is the quicker one only for long segments.
  void segmented(int64_t items, const distribution& lengths) {
    std::mt19937_64 random(rows_.random());
    const std::string name = name_of("sort-segments", type::i32, items, lengths.name);
    if (!rows_.wants(name)) return;
    const std::vector<int> offsets = lengths.offsets(items, random);
    const auto begins = upload(offsets.data(), std::ssize(offsets));
    const sort_problem how = fill(sorting::segmented, type::i32, items, uniform, 0);
    const auto quicker = [&](const problem& given) {
      run usual = peer::sort(how, given);
      if (given.segments > items / 1000) return usual;
      const run by_radix = peer::sort({sorting::segmented_by_radix, how.values, how.bits, 0}, given);
      return rows_.clock.on_device(by_radix) < rows_.clock.on_device(usual) ? by_radix : usual;
    };
    rows_.compare(name, std::bind_front(ours::sort, how), quicker,
                  {.item = type::i32,
                   .operation = op::sum,
                   .items = items,
                   .in = keys_.get(),
                   .segments = std::ssize(offsets) - 1,
                   .begins = begins.get()},
                  8 * items, 16 * items + 4 * std::ssize(offsets), {.speedup = 2});
  }

  /// Of the whole input, or of rows of `length`. The peer leaves its keys in any order.
  void top_k(int64_t items, int k, int pattern, int length = 0) {
    const std::string name =
        name_of(length > 0 ? "top-k-rows" : "top-k", type::f32, items,
                spell(k) + " of " + (length > 0 ? spell(length) : test::key_patterns[pattern].name));
    if (!rows_.wants(name)) return;
    sort_problem how =
        fill(length > 0 ? sorting::top_k_of_rows : sorting::top_k, type::f32, items, pattern, 0);
    how.k = k;
    const int64_t kept = length > 0 ? items / length * k : k;
    const auto out = device_bytes(kept * sizeof(float));
    std::vector<float> best[2];
    const auto time = [&](const auto& side, std::vector<float>& found) {
      const double taken =
          rows_.clock.on_device(side(how, {type::f32, op::sum, items, keys_.get(), out.get(), 0, length}));
      found.resize(kept);
      check(cudaMemcpy(found.data(), out.get(), kept * sizeof(float), cudaMemcpyDefault));
      for (auto row = found.begin(); row != found.end(); row += k) std::sort(row, row + k);
      return taken;
    };
    rows_.add({name, time(ours::sort, best[0]), time(peer::sort, best[1]), rows_.clock.floor(4 * items), 0,
               best[0] == best[1]},
              length > 0 ? goal{} : goal{if_large(4 * items, 1.15), items <= 1 << 20 ? 2.0 : 0});
  }

 private:
  sort_problem fill(sorting algorithm, type item, int64_t items, int pattern, int bits) {
    auto* const values = reinterpret_cast<uint32_t*>(keys_.get() + 8 * large);
    fill_keys(keys_.get(), values, item, items, pattern, rows_.random());
    return {algorithm, values, bits > 0 ? bits : 8 * static_cast<int>(bytes_of(item)), 0};
  }

  suite& rows_;
  std::shared_ptr<char> keys_ = device_bytes(12 * large);
};

}  // namespace

void add_sort_rows(suite& rows) {
  sort_rows add(rows);
  for (const int64_t items :
       {int64_t{1} << 10, int64_t{1} << 13, int64_t{1} << 16, int64_t{1} << 18, int64_t{1} << 20,
        int64_t{1} << 22, int64_t{1} << 24, any_size(rows, 14, 20), any_size(rows, 20, 27), large}) {
    const auto speedup = [&](double at_large, double otherwise) {
      return items == large ? at_large : items >= 1 << 16 && items <= 1 << 24 ? otherwise : 0;
    };
    for (const type item : {type::i8, type::i16})
      add.whole("sort", sorting::keys, item, items, uniform, speedup(4, 2));
    add.whole("sort", sorting::keys, type::i32, items, uniform, speedup(2, 2));
    add.whole("sort", sorting::keys, type::f32, items, 5, speedup(2, 2));
    add.whole("sort", sorting::keys, type::i64, items, uniform, speedup(3, 2));
    add.whole("sort-pairs", sorting::pairs, type::i32, items, uniform, speedup(1.6, 1.6));
    add.whole("sort-pairs", sorting::pairs, type::i64, items, uniform, speedup(2.2, 2));
    for (const type item : {type::i32, type::i64})
      add.whole("sort-compared", sorting::by_comparison, item, items, uniform, speedup(2, 2));
    for (const int k : {50, 1000}) add.top_k(items, k, 5);
  }
  for (int pattern = 1; pattern < std::ssize(test::key_patterns); ++pattern) {
    const test::key_pattern& each = test::key_patterns[pattern];
    const bool of_floats = each.kind == test::key_kind::normal || each.kind == test::key_kind::log_uniform;
    for (const int64_t items : {int64_t{1} << 20, large}) {
      add.whole("sort-skewed", sorting::keys, of_floats ? type::f32 : type::i32, items, pattern, 0);
      add.whole("sort-skewed", sorting::keys, type::i64, items, pattern,
                items == large && each.amount == 20 && each.kind == test::key_kind::small ? 4 : 0);
    }
    if (each.kind >= test::key_kind::distinct && each.kind <= test::key_kind::reversed)
      add.top_k(large, 50, pattern);
  }
  for (const int64_t items : {1 << 18, 1 << 26}) {
    for (const int k : {8, 50})
      [&]<int... Lengths>(std::integer_sequence<int, Lengths...>) {
        (add.top_k(items, k, 5, Lengths), ...);
      }(row_lengths{});
  }
  add.whole("sort-pairs", sorting::pairs, type::i64, 8'000'000, uniform, 0, 45);
  for (const int64_t items : {1 << 12, 1 << 18, 1 << 26})
    add.whole("sort-pairs", sorting::pairs, type::i32, items, uniform, 0, 9);
  for (const int64_t items : {int64_t{1} << 20, large / 4}) {
    for (const distribution& each :
         {with_mean(4), with_mean(32), with_mean(256), with_mean(4096), with_mean(items / 8), power_law})
      add.segmented(items, each);
  }
}

}  // namespace bench
