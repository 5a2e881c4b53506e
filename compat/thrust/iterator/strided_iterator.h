#pragma once

#include <thrust/iterator/counting_iterator.h>

IMPEL_THRUST_BEGIN

/// `Stride` is a `runtime_value` or a `compile_time_value`.
template <class It, class Stride>
class strided_iterator : public iterator_adaptor<strided_iterator<It, Stride>, It> {
 public:
  using difference_type = detail::it_difference_t<It>;
  static constexpr bool has_static_stride = std::is_empty_v<Stride>;

  strided_iterator() = default;
  IMPEL_ANYWHERE strided_iterator(It first, Stride stride = {})
      : strided_iterator::iterator_adaptor(first), stride_(stride) {}

  IMPEL_HOST_DEVICE const Stride& stride_holder() const { return stride_; }
  IMPEL_HOST_DEVICE difference_type stride() const { return static_cast<difference_type>(stride_.value); }

  IMPEL_ANYWHERE auto with_bases(auto lower) const {
    return impel::strided_iterator(lower(this->base()), stride());
  }

 private:
  friend class iterator_core_access;

  IMPEL_ANYWHERE void advance(difference_type n) { this->base_reference() += n * stride(); }
  IMPEL_HOST_DEVICE void increment() { advance(1); }
  IMPEL_HOST_DEVICE void decrement() { advance(-1); }
  IMPEL_ANYWHERE difference_type distance_to(const strided_iterator& other) const {
    return (other.base() - this->base()) / stride();
  }

  Stride stride_{};
};

IMPEL_CALLS_ANYWHERE
template <class It, class Stride>
IMPEL_HOST_DEVICE auto make_strided_iterator(It first, Stride stride) {
  return strided_iterator<It, runtime_value<Stride>>(first, {stride});
}

IMPEL_CALLS_ANYWHERE
template <auto Stride, class It>
IMPEL_HOST_DEVICE auto make_strided_iterator(It first) {
  return strided_iterator<It, compile_time_value<Stride>>(first);
}

IMPEL_THRUST_END
