// Built once for each setting. It reports what its calls do at run time, not what its macros say.
#include <impel/reduce.hpp>
#include <string>

#ifdef _OPENMP
#include <omp.h>
#include <tbb/task.h>
#endif

namespace {

/// The system whose thread calls this.
int running_system(int) {
#ifdef _OPENMP
  if (omp_get_level() > 0) return IMPEL_SYSTEM_OMP;
  if (tbb::task::current_context() != nullptr) return IMPEL_SYSTEM_TBB;
#endif
  return IMPEL_SYSTEM_CPP;
}

/// Every part makes this call with the same types, apart from the policy's namespace.
std::string system_of(const auto& policy) {
  const char* const names[] = {"", "CPP", "OMP", "TBB"};
  const std::vector<int> items(1'000'000);
  return names[impel::transform_reduce(policy, items, 0, impel::maximum{}, &running_system)];
}

std::string limit() try {
  const std::vector<bool> flags(1ULL << 31);
  impel::segmented_reduce(impel::seq, flags, impel::segments::fixed(1, 1), std::vector<int>(1));
  return "takes 2^31";
} catch (const std::invalid_argument&) {
  return "refuses 2^31";
}

}  // namespace

std::string DESCRIBE() { return system_of(impel::host) + " " + system_of(impel::par) + " " + limit(); }
