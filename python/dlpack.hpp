// Arrays in and out through DLPack 1.
#pragma once

#include <nanobind/ndarray.h>

#include "view.hpp"

namespace impel::python {

/// The functions through which a library lends its arrays with no Python call and no wait.
class exchange_table {
 public:
  /// Null for None, and for a table that lacks what Impel needs.
  static const exchange_table* in(nb::handle capsule);

  view view_of(nb::handle array) const;
  void* stream(int device) const;

 private:
  uint32_t major_;
  [[maybe_unused]] uint32_t minor_;
  [[maybe_unused]] void *older_, *allocate_, *export_, *import_;
  int (*describe_)(void* array, nb::dlpack::dltensor* tensor);
  int (*current_stream_)(int kind, int32_t device, void** stream);
};

/// Adds the functions that speak DLPack.
void bind_dlpack(nb::module_& module, nb::class_<view>& views);

}  // namespace impel::python
