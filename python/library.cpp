#include "library.hpp"

#include <unordered_map>

namespace impel::python {
namespace {

/// Python has addresses and streams as integers.
template <class T>
T* to_pointer(nb::handle number) {
  return reinterpret_cast<T*>(nb::cast<uintptr_t>(number));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

const library& library::of(nb::handle array) {
  // The GIL guards it. It is never destroyed, as that would happen after the interpreter's end.
  static auto& known = *new std::unordered_map<PyObject*, library>;
  const nb::handle type = array.type();
  if (const auto found = known.find(type.ptr()); found != known.end()) return found->second;
  library made(type, nb::module_::import_("impel._libraries").attr("library_of")(type));
  return known.try_emplace(type.inc_ref().ptr(), std::move(made)).first->second;
}

library::library(nb::handle type, nb::object adapter)
    : waits(nb::cast<bool>(adapter.attr("waits"))),
      has_arrays(nb::hasattr(type, "__dlpack__") &&
                 !nb::issubclass(type, nb::module_::import_("numpy").attr("generic"))),
      adapter_(std::move(adapter)),
      table_(exchange_table::in(adapter_.attr("exchange_table"))),
      is_negated_(adapter_.attr("is_negated")),
      view_(adapter_.attr("view")),
      stream_(adapter_.attr("stream")),
      empty_(adapter_.attr("empty")),
      hand_over_(nb::cast<bool>(adapter_.attr("converts")) ? adapter_.attr("hand_over") : nb::object()),
      quick_empty_(adapter_.attr("quick_empty")),
      current_gpu_(adapter_.attr("current_gpu")),
      dtypes_(adapter_.attr("dtypes")) {}

view library::view_of(nb::handle array, std::optional<void*> stream) const {
  if (stream) return nb::cast<const view&>(view_(array, reinterpret_cast<uintptr_t>(*stream)));
  if (table_ && !nb::cast<bool>(is_negated_(array))) return table_->view_of(array);
  return nb::cast<const view&>(view_(array));
}

void* library::stream(int device) const {
  if (device == IMPEL_CPU) return nullptr;
  return table_ ? table_->stream(device) : to_pointer<void>(stream_(device));
}

view library::empty(const dims& shape, impel_type type, nb::handle like, int device) const {
  view made(shape, type, device);
  if (device != IMPEL_CPU && !quick_empty_.is_none() && nb::cast<int>(current_gpu_()) == device) {
    made.owner = quick_empty_(to_tuple(shape), to_tuple(made.strides), nb::borrow<nb::tuple>(dtypes_)[+type]);
    made.data = table_ ? table_->view_of(made.owner).data : to_pointer<char>(made.owner.attr("data_ptr")());
    return made;
  }
  const auto both = nb::cast<nb::tuple>(empty_(to_tuple(shape), to_tuple(made.strides), +type, like, device));
  made.owner = both[0];
  made.data = to_pointer<char>(both[1]);
  return made;
}

nb::object library::upload(nb::handle values, nb::handle like) const {
  return adapter_.attr("upload")(nb::module_::import_("numpy").attr("asarray")(values), like);
}

nb::object library::hand_over(const nb::object& made, nb::handle like) const {
  return hand_over_.is_valid() ? hand_over_(made, like) : made;
}

int64_t library::large_sort() const { return nb::cast<int64_t>(adapter_.attr("large_sort")); }

}  // namespace impel::python
