#include <device/extremum.hpp>
#include <impel/algorithm/segmented_reduce.hpp>
#include <operators.hpp>

using namespace impel;
using namespace impel::c;

impel_status impel_reduce(impel_policy policy, impel_array items, const impel_segments* segments,
                          impel_operator op, const void* init, impel_array out) {
  return serve(__func__, policy, [&](request& call) {
    const segmentation parts(segments, items);
    check_output(out, parts.given.count, {items, parts.offsets()});
    const fold reduction(call, items, op, out, true, init);
    const auto reduce = [&](const auto& on, auto from, auto to, auto combine, auto start) {
      parts.describe(on, [&](const auto& each) { segmented_reduce(on, from, each, to, start, combine); });
    };

    // The extrema of the commonest types get the routes for operators that commute.
    const auto find = [&]<class T>(auto least, auto greatest) {
      op.builtin == IMPEL_MINIMUM ? reduction.run_as<T, T>(least, reduce)
                                  : reduction.run_as<T, T>(greatest, reduce);
    };
    if (!op.source && (op.builtin == IMPEL_MINIMUM || op.builtin == IMPEL_MAXIMUM) &&
        items.type == out.type) {
      if (out.type == IMPEL_INT32) return find.operator()<int32_t>(minimum{}, maximum{});
      if (out.type == IMPEL_INT64) return find.operator()<int64_t>(minimum{}, maximum{});
      if (out.type == IMPEL_FLOAT32)
        return find.operator()<float>(extremum_or_nan<false>{}, extremum_or_nan<true>{});
      if (out.type == IMPEL_FLOAT64)
        return find.operator()<double>(extremum_or_nan<false>{}, extremum_or_nan<true>{});
    }
    reduction.run_with_fast_sums(reduce);
  });
}
