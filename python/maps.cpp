// Calls that apply a function to each item.
#include "call.hpp"

namespace impel::python {
namespace {

nb::object select_where(nb::handle x, nb::handle where, maybe out) {
  call on(x);
  const view items = on.packed(on.first()), kept = on.empty({items.size()}, items.type);
  if (nb::isinstance<nb::str>(where))
    return on.finish_leading(kept, on.run_counting(impel_select, items, nb::cast<const char*>(where), kept),
                             out);
  const view& mask = on.input(where, "where");
  if (mask.type != IMPEL_BOOL)
    fail(PyExc_TypeError, "a mask must have the dtype bool, not {}", name_of(mask.type));
  if (mask.shape != items.shape)
    fail(PyExc_ValueError, "the mask must have the shape {}, not {}", to_tuple(items.shape),
         to_tuple(mask.shape));
  return on.finish_leading(kept, on.run_counting(impel_select_flagged, items, on.packed(mask), kept), out);
}

/// As in NumPy, a Python number takes the array's dtype, unless only the number is a float.
view second_operand(call& on, nb::handle y) {
  const bool is_int = PyLong_CheckExact(y.ptr());
  if (!is_int && !PyFloat_CheckExact(y.ptr())) return on.input(y, "y");
  const impel_type type = on.first().type;
  const bool keeps_type = type >= IMPEL_FLOAT16 || (is_int && type != IMPEL_BOOL);
  view made = on.empty({}, keeps_type ? type : is_int ? IMPEL_INT64 : IMPEL_FLOAT64);
  on.run(impel_fill, number_as(y, made.type), made);
  return made;
}

nb::object transform(nb::handle x, maybe y, const operation& op, maybe dtype, maybe out) {
  call on(x);
  view items = on.first();
  std::optional<view> others;
  if (y) {
    const view given = second_operand(on, *y);
    const dims shape = given.shape == items.shape
                           ? items.shape
                           : to_dims(nb::module_::import_("numpy").attr("broadcast_shapes")(
                                 to_tuple(items.shape), to_tuple(given.shape)));
    items = on.packed(items.broadcast(shape), common_type(items.type, given.type));
    others = on.packed(given.broadcast(shape), items.type);
  }
  const result made = on.output(out, items.shape, on.result_type(dtype, out, items.type));
  on.run(impel_transform, on.packed(items), pointee<impel_array>{others}, to_c(op), made);
  return on.finish(made);
}

}  // namespace

void bind_maps(nb::module_& module) { module.def("select", select_where).def("transform", transform); }

}  // namespace impel::python
