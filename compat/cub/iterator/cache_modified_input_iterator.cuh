// Reads an array with a cache modifier.
#pragma once

#include <cub/detail/iterator_base.cuh>
#include <cub/thread/thread_load.cuh>

CUB_NAMESPACE_BEGIN

template <CacheLoadModifier Modifier, class T, class Offset = detail::lib::ptrdiff_t>
class CacheModifiedInputIterator
    : public detail::pointer_iterator<CacheModifiedInputIterator<Modifier, T, Offset>, T, T, Offset>,
      public detail::printed_as_nothing {
 public:
  T* ptr;

  template <class Qualified>
  IMPEL_HOST_DEVICE CacheModifiedInputIterator(Qualified* items)
      : ptr(const_cast<detail::lib::remove_cv_t<Qualified>*>(items)) {}

  IMPEL_DEVICE T operator[](::impel::int64_t i) const { return ThreadLoad<Modifier>(ptr + i); }
  IMPEL_DEVICE T operator*() const { return (*this)[0]; }
  IMPEL_HOST_DEVICE T* operator->() const { return ptr; }
};

CUB_NAMESPACE_END
