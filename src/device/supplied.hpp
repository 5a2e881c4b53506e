// Stand-ins for a function that comes as source. They pass numbers as unsigned integers of the same width, so
// the host, which only plans their launches, needs one copy of its code for each width. `supplied_bodies.hpp`
// defines them.
#pragma once

#include <impel.h>

#include <impel/core/operators.hpp>

// An inline function must have a body, and on the host these have none.
#ifdef IMPEL_JIT
#define IMPEL_SUPPLIED
#else
#define IMPEL_SUPPLIED IMPEL_DEVICE
#endif

namespace impel::c {

/// From an item to an operand.
template <class Bits>
struct supplied_load {
  template <class Item>
  IMPEL_SUPPLIED Bits operator()(Item item) const;
};

/// From two operands to a third.
template <class Bits>
struct supplied_operator {
  IMPEL_SUPPLIED Bits operator()(Bits a, Bits b) const;
};

/// From a `float` operand to a half output.
template <class Bits>
struct supplied_store {
  IMPEL_SUPPLIED Bits operator()(uint32_t total) const;
};

/// From items to the output.
template <class Bits>
struct supplied_function {
  template <class... Items>
  IMPEL_SUPPLIED Bits operator()(Items... items) const;
};

/// The CPU picks the operator as it runs. A kernel's source names it, and the compiler drops the others.
struct builtin {
  impel_builtin op;

  template <class T>
  IMPEL_HOST_DEVICE T operator()(T a, T b) const {
    if (op == IMPEL_MINIMUM) return ((b < a) | detail::is_nan(b)) ? b : a;
    if (op == IMPEL_MAXIMUM) return ((a < b) | detail::is_nan(b)) ? b : a;
    if constexpr (!detail::ieee_float<T>) {
      if (op == IMPEL_BIT_AND) return static_cast<T>(a & b);
      if (op == IMPEL_BIT_OR) return static_cast<T>(a | b);
      if (op == IMPEL_BIT_XOR) return static_cast<T>(a ^ b);
    }
    return static_cast<T>(op == IMPEL_PLUS ? plus{}(a, b) : multiplies{}(a, b));
  }
};

}  // namespace impel::c
