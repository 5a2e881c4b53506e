// Sources of memory, as in <memory_resource>, whose pointers may name a system.
#pragma once

#include <thrust/detail/pointer.h>

#include <cstddef>
#include <new>

#define THRUST_MR_DEFAULT_ALIGNMENT alignof(std::max_align_t)

IMPEL_THRUST_BEGIN
namespace mr {

template <class Pointer = void*>
class memory_resource {
 public:
  using pointer = Pointer;

  virtual ~memory_resource() = default;

  [[nodiscard]] pointer allocate(size_t bytes, size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) {
    return do_allocate(bytes, alignment);
  }
  void deallocate(pointer memory, size_t bytes, size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) noexcept {
    do_deallocate(memory, bytes, alignment);
  }
  bool is_equal(const memory_resource& other) const noexcept { return do_is_equal(other); }

  virtual pointer do_allocate(size_t bytes, size_t alignment) = 0;
  virtual void do_deallocate(pointer memory, size_t bytes, size_t alignment) = 0;
  virtual bool do_is_equal(const memory_resource& other) const noexcept { return this == &other; }
};

template <class Pointer>
bool operator==(const memory_resource<Pointer>& a, const memory_resource<Pointer>& b) noexcept {
  return &a == &b || a.is_equal(b);
}

template <class Resource>
Resource* get_global_resource() {
  static Resource resource;
  return &resource;
}

template <class... Resources>
struct validator {
  static_assert((std::is_base_of_v<memory_resource<typename Resources::pointer>, Resources> && ...),
                "A memory resource must derive from thrust::mr::memory_resource");
};

template <class A, class B>
using validator2 = validator<A, B>;

class new_delete_resource_base : public memory_resource<> {
 public:
  void* do_allocate(size_t bytes, size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) override {
    return ::operator new(bytes, std::align_val_t{alignment});
  }
  void do_deallocate(void* memory, size_t, size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) override {
    ::operator delete(memory, std::align_val_t{alignment});
  }
};

class new_delete_resource final : public new_delete_resource_base {};

/// The memory of `Upstream`, through another type of pointer.
template <class Upstream, class Pointer>
class fancy_pointer_resource final : public memory_resource<Pointer>, validator<Upstream> {
 public:
  fancy_pointer_resource(Upstream* upstream = get_global_resource<Upstream>()) : upstream_(upstream) {}

  Pointer do_allocate(size_t bytes, size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) override {
    return Pointer(thrust::raw_pointer_cast(upstream_->do_allocate(bytes, alignment)));
  }
  void do_deallocate(Pointer memory, size_t bytes, size_t alignment) override {
    upstream_->do_deallocate(typename Upstream::pointer(thrust::raw_pointer_cast(memory)), bytes, alignment);
  }

 private:
  Upstream* upstream_;
};

/// One type for any resource with this pointer.
template <class Pointer = void*>
class polymorphic_adaptor_resource final : public memory_resource<Pointer> {
 public:
  polymorphic_adaptor_resource(memory_resource<Pointer>* upstream) : upstream_(upstream) {}

  Pointer do_allocate(size_t bytes, size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) override {
    return upstream_->allocate(bytes, alignment);
  }
  void do_deallocate(Pointer memory, size_t bytes, size_t alignment) override {
    upstream_->deallocate(memory, bytes, alignment);
  }
  bool do_is_equal(const memory_resource<Pointer>& other) const noexcept override {
    return upstream_->is_equal(other);
  }

 private:
  memory_resource<Pointer>* upstream_;
};

}  // namespace mr
IMPEL_THRUST_END
