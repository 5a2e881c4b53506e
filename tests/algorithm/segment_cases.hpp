// Shapes of segments, and a check of a segmented reduction against a serial loop.
#pragma once

#include <climits>
#include <cmath>
#include <impel/reduce.hpp>
#include <support/data.hpp>

namespace test {

struct shape {
  const char* name;
  std::vector<int> offsets;
};

/// Ways to cut `size` items. Not all of them reach both ends.
inline std::vector<shape> shapes_for(int size) {
  std::mt19937 random(size);
  const auto cut = [&](int first, auto next_length) {
    std::vector<int> offsets{first};
    while (offsets.back() < size) offsets.push_back(std::min<int64_t>(offsets.back() + next_length(), size));
    return offsets;
  };
  const auto uniform = [&] { return (random() % 1'000'000 + 1) / 1e6; };
  std::vector<int> mostly_empty(3000, size / 3);
  mostly_empty.insert(mostly_empty.end(), 3000, size - 1);
  return {{"one", {0, size}},
          {"one inside", {size / 5, size / 2}},
          {"all empty", std::vector<int>(5000, size / 2)},
          {"one among empty ones", mostly_empty},
          {"single items", cut(size * 3 / 4, [] { return 1; })},
          {"mean 4", cut(3, [&] { return random() % 9; })},
          {"mean 300", cut(0, [&] { return random() % 600; })},
          {"powers of two", cut(0, [&] { return 16 << random() % 7; })},
          {"power law", cut(1, [&] { return static_cast<int64_t>(1 / uniform()) - 1; })},
          {"few", cut(0, [&] { return random() % (size / 3); })}};
}

/// `reference` is `op` for the host.
template <class T, class Init, class Op, class Reference = Op>
struct segment_checker {
  std::vector<T> items;
  Init init;
  Op op;
  Reference reference = op;

  /// `run(input, output)` must write the folds of `begins[i]` up to `ends[i]`, and nothing else.
  template <class Run>
  testing::AssertionResult check(const std::vector<int>& begins, const std::vector<int>& ends, size_t shift,
                                 Run run) {
    const size_t used = ends.empty() ? 0 : *std::max_element(ends.begin(), ends.end());
    shifted<T> input(std::vector<T>(items.begin(), items.begin() + used), shift % 16);
    shifted<Init> output(std::vector<Init>(begins.size(), impel::detail::blank<Init>()), shift * 7 % 16);
    run(input, output);
    return all_equal(output.to_host(), tabulate(std::ssize(begins), [&](int64_t i) {
                       Init total = init;
                       for (int at = begins[i]; at < ends[i]; ++at)
                         total = static_cast<Init>(reference(total, items[at]));
                       return total;
                     }));
  }

  /// Sizes on both sides of each change of kernel, of group width and of unrolling.
  void expect_fixed_sizes() {
    std::vector<int> sizes = {1, 2, 3, 4, 5, 7, 8, 12, 16, 17, 23, 32, 33, 64, 100};
    for (const int bytes : {128, 256, 1000, 2048, 4096, 16 << 10, 48 << 10, 100'000}) {
      sizes.insert(sizes.end(),
                   {std::max<int>(bytes / sizeof(T), 1), static_cast<int>(bytes / sizeof(T)) + 1});
    }
    size_t shift = 0;
    for (const int size : sizes) {
      const int count =
          std::min<int>(items.size() / size, on_gpu ? INT_MAX : 3 + 40'000 / (size * sizeof(T) + 16));
      const auto starts = [&](int skip) {
        return tabulate(count, [&](int64_t i) { return static_cast<int>(i + skip) * size; });
      };
      ASSERT_TRUE(check(starts(0), starts(1), shift++,
                        [&](auto& input, auto& output) {
                          impel::segmented_reduce(impel::par, input, impel::segments::fixed(size), output,
                                                  init, op);
                        }))
          << "size " << size;
    }
  }

  /// With a length, a small input takes another kernel than without.
  void expect_offsets() {
    size_t shift = 0;
    for (const int size : {100, static_cast<int>(items.size())}) {
      for (const shape& each : shapes_for(size)) {
        const impel::device_vector<int> offsets(each.offsets);
        const auto segments = impel::segments::offsets(offsets);
        for (const bool with_length : {true, false}) {
          if (size > 100 && !on_gpu && with_length == (shift % 3 == 0)) continue;
          ASSERT_TRUE(check({each.offsets.begin(), each.offsets.end() - 1},
                            {each.offsets.begin() + 1, each.offsets.end()}, shift,
                            [&](auto& input, auto& output) {
                              if (with_length)
                                return impel::segmented_reduce(impel::par, input, segments, output, init, op);
                              impel::segmented_reduce(impel::par, input.data(), segments, output, init, op);
                            }))
              << each.name << ", " << size << " items";
        }
        ++shift;
      }
    }
  }

  /// Each shape as it is, then with gaps, overlaps and a shuffled order.
  void expect_bounds() {
    std::mt19937 random(1);
    size_t shift = 0;
    for (const shape& each : shapes_for(static_cast<int>(items.size()))) {
      std::vector<int> begins(each.offsets.begin(), each.offsets.end() - 1);
      std::vector<int> ends(each.offsets.begin() + 1, each.offsets.end());
      for (const bool adjacent : {true, false}) {
        for (size_t i = 0; !adjacent && i < begins.size(); ++i) {
          begins[i] = std::clamp(begins[i] + static_cast<int>(random() % 5) - 2, 0, ends[i]);
          const size_t other = random() % (i + 1);
          std::swap(begins[i], begins[other]);
          std::swap(ends[i], ends[other]);
        }
        ASSERT_TRUE(check(begins, ends, shift++,
                          [&](auto& input, auto& output) {
                            const impel::device_vector<int> first(begins), last(ends);
                            impel::segmented_reduce(impel::par, input.data(),
                                                    impel::segments::bounds(first, last), output, init, op);
                          }))
            << each.name << (adjacent ? ", adjacent" : ", scattered");
      }
    }
  }
};

/// Enough items for many blocks.
template <class T>
inline constexpr int many = (on_gpu ? 3'000'000 : 210'000) / sizeof(T);

}  // namespace test
