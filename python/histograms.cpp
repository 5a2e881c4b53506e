// Histograms.
#include <nanobind/stl/array.h>

#include "call.hpp"

namespace impel::python {
namespace {

std::optional<view> weights_for(call& on, maybe weights, axes moved) {
  if (!weights) return {};
  const view& given = on.input(*weights, "weights");
  if (given.shape != on.first().shape)
    fail(PyExc_ValueError, "weights must have the shape {}, not {}", to_tuple(on.first().shape),
         to_tuple(given.shape));
  return on.packed(given.with_last(moved));
}

impel_type count_type(const std::optional<view>& weights) {
  return weights && weights->type != IMPEL_BOOL ? weights->type : IMPEL_INT64;
}

/// The float that holds the samples, and has at least `range_bytes`.
impel_type edge_type(impel_type sample, int range_bytes) {
  if (sample < IMPEL_FLOAT16 || sample == IMPEL_FLOAT64 || range_bytes > 4) return IMPEL_FLOAT64;
  return sample == IMPEL_FLOAT16 && range_bytes <= 2 ? IMPEL_FLOAT16 : IMPEL_FLOAT32;
}

nb::tuple histogram_even(nb::handle x, int64_t bins, std::optional<std::array<double, 2>> range,
                         int range_bytes, maybe weights, maybe axis, maybe out) {
  call on(x);
  const rows samples = on.along(axis, {});
  const std::optional<view> masses = weights_for(on, weights, samples.moved);
  dims shape = axis ? samples.items.shape : samples.shape;
  shape.back() = bins;
  const result counts = on.output(out, shape, count_type(masses)),
               edges = on.output({}, {bins + 1}, edge_type(samples.items.type, range_bytes));
  on.run(impel_histogram_even, samples.items, pointee<impel_array>{masses}, samples.segments.count,
         range ? range->data() : nullptr, edges, counts);
  return nb::make_tuple(on.finish(counts), on.finish(edges));
}

nb::tuple histogram(nb::handle x, nb::handle bins, maybe weights, maybe out) {
  call on(x);
  const std::optional<view> masses = weights_for(on, weights, 0);
  const view& given = on.input(bins, "bins");
  if (given.rank() != 1 || given.size() < 2)
    throw nb::value_error("the edges must have one axis, and two items or more");
  const result counts = on.output(out, {given.size() - 1}, count_type(masses)),
               edges = on.output({}, given.shape, given.type);
  on.copy(given, edges);
  on.run(impel_histogram, on.packed(on.first()), pointee<impel_array>{masses}, edges, counts);
  return nb::make_tuple(on.finish(counts), on.finish(edges));
}

}  // namespace

void bind_histograms(nb::module_& module) {
  module.def("histogram_even", histogram_even).def("histogram", histogram);
}

}  // namespace impel::python
