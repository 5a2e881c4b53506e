// An array in the DEVICE system's memory. Every member has finished its transfers when it returns.
#pragma once

#include <impel/container/device_memory.hpp>
#include <impel/iterator/lower.hpp>

#include <initializer_list>
#include <utility>

namespace impel::inline IMPEL_MEMORY_NAMESPACE {

template <detail::plain_data T>
class device_vector {
 public:
  using value_type = T;
  using size_type = size_t;
  using iterator = device_ptr<T>;
  using const_iterator = device_ptr<const T>;

  device_vector() = default;
  explicit device_vector(size_t count) : device_vector(count, T{}) {}
  device_vector(size_t count, const T& value) { detail::fill_device_memory(allocate(count), count, value); }
  device_vector(std::initializer_list<T> items) { copy_from(items.begin(), items.size()); }

  /// Copies a range on the host.
  template <input_range Range>
    requires same<detail::item_t<const Range>, T>
  explicit device_vector(const Range& items) {
    const auto first = detail::lower_input(items);
    const auto count = static_cast<size_t>(detail::size_of(items));
    if constexpr (std::is_pointer_v<decltype(first)>) {
      copy_from(first, count);
    } else {
      std::vector<detail::slots<T>> staged(count);
      for (size_t i = 0; i < count; ++i) staged[i] = detail::bits_as<detail::slots<T>, T>(first[i]);
      copy_from(staged.data(), count);
    }
  }

  device_vector(const device_vector& other) { copy_from(other.data(), other.size()); }
  device_vector(device_vector&& other) noexcept { swap(other); }
  device_vector& operator=(device_vector other) noexcept { return swap(other), *this; }
  ~device_vector() = default;

  void swap(device_vector& other) noexcept {
    items_.swap(other.items_);
    std::swap(size_, other.size_);
  }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  /// For kernels.
  T* data() { return items_.get(); }
  const T* data() const { return items_.get(); }

  iterator begin() { return iterator(data()); }
  iterator end() { return begin() + size_; }
  const_iterator begin() const { return const_iterator(data()); }
  const_iterator end() const { return begin() + size_; }

  device_reference<T> operator[](size_t i) { return begin()[i]; }
  device_reference<const T> operator[](size_t i) const { return begin()[i]; }

  std::vector<T> to_host() const {
    using staged = std::conditional_t<same<T, bool>, char, T>;  // std::vector<bool> is not an array
    std::vector<staged> items(size_, detail::blank<staged>());
    copy_device_bytes(detail::vector_call, static_cast<void*>(items.data()), data(), size_ * sizeof(T));
    if constexpr (same<T, bool>) {
      return {items.begin(), items.end()};
    } else {
      return items;
    }
  }

 private:
  T* allocate(size_t count) {
    if (count > PTRDIFF_MAX / sizeof(T))
      throw std::length_error("impel::device_vector: the size is negative or too large");
    if (count > 0) items_.reset(static_cast<T*>(detail::allocate_device_memory(count * sizeof(T))));
    size_ = count;
    return data();
  }

  void copy_from(const void* from, size_t count) {
    copy_device_bytes(detail::vector_call, static_cast<void*>(allocate(count)), from, count * sizeof(T));
  }

  std::unique_ptr<T, detail::free_device_memory> items_;
  size_t size_ = 0;
};

}  // namespace impel::inline IMPEL_MEMORY_NAMESPACE
