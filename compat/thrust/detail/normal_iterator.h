// The iterator of a vector: its pointer, as a type of its own.
#pragma once

#include <thrust/iterator/iterator_adaptor.h>

IMPEL_THRUST_BEGIN
namespace detail {

template <class Pointer>
class normal_iterator : public iterator_adaptor<normal_iterator<Pointer>, Pointer> {
 public:
  using pointer = Pointer;
  using element_type = typename std::pointer_traits<Pointer>::element_type;
  using iterator_concept = std::conditional_t<std::is_reference_v<it_reference_t<Pointer>>,
                                              std::contiguous_iterator_tag, std::random_access_iterator_tag>;

  normal_iterator() = default;
  IMPEL_HOST_DEVICE normal_iterator(Pointer address) : normal_iterator::iterator_adaptor(address) {}
  template <class Other>
    requires std::is_convertible_v<Other, Pointer>
  IMPEL_HOST_DEVICE normal_iterator(const normal_iterator<Other>& other)
      : normal_iterator::iterator_adaptor(other.base()) {}

  IMPEL_HOST_DEVICE element_type* operator->() const { return thrust::raw_pointer_cast(this->base()); }

  IMPEL_HOST_DEVICE auto with_bases(auto lower) const { return lower(operator->()); }
};

template <class Pointer>
IMPEL_HOST_DEVICE normal_iterator<Pointer> make_normal_iterator(Pointer address) {
  return address;
}

}  // namespace detail
IMPEL_THRUST_END
