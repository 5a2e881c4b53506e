// An array library, by way of its object from `_libraries.py`, which describes these functions.
#pragma once

#include <optional>

#include "dlpack.hpp"

namespace impel::python {

class library {
 public:
  static const library& of(nb::handle array);

  /// Each type of a library has an object of its own.
  bool operator==(const library& other) const { return adapter_.is(other.adapter_); }

  view view_of(nb::handle array, std::optional<void*> stream = {}) const;
  void* stream(int device) const;
  /// Its owner is the new array.
  view empty(const dims& shape, impel_type type, nb::handle like, int device) const;
  nb::object upload(nb::handle values, nb::handle like) const;
  nb::object hand_over(const nb::object& made, nb::handle like) const;
  int64_t large_sort() const;

  const bool waits;
  const bool has_arrays;  ///< and not numbers or sequences, in this type

 private:
  library(nb::handle type, nb::object adapter);

  nb::object adapter_;
  const exchange_table* table_;
  nb::object is_negated_, view_, stream_, empty_, hand_over_;
  nb::object quick_empty_, current_gpu_, dtypes_;
};

}  // namespace impel::python
