// Included by a kernel's source after it has defined, in `impel::c::supplied`, the types `item`, `operand`
// and `output`, and a function `apply` of operands.
#pragma once

#include <device/supplied.hpp>

namespace impel::c {

template <class Bits>
IMPEL_DEVICE supplied::operand to_operand(Bits item) {
  return detail::convert<supplied::operand>(detail::bits_as<supplied::item>(item));
}

template <class Bits, class Value>
IMPEL_DEVICE Bits to_output(Value value) {
  return detail::bits_as<Bits>(detail::convert<supplied::output>(value));
}

template <class Bits>
template <class Item>
IMPEL_DEVICE Bits supplied_load<Bits>::operator()(Item item) const {
  return detail::bits_as<Bits>(to_operand(item));
}

template <class Bits>
IMPEL_DEVICE Bits supplied_operator<Bits>::operator()(Bits a, Bits b) const {
  using supplied::operand;
  return detail::bits_as<Bits>(
      detail::convert<operand>(supplied::apply(detail::bits_as<operand>(a), detail::bits_as<operand>(b))));
}

template <class Bits>
IMPEL_DEVICE Bits supplied_store<Bits>::operator()(uint32_t total) const {
  return to_output<Bits>(detail::bits_as<float>(total));
}

template <class Bits>
template <class... Items>
IMPEL_DEVICE Bits supplied_function<Bits>::operator()(Items... items) const {
  return to_output<Bits>(supplied::apply(to_operand(items)...));
}

}  // namespace impel::c
