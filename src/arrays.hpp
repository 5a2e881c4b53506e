// From an array whose type is a number to ranges and iterators.
#pragma once

#include <bit>
#include <device/any_type.hpp>
#include <impel/iterator/ranges.hpp>

namespace impel::c {

inline int width_of(impel_type type) {
  return with_type(type, []<class T> { return int{sizeof(T)}; });
}
inline bool is_float(impel_type type) { return type >= IMPEL_FLOAT16; }
inline bool is_half(impel_type type) { return type == IMPEL_FLOAT16 || type == IMPEL_BFLOAT16; }

/// `with_type` for the unsigned integer of the same width, where only bits move.
template <class Visit>
void with_bits(impel_type type, const Visit& visit) {
  switch (width_of(type)) {
    case 1: return visit.template operator()<uint8_t>();
    case 2: return visit.template operator()<uint16_t>();
    case 4: return visit.template operator()<uint32_t>();
    default: return visit.template operator()<uint64_t>();
  }
}

/// `with_type` for one of four types that hold all values of `type`.
template <class Visit>
void with_wide(impel_type type, const Visit& visit) {
  if (type == IMPEL_FLOAT64) return visit.template operator()<double>();
  if (is_float(type)) return visit.template operator()<float>();
  if (type == IMPEL_UINT64) return visit.template operator()<uint64_t>();
  visit.template operator()<int64_t>();
}

/// `with_type`, where a `bool` counts as a byte.
template <class Visit>
void with_number(impel_type type, const Visit& visit) {
  with_type(type,
            [&]<class T> { visit.template operator()<std::conditional_t<same<T, bool>, uint8_t, T>>(); });
}

/// The same bits as unsigned integers.
inline impel_array as_unsigned(const impel_array& array) {
  const int steps = std::countr_zero(static_cast<unsigned>(width_of(array.type)));
  return {array.data, array.size, static_cast<impel_type>(IMPEL_UINT8 + steps)};
}

template <class T>
detail::iterator_range<T*> as(const impel_array& array) {
  return {static_cast<T*>(array.data), static_cast<T*>(array.data) + array.size};
}

template <class Value>
detail::iterator_range<any_input<Value>> read_as(const impel_array& array) {
  const any_input<Value> first{{}, array.data, array.type};
  return {first, first + array.size};
}

template <class Value>
auto write_from(const impel_array& array) {
  return impel::first_n(tabulate_output_iterator(any_store<Value>{array.data, array.type}), array.size);
}

}  // namespace impel::c
