// A pointer to device memory that host code can follow, one item at a time.
#pragma once

#include <impel/core/error.hpp>

#include <cstring>
#include <iterator>

namespace impel::inline IMPEL_MEMORY_NAMESPACE {

/// Copies bytes to, from or within device memory, and returns when they have arrived.
inline void copy_device_bytes(const char* call, void* to, const void* from, size_t bytes) {
  if (bytes == 0) return;
#if IMPEL_DEVICE_IS_CUDA
  detail::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, cudaStreamLegacy), call);
  detail::check(cudaStreamSynchronize(cudaStreamLegacy), call);
#else
  static_cast<void>(call);
  std::memcpy(to, from, bytes);
#endif
}

/// One item in device memory. On the host, each read and each write is a transfer.
template <class T>
class device_reference {
 public:
  using value_type = std::remove_const_t<T>;

  IMPEL_HOST_DEVICE explicit device_reference(T* address) : address_(address) {}
  device_reference(const device_reference&) = default;

  IMPEL_HOST_DEVICE operator value_type() const {
#if IMPEL_DEVICE_PASS || !IMPEL_DEVICE_IS_CUDA
    return *address_;
#else
    alignas(T) unsigned char bytes[sizeof(T)];
    copy_device_bytes("impel::device_reference", bytes, address_, sizeof(T));
    return *std::launder(reinterpret_cast<value_type*>(bytes));
#endif
  }

  IMPEL_HOST_DEVICE const device_reference& operator=(const value_type& value) const
    requires(!std::is_const_v<T>)
  {
#if IMPEL_DEVICE_PASS || !IMPEL_DEVICE_IS_CUDA
    *address_ = value;
#else
    copy_device_bytes("impel::device_reference", address_, &value, sizeof(T));
#endif
    return *this;
  }

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns the item, not the reference
  IMPEL_HOST_DEVICE const device_reference& operator=(const device_reference& other) const {
    return *this = static_cast<value_type>(other);
  }

 private:
  T* address_;
};

template <class T>
class device_ptr {
 public:
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using reference = device_reference<T>;
  using pointer = T*;
  using iterator_category = std::random_access_iterator_tag;

  device_ptr() = default;
  IMPEL_HOST_DEVICE explicit device_ptr(T* address) : address_(address) {}
  template <class Mutable>
    requires std::is_same_v<const Mutable, T>
  IMPEL_HOST_DEVICE device_ptr(device_ptr<Mutable> other) : address_(other.get()) {}

  IMPEL_HOST_DEVICE T* get() const { return address_; }
  IMPEL_HOST_DEVICE reference operator*() const { return reference(address_); }
  IMPEL_HOST_DEVICE reference operator[](difference_type i) const { return reference(address_ + i); }

  IMPEL_HOST_DEVICE device_ptr& operator+=(difference_type n) { return address_ += n, *this; }
  IMPEL_HOST_DEVICE device_ptr& operator-=(difference_type n) { return *this += -n; }
  IMPEL_HOST_DEVICE device_ptr& operator++() { return *this += 1; }
  IMPEL_HOST_DEVICE device_ptr& operator--() { return *this -= 1; }
  IMPEL_HOST_DEVICE device_ptr operator++(int) { return device_ptr(address_++); }
  IMPEL_HOST_DEVICE device_ptr operator--(int) { return device_ptr(address_--); }

  IMPEL_HOST_DEVICE friend device_ptr operator+(device_ptr p, difference_type n) { return p += n; }
  IMPEL_HOST_DEVICE friend device_ptr operator+(difference_type n, device_ptr p) { return p += n; }
  IMPEL_HOST_DEVICE friend device_ptr operator-(device_ptr p, difference_type n) { return p -= n; }
  IMPEL_HOST_DEVICE friend difference_type operator-(device_ptr a, device_ptr b) {
    return a.address_ - b.address_;
  }
  IMPEL_HOST_DEVICE friend bool operator==(device_ptr a, device_ptr b) { return a.address_ == b.address_; }
  IMPEL_HOST_DEVICE friend bool operator<(device_ptr a, device_ptr b) { return a.address_ < b.address_; }
  IMPEL_HOST_DEVICE friend bool operator>(device_ptr a, device_ptr b) { return b < a; }
  IMPEL_HOST_DEVICE friend bool operator<=(device_ptr a, device_ptr b) { return !(b < a); }
  IMPEL_HOST_DEVICE friend bool operator>=(device_ptr a, device_ptr b) { return !(a < b); }

 private:
  T* address_ = nullptr;
};

}  // namespace impel::inline IMPEL_MEMORY_NAMESPACE
