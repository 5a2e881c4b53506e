// Each special path of a reduction emits its instruction, on just those architectures that have it.
#include <gtest/gtest.h>

#include <map>
#include <structure/text.hpp>

namespace {

using namespace test;

struct Instructions : testing::TestWithParam<std::string> {
  const int arch = std::stoi(GetParam());
  const std::string ptx = read_file(PTX_FOLDER "/reductions.compute_" + GetParam() + ".ptx");

  /// The code of the kernels whose names contain `part`.
  std::string kernels(const std::string& part) const {
    std::string code;
    for (size_t at = ptx.find(".entry "); at != std::string::npos;) {
      const size_t next = ptx.find(".entry ", at + 1);
      if (ptx.substr(at, ptx.find('\n', at) - at).contains(part)) code += ptx.substr(at, next - at);
      at = next;
    }
    EXPECT_FALSE(code.empty()) << "no kernel is named " << part;
    return code;
  }

  /// From architecture `first` on, the warp reduction has the instruction `count` times. Before, it shuffles.
  void expect(const std::string& name, const std::string& instruction, size_t count, int first) const {
    const std::string code = kernels("warp_" + name + "(");
    EXPECT_EQ(find_all(code, "\\b" + instruction).size(), arch >= first ? count : 0) << name;
    EXPECT_EQ(code.contains("shfl.sync"), arch < first || !instruction.starts_with("redux")) << name;
  }
};

INSTANTIATE_TEST_SUITE_P(Sm, Instructions, testing::Values("75", "80", "90", "90a", "100f", "120"),
                         [](const auto& info) { return info.param; });

TEST_P(Instructions, IntegersUseReduxOnEachWord) {
  expect("sum_i16", "redux.sync.add", 1, 80);
  expect("sum_i32", "redux.sync.add", 1, 80);
  expect("min_i32", "redux.sync.min.s32", 1, 80);
  expect("max_u32", "redux.sync.max.u32", 1, 80);
  expect("and_u8", "redux.sync.and", 1, 80);
  expect("or_u32", "redux.sync.or", 1, 80);
  expect("xor_u64", "redux.sync.xor", 2, 80);
  expect("sum_i64", "redux.sync.add", 3, 80);
  expect("min_i64", "redux.sync.min", 2, 80);
  expect("sum_i128", "redux.sync.add", 5, 80);
  expect("max_i128", "redux.sync.max", 4, 80);
}

TEST_P(Instructions, ExtremaOfFloatsUseRedux) {
  const std::string type = GetParam() == "100f" ? "f32" : "[su]32";
  expect("min_f32", "redux.sync.min." + type, 1, 80);
  expect("max_f32", "redux.sync.m(in|ax)." + type, 1, 80);
  expect("max_f64", "redux.sync.max", 2, 80);
  if (arch >= 100) expect("min_f128", "redux.sync.min", 4, 100);
}

TEST_P(Instructions, HalvesAndPairsUsePackedArithmetic) {
  expect("sum_f16", "add.f16x2", 5, 75);
  expect("min_f16", "min.f16x2", 3, 80);
  expect("sum_f16x2", "add.f16x2", 5, 75);
  expect("max_f16x2", "max.f16x2", 5, 80);
  expect("sum_bf16", "add.bf16x2", 5, 90);
  expect("sum_bf16x2", "add.bf16x2", 5, 90);
  expect("min_bf16x2", "min.bf16x2", 5, 80);
  expect("sum_i16x2", "add.s16x2", 5, 90);
  expect("min_i16x2", "min.s16x2", 5, 90);
  expect("max_u16x2", "max.u16x2", 5, 90);
  expect("sum_f32x2", "add.f32x2", 5, 100);
  expect("sum_complex", "add.f32x2", 5, 100);
}

TEST_P(Instructions, SumsOfDoublesUseTheMatrixUnitOnHopper) {
  EXPECT_EQ(kernels("warp_sum_f64").contains("mma.sync"), arch == 90);
}

TEST_P(Instructions, WarpReductionsUseNoSharedMemory) {
  EXPECT_FALSE(kernels(".entry warp_").contains(".shared"));
  EXPECT_TRUE(kernels("fold_kernel").contains(".shared"));
}

TEST_P(Instructions, TheFoldEngineTakesTheSamePaths) {
  const std::string code = kernels("fold_kernel");
  EXPECT_FALSE(find_all(code, R"(ld\.global\S*\.(v4\..32|v2\..64))").empty());
  EXPECT_TRUE(code.contains("dp4a"));
  EXPECT_EQ(code.contains("redux.sync.add"), arch >= 80);
  EXPECT_EQ(code.contains("min.f16x2"), arch >= 80);
  EXPECT_EQ(code.contains("redux.sync.max.f32"), GetParam() == "100f");
}

}  // namespace
