// The interface of Thrust's vectors, over Impel's storage. The allocator's pointer says where the items are.
#pragma once

#include <thrust/detail/normal_iterator.h>
#include <thrust/detail/vector_editor.h>

// Programs for Thrust 3.0 count on its vectors to bring these.
#include <algorithm>
#include <functional>
#include <iostream>

IMPEL_THRUST_BEGIN

/// Asks for new items that are initialised as `new T` does it.
inline constexpr struct default_init_t {
} default_init{};

/// The same, for items that it leaves unwritten.
inline constexpr struct no_init_t {
} no_init{};

namespace detail {

template <class T, class Allocator>
class vector_base {
  using traits = std::allocator_traits<Allocator>;
  using storage = vector_storage<T, Allocator>;
  using defaults = new_items::repeated<>;
  using copies = new_items::repeated<const T&>;

 public:
  using value_type = T;
  using allocator_type = Allocator;
  using size_type = size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = typename traits::pointer;
  using const_pointer = typename traits::const_pointer;
  using reference = it_reference_t<pointer>;
  using const_reference = it_reference_t<const_pointer>;
  using iterator = normal_iterator<pointer>;
  using const_iterator = normal_iterator<const_pointer>;
  using reverse_iterator = thrust::reverse_iterator<iterator>;
  using const_reverse_iterator = thrust::reverse_iterator<const_iterator>;

  // Construction

  vector_base() : items_(Allocator()) {}
  explicit vector_base(const Allocator& allocator) : items_(allocator) {}
  explicit vector_base(size_t count, const Allocator& allocator = Allocator()) : items_(allocator) {
    resize(count);
  }
  vector_base(size_t count, const T& value, const Allocator& allocator = Allocator()) : items_(allocator) {
    assign(count, value);
  }
  vector_base(size_t count, default_init_t tag) : vector_base() { resize(count, tag); }
  vector_base(size_t count, no_init_t tag) : vector_base() { resize(count, tag); }
  template <is_iterator It>
  vector_base(It first, It last, const Allocator& allocator = Allocator()) : items_(allocator) {
    assign(first, last);
  }
  vector_base(std::initializer_list<T> items, const Allocator& allocator = Allocator())
      : vector_base(items.begin(), items.end(), allocator) {}

  vector_base(const vector_base& other)
      : vector_base(other, traits::select_on_container_copy_construction(other.items_.allocator)) {}
  vector_base(const vector_base& other, const Allocator& allocator)
      : vector_base(other.begin(), other.end(), allocator) {}
  vector_base(vector_base&&) noexcept = default;
  vector_base(vector_base&& other, const Allocator& allocator) : items_(allocator) {
    if (can_free(other)) {
      items_.swap_items(other.items_);
    } else {
      assign(other.begin(), other.end());
    }
  }

  template <class Other, class OtherAllocator>
  vector_base(const vector_base<Other, OtherAllocator>& other) : vector_base(other.begin(), other.end()) {}
  template <class Other, class OtherAllocator>
  vector_base(const std::vector<Other, OtherAllocator>& other) : vector_base(other.begin(), other.end()) {}

  ~vector_base() = default;

  // Assignment

  vector_base& operator=(const vector_base& other) {
    if (this == &other) return *this;
    if constexpr (traits::propagate_on_container_copy_assignment::value) {
      if (!can_free(other)) *this = vector_base(other.items_.allocator);
      items_.allocator = other.items_.allocator;
    }
    return assign(other.begin(), other.end()), *this;
  }
  vector_base& operator=(vector_base&& other) noexcept {
    vector_base taken(std::move(other));
    return swap(taken), *this;
  }
  template <class Other, class OtherAllocator>
  vector_base& operator=(const vector_base<Other, OtherAllocator>& other) {
    return assign(other.begin(), other.end()), *this;
  }
  template <class Other, class OtherAllocator>
  vector_base& operator=(const std::vector<Other, OtherAllocator>& other) {
    return assign(other.begin(), other.end()), *this;
  }
  vector_base& operator=(std::initializer_list<T> items) { return assign(items.begin(), items.end()), *this; }

  void assign(size_t count, const T& value) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
    const T kept(value);  // it may be one of the items
    items_.assign(copies{count, {kept}});
  }
  template <is_iterator It>
  void assign(It first, It last) {
    read(first, last, [this](auto items) { items_.assign(items); });
  }

  /// Memory stays with the allocator that it came from.
  void swap(vector_base& other) noexcept {
    if constexpr (!traits::is_always_equal::value)
      std::ranges::swap(items_.allocator, other.items_.allocator);
    items_.swap_items(other.items_);
  }

  // Access, also from a kernel that can reach the vector itself

  IMPEL_ANYWHERE pointer data() { return pointer(items_.data()); }
  IMPEL_ANYWHERE const_pointer data() const { return const_pointer(items_.data()); }

  IMPEL_ANYWHERE reference operator[](size_t i) { return data()[i]; }
  IMPEL_ANYWHERE const_reference operator[](size_t i) const { return data()[i]; }
  IMPEL_ANYWHERE reference front() { return (*this)[0]; }
  IMPEL_ANYWHERE const_reference front() const { return (*this)[0]; }
  IMPEL_ANYWHERE reference back() { return (*this)[size() - 1]; }
  IMPEL_ANYWHERE const_reference back() const { return (*this)[size() - 1]; }

  IMPEL_ANYWHERE iterator begin() { return data(); }
  IMPEL_ANYWHERE iterator end() { return data() + size(); }
  IMPEL_ANYWHERE const_iterator begin() const { return data(); }
  IMPEL_ANYWHERE const_iterator end() const { return data() + size(); }
  IMPEL_ANYWHERE const_iterator cbegin() const { return begin(); }
  IMPEL_ANYWHERE const_iterator cend() const { return end(); }
  IMPEL_ANYWHERE reverse_iterator rbegin() { return reverse_iterator(end()); }
  IMPEL_ANYWHERE reverse_iterator rend() { return reverse_iterator(begin()); }
  IMPEL_ANYWHERE const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  IMPEL_ANYWHERE const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
  IMPEL_ANYWHERE const_reverse_iterator crbegin() const { return rbegin(); }
  IMPEL_ANYWHERE const_reverse_iterator crend() const { return rend(); }

  // For calls such as `begin(v)`, which cannot find `std`'s unless the allocator is `std`'s.
#define IMPEL_THRUST_FREE(name)                                                 \
  IMPEL_HOST_DEVICE friend auto name(vector_base& v) { return v.name(); }       \
  IMPEL_HOST_DEVICE friend auto name(const vector_base& v) { return v.name(); } \
  IMPEL_HOST_DEVICE friend auto c##name(const vector_base& v) { return v.name(); }
  IMPEL_THRUST_FREE(begin)
  IMPEL_THRUST_FREE(end)
  IMPEL_THRUST_FREE(rbegin)
  IMPEL_THRUST_FREE(rend)
#undef IMPEL_THRUST_FREE

  Allocator get_allocator() const { return items_.allocator; }

  // Size

  [[nodiscard]] IMPEL_HOST_DEVICE bool empty() const { return size() == 0; }
  IMPEL_HOST_DEVICE size_t size() const { return items_.size(); }
  size_t max_size() const { return items_.max_size(); }
  IMPEL_HOST_DEVICE size_t capacity() const { return items_.capacity(); }

  void reserve(size_t count) { items_.set_capacity(impel::detail::most(count, capacity())); }
  void shrink_to_fit() { items_.set_capacity(size()); }
  void clear() { items_.truncate(0); }

  void resize(size_t count) { resize_with(count, defaults{}); }
  void resize(size_t count, const T& value) { resize_with(count, copies{0, {value}}); }
  void resize(size_t count, default_init_t) {
    resize_with(
        count,
        std::conditional_t<std::is_trivially_default_constructible_v<T>, new_items::blank, defaults>{});
  }
  void resize(size_t count, no_init_t) {
    static_assert(std::is_trivially_default_constructible_v<T>,
                  "These items need a constructor: use default_init");
    resize(count, default_init);
  }

  // Adding and removing items

  void push_back(const T& value) { items_.append(copies{1, {value}}); }
  void pop_back() { items_.truncate(size() - 1); }

  iterator insert(const_iterator where, const T& value) { return insert(where, 1, value); }
  iterator insert(const_iterator where, size_t count, const T& value) {
    const size_t at = where - cbegin();
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
    const T kept(value);  // it may be one of the items
    return items_.insert(at, copies{count, {kept}}), begin() + at;
  }
  template <is_iterator It>
  iterator insert(const_iterator where, It first, It last) {
    const size_t at = where - cbegin();
    return read(first, last, [&](auto items) { items_.insert(at, items); }), begin() + at;
  }

  iterator erase(const_iterator where) { return erase(where, where + 1); }
  iterator erase(const_iterator first, const_iterator last) {
    const size_t at = first - cbegin();
    return items_.erase(at, last - first), begin() + at;
  }

 private:
  bool can_free([[maybe_unused]] const vector_base& other) const {
    if constexpr (traits::is_always_equal::value) {
      return true;
    } else {
      return items_.allocator == other.items_.allocator;
    }
  }

  /// Calls `use` with a run of the items.
  template <class It>
  static void read(It first, It last, auto use) {
    if constexpr (random_access<It>) {
      use(new_items::run<It>{impel::detail::count_between("thrust::vector", first, last), first});
    } else {
      const auto items = detail::staged<T>(first, last);
      read(items.data(), items.data() + items.size(), use);
    }
  }

  void resize_with(size_t count, auto items) {
    if (count <= size()) return items_.truncate(count);
    items.count = count - size();
    items_.append(items);
  }

  storage items_;
};

/// A GPU compares its own items. Items in both kinds of memory meet on the host.
template <class A, class B>
bool equal_items(const A& a, const B& b) {
  using left = typename A::const_iterator;
  using right = typename B::const_iterator;
  if (a.size() != b.size()) return false;
  if constexpr (!in_gpu_memory<left> && !in_gpu_memory<right>) {
    return std::equal(a.begin(), a.end(), b.begin());
  } else if constexpr (in_gpu_memory<left> && in_gpu_memory<right> && has_kernels) {
    return thrust::equal(a.begin(), a.end(), b.begin());
  } else if constexpr (in_gpu_memory<left>) {
    return detail::equal_items(vector_base<it_value_t<left>, std::allocator<it_value_t<left>>>(a), b);
  } else {
    return detail::equal_items(b, a);
  }
}

template <class... A, class... B>
bool operator==(const vector_base<A...>& a, const vector_base<B...>& b) {
  return detail::equal_items(a, b);
}
template <class... A, class... B>
bool operator==(const vector_base<A...>& a, const std::vector<B...>& b) {
  return detail::equal_items(a, b);
}

template <class T, class Allocator>
void swap(vector_base<T, Allocator>& a, vector_base<T, Allocator>& b) noexcept {
  a.swap(b);
}

}  // namespace detail

/// Declares a vector that is a class of its own.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPEL_THRUST_VECTOR(name, default_allocator)                                          \
  template <class T, class Allocator = default_allocator<T>>                                  \
  class name : public detail::vector_base<T, Allocator> {                                     \
    using base = detail::vector_base<T, Allocator>;                                           \
                                                                                              \
   public:                                                                                    \
    using base::base;                                                                         \
    name() = default;                                                                         \
    name(const base& other) : base(other) {}                                                  \
    name(std::initializer_list<T> items) : base(items) {}                                     \
                                                                                              \
    template <class Other>                                                                    \
      requires(!std::is_base_of_v<name, Other> && std::is_assignable_v<base&, const Other&>)  \
    name& operator=(const Other& other) {                                                     \
      return base::operator=(other), *this;                                                   \
    }                                                                                         \
    name& operator=(std::initializer_list<T> items) { return base::operator=(items), *this; } \
  };                                                                                          \
  template <class T, class Allocator>                                                         \
  void swap(name<T, Allocator>& a, name<T, Allocator>& b) noexcept {                          \
    a.swap(b);                                                                                \
  }                                                                                           \
  template <class T, class Allocator>                                                         \
  name(const detail::vector_base<T, Allocator>&) -> name<T>;                                  \
  template <class T, class Allocator>                                                         \
  name(const std::vector<T, Allocator>&) -> name<T>;                                          \
  template <class T>                                                                          \
  name(size_t, const T&) -> name<T>;
// NOLINTEND(bugprone-macro-parentheses)

IMPEL_THRUST_END
