#pragma once

#include <thrust/iterator/counting_iterator.h>

IMPEL_THRUST_BEGIN

template <class Value, class Index = use_default, class System = use_default>
class constant_iterator
    : public iterator_adaptor<constant_iterator<Value, Index, System>,
                              counting_iterator<detail::or_default<Index, std::intmax_t>, System>, Value,
                              use_default, use_default, Value> {
  using index = detail::or_default<Index, std::intmax_t>;

 public:
  constant_iterator()
    requires std::is_default_constructible_v<Value>
  = default;
  IMPEL_ANYWHERE constant_iterator(const Value& value, const index& position = index())
      : constant_iterator::iterator_adaptor(counting_iterator<index, System>(position)), value_(value) {}
  template <class Other>
    requires std::is_convertible_v<counting_iterator<index, Other>, counting_iterator<index, System>>
  IMPEL_HOST_DEVICE constant_iterator(const constant_iterator<Value, Index, Other>& other)
      : constant_iterator(other.value(), *other.base()) {}

  IMPEL_HOST_DEVICE const Value& value() const { return value_; }

 private:
  friend class iterator_core_access;

  IMPEL_ANYWHERE Value dereference() const { return value_; }

  Value value_{};
};

template <class Value>
constant_iterator(Value) -> constant_iterator<Value>;

IMPEL_CALLS_ANYWHERE
template <class Value>
IMPEL_HOST_DEVICE constant_iterator<Value> make_constant_iterator(Value value) {
  return constant_iterator<Value>(value);
}

IMPEL_CALLS_ANYWHERE
template <class Value, class Index>
IMPEL_HOST_DEVICE constant_iterator<Value, Index> make_constant_iterator(Value value, Index position) {
  return constant_iterator<Value, Index>(value, position);
}

IMPEL_THRUST_END
