#include <device/any_type.hpp>
#include <impel/algorithm/segmented_lookup.hpp>
#include <request.hpp>

using namespace impel;
using namespace impel::c;

impel_status impel_search(impel_policy policy, impel_array sorted, impel_array needles, int64_t rows,
                          impel_side side, impel_array indices) {
  return serve(__func__, policy, [&](request& call) {
    require_type(needles.type == sorted.type, "the needles must have the type of the sorted items");
    require(side == IMPEL_LEFT || side == IMPEL_RIGHT, "the side is none of impel_side");
    check_indices(indices);
    check_output(indices, needles.size, {sorted, needles});
    if (needles.size == 0) return;
    require(rows > 0 && sorted.size % rows == 0 && needles.size % rows == 0,
            "the items and the needles must each fill that many rows of one size");

    const auto search = [&]<class T>(const auto& on, auto less) {
      side == IMPEL_LEFT ? lower_bound(on, as<T>(sorted), as<T>(needles), as<int64_t>(indices), less)
                         : upper_bound(on, as<T>(sorted), as<T>(needles), as<int64_t>(indices), less);
    };
    if (rows == 1 && call.on_gpu())
      return with_number(sorted.type, [&]<class T> { search.template operator()<T>(call.gpu(), less{}); });
    with_bits(sorted.type, [&]<class Bits> {
      const by order{any_rank<Bits>{sorted.type}};
      if (rows == 1) return search.template operator()<Bits>(host, order);
      const auto each = segments::fixed(sorted.size / rows, rows);
      call.run([&](const auto& on) {
        side == IMPEL_LEFT ? segmented_lower_bound(on, as<Bits>(sorted), each, as<Bits>(needles),
                                                   as<int64_t>(indices), order)
                           : segmented_upper_bound(on, as<Bits>(sorted), each, as<Bits>(needles),
                                                   as<int64_t>(indices), order);
      });
    });
  });
}
