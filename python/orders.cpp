// Sorts, and the calls that build on an order.
#include <bit>

#include "call.hpp"

namespace impel::python {
namespace {

impel_order order_of(bool descending) { return descending ? IMPEL_DESCENDING : IMPEL_ASCENDING; }

nb::object sort(nb::handle x, maybe axis, bool descending, maybe out, maybe offsets) {
  call on(x);
  const auto [keys, segments, shape, moved] = on.along(axis, offsets);
  const result sorted = on.output(out, shape, keys.type, moved);
  if (offsets) on.copy(keys, sorted);  // for the items outside the segments
  on.run_sort(impel_sort, keys, &segments, order_of(descending), sorted);
  return on.finish(sorted);
}

nb::object argsort(nb::handle x, maybe axis, bool descending, maybe out, maybe offsets) {
  call on(x);
  const auto [keys, segments, shape, moved] = on.along(axis, offsets);
  const result indices = on.output(out, shape, IMPEL_INT64, moved);
  if (offsets) on.fill(-1, indices);
  on.run_sort(impel_argsort, keys, &segments, order_of(descending), indices);
  return on.finish(indices);
}

nb::tuple sort_by_key(nb::handle x, nb::handle values, maybe axis, bool descending, maybe offsets) {
  call on(x);
  const view& given = on.input(values, "values");
  if (given.shape != on.first().shape) {
    fail(PyExc_ValueError, "keys and values must have one shape, not {} and {}", to_tuple(on.first().shape),
         to_tuple(given.shape));
  }
  const auto [keys, segments, shape, moved] = on.along(axis, offsets);
  const view items = on.packed(given.with_last(moved));
  const result keys_out = on.output({}, shape, keys.type, moved),
               values_out = on.output({}, shape, items.type, moved);
  if (offsets) on.copy(keys, keys_out), on.copy(items, values_out);
  on.run_sort(impel_sort_by_key, keys, items, &segments, order_of(descending), keys_out, values_out);
  return nb::make_tuple(on.finish(keys_out), on.finish(values_out));
}

nb::tuple top_k(nb::handle x, int64_t k, maybe axis, bool largest, maybe values_out, maybe indices_out,
                maybe offsets) {
  call on(x);
  auto [keys, segments, shape, moved] = on.along(axis, offsets);
  if (k < 0 || (!offsets && k > segments.size)) fail(PyExc_ValueError, "k = {} is out of range", k);
  if (offsets) shape = {segments.count, k};
  (moved ? shape[std::countr_zero(moved)] : shape.back()) = k;
  const result values = on.output(values_out, shape, keys.type, moved),
               indices = on.output(indices_out, shape, IMPEL_INT64, moved);
  if (offsets) on.fill(0, values), on.fill(-1, indices);
  on.run_sort(impel_top_k, keys, &segments, k, order_of(largest), values, indices);
  return nb::make_tuple(on.finish(values), on.finish(indices));
}

nb::list unique(nb::handle x, bool with_index, bool with_inverse, bool with_counts) {
  call on(x);
  const view items = on.packed(on.first());
  const dims shape{items.size()};
  const view keys = on.empty(shape, items.type), values = on.empty(shape, items.type);
  std::optional<view> counts;
  if (with_counts) counts = on.empty(shape, IMPEL_INT64);
  nb::list results;

  on.run_sort(impel_sort, items, nullptr, IMPEL_ASCENDING, keys);
  const int64_t count = on.run_counting(impel_unique, keys, values, pointee<impel_array>{counts});
  if (with_index) {
    const view order = on.empty(shape, IMPEL_INT64), firsts = on.empty(shape, IMPEL_INT64);
    on.run_sort(impel_argsort, items, nullptr, IMPEL_ASCENDING, order);
    on.run_counting(impel_unique_by_key, keys, order, values, firsts);
    results.append(on.finish_leading(firsts, count));
  }
  if (with_inverse) {
    const result inverse = on.output({}, items.shape, IMPEL_INT64);
    on.run(impel_search, values.leading(count), items, 1, IMPEL_LEFT, inverse);
    results.append(on.finish(inverse));
  }
  if (counts) results.append(on.finish_leading(*counts, count));
  results.insert(0, on.finish_leading(values, count));
  return results;
}

nb::object search(nb::handle a, nb::handle v, bool right, maybe out) {
  call on(a);
  const view &items = on.first(), &needles = on.input(v, "v");
  const int outer = items.rank() - 1;
  if (outer < 0 ||
      (outer > 0 && (needles.rank() != items.rank() ||
                     !std::equal(items.shape.begin(), items.shape.end() - 1, needles.shape.begin())))) {
    fail(PyExc_ValueError, "cannot search the shape {} for the shape {}", to_tuple(items.shape),
         to_tuple(needles.shape));
  }
  const impel_type type = common_type(items.type, needles.type);
  const result indices = on.output(out, needles.shape, IMPEL_INT64);
  on.run(impel_search, on.packed(items, type), on.packed(needles, type), items.size(~(axes{1} << outer)),
         right ? IMPEL_RIGHT : IMPEL_LEFT, indices);
  return on.finish(indices);
}

}  // namespace

void bind_orders(nb::module_& module) {
  module.def("sort", sort).def("argsort", argsort).def("sort_by_key", sort_by_key).def("top_k", top_k);
  module.def("unique", unique).def("search", search);
}

}  // namespace impel::python
