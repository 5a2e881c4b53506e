// `impel._core`: the package's calls, once Python has sorted out their arguments.
#include <memory>

#include "call.hpp"

namespace impel::python {
namespace {

PyObject* compile_error = nullptr;

view allocate(const nb::tuple& shape, int type, int device) {
  struct block {
    int device;
    void* memory = nullptr;
    ~block() { impel_free(device, memory); }
  };
  view made(to_dims(shape), static_cast<impel_type>(type), device);
  auto owned = std::make_unique<block>(device);
  check(impel_allocate(device, std::max<int64_t>(made.size(), 1) * width_of(made.type), &owned->memory));
  made.data = static_cast<char*>(owned->memory);
  made.owner = nb::capsule(owned.release(), [](void* each) noexcept { delete static_cast<block*>(each); });
  return made;
}

void bind_view(nb::module_& module) {
  nb::class_<view> views(module, "View");
  views.def_prop_ro("address", [](const view& self) { return reinterpret_cast<uintptr_t>(self.data); })
      .def("frozen", [](view self) { return self.read_only = true, self; })
      .def("retyped", [](view self, int type) { return self.type = static_cast<impel_type>(type), self; });
  module.def("allocate", allocate);
  bind_dlpack(module, views);
}

}  // namespace

void check(impel_status status) {
  if (status == IMPEL_OK) return;
  PyObject* const kinds[] = {nullptr,           PyExc_ValueError, PyExc_TypeError,
                             PyExc_MemoryError, compile_error,    PyExc_RuntimeError};
  PyErr_Format(kinds[status], "%s", impel_last_error());
  throw nb::python_error();
}

}  // namespace impel::python

NB_MODULE(_core, module) {
  using namespace impel::python;
  nb::set_leak_warnings(false);  // the known libraries keep this module alive
  compile_error = PyErr_NewExceptionWithDoc("impel.CompileError", "An operator does not compile.",
                                            PyExc_ValueError, nullptr);
  module.attr("CompileError") = nb::handle(compile_error);
  module.attr("version") = impel_version();
  module.def("device_of", [](nb::handle x) { return call(x).first().device; });
  module.def("synchronize", [](nb::handle x) { call(x).run(impel_synchronize); });
  bind_view(module), bind_folds(module), bind_orders(module), bind_histograms(module), bind_maps(module);
}
