// Algorithms that meet the caller's device code: `seq` inside a kernel, and lambdas.
#include <impel/impel.hpp>
#include <support/kernels.hpp>
#include <support/types.hpp>

#ifdef __NVCC__
#include <cuda/std/iterator>
#endif

namespace {

using namespace test;
using impel::device_vector;
using impel::par;
using impel::seq;

// The emulator's kernels are host code, where `seq` refuses a `device_ptr`.
using iterator = std::conditional_t<on_gpu, impel::device_ptr<const int>, const int*>;

/// Thread `t` reduces the first `t + 1` items.
struct reduce_in_each_thread {
  iterator items;
  const matrix* matrices;
  int64_t* out;
  matrix* products;

  IMPEL_DEVICE void operator()(no_shared_memory&) const {
    const int thread = impel::simt::thread_index();
    int64_t* mine = out + 4 * thread;
    mine[0] = impel::reduce(seq, items, items + (thread + 1), int64_t{10});
    mine[1] = impel::argmax(seq, items, items + (thread + 1)).index;
    const int own[] = {thread, 1, 2, 3};
    const int offsets[] = {0, 3, 4};
    impel::segmented_reduce(seq, own, impel::segments::offsets(offsets), mine + 2);
    impel::reduce_into(seq, matrices, matrices + (thread + 1), products + thread, matrix{1, 0, 0, 1},
                       impel::multiplies{});
  }
};

TEST(DeviceCode, SeqRunsInsideAKernel) {
  constexpr int threads = 70;
  const auto items = random_items<int>(threads);
  const auto matrices = tabulate(threads, matrix::numbered);
  const device_vector<int> in(items);
  const device_vector<matrix> factors(matrices);
  device_vector<int64_t> out(4 * threads);
  device_vector<matrix> products(threads);
  run_kernel<threads>(
      reduce_in_each_thread{iterator{in.data()}, factors.data(), out.data(), products.data()});

  std::vector<int64_t> expected;
  int64_t sum = 10;
  for (int i = 0; i < threads; ++i) {
    const int64_t best = std::max_element(items.begin(), items.begin() + i + 1) - items.begin();
    expected.insert(expected.end(), {sum += items[i], best, i + 3, 3});
  }
  EXPECT_EQ(out.to_host(), expected);
  matrix product{1, 0, 0, 1};
  EXPECT_EQ(products.to_host(),
            tabulate(threads, [&](int64_t i) { return product = product * matrices[i]; }));
}

struct is_odd {
  IMPEL_HOST_DEVICE bool operator()(int x) const { return x % 2 != 0; }
};

/// Each thread takes a row of 7 items through every engine.
struct passes_in_each_thread {
  int* rows;

  IMPEL_DEVICE void operator()(no_shared_memory&) const {
    int own[7], kept[7], lengths[7];
    int* row = rows + 7 * impel::simt::thread_index();
    impel::sequence(seq, own, 1);
    impel::inclusive_scan(seq, own, own);  // 1 3 6 10 15 21 28
    impel::partition(seq, own, is_odd{});  // 1 3 15 21 6 10 28
    impel::copy(seq, own, row);
    impel::transform(seq, own, own, is_odd{});
    impel::run_length_encode(seq, own, kept, lengths);
    row[0] = lengths[0] * 100 + lengths[1] * 10 + int(impel::remove(seq, own, 1) - own);
    row[1] = int(impel::find(seq, row, row + 7, 10) - row);
  }
};

TEST(DeviceCode, EveryEngineRunsInsideAKernel) {
  device_vector<int> rows(7 * 40);
  run_kernel<40>(passes_in_each_thread{rows.data()});
  EXPECT_EQ(rows.to_host(),
            tabulate(7 * 40, [](int64_t i) { return std::array{433, 5, 15, 21, 6, 10, 28}[i % 7]; }));
}

/// Each thread sorts a row of 23 items in every way.
struct sorts_in_each_thread {
  int* keys;
  int* values;
  int* order;
  int* best;

  IMPEL_DEVICE void operator()(no_shared_memory&) const {
    const int first = 23 * impel::simt::thread_index();
    const auto row = impel::first_n(keys + first, 23);
    impel::argsort(seq, row, order + first);
    impel::arg_top_k(seq, row, 23, best + first, impel::less{});
    impel::sort_by_key(seq, row, values + first);
  }
};

TEST(DeviceCode, SortsRunInsideAKernel) {
  const auto keys = tabulate(23 * 40, [](int64_t i) { return static_cast<int>(i * i % 1009 % 11); });
  std::vector<int> expected = tabulate(23 * 40, [](int64_t i) { return static_cast<int>(i % 23); });
  device_vector<int> found(keys), values(expected), order(23 * 40), best(23 * 40);
  run_kernel<40>(sorts_in_each_thread{found.data(), values.data(), order.data(), best.data()});
  for (int first = 0; first < 23 * 40; first += 23)
    std::stable_sort(&expected[first], &expected[first] + 23,
                     [&](int a, int b) { return keys[first + a] < keys[first + b]; });
  EXPECT_EQ(values.to_host(), expected);
  EXPECT_EQ(order.to_host(), expected);
  EXPECT_EQ(best.to_host(), expected);
  EXPECT_EQ(found.to_host(), tabulate(23 * 40, [&](int64_t i) { return keys[i / 23 * 23 + expected[i]]; }));
}

/// Each thread takes a row of 8 items through the calls that place items.
struct places_in_each_thread {
  int* rows;

  IMPEL_DEVICE void operator()(no_shared_memory&) const {
    const int left[] = {1, 3, 3, 90}, right[] = {2, 3, 5}, sizes[] = {2};
    int all[7], order[7], counts[100];
    int* const row = rows + 8 * impel::simt::thread_index();
    impel::merge(seq, left, right, all);  // 1 2 3 3 3 5 90
    impel::bincount(seq, all, counts);
    impel::histogram(seq, all, impel::bins::even(2, 0.0, 6.0), row);
    row[2] = counts[3] * 10 + counts[90];
    row[3] = int(impel::set_union(seq, left, right, order) - order);
    row[4] = int(impel::upper_bound(seq, all, 3) - all);
    impel::batched_copy(seq, impel::constant(all + 5, 1), impel::constant_iterator(row + 5), sizes);
    impel::shuffle_copy(seq, all, order, impel::taus88());
    impel::shuffle(seq, all, impel::taus88());
    impel::sort(seq, impel::zipped(order, all));
    row[7] = impel::equal(seq, all, order) && impel::is_sorted(seq, all);
  }
};

TEST(DeviceCode, MergesSearchesAndHistogramsRunInsideAKernel) {
  device_vector<int> rows(8 * 40);
  run_kernel<40>(places_in_each_thread{rows.data()});
  EXPECT_EQ(rows.to_host(),
            tabulate(8 * 40, [](int64_t i) { return std::array{2, 4, 31, 6, 5, 5, 90, 1}[i % 8]; }));
}

#ifdef __CUDACC__
// nvcc allows such lambdas only in functions that are not private, and a test's body is.
void expect_lambdas_to_work() {
  const device_vector<int> items(tabulate(100'000, [](int64_t i) { return int(i % 10); }));
  const int limit = 7;
  const auto add = [] __device__(int a, int b) { return a + b; };
  const auto halve = [] __device__(int x) { return x * 0.5; };
  const auto over_limit = [limit] __host__ __device__(int x) { return int{x > limit}; };
  EXPECT_EQ(impel::reduce(par, items, 1, add), 450'001);
  EXPECT_EQ(impel::transform_reduce(par, items, 0.0, impel::plus{}, halve), 225'000.0);
  EXPECT_EQ(impel::transform_reduce(par, items, 0, add, over_limit), 20'000);
  EXPECT_EQ(impel::transform_reduce(impel::host, items.to_host(), 0, impel::plus{}, over_limit), 20'000);

  device_vector<int> sums(10'000);
  impel::segmented_reduce(par, items, impel::segments::fixed(10), sums, 0, add);
  EXPECT_EQ(sums.to_host(), std::vector(10'000, 45));

  impel::inclusive_scan(par, sums, sums, add);
  impel::for_each(par, sums, [] __device__(int& x) { x /= 45; });
  impel::transform(par, sums, sums, [] __device__(int x) { return x - 1; });
  const auto end = impel::remove_if(par, sums, [] __device__(int x) { return x % 10 != 0; });
  EXPECT_EQ(end - sums.begin(), 1000);
  EXPECT_EQ(impel::find_if(par, sums, [] __device__(int x) { return x == 990; }) - sums.begin(), 99);

  impel::sort(par, sums.begin(), end, [] __device__(int a, int b) { return a > b; });
  EXPECT_EQ(sums[1], 9980);

#ifdef __NVCC__
  impel::exclusive_scan(par, impel::counting(0, 10'000), cuda::std::reverse_iterator(sums.data() + 10'000));
  EXPECT_EQ(sums.to_host(), tabulate(10'000, [](int64_t i) { return int((9'999 - i) * (9'998 - i) / 2); }));
#endif
}

TEST(DeviceCode, LambdasAreOperatorsAndFunctions) { expect_lambdas_to_work(); }
#endif

}  // namespace
