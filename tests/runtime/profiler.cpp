// What a profiler sees. This file stands in for one, through NVTX's static injection.
#include <runtime/work.hpp>

namespace {

thread_local std::string profile;  // NOLINT(bugprone-throwing-static-initialization)

int attach(NvtxGetExportTableFunc_t table_of) {
  NvtxFunctionTable functions = nullptr;
  unsigned count = 0;
  static_cast<const NvtxExportTableCallbacks*>(table_of(NVTX_ETID_CALLBACKS))
      ->GetModuleFunctionTable(NVTX_CB_MODULE_CORE, &functions, &count);
  *reinterpret_cast<nvtxRangePushA_impl_fntype*>(functions[NVTX_CBID_CORE_RangePushA]) =
      [](const char* name) { return profile.append(name).append("("), 0; };
  *reinterpret_cast<nvtxRangePop_impl_fntype*>(functions[NVTX_CBID_CORE_RangePop]) = [] {
    return profile.append(")"), 0;
  };
  return 1;
}

const bool attached = (InitializeInjectionNvtx2_fnptr = attach) != nullptr;

TEST(Profiler, SeesEachCallByNameEvenIfItFails) {
  const test::summands in(100);
  impel::device_vector<int> out(1);
  profile.clear();
  EXPECT_EQ(impel::reduce(impel::par, in.items), in.sum());
  EXPECT_THROW(test::use_scratch(impel::par, out.data(), size_t{1} << 42), impel::out_of_memory);
  EXPECT_EQ(profile, "impel::reduce()use_scratch()");
}

}  // namespace
