// An array of any library, as the C interface can use it.
#pragma once

#include <impel.h>
#include <nanobind/nanobind.h>

#include <algorithm>
#include <vector>

namespace impel::python {

namespace nb = nanobind;

/// Raises the Python exception for a failed call.
void check(impel_status status);

int width_of(impel_type type);

struct view {
  nb::object owner;
  char* data = nullptr;
  impel_type type = IMPEL_BOOL;
  int device = IMPEL_CPU;
  bool read_only = false;
  std::vector<int64_t> shape, strides;  ///< strides count items

  void pack_strides() {
    strides.assign(shape.size(), 1);
    for (size_t i = shape.size(); i > 1; --i) strides[i - 2] = strides[i - 1] * shape[i - 1];
  }

  int64_t size() const { return std::ranges::fold_left(shape, int64_t{1}, std::multiplies{}); }

  /// Whether the items lie side by side, in the order of C.
  bool is_packed() const {
    int64_t expected = 1;
    for (size_t i = shape.size(); i-- > 0; expected *= shape[i]) {
      if (shape[i] != 1 && strides[i] != expected) return size() == 0;
    }
    return true;
  }

  /// Whether the stretches of memory from the lowest item to the highest meet.
  bool may_overlap(const view& other) const {
    return size() > 0 && other.size() > 0 && bound(false) < other.bound(true) &&
           other.bound(false) < bound(true);
  }

  operator impel_array() const {
    if (!is_packed()) throw nb::value_error("the array is not contiguous");
    return {data, size(), type};
  }

  impel_strided strided() const { return {data, strides.data(), type}; }

 private:
  intptr_t bound(bool upper) const {
    int64_t items = upper;
    for (size_t i = 0; i < shape.size(); ++i)
      items += (strides[i] > 0) == upper ? (shape[i] - 1) * strides[i] : 0;
    return reinterpret_cast<intptr_t>(data) + items * width_of(type);
  }
};

/// Adds the functions that speak DLPack.
void bind_dlpack(nb::module_& module, nb::class_<view>& views);

}  // namespace impel::python
