// An array of any library, as the C interface can use it.
#pragma once

#include <impel.h>
#include <nanobind/nanobind.h>

#include <algorithm>
#include <inplace_vector>
#include <span>

namespace impel::python {

namespace nb = nanobind;

/// Raises the Python exception for a failed call.
void check(impel_status status);

/// Raises `kind`, with a message as `str.format` makes it.
[[noreturn]] void fail(PyObject* kind, const char* format, const auto&... parts) {
  PyErr_SetObject(kind, nb::str(format).format(parts...).ptr());
  throw nb::python_error();
}

int width_of(impel_type type);

/// A number for each axis. NumPy allows no more.
using dims = std::inplace_vector<int64_t, 64>;

/// A bit for each axis.
using axes = uint64_t;

inline nb::tuple to_tuple(const dims& numbers) {
  PyObject* const made = PyTuple_New(std::ssize(numbers));
  if (!made) throw nb::python_error();
  for (Py_ssize_t i = 0; i < std::ssize(numbers); ++i)
    PyTuple_SetItem(made, i, nb::int_(numbers[i]).release().ptr());
  return nb::steal<nb::tuple>(made);
}

inline dims to_dims(nb::handle numbers) {
  dims made;
  for (const nb::handle each : numbers) made.push_back(nb::cast<int64_t>(each));
  return made;
}

struct view {
  nb::object owner;
  char* data = nullptr;
  impel_type type;
  int device;
  bool read_only = false;
  dims shape, strides;  ///< strides count items

  /// Of contiguous items that have no memory yet.
  view(std::span<const int64_t> sizes, impel_type type, int device)
      : type(type), device(device), shape(sizes.begin(), sizes.end()), strides(sizes.size(), 1) {
    for (size_t i = shape.size(); i > 1; --i)
      strides[i - 2] = strides[i - 1] * std::max<int64_t>(shape[i - 1], 1);
  }

  int rank() const { return static_cast<int>(shape.size()); }

  /// The product of these axes' sizes.
  int64_t size(axes counted = ~axes{0}) const {
    int64_t product = 1;
    for (int i = 0; i < rank(); ++i) product *= counted >> i & 1 ? shape[i] : 1;
    return product;
  }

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

  view with_last(axes moved) const {
    view made = *this;
    int to = 0;
    for (const axes taken : {~moved, moved}) {
      for (int i = 0; i < rank(); ++i) {
        if (taken >> i & 1) made.shape[to] = shape[i], made.strides[to++] = strides[i];
      }
    }
    return made;
  }

  view broadcast(const dims& sizes) const {
    view made = *this;
    made.shape = sizes;
    made.strides.assign(sizes.size() - shape.size(), 0);
    for (int i = 0; i < rank(); ++i) made.strides.push_back(shape[i] == 1 ? 0 : strides[i]);
    return made;
  }

  /// The first items of a view with one axis.
  view leading(int64_t count) const {
    view made = *this;
    made.shape = {count};
    return made;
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

}  // namespace impel::python
