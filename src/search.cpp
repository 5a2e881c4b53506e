#include <device/by_index.hpp>
#include <impel/algorithm/lookup.hpp>
#include <impel/algorithm/transform.hpp>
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
      const any_rank<Bits> rank{sorted.type};
      if (rows == 1) return search.template operator()<Bits>(host, by{rank});
      const by_index::search_row<Bits> search_row{
          as<Bits>(sorted).first, as<Bits>(needles).first,   sorted.size / rows, needles.size / rows, rank,
          side == IMPEL_RIGHT,    as<int64_t>(indices).first};
      call.run([&](const auto& on) { for_each(on, counting(int64_t{0}, needles.size), search_row); });
    });
  });
}
