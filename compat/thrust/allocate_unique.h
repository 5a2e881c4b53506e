// `std::unique_ptr` over an allocator's memory.
#pragma once

#include <thrust/device_malloc.h>

#include <memory>

IMPEL_THRUST_BEGIN

template <class T, class Allocator, bool Uninitialized = false>
class array_allocator_delete {
 public:
  using allocator_type =
      typename std::allocator_traits<std::remove_cvref_t<Allocator>>::template rebind_alloc<T>;
  using pointer = detail::allocator_pointer_t<allocator_type>;

  array_allocator_delete(const allocator_type& allocator, size_t count)
      : allocator_(allocator), count_(count) {}
  template <class Other, class OtherAllocator>
  array_allocator_delete(const array_allocator_delete<Other, OtherAllocator, Uninitialized>& other)
      : allocator_(other.get_allocator()), count_(other.count_) {}

  void operator()(pointer items) {
    if (items == nullptr) return;
    if constexpr (!Uninitialized) detail::destroy_n(allocator_, thrust::raw_pointer_cast(items), count_);
    allocator_.deallocate(items, count_);
  }

  allocator_type& get_allocator() noexcept { return allocator_; }
  const allocator_type& get_allocator() const noexcept { return allocator_; }
  void swap(array_allocator_delete& other) noexcept { std::swap(*this, other); }

 private:
  template <class, class, bool>
  friend class array_allocator_delete;

  allocator_type allocator_;
  size_t count_;
};

template <class T, class Allocator, bool Uninitialized = false>
struct allocator_delete : array_allocator_delete<T, Allocator, Uninitialized> {
  using allocator_delete::array_allocator_delete::array_allocator_delete;
  allocator_delete(const typename allocator_delete::allocator_type& allocator)
      : allocator_delete::array_allocator_delete(allocator, 1) {}
};

template <class T, class Allocator>
using uninitialized_allocator_delete = allocator_delete<T, Allocator, true>;
template <class T, class Allocator>
using uninitialized_array_allocator_delete = array_allocator_delete<T, Allocator, true>;

template <class Pointer, class Function>
struct tagged_deleter : Function {
  using pointer = Pointer;

  tagged_deleter(Function&& function) : Function(std::move(function)) {}
};

template <class Pointer, class Function>
tagged_deleter<Pointer, std::decay_t<Function>> make_tagged_deleter(Function&& function) {
  return std::decay_t<Function>(std::forward<Function>(function));
}

namespace detail {

template <class Owned, template <class, class, bool> class Deleter, bool Uninitialized, class Allocator,
          class... Arguments>
auto allocate_owned(const Allocator& source, size_t count, Arguments&&... arguments) {
  using item = std::remove_extent_t<Owned>;
  using allocator = typename std::allocator_traits<Allocator>::template rebind_alloc<item>;
  allocator own(source);
  const auto items = own.allocate(count);
  if constexpr (!Uninitialized) {
    impel::detail::or_undo(
        [&] {
          if constexpr (allocates_on_gpu<allocator> && sizeof...(Arguments) > 0) {
            detail::construct_n(own, items.get(), count, item(arguments...));
          } else {
            detail::construct_n(own, thrust::raw_pointer_cast(items), count, arguments...);
          }
        },
        [&] { own.deallocate(items, count); });
  }
  using deleter = Deleter<item, allocator, Uninitialized>;
  return std::unique_ptr<Owned, deleter>(items, deleter(own, count));
}

}  // namespace detail

template <class T, class Allocator, class... Arguments>
auto allocate_unique(const Allocator& allocator, Arguments&&... arguments) {
  return detail::allocate_owned<T, allocator_delete, false>(allocator, 1, arguments...);
}

template <class T, class Allocator>
auto uninitialized_allocate_unique(const Allocator& allocator) {
  return detail::allocate_owned<T, allocator_delete, true>(allocator, 1);
}

template <class T, class Allocator, class... Arguments>
auto allocate_unique_n(const Allocator& allocator, size_t count, Arguments&&... arguments) {
  return detail::allocate_owned<T[], array_allocator_delete, false>(allocator, count, arguments...);
}

template <class T, class Allocator>
auto uninitialized_allocate_unique_n(const Allocator& allocator, size_t count) {
  return detail::allocate_owned<T[], array_allocator_delete, true>(allocator, count);
}

template <class T, class... Arguments>
auto device_make_unique(Arguments&&... arguments) {
  return thrust::allocate_unique<T>(device_allocator<T>(), arguments...);
}

IMPEL_THRUST_END
