// Histograms on each route of the count engine. `even_bins.cpp` tests their arithmetic.
#include "sorted_cases.hpp"

namespace {

using namespace test;
namespace bins = impel::bins;

template <class Total, class Bin>
std::vector<Total> serial_counts(int64_t size, int count, Bin bin_of) {
  std::vector<Total> counts(count);
  for (int64_t i = 0; i < size; ++i) {
    if (const int64_t bin = bin_of(i); 0 <= bin && bin < count) ++counts[bin];
  }
  return counts;
}

TEST(Histogram, CountsInEvenBins) {
  device_vector<int> counts(7, -1);
  impel::histogram(par, device_vector<int>{2, 6, 7, 2, 3, 0, 2, 2, 6, 999}, bins::even(7, 0, 12), counts);
  EXPECT_EQ(counts.to_host(), (std::vector{1, 5, 0, 2, 1, 0, 0}));
  for_each_sample([&](sample s) {
    const auto items = random_items<float>(s.size, s.seed);
    shifted<float> in(items, s.in_shift);
    shifted<uint16_t> out(std::vector<uint16_t>(25, 9), s.out_shift);
    impel::histogram(par, in, bins::even(25, -50.f, 25.f), out);
    EXPECT_TRUE(all_equal(out.to_host(), serial_counts<uint16_t>(s.size, 25, [&](int64_t i) {
                            return int(items[i] + 53) / 3 - 1;
                          })));
  });
}

TEST(Histogram, CountsSamplesOnAndBesideEdges) {
  const int size = on_gpu ? 3'000'001 : 40'001;
  device_vector<uint16_t> counts(30);
  // The first range gives exact edges, and the second rounded ones.
  for (const float high : {90.f, 0.7f}) {
    const auto items = tabulate(size, [&](int64_t i) {
      const float edge = high * static_cast<float>(i % 33 - 1) / 30;
      return std::nextafter(edge, edge + static_cast<float>(i % 7 % 3 - 1));
    });
    impel::histogram(par, device_vector<float>(items), bins::even(30, 0.f, high), counts);
    EXPECT_TRUE(all_equal(counts.to_host(), serial_counts<uint16_t>(size, 30, [&](int64_t i) {
                            return static_cast<int64_t>(std::floor(30.0 * items[i] / high));
                          })));
  }
}

TEST(Histogram, CountsBytes) {
  for (const int size : {3000, on_gpu ? 30'000'001 : 70'001}) {
    const auto items = random_items<int8_t>(size);
    shifted<int8_t> in(items, 3);
    // With the second number, shared memory is only a cache.
    for (const int each : {1, 1000}) {
      device_vector<int> counts(200 * each, -1);
      impel::histogram(par, in, bins::even(200 * each, -90, 110), counts);
      EXPECT_TRUE(all_equal(counts.to_host(), serial_counts<int>(size, 200 * each, [&](int64_t i) {
                              return (items[i] + 90) * each;
                            })));
    }
  }
}

TEST(Histogram, CountsBools) {
  device_vector<int> counts(3);
  impel::histogram(par, device_vector<bool>{true, false, true, true}, bins::even(3, -1, 2), counts);
  EXPECT_EQ(counts.to_host(), (std::vector{0, 1, 3}));
}

TEST(Histogram, TakesAnyNumberOfBinsAndAnySkew) {
  std::mt19937_64 random(3);
  // On both sides of one slice, and of a cache.
  for (const int count :
       on_gpu ? std::vector{1, 256, 32'768, 32'769, 131'073, 1 << 20} : std::vector{1, 256, 8193, 32'769}) {
    for (const int64_t size : {0, 900, on_gpu ? 30'000'001 : count > 256 ? 150'001 : 20'000}) {
      const auto items =
          tabulate(size, [&](int64_t i) { return int((random() % (count + 9)) >> (i % 3 * 9)) - 4; });
      shifted<int> in(items, count % 4);
      device_vector<int64_t> counts(count, -1);
      impel::bincount(par, in, counts);
      ASSERT_TRUE(all_equal(counts.to_host(),
                            serial_counts<int64_t>(size, count, [&](int64_t i) { return items[i]; })))
          << size << " in " << count;
    }
  }
}

TEST(Histogram, CountsBetweenEdges) {
  const float infinity = std::numeric_limits<float>::infinity();
  for (const int count : {1, 6, 4095, 4096, 9000}) {
    auto edges = sorted_items<float>(count + 1, 2 * count, count);
    if (count == 6) edges.front() = -infinity, edges.back() = infinity;
    auto items = tabulate(17'000, [&](int64_t i) { return double(i * 7919 % (4 * count + 9)) / 2 - 2; });
    items[5] = NAN, items[6] = infinity, items[7] = -infinity;
    device_vector<int> counts(count, -1);
    shifted<float> levels(edges, 1);
    impel::histogram(par, device_vector<double>(items), bins::edges(levels), counts);
    ASSERT_TRUE(all_equal(counts.to_host(),
                          serial_counts<int>(17'000, count,
                                             [&](int64_t i) {
                                               return std::upper_bound(edges.begin(), edges.end(), items[i]) -
                                                      edges.begin() - 1;
                                             })))
        << count;
  }
}

TEST(Histogram, CountsSeveralChannels) {
  const auto bytes = random_items<uint8_t>(3 * 40'001);
  shifted<uint8_t> in(bytes, 1);
  device_vector<int> red(256), green(7);
  impel::multi_histogram<3>(par, in, impel::channel{bins::even(256, 0, 256), red},
                            impel::channel{bins::even(7, 100, 800), green});
  EXPECT_EQ(red.to_host(), serial_counts<int>(40'001, 256, [&](int64_t i) { return bytes[3 * i]; }));
  EXPECT_EQ(green.to_host(),
            serial_counts<int>(40'001, 7, [&](int64_t i) { return bytes[3 * i + 1] / 100 - 1; }));
}

TEST(Histogram, SumsWeights) {
  for (const int count : {5, on_gpu ? 200'000 : 9000}) {
    const auto indices = tabulate(20'000, [&](int64_t i) { return int(i * i % (count + 1)); });
    const auto whole = random_items<int>(20'000);
    // Each bin has a scale of its own.
    const auto real =
        tabulate(20'000, [&](int64_t i) { return std::ldexp(whole[i], indices[i] * 450 % 2000 - 1070); });
    std::vector<int64_t> expected(count + 1);
    for (int i = 0; i < 20'000; ++i) expected[indices[i]] += whole[i];
    const device_vector<int> in(indices);
    device_vector<double> sums(count, -1);
    impel::bincount(par, in, device_vector<int>(whole), sums);
    EXPECT_EQ(sums.to_host(), tabulate(count, [&](int64_t i) { return double(expected[i]); }));
    impel::bincount(par, in, device_vector<double>(real), sums);
    EXPECT_EQ(sums.to_host(), tabulate(count, [&](int64_t i) {
                return std::ldexp(expected[i], int(i) * 450 % 2000 - 1070);
              }));
  }
  const double infinity = std::numeric_limits<double>::infinity();
  device_vector<double> sums(5);
  impel::bincount(par, device_vector<int>{0, 0, 1, 1, 2, 2, 3, 3, 4},
                  device_vector<double>{infinity, -1, -infinity, 1, infinity, -infinity, NAN, 1, 2}, sums);
  EXPECT_TRUE(all_equal(sums.to_host(), {infinity, -infinity, NAN, NAN, 2}));
}

TEST(Histogram, RefusesBadBins) {
  const device_vector<int> whole{1, 2};
  const device_vector<float> real{1, 2};
  const device_vector<double> wide{1, 2};
  device_vector<int> counts(3, 9);
  device_vector<uint16_t> narrow(3);
  EXPECT_REFUSED(impel::histogram(par, whole, bins::even(0, 0, 1), counts), "at least one bin");
  EXPECT_REFUSED(impel::histogram(par, whole, bins::even(3, 1, 1), counts), "empty");
  EXPECT_REFUSED(impel::histogram(par, whole, bins::even(4, 0, 1), counts), "too short");
  EXPECT_REFUSED(impel::histogram(par, counts, bins::even(3, 0, 1), counts), "overlaps");
  EXPECT_REFUSED(bins::even(3, -1, 5u), "holds both");
  EXPECT_REFUSED(impel::histogram(par, real, bins::even(3, 0.f, NAN), narrow), "NaN");
  EXPECT_REFUSED(impel::histogram(par, real, bins::even(3, 0.f, INFINITY), narrow), "finite");
  for (const device_vector<float>& edges : {device_vector<float>{0, 2, 1, 3}, {0, NAN, 2, 3}})
    EXPECT_REFUSED(impel::histogram(par, wide, bins::edges(edges), counts), "decrease");
  EXPECT_REFUSED(impel::histogram(par, wide, bins::edges(impel::first_n(real.begin(), 1)), counts),
                 "at least one bin");
  EXPECT_EQ(counts.to_host(), std::vector(3, 9));
}

#if IMPEL_DEVICE_IS_CUDA
TEST(Histogram, IsAsynchronous) {
  const device_vector<float> edges{0, 2, 3}, falling{3, 2, 0};
  for (const int size : {10, 17'000}) {
    const device_vector<double> samples(size, 2);
    const device_vector<int> indices(size, 1);
    expect_asynchronous(std::vector{0, size}, [&](auto policy, int* out) {
      impel::histogram(policy, samples, bins::edges(edges), out);
    });
    expect_asynchronous(std::vector{0.0, 2.0 * size}, [&](auto policy, double* out) {
      impel::bincount(policy, indices, samples, impel::first_n(out, 2));
    });
    impel::histogram(impel::par_nosync, samples, bins::edges(falling), device_vector<int>(2));
    EXPECT_EQ(impel::synchronize(par), impel::status::bad_segments);
  }
}
#endif

}  // namespace
