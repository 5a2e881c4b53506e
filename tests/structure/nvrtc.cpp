// The kernels of each engine, and the collectives, compile at run time.
#include <ptx/nvrtc.hpp>

namespace {

constexpr const char* types = R"(
  #include <impel/core/segments.hpp>
  #include <impel/gpu/fold/job.hpp>
  #include <impel/iterator/source.hpp>
  using namespace impel;
  using namespace impel::detail;

  template <class Acc, class Item, class Op, class Function = identity>
  using job = gpu::job<reduction<Acc, source<const Item*, Function>, Op, seeded<Acc>, Acc*>>;
  using sum = job<float, float, plus<>>;
  using least_byte = job<indexed<int8_t>, int8_t, arg_minimum, with_index>;
  using offsets = listed_segments<const int*, const int*, true>;
  using bounds = listed_segments<const int64_t*, const int64_t*, false>;
  struct forget { void operator()(int64_t, int64_t, int64_t) const {} };
)";

void expect_kernel(std::initializer_list<std::string> headers, const std::string& kernel) {
  std::string source;
  for (const std::string& header : headers) source += "#include <impel/" + header + ">\n";
  source +=
      types + ("using kernel = gpu::" + kernel) + ";\ntemplate __global__ void simt::entry<kernel>(kernel);";
  const compilation result =
      compile(source, "90", {"-default-device", "-device-int128"});  // plans are plain functions
  EXPECT_EQ(result.log, "") << kernel;
  EXPECT_TRUE(result.ptx.contains(".entry")) << kernel;
}

TEST(Nvrtc, CompilesTheFoldEngine) {
  expect_kernel({"gpu/fold/kernel.hpp"}, "fold_kernel<sum, fixed_segments>");
  expect_kernel({"gpu/fold/kernel.hpp"}, "fold_kernel<least_byte, offsets>");
}

TEST(Nvrtc, CompilesTheSegmentsEngine) {
  expect_kernel({"gpu/segments/short_rows.hpp"}, "short_rows_kernel<least_byte>");
  expect_kernel({"gpu/segments/balanced.hpp"}, "balanced_kernel<sum, offsets, int32_t>");
  expect_kernel({"gpu/segments/balanced.hpp"}, "balanced_kernel<least_byte, bounds, int64_t>");
  expect_kernel({"gpu/segments/balanced.hpp"}, "survey_kernel<bounds>");
}

TEST(Nvrtc, CompilesTheOnePassEngines) {
  expect_kernel({"gpu/map/kernel.hpp"}, "copy_kernel<reverse_iterator<const float*>, double*>");
  expect_kernel({"gpu/find/kernel.hpp"}, "find_kernel<const bool*, int64_t*>");
  expect_kernel({"gpu/chain/kernel.hpp", "gpu/chain/scan.hpp"},
                "chain_kernel<gpu::scan_link<scan_job<int, const int*, gpu::listed_tails<offsets>, plus<>, "
                "inclusive>, int*>>");
  expect_kernel(
      {"gpu/chain/kernel.hpp", "gpu/chain/split.hpp"},
      "chain_kernel<gpu::split_link<split_job<int, const int*, identity, identity, int*>, counts<1>*>>");
}

TEST(Nvrtc, CompilesTheSortingEngines) {
  expect_kernel({"gpu/sort/kernel.hpp"},
                "sort_kernel<gpu::sort_state<gpu::arrays<const float*, float*>, gpu::arrays<positions<true>, "
                "int*>, radix_order<float>, bounds>>");
  expect_kernel({"core/sort_jobs.hpp", "gpu/top_k/kernel.hpp"},
                "top_k_kernel<top_k_job<const int*, radix_order<int>, fixed_segments, forget>, 512>");
  expect_kernel({"core/sort_jobs.hpp", "gpu/top_k/kernel.hpp"},
                "top_k_kernel<top_k_job<const double*, radix_order<double>, fixed_segments, forget>, 32>");
}

TEST(Nvrtc, CompilesTheOtherEngines) {
  expect_kernel({"gpu/count/kernel.hpp"},
                "count_kernel<count_job<const float*, const float*, estimated_bins<float, double>, float*>, "
                "gpu::fixed_point_tally>");
  expect_kernel({"gpu/merge/kernel.hpp"},
                "merge_kernel<merge_job<merge_rule<true, true, true, true>, merge_column<const int*, const "
                "int*, int*>, "
                "merge_column<absent, absent, absent>, less<>>, int64_t*>");
  expect_kernel({"gpu/search/kernel.hpp", "random.hpp"},
                "lookup_kernel<lookup_job<lookup::contains, const int*, const int*, less<>>, bool*>");
  expect_kernel({"gpu/batch/kernel.hpp"},
                "batch_kernel<batch_job<const unsigned char**, unsigned char**, const int*>>");
}

TEST(Nvrtc, CompilesTheCollectives) {
  const compilation result = compile(R"(
    #include <impel/block.hpp>
    #include <impel/warp.hpp>
    __global__ void sums(long long* values) {
      __shared__ impel::block::reduce_storage<long long, 128> storage;
      const long long low = impel::warp::reduce<8>(values[threadIdx.x], impel::minimum{});
      values[threadIdx.x] = impel::block::reduce(storage, low, impel::plus{});
    })",
                                     "80");
  EXPECT_EQ(result.log, "");
  EXPECT_TRUE(result.ptx.contains("redux.sync.add"));
}

TEST(Nvrtc, CompilesTheCollectivesOnTiles) {
  const compilation result = compile(R"(
    #include <impel/block.hpp>
    #include <impel/warp.hpp>
    using namespace impel;
    __global__ void tiles(int* values, int count) {
      __shared__ block::tile<int, 512> tile;
      __shared__ block::scan_storage<int, 128> scan;
      __shared__ block::adjacent_storage<int, 128> adjacent;
      __shared__ block::exchange_storage<int, 4, 128> exchange;
      __shared__ warp::exchange_storage<int, 4, 8> of_warp[4];
      const auto differ = [](int a, int b) { return a != b; };
      int items[4] = {}, ranks[4] = {};
      bool flags[4];
      running_total total{0};

      block::load_blocked<128>(tile, items, values, count);
      block::load_striped<128>(ranks, values, count);
      block::flag_heads(adjacent, flags, items, differ, neighbour{7}, count);
      block::exclusive_scan(scan, items, plus{}, total, flags, count);
      block::inclusive_scan(scan, items, plus{}, prefix_from{[&](int sum) { return sum + total.value(); }});
      block::adjacent_difference(adjacent, items, plus{});
      block::scatter_to_striped(exchange, items, ranks);
      block::striped_to_blocked(exchange, items);
      block::store_blocked<128>(tile, values, items, count);

      warp::load_blocked<8>(items, values);
      warp::flag_tails<8>(flags, items, differ);
      warp::inclusive_scan<8>(items, maximum{}, warp::tail_flag{flags[3]});
      items[0] = warp::exclusive_scan(items[0], plus{}, start_with{1});
      warp::adjacent_difference_right<8>(items, plus{});
      warp::blocked_to_striped(of_warp[threadIdx.x / 32], items);
      warp::store_striped<8>(values, items);
    })",
                                     "80");
  EXPECT_EQ(result.log, "");
  EXPECT_TRUE(result.ptx.contains("ld.global.v4.u32") || result.ptx.contains("ld.global.v2.u64"));
  EXPECT_TRUE(result.ptx.contains("st.global.v4.u32") || result.ptx.contains("st.global.v2.u64"));
  EXPECT_FALSE(result.ptx.contains(".local"));
}

}  // namespace
