// Which instructions <impel/memory.hpp> picks for each architecture, and that NVRTC accepts it.
#include <ptx/nvrtc.hpp>

namespace {

constexpr const char* kernel = R"(
  #include <impel/memory.hpp>
  using namespace impel;
  __device__ int variable;
  template <int Alignment>
  __device__ void copy(const char* source) {
    __shared__ __align__(16) char tile[256];
    __shared__ barrier done;
    init(&done, 1);
    memcpy_async(whole_block{}, tile, source, aligned_size_t<Alignment>(256), done);
    done.arrive_and_wait();
    *get_device_address(variable) = tile[threadIdx.x];
  }
  __global__ void kernel(char* p, barrier* b))";

std::string ptx_of(const std::string& statements, const std::string& architecture) {
  const auto result = compile(kernel + ("{" + statements + "}"), architecture);
  EXPECT_EQ(result.log, "");
  return result.ptx;
}

TEST(Selection, Sm90CopiesInBulkFrom16Bytes) {
  const auto wide = ptx_of("copy<16>(p);", "90");
  EXPECT_TRUE(wide.contains("cp.async.bulk") && !wide.contains("cp.async.c"));
  const auto narrow = ptx_of("copy<8>(p);", "90");
  EXPECT_TRUE(narrow.contains("cp.async.ca") && !narrow.contains("cp.async.bulk"));
}

TEST(Selection, Sm80UsesCpAsyncAndDiscards) {
  const auto ptx = ptx_of("copy<16>(p); discard_memory(p, 1024);", "80");
  EXPECT_TRUE(ptx.contains("cp.async.cg") && ptx.contains("mbarrier") && ptx.contains("discard.global.L2"));
}

TEST(Selection, Sm75UsesOrdinaryInstructions) {
  const auto ptx = ptx_of(
      "copy<16>(p); discard_memory(p, 1024); *p = ranges_overlap(p, align_up(p, 8), p + 4, p + 9);", "75");
  EXPECT_TRUE(ptx.contains("atom.shared"));
  EXPECT_FALSE(ptx.contains("cp.async") || ptx.contains("mbarrier") || ptx.contains("discard.global"));
}

TEST(Misuse, IsRefused) {
  expect_refusals(kernel, "90",
                  {
                      {"aligned_size_t<12> bytes(24)", "a power of two"},
                      {"barrier copy = *b", "deleted function"},
                      {"memcpy_async(32, p, p, 16, *b)", "matches the argument list"},
                  });
}

}  // namespace
