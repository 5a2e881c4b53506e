#pragma once

#include <thrust/iterator/counting_iterator.h>
#include <thrust/random.h>

IMPEL_THRUST_BEGIN

namespace detail {

template <class Index>
struct random_bijection : impel::random_permutation {
  IMPEL_ANYWHERE random_bijection(Index size, auto&& generator)
      : impel::random_permutation(static_cast<int64_t>(size), detail::drawing_from(generator)) {}
};

}  // namespace detail

/// The indices below a size, in random order.
template <class Index, class Bijection = detail::random_bijection<Index>>
class shuffle_iterator
    : public iterator_adaptor<shuffle_iterator<Index, Bijection>, counting_iterator<Index>> {
 public:
  IMPEL_ANYWHERE shuffle_iterator(Index size, auto&& generator) : bijection_(size, generator) {}
  IMPEL_ANYWHERE shuffle_iterator(Bijection bijection) : bijection_(bijection) {}

 private:
  friend class iterator_core_access;

  IMPEL_ANYWHERE Index dereference() const { return static_cast<Index>(bijection_(*this->base())); }

  Bijection bijection_;
};

IMPEL_CALLS_ANYWHERE
template <class Index>
IMPEL_HOST_DEVICE shuffle_iterator<Index> make_shuffle_iterator(Index size, auto&& generator) {
  return {size, generator};
}

IMPEL_THRUST_END
