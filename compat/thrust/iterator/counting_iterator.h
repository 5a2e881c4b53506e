#pragma once

#include <thrust/iterator/iterator_adaptor.h>

IMPEL_THRUST_BEGIN

/// A stride that is stored.
template <class T>
struct runtime_value {
  T value;
};

/// A stride that the compiler knows.
template <auto Value>
struct compile_time_value {
  static constexpr decltype(Value) value = Value;
};

namespace detail {

template <class T>
using counting_difference_t =
    std::conditional_t<std::is_integral_v<T> && sizeof(T) < sizeof(int), int, std::ptrdiff_t>;

}  // namespace detail

template <class T, class System = use_default, class Traversal = use_default, class Difference = use_default,
          class Stride = compile_time_value<1>>
class counting_iterator
    : public iterator_adaptor<counting_iterator<T, System, Traversal, Difference, Stride>, T, T,
                              detail::or_default<System, any_system_tag>,
                              detail::or_default<Traversal, random_access_traversal_tag>, T,
                              detail::or_default<Difference, detail::counting_difference_t<T>>> {
 public:
  using difference_type = typename counting_iterator::iterator_adaptor::difference_type;

  counting_iterator() = default;
  IMPEL_ANYWHERE explicit counting_iterator(T first) : counting_iterator::iterator_adaptor(first) {}
  IMPEL_ANYWHERE explicit counting_iterator(T first, Stride stride)
      : counting_iterator::iterator_adaptor(first), stride_(stride) {}
  template <class Other>
    requires std::is_convertible_v<detail::or_default<Other, any_system_tag>,
                                   detail::or_default<System, any_system_tag>>
  IMPEL_HOST_DEVICE counting_iterator(const counting_iterator<T, Other, Traversal, Difference>& other)
      : counting_iterator(other.base()) {}

 private:
  friend class iterator_core_access;
  static constexpr bool unit = detail::same<Stride, compile_time_value<1>>;

  IMPEL_ANYWHERE T dereference() const { return this->base(); }

  IMPEL_ANYWHERE void advance(difference_type n) {
    this->base_reference() = static_cast<T>(this->base() + n * stride_.value);
  }
  IMPEL_ANYWHERE void increment() {
    if constexpr (unit && !std::is_arithmetic_v<T>) {
      ++this->base_reference();
    } else {
      advance(1);
    }
  }
  IMPEL_HOST_DEVICE void decrement() { advance(-1); }

  /// Floats that were reached by different steps may differ by a rounding.
  IMPEL_ANYWHERE bool equal(const auto& other) const {
    if constexpr (std::is_floating_point_v<T>) {
      return distance_to(other) == 0;
    } else {
      return this->base() == other.base();
    }
  }

  IMPEL_ANYWHERE difference_type distance_to(const auto& other) const {
    if constexpr (std::is_integral_v<T>) {
      return (static_cast<difference_type>(other.base()) - static_cast<difference_type>(this->base())) /
             static_cast<difference_type>(stride_.value);
    } else if constexpr (std::is_floating_point_v<T>) {
      // Cut towards zero, but so that a rounding error does not lose a step.
      const double steps = (double{other.base()} - this->base()) / stride_.value;
      return static_cast<difference_type>(steps + (steps < 0 ? -0.25 : 0.25));
    } else {
      return (other.base() - this->base()) / stride_.value;
    }
  }

  Stride stride_{};
};

IMPEL_CALLS_ANYWHERE
template <class T>
IMPEL_HOST_DEVICE counting_iterator<T> make_counting_iterator(T first) {
  return counting_iterator<T>(first);
}

template <class T, class Stride>
IMPEL_HOST_DEVICE auto make_counting_iterator(T first, Stride stride) {
  return counting_iterator<T, use_default, use_default, use_default, runtime_value<Stride>>(first, {stride});
}

template <auto Stride, class T>
IMPEL_HOST_DEVICE auto make_counting_iterator(T first) {
  return counting_iterator<T, use_default, use_default, use_default, compile_time_value<Stride>>(first);
}

IMPEL_THRUST_END
