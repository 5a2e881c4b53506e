// Reads a device array through the read-only cache, which is the one that textures use.
#pragma once

#include <cub/detail/iterator_base.cuh>
#include <cub/thread/thread_load.cuh>
#include <cub/util_debug.cuh>

CUB_NAMESPACE_BEGIN

template <class T, class Offset = detail::lib::ptrdiff_t>
class TexObjInputIterator : public detail::pointer_iterator<TexObjInputIterator<T, Offset>, T, T, Offset>,
                            public detail::printed_as_nothing {
 public:
  const T* ptr = nullptr;

#ifndef __CUDACC_RTC__
  template <class Qualified>
  cudaError_t BindTexture(Qualified* items, size_t /* bytes */, size_t offset = 0) {
    ptr = const_cast<detail::lib::remove_cv_t<Qualified>*>(items) + offset;
    return cudaSuccess;
  }
  cudaError_t UnbindTexture() { return cudaSuccess; }
#endif

  IMPEL_HOST_DEVICE T operator[](::impel::int64_t i) const {
#if IMPEL_DEVICE_PASS
    return ThreadLoad<LOAD_LDG>(ptr + i);
#else
    return ptr[i];
#endif
  }
  IMPEL_HOST_DEVICE const T* operator->() const { return ptr; }
};

CUB_NAMESPACE_END
