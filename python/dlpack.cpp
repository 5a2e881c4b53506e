// Arrays in and out through DLPack 1.
#include <nanobind/ndarray.h>
#include <nanobind/stl/pair.h>

#include "view.hpp"

namespace impel::python {
namespace {

using nb::dlpack::dltensor;

enum device_kind { cpu = 1, cuda = 2, pinned = 3, managed = 13 };

/// In the order of `impel_type`.
constexpr nb::dlpack::dtype dlpack_types[] = {{6, 8, 1},  {0, 8, 1},  {0, 16, 1}, {0, 32, 1}, {0, 64, 1},
                                              {1, 8, 1},  {1, 16, 1}, {1, 32, 1}, {1, 64, 1}, {2, 16, 1},
                                              {4, 16, 1}, {2, 32, 1}, {2, 64, 1}};

struct versioned_tensor {
  uint32_t major, minor;
  void* manager;
  void (*deleter)(versioned_tensor*);
  uint64_t flags;  ///< the lowest says "read-only"
  dltensor tensor;
};

/// The functions through which a library lends its arrays with no Python call and no wait.
struct exchange_table {
  uint32_t major, minor;
  const exchange_table* older;
  void *allocate, *export_managed, *import_managed;
  int (*describe)(void* array, dltensor* tensor);
  int (*current_stream)(int kind, int32_t device, void** stream);
};

const exchange_table& table_in(const nb::capsule& capsule) {
  return *static_cast<const exchange_table*>(capsule.data("dlpack_exchange_api"));
}

view view_of(const dltensor& tensor, nb::handle owner, bool read_only) {
  const auto [kind, ordinal] = tensor.device;
  if (kind != cpu && kind != pinned && kind != cuda && kind != managed)
    throw nb::value_error("the array is neither on the CPU nor on a CUDA device");
  const auto* const type = std::ranges::find(dlpack_types, tensor.dtype);
  if (type == std::end(dlpack_types))
    throw nb::type_error(
        "the dtype is not supported: it must be bool, an integer, or a float of 16 to 64 bits");
  view made{nb::borrow(owner),
            static_cast<char*>(tensor.data) + tensor.byte_offset,
            static_cast<impel_type>(type - dlpack_types),
            kind == cuda || kind == managed ? ordinal : IMPEL_CPU,
            read_only,
            {tensor.shape, tensor.shape + tensor.ndim},
            {}};
  tensor.strides ? made.strides.assign(tensor.strides, tensor.strides + tensor.ndim) : made.pack_strides();
  return made;
}

/// The capsule is kept, not consumed, so it frees the tensor itself.
view from_capsule(const nb::capsule& capsule) {
  if (!PyCapsule_IsValid(capsule.ptr(), "dltensor_versioned"))
    return view_of(*static_cast<const dltensor*>(capsule.data("dltensor")), capsule, false);
  const auto& given = *static_cast<const versioned_tensor*>(capsule.data("dltensor_versioned"));
  if (given.major != 1) throw nb::buffer_error("only version 1 of DLPack is supported");
  return view_of(given.tensor, capsule, (given.flags & 1) != 0);
}

std::pair<int, int> device_of(const view& self) {
  return self.device == IMPEL_CPU ? std::pair<int, int>{cpu, 0} : std::pair<int, int>{cuda, self.device};
}

/// Impel waits for its work before it lends a result, so the consumer's stream does not matter.
nb::ndarray<> to_capsule(const view& self, const nb::kwargs&) {
  const std::vector<size_t> shape(self.shape.begin(), self.shape.end());
  const auto [kind, ordinal] = device_of(self);
  return {self.data, shape.size(), shape.data(), self.owner, self.strides.data(), dlpack_types[self.type],
          kind,      ordinal};
}

}  // namespace

int width_of(impel_type type) { return dlpack_types[type].bits / 8; }

void bind_dlpack(nb::module_& module, nb::class_<view>& views) {
  views.def("__dlpack__", to_capsule, nb::rv_policy::reference).def("__dlpack_device__", device_of);
  module.def("from_capsule", from_capsule);
  module.def("can_exchange", [](const nb::capsule& table) {
    return table_in(table).major == 1 && table_in(table).describe != nullptr;
  });
  module.def("from_exchange", [](const nb::capsule& table, nb::handle array) {
    dltensor tensor;
    if (table_in(table).describe(array.ptr(), &tensor) != 0) throw nb::python_error();
    return view_of(tensor, array, false);
  });
  module.def("exchange_stream", [](const nb::capsule& table, int device) {
    void* stream = nullptr;
    if (table_in(table).current_stream(cuda, device, &stream) != 0) throw nb::python_error();
    return reinterpret_cast<uintptr_t>(stream);
  });
}

}  // namespace impel::python
