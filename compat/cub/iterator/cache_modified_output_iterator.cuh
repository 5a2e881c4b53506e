// Writes an array with a cache modifier.
#pragma once

#include <cub/detail/iterator_base.cuh>
#include <cub/thread/thread_store.cuh>

CUB_NAMESPACE_BEGIN
namespace detail {

template <CacheStoreModifier Modifier, class T>
struct modified_reference {
  T* place;

  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  IMPEL_DEVICE T operator=(T value) const { return ThreadStore<Modifier>(place, value), value; }
};

}  // namespace detail

template <CacheStoreModifier Modifier, class T, class Offset = detail::lib::ptrdiff_t>
class CacheModifiedOutputIterator
    : public detail::pointer_iterator<CacheModifiedOutputIterator<Modifier, T, Offset>, void,
                                      detail::modified_reference<Modifier, T>, Offset>,
      public detail::printed_as_nothing {
 public:
  T* ptr;

  template <class Qualified>
  IMPEL_HOST_DEVICE CacheModifiedOutputIterator(Qualified* items)
      : ptr(const_cast<detail::lib::remove_cv_t<Qualified>*>(items)) {}

  IMPEL_HOST_DEVICE detail::modified_reference<Modifier, T> operator[](::impel::int64_t i) const {
    return {ptr + i};
  }
};

CUB_NAMESPACE_END
