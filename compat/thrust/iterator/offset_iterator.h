#pragma once

#include <thrust/iterator/iterator_adaptor.h>

IMPEL_THRUST_BEGIN

/// `Offset` is a number, which moves in place of the base, or an iterator to one, which is read at each
/// access.
template <class It, class Offset = detail::it_difference_t<It>>
class offset_iterator : public iterator_adaptor<offset_iterator<It, Offset>, It> {
 public:
  using difference_type = detail::it_difference_t<It>;

  IMPEL_ANYWHERE offset_iterator(It it = {}, Offset offset = {})
      : offset_iterator::iterator_adaptor(it), offset_(offset) {}

  IMPEL_HOST_DEVICE const Offset& offset() const { return offset_; }
  IMPEL_HOST_DEVICE Offset& offset() { return offset_; }

 private:
  friend class iterator_core_access;

  IMPEL_ANYWHERE It shifted() const {
    if constexpr (detail::is_iterator<Offset>) {
      return this->base() + static_cast<difference_type>(*offset_);
    } else {
      return this->base() + static_cast<difference_type>(offset_);
    }
  }

  IMPEL_ANYWHERE void advance(difference_type n) {
    if constexpr (detail::is_iterator<Offset>) {
      this->base_reference() += n;
    } else {
      offset_ += n;
    }
  }
  IMPEL_HOST_DEVICE void increment() { advance(1); }
  IMPEL_HOST_DEVICE void decrement() { advance(-1); }
  IMPEL_ANYWHERE detail::it_reference_t<It> dereference() const { return *shifted(); }
  IMPEL_HOST_DEVICE bool equal(const offset_iterator& other) const { return distance_to(other) == 0; }

  IMPEL_ANYWHERE difference_type distance_to(const offset_iterator& other) const {
    if constexpr (detail::is_iterator<Offset>) {
      // The host may be unable to read the offset yet.
      if (offset_ == other.offset_) return other.base() - this->base();
    }
    return other.shifted() - shifted();
  }

  Offset offset_;
};

template <class It>
offset_iterator(It) -> offset_iterator<It>;

IMPEL_THRUST_END
