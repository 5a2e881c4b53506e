#include "dlpack.hpp"

#include <nanobind/stl/pair.h>

#include <vector>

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

view from_tensor(const dltensor& tensor, nb::handle owner, bool read_only) {
  const auto [kind, ordinal] = tensor.device;
  if (kind != cpu && kind != pinned && kind != cuda && kind != managed)
    throw nb::value_error("the array is neither on the CPU nor on a CUDA device");
  const auto* const type = std::ranges::find(dlpack_types, tensor.dtype);
  if (type == std::end(dlpack_types))
    throw nb::type_error(
        "the dtype is not supported: it must be bool, an integer, or a float of 16 to 64 bits");
  const auto rank = static_cast<size_t>(tensor.ndim);
  if (rank > dims::capacity()) throw nb::value_error("the array has more than 64 axes");
  view made({tensor.shape, rank}, static_cast<impel_type>(type - dlpack_types),
            kind == cuda || kind == managed ? ordinal : IMPEL_CPU);
  made.owner = nb::borrow(owner);
  made.data = static_cast<char*>(tensor.data) + tensor.byte_offset;
  made.read_only = read_only;
  if (tensor.strides) std::copy_n(tensor.strides, rank, made.strides.begin());
  return made;
}

/// The capsule is kept, not consumed, so it frees the tensor itself.
view from_capsule(const nb::capsule& capsule) {
  if (!PyCapsule_IsValid(capsule.ptr(), "dltensor_versioned"))
    return from_tensor(*static_cast<const dltensor*>(capsule.data("dltensor")), capsule, false);
  const auto& given = *static_cast<const versioned_tensor*>(capsule.data("dltensor_versioned"));
  if (given.major != 1) throw nb::buffer_error("only version 1 of DLPack is supported");
  return from_tensor(given.tensor, capsule, (given.flags & 1) != 0);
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

const exchange_table* exchange_table::in(nb::handle capsule) {
  if (capsule.is_none()) return nullptr;
  const auto* const table =
      static_cast<const exchange_table*>(nb::cast<nb::capsule>(capsule).data("dlpack_exchange_api"));
  return table->major_ == 1 && table->describe_ ? table : nullptr;
}

view exchange_table::view_of(nb::handle array) const {
  dltensor tensor;
  if (describe_(array.ptr(), &tensor) != 0) throw nb::python_error();
  return from_tensor(tensor, array, false);
}

void* exchange_table::stream(int device) const {
  void* found = nullptr;
  if (current_stream_(cuda, device, &found) != 0) throw nb::python_error();
  return found;
}

void bind_dlpack(nb::module_& module, nb::class_<view>& views) {
  views.def("__dlpack__", to_capsule, nb::rv_policy::reference).def("__dlpack_device__", device_of);
  module.def("from_capsule", from_capsule);
}

}  // namespace impel::python
