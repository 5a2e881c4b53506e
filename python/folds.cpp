// Reductions and scans.
#include <nanobind/stl/pair.h>

#include "call.hpp"

namespace impel::python {
namespace {

/// What NumPy sums a type into.
impel_type widened(impel_type type) {
  return type <= IMPEL_INT64 ? IMPEL_INT64 : type <= IMPEL_UINT64 ? IMPEL_UINT64 : type;
}

axes axes_in(const call& on, maybe axis) {
  if (!axis) return ~axes{0};
  if (nb::isinstance<nb::int_>(*axis)) return axes{1} << on.index_of(*axis);
  const nb::object normalize = nb::module_::import_("numpy.lib.array_utils").attr("normalize_axis_tuple");
  axes found = 0;
  for (const int64_t index : to_dims(normalize(*axis, on.first().rank()))) found |= axes{1} << index;
  return found;
}

nb::object reduce(nb::handle x, const operation& op, bool widens, maybe init, maybe axis, maybe dtype,
                  maybe out, bool keepdims, maybe offsets) {
  call on(x);
  const view& items = on.first();
  const axes folded = offsets ? 0 : axes_in(on, axis);
  const impel_segments segments =
      offsets ? on.segments_from(*offsets, axis)
              : impel_segments{items.size(~folded), items.size(folded), nullptr, IMPEL_INT64};
  dims shape;
  for (int i = 0; i < items.rank(); ++i) {
    if (const bool kept = (folded >> i & 1) == 0; kept || keepdims)
      shape.push_back(kept ? items.shape[i] : 1);
  }
  if (offsets) shape = {segments.count};
  const impel_operator fold = to_c(op);
  if ((fold.builtin == IMPEL_MINIMUM || fold.builtin == IMPEL_MAXIMUM) && !init && !offsets &&
      segments.size == 0)
    throw nb::value_error("a minimum or a maximum of no items needs a start value");

  const result totals =
      on.output(out, shape, on.result_type(dtype, out, widens ? widened(items.type) : items.type));
  on.run(impel_reduce, on.packed(items.with_last(folded)), &segments, fold, number_as(init, totals.type),
         totals);
  return on.finish(totals);
}

nb::object scan(nb::handle x, const operation& op, bool widens, maybe init, bool exclusive, maybe axis,
                maybe dtype, maybe out, maybe offsets) {
  call on(x);
  const auto [items, segments, shape, moved] = on.along(axis, offsets);
  const result totals =
      on.output(out, shape, on.result_type(dtype, out, widens ? widened(items.type) : items.type), moved);
  if (offsets) on.copy(items, totals);  // for the items outside the segments
  on.run(exclusive ? impel_exclusive_scan : impel_inclusive_scan, items, &segments, to_c(op),
         number_as(init, totals.type), totals);
  return on.finish(totals);
}

std::pair<view, view> keys_and_values(call& on, nb::handle values) {
  const view &keys = on.first(), &items = on.input(values, "values");
  if (keys.rank() != 1 || items.shape != keys.shape) {
    fail(PyExc_ValueError, "keys and values must have one axis of one length, not {} and {}",
         to_tuple(keys.shape), to_tuple(items.shape));
  }
  return {on.packed(keys), on.packed(items)};
}

nb::tuple reduce_by_key(nb::handle keys, nb::handle values, const operation& op, maybe dtype) {
  call on(keys);
  const auto [runs, items] = keys_and_values(on, values);
  const view firsts = on.empty(runs.shape, runs.type),
             totals = on.empty(runs.shape, on.result_type(dtype, {}, items.type));
  const int64_t count = on.run_counting(impel_reduce_by_key, runs, items, to_c(op), firsts, totals);
  return nb::make_tuple(on.finish_leading(firsts, count), on.finish_leading(totals, count));
}

nb::object scan_by_key(nb::handle keys, nb::handle values, const operation& op, maybe dtype, maybe out) {
  call on(keys);
  const auto [runs, items] = keys_and_values(on, values);
  const result totals = on.output(out, runs.shape, on.result_type(dtype, out, items.type));
  on.run(impel_scan_by_key, runs, items, to_c(op), totals);
  return on.finish(totals);
}

}  // namespace

void bind_folds(nb::module_& module) {
  module.def("reduce", reduce)
      .def("scan", scan)
      .def("reduce_by_key", reduce_by_key)
      .def("scan_by_key", scan_by_key);
}

}  // namespace impel::python
