// Iterators that apply a function on the way in or out.
#pragma once

#include <impel/iterator/facade.hpp>

namespace impel {
namespace detail {

/// Host code cannot ask what a `__device__` lambda takes or returns.
template <class F>
concept device_lambda =
#ifdef __NVCC__
    __nv_is_extended_device_lambda_closure_type(F);
#else
    false;
#endif

/// Except for one that states its return type.
template <class F>
concept hides_result =
#ifdef __NVCC__
    device_lambda<F> && !__nv_is_extended_device_lambda_with_preserved_return_type(F);
#else
    false;
#endif

template <class Function, class Item>
struct result_for {
  static_assert(!hides_result<Function>,
                "This __device__ lambda must state its return type, as in `-> float`");
  using type = lib::remove_cvref_t<decltype(lib::declval<Function&>()(lib::declval<const Item&>()))>;
};

/// `value` as a `T`, or as it is for `void`.
IMPEL_CALLS_ANYWHERE
template <class T, class From>
IMPEL_HOST_DEVICE auto as(const From& value) {
  return detail::convert<lib::conditional_t<same<T, void>, From, T>>(value);
}

/// Assigning to it assigns `function(value)` to `place`.
template <class Place, class Function>
struct transforming_reference {
  Place place;
  Function& function;

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE transforming_reference& operator=(const T& value) {
    return detail::assign(place, function(value)), *this;
  }
};

}  // namespace detail

/// Reads `function(item)`, which may receive a copy of the item.
template <class Base, class Function,
          class Value = typename detail::result_for<Function, detail::value_t<Base>>::type>
struct transform_iterator : detail::adaptor<transform_iterator<Base, Function, Value>, Base, Value, Value> {
  detail::held<Function> held;

  transform_iterator() = default;
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE transform_iterator(Base items, Function function)
      : transform_iterator::adaptor{{}, items}, held(function) {}

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE auto operator[](int64_t i) const {
    return detail::as<Value>(held.function(detail::read(this->base, i)));
  }

  IMPEL_CALLS_ANYWHERE
  template <class F>
  IMPEL_HOST_DEVICE auto with_bases(F f) const {
    return transform_iterator<decltype(f(this->base)), Function, Value>(f(this->base), held.function);
  }
};

/// An output that writes `function(value)`.
template <class Base, class Function>
struct transform_output_iterator
    : detail::adaptor<transform_output_iterator<Base, Function>, Base, void,
                      detail::transforming_reference<detail::reference_t<Base>, Function>> {
  detail::held<Function> held;

  transform_output_iterator() = default;
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE transform_output_iterator(Base output, Function function)
      : transform_output_iterator::adaptor{{}, output}, held(function) {}

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE typename transform_output_iterator::reference operator[](int64_t i) const {
    return {this->base[i], held.function};
  }

  IMPEL_CALLS_ANYWHERE
  template <class F>
  IMPEL_HOST_DEVICE auto with_bases(F f) const {
    return transform_output_iterator<decltype(f(this->base)), Function>(f(this->base), held.function);
  }
};

namespace detail {

/// Reads `function(item, neighbour)`, where the neighbour is `Step` items on, or `function(item)` at the
/// index `edge`, where there is none. Its base is lowered already, and it never moves.
template <class Value, int Step, class Base, class Function, class Edge = int64_t>
struct with_neighbour {
  using value_type = Value;

  Base base;
  mutable Function function;
  Edge edge;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE Value operator[](int64_t i) const {
    if (i == edge) return function(detail::read(base, i));
    return beside_neighbour(i);
  }

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE Value beside_neighbour(int64_t i) const {
    return function(detail::read(base, i), detail::read(base, i + Step));
  }
};

}  // namespace detail
}  // namespace impel
