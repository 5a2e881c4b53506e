// Device memory by hand, and the allocators over it.
#pragma once

#include <thrust/detail/system_memory.h>
#include <thrust/detail/vector_editor.h>

IMPEL_THRUST_BEGIN

/// `count` is in bytes if there is no `T`.
template <class T = void>
device_ptr<T> device_malloc(size_t count) {
  T* const memory = thrust::malloc<T>(device_system_tag{}, count).get();
  if (memory == nullptr && count > 0) throw std::bad_alloc();
  return device_ptr<T>(memory);
}

inline void device_free(device_ptr<void> memory) { thrust::free(device_system_tag{}, memory); }

template <class T>
class device_malloc_allocator : public detail::allocator_types<T, device_ptr<void>> {
 public:
  template <class Other>
  struct rebind {
    using other = device_malloc_allocator<Other>;
  };

  device_malloc_allocator() = default;
  template <class Other>
  IMPEL_HOST_DEVICE device_malloc_allocator(const device_malloc_allocator<Other>&) {}

  IMPEL_HOST_DEVICE device_ptr<T> address(device_reference<T> item) const { return &item; }
  IMPEL_HOST_DEVICE device_ptr<const T> address(device_reference<const T> item) const { return &item; }

  device_ptr<T> allocate(size_t count, device_ptr<const T> = nullptr) {
    return thrust::device_malloc<T>(count);
  }
  void deallocate(device_ptr<T> items, size_t) noexcept { thrust::device_free(items); }

  IMPEL_HOST_DEVICE bool operator==(const device_malloc_allocator&) const { return true; }
};

template <class T>
class device_new_allocator : public device_malloc_allocator<T> {
 public:
  using device_malloc_allocator<T>::device_malloc_allocator;
  template <class Other>
  struct rebind {
    using other = device_new_allocator<Other>;
  };
};

namespace detail {

/// Makes `count` items in an allocator's memory, by its system.
template <class T, class Allocator, class... Value>
void construct_n(Allocator allocator, T* first, size_t count, const Value&... value) {
  new_items::repeated<const Value&...> items{count, {value...}};
  editor_t<T, Allocator>("thrust::device_new", allocator).construct(first, items);
}

template <class T, class Allocator>
void destroy_n(Allocator allocator, T* first, size_t count) {
  editor_t<T, Allocator>("thrust::device_delete", allocator).destroy(first, count);
}

}  // namespace detail

template <class T>
device_ptr<T> device_new(device_ptr<void> memory, size_t count = 1) {
  detail::construct_n(device_malloc_allocator<T>{}, static_cast<T*>(memory.get()), count);
  return device_ptr<T>(memory);
}

template <class T>
device_ptr<T> device_new(device_ptr<void> memory, const T& value, size_t count = 1) {
  detail::construct_n(device_malloc_allocator<T>{}, static_cast<T*>(memory.get()), count, value);
  return device_ptr<T>(memory);
}

template <class T>
device_ptr<T> device_new(size_t count = 1) {
  return thrust::device_new<T>(thrust::device_malloc<T>(count), count);
}

template <class T>
void device_delete(device_ptr<T> items, size_t count = 1) {
  detail::destroy_n(device_malloc_allocator<T>{}, items.get(), count);
  thrust::device_free(items);
}

IMPEL_THRUST_END
