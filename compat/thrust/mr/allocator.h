// Allocators over memory resources.
#pragma once

#include <thrust/mr/memory_resource.h>

IMPEL_THRUST_BEGIN

namespace detail {

/// The types of an allocator whose memory is at a `VoidPointer`.
template <class T, class VoidPointer>
struct allocator_types {
  using value_type = T;
  using void_pointer = VoidPointer;
  using pointer = typename std::pointer_traits<VoidPointer>::template rebind<T>;
  using const_pointer = typename std::pointer_traits<VoidPointer>::template rebind<const T>;
  using reference = it_reference_t<pointer>;
  using const_reference = it_reference_t<const_pointer>;
  using size_type = size_t;
  using difference_type = std::ptrdiff_t;

  IMPEL_HOST_DEVICE size_t max_size() const { return SIZE_MAX / sizeof(T); }

 protected:
  size_t bytes_for(size_t count) const {
    if (count > max_size()) throw std::bad_array_new_length();
    return count * sizeof(T);
  }
};

}  // namespace detail

namespace mr {

template <class T, class Resource>
class allocator : public detail::allocator_types<T, typename Resource::pointer> {
 public:
  using pointer = typename allocator::allocator_types::pointer;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;
  template <class Other>
  struct rebind {
    using other = allocator<Other, Resource>;
  };

  IMPEL_HOST_DEVICE allocator(Resource* resource) : resource_(resource) {}
  template <class Other>
  IMPEL_HOST_DEVICE allocator(const allocator<Other, Resource>& other) : resource_(other.resource()) {}

  [[nodiscard]] pointer allocate(size_t count) {
    return static_cast<pointer>(resource_->do_allocate(this->bytes_for(count), alignof(T)));
  }
  // NOLINTNEXTLINE(bugprone-exception-escape): a pool throws only for memory that is not its own
  void deallocate(pointer items, size_t count) noexcept {
    resource_->do_deallocate(typename Resource::pointer(items), count * sizeof(T), alignof(T));
  }

  IMPEL_HOST_DEVICE Resource* resource() const { return resource_; }

 private:
  Resource* resource_;
};

template <class A, class B, class Resource>
bool operator==(const allocator<A, Resource>& a, const allocator<B, Resource>& b) noexcept {
  return *a.resource() == *b.resource();
}

template <class T, class Pointer>
using polymorphic_allocator = allocator<T, polymorphic_adaptor_resource<Pointer>>;

/// Takes its memory from the one global `Resource`.
template <class T, class Resource>
class stateless_resource_allocator : public allocator<T, Resource> {
 public:
  template <class Other>
  struct rebind {
    using other = stateless_resource_allocator<Other, Resource>;
  };

  stateless_resource_allocator() : allocator<T, Resource>(get_global_resource<Resource>()) {}
  template <class Other>
  IMPEL_HOST_DEVICE stateless_resource_allocator(const stateless_resource_allocator<Other, Resource>& other)
      : allocator<T, Resource>(other) {}
};

}  // namespace mr
IMPEL_THRUST_END
