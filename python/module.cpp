// `impel._core`: the C interface on views, run without the GIL.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <memory>

#include "view.hpp"

namespace impel::python {
namespace {

PyObject* compile_error = nullptr;

// How Python spells the arguments of the C interface.
using policy =
    std::tuple<int, uintptr_t, std::optional<nb::callable>>;        ///< device, stream, source of scratch
using segments = std::variant<view, std::tuple<int64_t, int64_t>>;  ///< offsets, or count and size
using operation = std::variant<int, std::string>;
using number = std::variant<int64_t, uint64_t, double>;
using maybe_view = std::optional<view>;

/// A value that the C interface takes through a pointer, which may be null.
template <class T>
struct pointee {
  std::optional<T> value;
  operator const T*() const { return value ? &*value : nullptr; }
};

/// Scratch memory from the array library, which lasts until the call returns.
struct lender {
  nb::handle make;
  std::vector<view> lent = {};
  std::exception_ptr failure = nullptr;

  static void* allocate(void* context, size_t bytes, void*) noexcept {
    auto& self = *static_cast<lender*>(context);
    const nb::gil_scoped_acquire held;
    try {
      return self.lent.emplace_back(nb::cast<view>(self.make(bytes))).data;
    } catch (...) {
      return self.failure = std::current_exception(), nullptr;
    }
  }
};

pointee<impel_segments> to_c(const segments& given) {
  if (const auto* rows = std::get_if<1>(&given))
    return {{{std::get<0>(*rows), std::get<1>(*rows), nullptr, IMPEL_INT64}}};
  const impel_array offsets = std::get<view>(given);
  return {{{offsets.size - 1, 0, offsets.data, offsets.type}}};
}

impel_operator to_c(const operation& given) {
  const auto* source = std::get_if<std::string>(&given);
  return {source ? IMPEL_PLUS : static_cast<impel_builtin>(std::get<int>(given)),
          source ? source->c_str() : nullptr};
}

pointee<impel_array> to_c(const maybe_view& given) { return {given}; }

/// The number as a `type`, at the start of 8 bytes.
pointee<uint64_t> to_c(std::optional<number> given, impel_type type) {
  if (!given) return {};
  constexpr impel_type types[] = {IMPEL_INT64, IMPEL_UINT64, IMPEL_FLOAT64};
  void* const from = std::visit([](auto& value) -> void* { return &value; }, *given);
  uint64_t bits = 0;
  check(impel_copy({IMPEL_CPU, nullptr, true, nullptr}, 0, nullptr, {from, nullptr, types[given->index()]},
                   {&bits, nullptr, type}));
  return {bits};
}

/// The arguments have been converted by the time that the GIL is released.
template <bool Waits = false, class... Parameters>
void run(impel_status (*function)(impel_policy, Parameters...), const policy& on,
         std::type_identity_t<Parameters>... arguments) {
  const auto& [device, stream, make] = on;
  lender scratch{make ? make->ptr() : nullptr};
  const impel_allocator allocator{&scratch, lender::allocate, [](void*, void*, size_t, void*) {}};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Python's streams are integers
  const impel_policy where{device, reinterpret_cast<void*>(stream), Waits, make ? &allocator : nullptr};
  impel_status status{};
  {
    const nb::gil_scoped_release released;
    status = function(where, arguments...);
  }
  if (scratch.failure) std::rethrow_exception(scratch.failure);
  check(status);
}

/// `run` for a call that ends with a count, which it waits for.
int64_t run_counting(auto function, const policy& on, const auto&... arguments) {
  int64_t count = 0;
  run<true>(function, on, arguments..., &count);
  return count;
}

impel_order order_of(bool descending) { return descending ? IMPEL_DESCENDING : IMPEL_ASCENDING; }

view allocate(std::vector<int64_t> shape, int type, int device) {
  struct block {
    int device;
    void* memory = nullptr;
    ~block() { impel_free(device, memory); }
  };
  view made{{}, nullptr, static_cast<impel_type>(type), device, false, std::move(shape), {}};
  made.pack_strides();
  auto owned = std::make_unique<block>(device);
  check(impel_allocate(device, std::max<int64_t>(made.size(), 1) * width_of(made.type), &owned->memory));
  made.data = static_cast<char*>(owned->memory);
  made.owner = nb::capsule(owned.release(), [](void* each) noexcept { delete static_cast<block*>(each); });
  return made;
}

nb::tuple to_tuple(const std::vector<int64_t>& numbers) {
  PyObject* const made = PyTuple_New(std::ssize(numbers));
  if (!made) throw nb::python_error();
  for (Py_ssize_t i = 0; i < std::ssize(numbers); ++i)
    PyTuple_SetItem(made, i, nb::int_(numbers[i]).release().ptr());
  return nb::steal<nb::tuple>(made);
}

void bind_view(nb::module_& module) {
  nb::class_<view> views(module, "View");
  views.def_ro("device", &view::device)
      .def_ro("read_only", &view::read_only)
      .def_prop_ro("type", [](const view& self) { return static_cast<int>(self.type); })
      .def_prop_ro("shape", [](const view& self) { return to_tuple(self.shape); })
      .def_prop_ro("strides", [](const view& self) { return to_tuple(self.strides); })
      .def_prop_ro("size", &view::size)
      .def_prop_ro("is_packed", &view::is_packed)
      .def("may_overlap", &view::may_overlap)
      .def("restrided",
           [](view self, std::vector<int64_t> shape, std::vector<int64_t> strides) {
             return self.shape = std::move(shape), self.strides = std::move(strides), self;
           })
      .def("frozen", [](view self) { return self.read_only = true, self; })
      .def("retyped", [](view self, int type) { return self.type = static_cast<impel_type>(type), self; });
  module.def("allocate", allocate);
  bind_dlpack(module, views);
}

void bind_folds(nb::module_& module) {
  using start = const std::optional<number>&;
  module.def("reduce", [](const policy& on, const view& items, const segments& parts, const operation& op,
                          start init, const view& out) {
    run(impel_reduce, on, items, to_c(parts), to_c(op), to_c(init, out.type), out);
  });
  module.def("scan", [](const policy& on, const view& items, const segments& parts, const operation& op,
                        start init, bool exclusive, const view& out) {
    run(exclusive ? impel_exclusive_scan : impel_inclusive_scan, on, items, to_c(parts), to_c(op),
        to_c(init, out.type), out);
  });
  module.def("scan_by_key", [](const policy& on, const view& keys, const view& values, const operation& op,
                               const view& out) { run(impel_scan_by_key, on, keys, values, to_c(op), out); });
  module.def("reduce_by_key", [](const policy& on, const view& keys, const view& values, const operation& op,
                                 const view& keys_out, const view& totals) {
    return run_counting(impel_reduce_by_key, on, keys, values, to_c(op), keys_out, totals);
  });
}

void bind_selections(nb::module_& module) {
  module.def("unique", [](const policy& on, const view& keys, const view& out, const maybe_view& lengths) {
    return run_counting(impel_unique, on, keys, out, to_c(lengths));
  });
  module.def("unique_by_key", [](const policy& on, const view& keys, const view& values, const view& keys_out,
                                 const view& values_out) {
    return run_counting(impel_unique_by_key, on, keys, values, keys_out, values_out);
  });
  module.def("select", [](const policy& on, const view& items, const char* predicate, const view& out) {
    return run_counting(impel_select, on, items, predicate, out);
  });
  module.def("select_flagged", [](const policy& on, const view& items, const view& flags, const view& out) {
    return run_counting(impel_select_flagged, on, items, flags, out);
  });
}

void bind_orders(nb::module_& module) {
  module.def("sort",
             [](const policy& on, const view& keys, const segments& parts, bool descending, const view& out) {
               run(impel_sort, on, keys, to_c(parts), order_of(descending), out);
             });
  module.def("argsort",
             [](const policy& on, const view& keys, const segments& parts, bool descending, const view& out) {
               run(impel_argsort, on, keys, to_c(parts), order_of(descending), out);
             });
  module.def("sort_by_key", [](const policy& on, const view& keys, const view& values, const segments& parts,
                               bool descending, const view& keys_out, const view& values_out) {
    run(impel_sort_by_key, on, keys, values, to_c(parts), order_of(descending), keys_out, values_out);
  });
  module.def("top_k", [](const policy& on, const view& keys, const segments& parts, int64_t k,
                         bool descending, const view& out, const view& indices) {
    run(impel_top_k, on, keys, to_c(parts), k, order_of(descending), out, indices);
  });
  module.def("search", [](const policy& on, const view& sorted, const view& needles, int64_t rows, bool right,
                          const view& out) {
    run(impel_search, on, sorted, needles, rows, right ? IMPEL_RIGHT : IMPEL_LEFT, out);
  });
}

void bind_histograms(nb::module_& module) {
  module.def("histogram",
             [](const policy& on, const view& samples, const maybe_view& weights, const view& edges,
                const view& counts) { run(impel_histogram, on, samples, to_c(weights), edges, counts); });
  module.def("histogram_even",
             [](const policy& on, const view& samples, const maybe_view& weights, int64_t rows,
                const std::vector<double>& range, const view& edges, const view& counts) {
               run(impel_histogram_even, on, samples, to_c(weights), rows,
                   range.size() == 2 ? range.data() : nullptr, edges, counts);
             });
}

void bind_maps(nb::module_& module) {
  module.def("transform",
             [](const policy& on, const view& items, const maybe_view& others, const operation& op,
                const view& out) { run(impel_transform, on, items, to_c(others), to_c(op), out); });
  module.def("fill", [](const policy& on, number value, const view& out) {
    run(impel_fill, on, to_c(value, out.type), out);
  });
  module.def("copy", [](const policy& on, const view& from, const view& to) {
    if (from.shape != to.shape) throw nb::value_error("the shapes differ");
    run(impel_copy, on, static_cast<int>(from.shape.size()), from.shape.data(), from.strided(), to.strided());
  });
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
  compile_error = PyErr_NewExceptionWithDoc("impel.CompileError", "An operator does not compile.",
                                            PyExc_ValueError, nullptr);
  module.attr("CompileError") = nb::handle(compile_error);
  module.attr("version") = impel_version();
  module.def("synchronize", [](const policy& on) { run(impel_synchronize, on); });
  bind_view(module), bind_folds(module), bind_selections(module), bind_orders(module),
      bind_histograms(module), bind_maps(module);
}
