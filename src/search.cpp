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
      const auto items = as<T>(sorted), sought = as<T>(needles);
      const auto places = as<int64_t>(indices);
      const auto each = segments::fixed(sorted.size / rows, rows);
      if (side == IMPEL_LEFT) {
        rows == 1 ? void(lower_bound(on, items, sought, places, less))
                  : void(segmented_lower_bound(on, items, each, sought, places, less));
      } else {
        rows == 1 ? void(upper_bound(on, items, sought, places, less))
                  : void(segmented_upper_bound(on, items, each, sought, places, less));
      }
    };
    // A GPU gets the types of a C++ caller, and the CPU one for each width.
    if (call.on_gpu())
      return with_number(sorted.type, [&]<class T> { search.template operator()<T>(call.gpu(), less{}); });
    with_bits(sorted.type,
              [&]<class Bits> { search.template operator()<Bits>(host, by{any_rank<Bits>{sorted.type}}); });
  });
}
