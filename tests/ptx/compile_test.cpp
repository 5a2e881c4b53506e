// What the wrappers compile to, and how they refuse.
#include <algorithm>
#include <ranges>
#include <set>
#include <sstream>

#include "nvrtc.hpp"

namespace {

constexpr const char* kernel = R"(
  #include <impel/ptx.hpp>
  using namespace impel::ptx;
  struct alignas(32) wide { char bytes[32]; };
  __global__ void kernel(impel::uint64_t* bar, unsigned* p, float* f, wide* w, const int (&at)[5], const int (&six)[6]))";

TEST(OldArchitecture, NamesSm80) {
  expect_refusals(kernel, "75",
                  {
                      {"mbarrier_init(bar, 1)", "mbarrier.init needs sm_80"},
                      {"mbarrier_arrive(bar)", "mbarrier.arrive needs sm_80"},
                      {"*p = mbarrier_test_wait_parity(bar, 0)", "mbarrier.test_wait.parity needs sm_80"},
                      {"cp_async_cg(p, p)", "cp.async needs sm_80"},
                      {"cp_async_wait_group<0>()", "cp.async.wait_group needs sm_80"},
                      {"*p = redux_sync(op_add, 1, ~0U)", "redux.sync needs sm_80"},
                      {"*p = ld_L2_256B(space_global, p)", "L2::256B needs sm_80"},
                      {"st_L2_cache_hint(space_global, p, 1, 0)", "L2::cache_hint needs sm_80"},
                      {"discard_L2(p)", "discard.L2 needs sm_80"},
                  });
}

TEST(OldArchitecture, NamesSm90) {
  expect_refusals(
      kernel, "89",
      {
          {"mbarrier_arrive(bar, 2)", "with a count needs sm_90"},
          {"mbarrier_arrive_expect_tx(sem_release, scope_cta, space_shared, bar, 16)",
           "expect_tx needs sm_90"},
          {"*p = mbarrier_test_wait(sem_relaxed, scope_cta, bar, 0)", "with qualifiers needs sm_90"},
          {"*p = mbarrier_try_wait(bar, 0)", "mbarrier.try_wait needs sm_90"},
          {"cp_async_bulk(space_shared, space_global, p, p, 16, bar)", "cp.async.bulk needs sm_90"},
          {"cp_async_bulk_tensor(space_global, space_shared, p, at, p)", "cp.async.bulk.tensor needs sm_90"},
          {"cp_reduce_async_bulk(space_global, space_shared, op_add, f, f, 16)",
           "cp.reduce.async.bulk needs sm_90"},
          {"fence(sem_sc, scope_cluster)", ".cluster needs sm_90"},
          {"fence(sem_acquire, scope_gpu)", ".cluster needs sm_90"},
          {"barrier_cluster_arrive()", "barrier.cluster.arrive needs sm_90"},
          {"p = mapa(space_cluster, p, 0)", "mapa needs sm_90"},
          {"st_async(p, 1, bar)", "st.async needs sm_90"},
          {"red_async(op_add, p, 1, bar)", "red.async needs sm_90"},
          {"*p = elect_sync(~0U)", "elect.sync needs sm_90"},
          {"*p = get_sreg_cluster_ctarank()", "%cluster_ctarank needs sm_90"},
      });
}

TEST(OldArchitecture, NamesLaterTargets) {
  expect_refusals(
      kernel, "90",
      {
          {"setmaxnreg_inc<64>()", "setmaxnreg needs sm_90a"},
          {"cp_async_bulk(space_cluster, space_global, p, p, 16, bar, 3)", "multicast needs sm_90a"},
          {"*w = ld(space_global, w)", "32 bytes needs sm_100"},
          {"cp_async_bulk_cp_mask(space_global, space_shared, p, p, 16, 1)", "cp_mask needs sm_100"},
      });
  for (const char* architecture : {"100", "120f"}) {
    expect_refusals(kernel, architecture,
                    {
                        {"*f = redux_sync(op_min, *f, ~0U)", "redux.sync.f32 needs sm_100f"},
                        {"cp_async_bulk_tensor_tile_scatter4(space_global, space_shared, p, at, p)",
                         "scatter4 needs sm_100f"},
                    });
  }
}

TEST(Misuse, IsRefused) {
  const std::string no_match = "matches the argument list";
  expect_refusals(kernel, "90a",
                  {
                      {"mbarrier_arrive(sem_acquire, scope_cta, space_shared, bar)", no_match},
                      {"*p = mbarrier_try_wait(sem_acquire, scope_gpu, bar, 0)", no_match},
                      {"cp_async_bulk(space_shared, space_shared, p, p, 16, bar)", no_match},
                      {"cp_async_bulk_tensor(space_shared, space_global, p, p, at, bar, 3)", no_match},
                      {"cp_async_bulk_tensor(space_global, space_shared, p, six, p)", no_match},
                      {"cp_reduce_async_bulk(space_global, space_shared, op_min, f, f, 16)", no_match},
                      {"red_async(op_add, f, 1, bar)", no_match},
                      {"*p = shfl_sync_idx(1.0, 0, 31, ~0U)", no_match},
                      {"cp_async_ca<12>(p, p)", "4, 8 or 16 bytes"},
                      {"setmaxnreg_dec<30>()", "a multiple of 8"},
                  });
}

TEST(Misuse, IgnoringAWaitDrawsAWarning) {
  std::vector<refusal> ignored;
  for (const std::string tags : {"", "sem_acquire, scope_cta, ", "sem_relaxed, scope_cluster, "}) {
    for (const std::string suffix : {"(", "_parity("}) {
      const std::string arguments = suffix + tags + "bar, 0";
      ignored.emplace_back("mbarrier_test_wait" + arguments + ")", "nodiscard");
      ignored.emplace_back("mbarrier_try_wait" + arguments + ")", "nodiscard");
      ignored.emplace_back("mbarrier_try_wait" + arguments + ", 100)", "nodiscard");
    }
  }
  expect_refusals(kernel, "90", ignored);
}

compilation compile_variants(const char* architecture, std::vector<const char*> options) {
  options.push_back("-default-device");  // for the generic lambdas in that file
  return compile("#include <ptx/variants.cu>", architecture, options);
}

TEST(Nvrtc, CompilesTheVariants) {
  const auto result = compile_variants("80", {});
  EXPECT_TRUE(result.succeeded);
  EXPECT_EQ(result.log, "");
}

using opcode = std::set<std::string>;

/// The wrapped instructions in their order, each as a set of qualifiers with equivalent spellings merged.
std::vector<opcode> wrapped_instructions(const std::string& ptx) {
  const std::set<std::string> families = {"mbarrier", "cp",         "fence", "barrier", "red",
                                          "elect",    "setmaxnreg", "ld",    "st"};
  std::vector<opcode> found;
  std::istringstream words(ptx);
  bool in_asm = false;
  for (std::string word; words >> word;) {
    if (word == "//")
      std::getline(words, word),
          in_asm = word.contains("begin inline") || (in_asm && !word.contains("end inline"));
    std::erase(word, ';');
    if (!in_asm || !word.contains('.') || !families.contains(word.substr(0, word.find('.')))) continue;

    const bool compares = word.contains(".min") || word.contains(".max");
    opcode& parts = found.emplace_back();
    for (const auto part : std::views::split(word, '.')) parts.emplace(std::from_range, part);
    for (const char* implied : {"shared", "shared::cta", "v2", "v4", "b32", "b64", "b128"})
      parts.erase(implied);
    if (!compares && parts.erase("s32") != 0) parts.emplace("u32");
  }
  return found;
}

TEST(Peer, TheSameCallsGiveTheSameInstructions) {
  const auto ours = compile_variants("100a", {"-DCOMMON_ONLY"});
  const auto theirs = compile_variants("100a", {"-DCOMMON_ONLY", "-DPEER"});
  ASSERT_TRUE(ours.succeeded) << ours.log;
  ASSERT_TRUE(theirs.succeeded) << theirs.log;
  const auto actual = wrapped_instructions(ours.ptx);
  const auto expected = wrapped_instructions(theirs.ptx);
  ASSERT_GT(expected.size(), 500U);
  EXPECT_EQ(actual.size(), expected.size());
  for (const auto& [left, right] : std::views::zip(actual, expected)) ASSERT_EQ(left, right);
}

}  // namespace
