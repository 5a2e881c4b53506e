#include <impel/algorithm/segmented_scan.hpp>
#include <operators.hpp>

using namespace impel;
using namespace impel::c;

namespace {

/// The visitor for a `fold`. `Mode` and `Starts` are what the public scans pass on.
template <template <class> class Mode, bool Starts>
struct scan_parts {
  const segmentation& parts;

  template <class Policy, class Init>
  void operator()(const Policy& on, auto items, auto out, auto op, Init given) const {
    std::conditional_t<Starts, Init, detail::no_init> init{};
    if constexpr (Starts) init = given;
    if constexpr (Policy::runs_on == back_end::cuda) {
      if (parts.whole) return static_cast<void>(detail::scan_items<Mode>("impel", on, items, out, init, op));
    }
    parts.describe(
        on, [&](const auto& each) { detail::scan_segments<Mode>("impel", on, items, each, out, init, op); });
  }
};

}  // namespace

impel_status impel_inclusive_scan(impel_policy policy, impel_array items, const impel_segments* segments,
                                  impel_operator op, const void* init, impel_array out) {
  return serve(__func__, policy, [&](request& call) {
    const segmentation parts(segments, items);
    check_output(out, items.size, {items, parts.offsets()}, true);
    const fold scan(call, items, op, out, false, init);
    init ? scan.run(scan_parts<detail::inclusive_from, true>{parts})
         : scan.run_with_fast_sums(scan_parts<detail::inclusive_from, false>{parts});
  });
}

impel_status impel_exclusive_scan(impel_policy policy, impel_array items, const impel_segments* segments,
                                  impel_operator op, const void* init, impel_array out) {
  return serve(__func__, policy, [&](request& call) {
    const segmentation parts(segments, items);
    check_output(out, items.size, {items, parts.offsets()}, true);
    fold(call, items, op, out, true, init).run(scan_parts<detail::exclusive_from, true>{parts});
  });
}
