// A pointer whose type says that a GPU cannot follow it.
#pragma once

#include <impel/core/systems.hpp>
#include <impel/iterator/pointer_steps.hpp>

#include <iterator>

namespace impel::inline IMPEL_MEMORY_NAMESPACE {

template <class T>
class host_iterator : public detail::bases::pointer_steps<host_iterator<T>, T> {
  using steps = detail::bases::pointer_steps<host_iterator<T>, T>;

 public:
  using reference = T&;
  using iterator_category = std::random_access_iterator_tag;
  using iterator_concept = std::contiguous_iterator_tag;
  using host_only = void;

  host_iterator() = default;
  IMPEL_HOST_DEVICE explicit host_iterator(T* address) : steps(address) {}
  template <class Mutable>
    requires std::is_same_v<const Mutable, T>
  IMPEL_HOST_DEVICE host_iterator(host_iterator<Mutable> other) : steps(other.get()) {}

  IMPEL_HOST_DEVICE T& operator*() const { return *this->get(); }
  IMPEL_HOST_DEVICE T* operator->() const { return this->get(); }
  IMPEL_HOST_DEVICE T& operator[](std::ptrdiff_t i) const { return this->get()[i]; }
};

}  // namespace impel::inline IMPEL_MEMORY_NAMESPACE
