// A pointer to device memory that host code can follow, one item at a time.
#pragma once

#include <impel/iterator/device_reference.hpp>
#include <impel/iterator/pointer_steps.hpp>

#include <iterator>

namespace impel::inline IMPEL_MEMORY_NAMESPACE {

template <class T>
class device_ptr : public detail::bases::pointer_steps<device_ptr<T>, T> {
  using steps = detail::bases::pointer_steps<device_ptr<T>, T>;

 public:
  using reference = device_reference<T>;
  using iterator_category = std::random_access_iterator_tag;

  device_ptr() = default;
  IMPEL_HOST_DEVICE device_ptr(std::nullptr_t) {}
  IMPEL_HOST_DEVICE explicit device_ptr(T* address) : steps(address) {}

  /// Converts as a raw pointer does: implicitly, or where that needs a `static_cast`.
  template <class U>
    requires requires(U* from) { static_cast<T*>(from); }
  IMPEL_HOST_DEVICE explicit(!std::is_convertible_v<U*, T*>) device_ptr(device_ptr<U> other)
      : steps(static_cast<T*>(other.get())) {}

  IMPEL_HOST_DEVICE explicit operator bool() const { return this->get() != nullptr; }
  IMPEL_HOST_DEVICE reference operator*() const { return reference(this->get()); }
  IMPEL_HOST_DEVICE reference operator[](std::ptrdiff_t i) const { return reference(this->get() + i); }

  // Only code that can reach the memory may name a member.
#if !IMPEL_DEVICE_IS_CUDA
  IMPEL_HOST_DEVICE T* operator->() const { return this->get(); }
#elif IMPEL_COMPILES_KERNELS
  IMPEL_DEVICE T* operator->() const { return this->get(); }
#endif

  /// What `std::ranges` algorithms set aside must be the item, not a reference to its place.
  friend std::remove_cv_t<T> iter_move(device_ptr p) { return *p; }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, device_ptr p) {
    return out << static_cast<const void*>(p.get());
  }
};

template <class T>
IMPEL_HOST_DEVICE device_ptr<T> device_pointer_cast(T* pointer) {
  return device_ptr<T>(pointer);
}
template <class T>
IMPEL_HOST_DEVICE device_ptr<T> device_pointer_cast(device_ptr<T> pointer) {
  return pointer;
}

template <class T>
IMPEL_HOST_DEVICE T* raw_pointer_cast(T* pointer) {
  return pointer;
}
template <class T>
IMPEL_HOST_DEVICE T* raw_pointer_cast(device_ptr<T> pointer) {
  return pointer.get();
}

template <class T>
IMPEL_HOST_DEVICE T& raw_reference_cast(T& item) {
  return item;
}
template <class T>
IMPEL_HOST_DEVICE T& raw_reference_cast(device_reference<T> item) {
  return *(&item).get();
}

}  // namespace impel::inline IMPEL_MEMORY_NAMESPACE
