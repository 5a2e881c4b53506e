// The kernels of each engine, and the collectives, compile at run time.
#include <ptx/nvrtc.hpp>

namespace {

constexpr const char* types = R"(
  #include <impel/core/segments.hpp>
  using namespace impel;
  using namespace impel::detail;

  template <class Acc, class Item, class Op, class Function = identity>
  using job = gpu::job<reduction<Acc, source<const Item*, Function>, Op, seeded<Acc>, Acc*>>;
  using sum = job<float, float, plus<>>;
  using least_byte = job<indexed<int8_t>, int8_t, arg_minimum, with_index>;
  using offsets = listed_segments<const int*, const int*, true>;
  using bounds = listed_segments<const int64_t*, const int64_t*, false>;
)";

void expect_kernel(const std::string& header, const std::string& kernel) {
  const std::string source = "#include <impel/" + header + ">\n" + types + "using kernel = gpu::" + kernel +
                             ";\ntemplate __global__ void simt::entry<kernel>(kernel);";
  const compilation result = compile(source, "90", {"-default-device"});  // plans are plain functions
  EXPECT_EQ(result.log, "") << kernel;
  EXPECT_TRUE(result.ptx.contains(".entry")) << kernel;
}

TEST(Nvrtc, CompilesTheFoldEngine) {
  expect_kernel("gpu/fold/kernel.hpp", "fold_kernel<sum, fixed_segments>");
  expect_kernel("gpu/fold/kernel.hpp", "fold_kernel<least_byte, offsets>");
}

TEST(Nvrtc, CompilesTheSegmentsEngine) {
  expect_kernel("gpu/segments/short_rows.hpp", "short_rows_kernel<least_byte>");
  expect_kernel("gpu/segments/balanced.hpp", "balanced_kernel<sum, offsets, int32_t>");
  expect_kernel("gpu/segments/balanced.hpp", "balanced_kernel<least_byte, bounds, int64_t>");
  expect_kernel("gpu/segments/balanced.hpp", "survey_kernel<bounds>");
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

}  // namespace
