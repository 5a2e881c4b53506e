// The CPU's radix sort: high digits first until a bucket fits the cache, and low digits first within it.
#pragma once

#include <impel/cpu/sort/highway.hpp>
#include <impel/cpu/sort/steps.hpp>

#include <array>
#include <cstring>
#include <numeric>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

template <class Order>
class radix_sorter {
 public:
  explicit radix_sorter(const Order& order) : order_(order) {}

  /// Buckets outside the `wanted` places stay unsorted.
  template <back_end System, class From, class Other>
  void sort(From from, Other other, int64_t size, bool moves,
            detail::span wanted = {0, detail::max_int64}) const {
    if (size <= few_records)
      return moves ? insertion_sort(order_, from, other, size) : insertion_sort(order_, from, from, size);
    const auto cut = parts::of<System>(size);
    const bool is_wanted = wanted.begin < size && wanted.end > 0;
    const bool all_wanted = wanted.begin <= 0 && wanted.end >= size;
    const bool sorted = all_wanted && cut.count <= 4 && cpu::sort_with_highway(order_, from, size);
    const auto [low, high] = is_wanted && !sorted ? range<System>(from, cut) : extremes{0, 0};
    const int width = detail::bit_width(high - low);
    const auto bytes = size * static_cast<int64_t>(sizeof(detail::value_t<From>));
    if (width == 0) {
      if (moves) copy_records<System>(from, other, size);
    } else if (bytes <= cached_bytes && cut.count <= 4) {
      low_digits_first(from, other, size, moves, low, width);
    } else {
      // All high bits are worth it if they finish the sort, or leave more buckets unwanted.
      const int fewer = detail::clamp(detail::ceil_log2(bytes / bucket_bytes), least_high_bits, high_bits);
      const int step = width > high_bits && all_wanted ? fewer : high_bits;
      high_digit_first<System>(from, other, cut, moves, wanted,
                               {low, detail::most(width - step, 0), 1u << step});
    }
  }

 private:
  using bits = typename Order::rank_type;
  static constexpr int64_t cached_bytes = 768 << 10;
  static constexpr int high_bits = 8;
  /// Smaller buckets would spend their time on counters.
  static constexpr int64_t bucket_bytes = 32 << 10;
  static constexpr int least_high_bits = 4;
  static constexpr int most_low_bits = 11;

  struct extremes {
    bits low, high;
  };

  struct digit {
    bits low;
    int shift;
    uint32_t values;

    uint32_t of(bits rank) const { return static_cast<uint32_t>((rank - low) >> shift) & (values - 1); }
  };

  // The loops take copies of all that they read, which stores to the records then cannot change.

  template <class From>
  static extremes range_of(Order order, From from, detail::span part) {
    extremes found{~bits{0}, 0};
    for (int64_t i = part.begin; i < part.end; ++i) {
      const bits rank = order.rank(detail::read(from, i));
      found = {detail::least(found.low, rank), detail::most(found.high, rank)};
    }
    return found;
  }

  template <class From>
  static void count(Order order, From from, detail::span part, digit by, int64_t* counts) {
    std::memset(counts, 0, by.values * sizeof *counts);
    for (int64_t i = part.begin; i < part.end; ++i) ++counts[by.of(order.rank(detail::read(from, i)))];
  }

  template <class From, class To, class Count>
  static void scatter(Order order, From from, To to, detail::span part, digit by, Count* next) {
    for (int64_t i = part.begin; i < part.end; ++i) {
      const detail::value_t<From> record = detail::read(from, i);
      detail::store(to, next[by.of(order.rank(record))]++, record);
    }
  }

  template <back_end System, class From>
  extremes range(From from, parts cut) const {
    if (cut.count == 1) return range_of(order_, from, cut[0]);
    std::vector<extremes> found(cut.count);
    parallel_for<System>(cut.count, [&](int64_t part) { found[part] = range_of(order_, from, cut[part]); });
    extremes all = found[0];
    for (const extremes& each : found)
      all = {detail::least(all.low, each.low), detail::most(all.high, each.high)};
    return all;
  }

  template <back_end System, class From, class Other>
  void high_digit_first(From from, Other other, parts cut, bool moves, detail::span wanted, digit by) const {
    std::vector<std::array<int64_t, 1 << high_bits>> next(cut.count);
    parallel_for<System>(cut.count,
                         [&](int64_t part) { count(order_, from, cut[part], by, next[part].data()); });
    std::vector<int64_t> starts(by.values + 1);
    for (uint32_t bucket = 0; bucket < by.values; ++bucket) {
      int64_t place = starts[bucket];
      for (auto& counts : next) place += std::exchange(counts[bucket], place);
      starts[bucket + 1] = place;
    }
    parallel_for<System>(
        cut.count, [&](int64_t part) { scatter(order_, from, other, cut[part], by, next[part].data()); });

    // A bucket that would hold up the others gets all threads.
    const auto finish = [&]<back_end On>(int64_t bucket, bool large) {
      const int64_t begin = starts[bucket], size = starts[bucket + 1] - begin;
      if (large == (size > cut.size / detail::least(by.values / 4, 32)))
        sort<On>(other + begin, from + begin, size, !moves, {wanted.begin - begin, wanted.end - begin});
    };
    parallel_for<System>(
        by.values, [&](int64_t bucket) { finish.template operator()<back_end::serial>(bucket, false); });
    for (uint32_t bucket = 0; bucket < by.values; ++bucket) finish.template operator()<System>(bucket, true);
  }

  /// Sorts by enough of the top bits that few records share them, and then those that do.
  template <class From, class Other>
  void low_digits_first(From from, Other other, int64_t size, bool moves, bits low, int width) const {
    const int size_bits = detail::bit_width(static_cast<uint32_t>(size));
    const int digit_bits = detail::least(size_bits, most_low_bits);
    // A third pass pays only if it finishes what two would leave with many ties.
    const int most_passes = 2 * digit_bits >= size_bits + 6 ? 2 : 3;
    const int passes = width <= most_passes * digit_bits ? detail::ceil_div(width, digit_bits) : 2;
    const int unsorted = detail::most(width - passes * digit_bits, 0);

    const int step = detail::ceil_div(width - unsorted, passes);
    const auto run = [&]<int Passes>() {
      passes_of<Passes>(from, other, size, {low, unsorted, 1u << step}, step);
    };
    passes == 1   ? run.template operator()<1>()
    : passes == 2 ? run.template operator()<2>()
                  : run.template operator()<3>();
    const bool moved = passes % 2 == 1;
    if (moved != moves)
      moved ? copy_records<back_end::serial>(other, from, size)
            : copy_records<back_end::serial>(from, other, size);
    if (unsorted > 0)
      moves ? untie(other, from, size, low, unsorted) : untie(from, other, size, low, unsorted);
  }

  /// One sweep counts all digits. Each has `step` bits, and `lowest` is the first.
  template <int Passes, class From, class Other>
  void passes_of(From from, Other other, int64_t size, digit lowest, int step) const {
    const Order order = order_;
    uint32_t next[Passes][1 << most_low_bits];
    for (auto& counts : next) std::memset(counts, 0, lowest.values * sizeof *counts);
    for (int64_t i = 0; i < size; ++i) {
      auto rest = static_cast<uint64_t>((order.rank(detail::read(from, i)) - lowest.low) >> lowest.shift);
      for (auto& counts : next) ++counts[rest & (lowest.values - 1)], rest >>= step;
    }
    for (int pass = 0; pass < Passes; ++pass, lowest.shift += step) {
      std::exclusive_scan(next[pass], next[pass] + lowest.values, next[pass], 0u);
      pass % 2 == 0 ? scatter(order, from, other, {0, size}, lowest, next[pass])
                    : scatter(order, other, from, {0, size}, lowest, next[pass]);
    }
  }

  template <class From, class Other>
  void untie(From from, Other other, int64_t size, bits low, int shift) const {
    const auto top = [&](int64_t i) { return (order_.rank(detail::read(from, i)) - low) >> shift; };
    for (int64_t end = 1; end < size; ++end) {
      if (top(end) != top(end - 1)) continue;
      const int64_t begin = end - 1;
      while (end < size && top(end) == top(begin)) ++end;
      sort<back_end::serial>(from + begin, other + begin, end - begin, false);
    }
  }

  Order order_;
};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
