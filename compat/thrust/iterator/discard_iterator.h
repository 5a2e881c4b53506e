#pragma once

#include <thrust/detail/any_assign.h>
#include <thrust/iterator/counting_iterator.h>
#include <impel/iterator/generated.hpp>

IMPEL_THRUST_BEGIN

template <class System = use_default>
class discard_iterator
    : public iterator_adaptor<discard_iterator<System>, counting_iterator<std::ptrdiff_t, System>,
                              detail::any_assign, use_default, use_default, detail::any_assign> {
 public:
  IMPEL_HOST_DEVICE discard_iterator(const std::ptrdiff_t& position = 0)
      : discard_iterator::iterator_adaptor(counting_iterator<std::ptrdiff_t, System>(position)) {}

  IMPEL_HOST_DEVICE auto with_bases(auto) const { return impel::discard_iterator{} + *this->base(); }

 private:
  friend class iterator_core_access;

  IMPEL_HOST_DEVICE detail::any_assign dereference() const { return {}; }
};

template <class System = use_default>
IMPEL_HOST_DEVICE discard_iterator<System> make_discard_iterator(std::ptrdiff_t position = 0) {
  return position;
}

IMPEL_THRUST_END
