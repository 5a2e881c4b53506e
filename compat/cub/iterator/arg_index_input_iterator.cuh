// Pairs each item with its index.
#pragma once

#include <cub/util_type.cuh>
#include <impel/iterator/facade.hpp>

CUB_NAMESPACE_BEGIN

template <class Base, class Offset = detail::lib::ptrdiff_t, class Value = detail::it_value_t<Base>>
class ArgIndexInputIterator
    : public ::impel::detail::positioned<ArgIndexInputIterator<Base, Offset, Value>,
                                         KeyValuePair<Offset, Value>, KeyValuePair<Offset, Value>, Base>,
      public detail::printed_as_nothing {
 public:
  using self_type = ArgIndexInputIterator;
  using difference_type = Offset;
  using pointer = KeyValuePair<Offset, Value>*;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE ArgIndexInputIterator(Base items, Offset offset = 0) : items_(items) {
    this->position = offset;
  }

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE KeyValuePair<Offset, Value> operator[](::impel::int64_t i) const {
    i += this->position;
    return {static_cast<Offset>(i), static_cast<Value>(::impel::detail::read(items_, i))};
  }

  /// Makes the index of the current item 0.
  IMPEL_HOST_DEVICE void normalize() {
    ::impel::detail::step(items_, this->position);
    this->position = 0;
  }

 private:
  Base items_;
};

CUB_NAMESPACE_END
