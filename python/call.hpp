// One call: from the caller's arrays to contiguous views, through the C interface, and back.
#pragma once

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>

#include <vector>

#include "library.hpp"

namespace impel::python {

/// An argument that may be None.
using maybe = std::optional<nb::handle>;

/// A value that the C interface takes through a pointer, which may be null.
template <class T>
struct pointee {
  std::optional<T> value;
  operator const T*() const { return value ? &*value : nullptr; }
};

/// A built-in operator's number, or source.
using operation = std::variant<int, std::string>;
impel_operator to_c(const operation& op);

// These ask `_types.py`, for what is not plain.
nb::object name_of(impel_type type);
impel_type type_of(nb::handle dtype);
impel_type common_type(impel_type first, impel_type second);
/// The number as a `type`, at the start of 8 bytes.
pointee<uint64_t> number_as(maybe number, impel_type type);

/// Where a result is computed: contiguous, and apart from the inputs.
struct result : view {
  explicit result(view place, maybe out = {})
      : view(std::move(place)), array(nb::borrow(out.value_or(owner))), given(out.has_value()) {}

  nb::object array;
  bool given;                  ///< as `out`
  std::optional<view> target;  ///< the array's memory, if that is elsewhere
};

/// The items of a call along an axis.
struct rows {
  view items;
  impel_segments segments;
  dims shape;  ///< of a result with a place for each item
  axes moved;  ///< the axis, unless it was the last
};

/// The first array decides the library, the device and the stream.
class call {
 public:
  explicit call(nb::handle array);
  call(const call&) = delete;
  call& operator=(const call&) = delete;

  const view& first() const { return first_; }
  /// Another input. Numbers and sequences are brought to the device.
  const view& input(nb::handle array, const char* name);
  impel_segments segments_from(nb::handle offsets, maybe axis);
  int index_of(nb::handle axis) const;
  rows along(maybe axis, maybe offsets);

  view empty(const dims& shape, impel_type type) const;
  /// The view if it is contiguous and of that type, or else such a copy.
  view packed(const view& items, std::optional<impel_type> type = {});
  void copy(const view& from, const view& to);
  /// With 0 or -1.
  void fill(int64_t bits, const view& to) { run(impel_fill, &bits, to); }

  /// That of `dtype`, or else that of `out`, or else `usual`.
  impel_type result_type(maybe dtype, maybe out, impel_type usual) const;
  /// `out` or a new array. It is computed with the axes `moved` last.
  result output(maybe out, const dims& shape, impel_type type, axes moved = 0) const;
  /// Completes a result, and gives the caller's form of it.
  nb::object finish(const result& made);
  /// The same for the first `count` items of a view from `empty`.
  nb::object finish_leading(const view& buffer, int64_t count, maybe out = {});

  /// Calls the C interface without the GIL.
  template <class... Parameters>
  void run(impel_status (*function)(impel_policy, Parameters...), std::type_identity_t<Parameters>... given) {
    check(without_gil(function, policy_, given...));
  }

  /// For a sort. Impel's pool shrinks at each wait, so a large one borrows from the library's cache.
  template <class... Parameters>
  void run_sort(impel_status (*function)(impel_policy, Parameters...),
                std::type_identity_t<Parameters>... given) {
    if (library_.waits || first_.size() < library_.large_sort()) return run(function, given...);
    lender scratch{*this};
    const impel_allocator allocator{&scratch, lender::allocate, [](void*, void*, size_t, void*) {}};
    const impel_status status =
        without_gil(function, impel_policy{policy_.device, policy_.stream, false, &allocator}, given...);
    if (scratch.failure) std::rethrow_exception(scratch.failure);
    check(status);
  }

  /// For a function that ends with a count, which it waits for.
  template <class... Parameters>
  int64_t run_counting(impel_status (*function)(impel_policy, Parameters...), const auto&... given) {
    int64_t count = 0;
    check(
        without_gil(function, impel_policy{policy_.device, policy_.stream, true, nullptr}, given..., &count));
    return count;
  }

 private:
  /// Scratch memory from the array library, which lasts as long as this object.
  struct lender {
    const call& borrower;
    std::vector<nb::object> lent = {};
    std::exception_ptr failure = nullptr;

    static void* allocate(void* context, size_t bytes, void* stream) noexcept;
  };

  /// The arguments have been converted by the time that the GIL is released.
  template <class... Parameters>
  static impel_status without_gil(impel_status (*function)(Parameters...),
                                  std::type_identity_t<Parameters>... given) {
    const nb::gil_scoped_release released;
    return function(given...);
  }

  view on_this_device(nb::handle array, const char* name) const;
  view out_view(nb::handle out) const;
  view checked(view out, const dims& shape, impel_type type) const;

  nb::handle like_;
  const library& library_;
  view first_;
  impel_policy policy_;
  std::inplace_vector<view, 2> others_;
  nb::object offsets_;  ///< owns those of the segments
};

void bind_folds(nb::module_& module);
void bind_orders(nb::module_& module);
void bind_histograms(nb::module_& module);
void bind_maps(nb::module_& module);

}  // namespace impel::python
