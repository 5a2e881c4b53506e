// The interface of std::vector, over any kind of memory. Every member has finished its transfers when it
// returns.
#pragma once

#include <impel/container/host_iterator.hpp>
#include <impel/container/read.hpp>

#include <initializer_list>
#include <vector>

namespace impel {

/// Asks for new items whose values do not matter.
inline constexpr struct no_init_t {
  explicit no_init_t() = default;
} no_init{};

inline namespace IMPEL_MEMORY_NAMESPACE {
template <class T, class Allocator, memory_kind Memory>
class basic_vector;
}

namespace detail {

template <class Range>
inline constexpr bool is_basic_vector = false;
template <class T, class Allocator, memory_kind Memory>
inline constexpr bool is_basic_vector<basic_vector<T, Allocator, Memory>> = true;

/// One of Impel's vectors, or the standard's.
template <class V>
concept any_vector =
    is_basic_vector<V> || same<V, std::vector<typename V::value_type, typename V::allocator_type>>;

template <class V, class T>
concept vector_of = any_vector<V> && same<typename V::value_type, T>;

}  // namespace detail
}  // namespace impel

namespace impel::inline IMPEL_MEMORY_NAMESPACE {

template <class T, class Allocator, memory_kind Memory>
class basic_vector {
  using traits = std::allocator_traits<Allocator>;
  using storage = detail::vector_storage<T, Allocator, Memory>;
  using defaults = detail::new_items::repeated<>;
  using copies = detail::new_items::repeated<const T&>;
  using blanks = detail::new_items::blank;
  template <class U>
  using iterator_for =
      std::conditional_t<Memory == memory_kind::device, device_ptr<U>,
                         std::conditional_t<Memory == memory_kind::host, host_iterator<U>, U*>>;

  static_assert(same<typename traits::value_type, T>, "The allocator is for another type");
  static_assert(!detail::on_gpu(Memory) || !same<Allocator, std::allocator<T>>,
                "A GPU cannot reach the memory of std::allocator");

 public:
  using value_type = T;
  using allocator_type = std::type_identity_t<Allocator>;  // never deduced from a constructor's argument
  using size_type = size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = std::conditional_t<Memory == memory_kind::device, device_reference<T>, T&>;
  using const_reference =
      std::conditional_t<Memory == memory_kind::device, device_reference<const T>, const T&>;
  using iterator = iterator_for<T>;
  using const_iterator = iterator_for<const T>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;

  // Construction

  basic_vector() = default;
  explicit basic_vector(const allocator_type& allocator) noexcept : items_(allocator) {}
  explicit basic_vector(size_t count, const allocator_type& allocator = Allocator()) : items_(allocator) {
    items_.assign(defaults{count});
  }
  /// Without this, a stream would convert to the value of a `bool` or a `void*`.
  template <class Stream>
    requires(one_of<T, bool, void*, const void*> && std::is_convertible_v<const Stream&, stream_handle> &&
             !same<Stream, std::nullptr_t> && Memory != memory_kind::host)
  basic_vector(size_t count, const Stream& stream) : basic_vector(count, T(), Allocator(stream)) {}
  basic_vector(size_t count, const T& value, const allocator_type& allocator = Allocator())
      : items_(allocator) {
    items_.assign(copies{count, {value}});
  }
  basic_vector(size_t count, no_init_t, const allocator_type& allocator = Allocator()) : items_(allocator) {
    items_.assign(blanks{count});
  }
  basic_vector(std::initializer_list<T> items, const allocator_type& allocator = Allocator())
      : items_(allocator) {
    assign_range(items);
  }
  template <detail::iterator_to<T> It>
  basic_vector(It first, It last, const allocator_type& allocator = Allocator()) : items_(allocator) {
    assign(first, last);
  }

  /// Another vector of `T` converts implicitly.
  template <class Range>
    requires(!std::is_base_of_v<basic_vector, std::remove_cvref_t<Range>>) && detail::range_of<Range, T>
  explicit(!detail::vector_of<std::remove_cvref_t<Range>, T>)
      basic_vector(Range&& items, const allocator_type& allocator = Allocator())
      : items_(allocator) {
    assign_range(items);
  }
#ifdef __cpp_lib_containers_ranges
  template <detail::range_of<T> Range>
  basic_vector(std::from_range_t, Range&& items, const allocator_type& allocator = Allocator())
      : items_(allocator) {
    assign_range(items);
  }
#endif

  basic_vector(const basic_vector& other)
      : basic_vector(other, traits::select_on_container_copy_construction(other.items_.allocator)) {}
  basic_vector(const basic_vector& other, const allocator_type& allocator) : items_(allocator) {
    assign_range(other);
  }
  basic_vector(basic_vector&&) noexcept = default;
  basic_vector(basic_vector&& other, const allocator_type& allocator) : items_(allocator) { take(other); }
  ~basic_vector() = default;

  // Assignment

  basic_vector& operator=(const basic_vector& other) {
    if (this == std::addressof(other)) return *this;
    if constexpr (traits::propagate_on_container_copy_assignment::value) {
      basic_vector copy(other, other.items_.allocator);
      swap_with_allocator(copy);
    } else {
      assign_range(other);
    }
    return *this;
  }

  // NOLINTNEXTLINE(bugprone-exception-escape, performance-noexcept-move-constructor): as std::vector's
  basic_vector& operator=(basic_vector&& other) noexcept(
      traits::propagate_on_container_move_assignment::value || traits::is_always_equal::value) {
    if constexpr (traits::propagate_on_container_move_assignment::value) {
      basic_vector taken(std::move(other));
      swap_with_allocator(taken);
    } else {
      take(other);
    }
    return *this;
  }

  template <detail::any_vector Vector>
    requires detail::range_of<const Vector, T>
  basic_vector& operator=(const Vector& other) {
    return assign_range(other), *this;
  }
  basic_vector& operator=(std::initializer_list<T> items) { return assign_range(items), *this; }

  void assign(size_t count, const T& value) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
    const T kept(value);  // it may be one of the items
    items_.assign(copies{count, {kept}});
  }
  void assign(std::initializer_list<T> items) { assign_range(items); }
  template <detail::iterator_to<T> It>
  void assign(It first, It last) {
    detail::read_items<T, Memory>(first, last, assigner());
  }
  template <detail::range_of<T> Range>
  void assign_range(Range&& items) {
    read(items, assigner());
  }

  void swap(basic_vector& other) noexcept {
    if constexpr (traits::propagate_on_container_swap::value) {
      swap_with_allocator(other);
    } else {
      items_.swap_items(other.items_);
    }
  }
  friend void swap(basic_vector& a, basic_vector& b) noexcept { a.swap(b); }

  // Access

  /// A raw pointer in every kind of memory, as kernels take.
  T* data() noexcept { return items_.data(); }
  const T* data() const noexcept { return items_.data(); }

  reference operator[](size_t i) { return refer_to(data() + i); }
  const_reference operator[](size_t i) const { return refer_to(data() + i); }
  reference at(size_t i) { return (*this)[existing(i)]; }
  const_reference at(size_t i) const { return (*this)[existing(i)]; }
  reference front() { return at(0); }
  const_reference front() const { return at(0); }
  reference back() { return at(size() - 1); }
  const_reference back() const { return at(size() - 1); }

  iterator begin() noexcept { return iterator(data()); }
  iterator end() noexcept { return iterator(data() + size()); }
  const_iterator begin() const noexcept { return const_iterator(data()); }
  const_iterator end() const noexcept { return const_iterator(data() + size()); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); }
  const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  const_reverse_iterator crend() const noexcept { return rend(); }

  std::vector<T> to_host() const {
    if constexpr (!detail::on_gpu(Memory)) {
      return std::vector<T>(data(), data() + size());
    } else {
      using staged = std::conditional_t<same<T, bool>, char, T>;  // std::vector<bool> is not an array
      std::vector<staged> items(size(), detail::blank<staged>());
      copy_device_bytes(name, static_cast<void*>(items.data()), data(), size() * sizeof(T), stream());
      if constexpr (same<T, bool>) {
        return {items.begin(), items.end()};
      } else {
        return items;
      }
    }
  }
  explicit operator std::vector<T>() const { return to_host(); }

  Allocator get_allocator() const noexcept { return items_.allocator; }
  stream_handle stream() const { return detail::stream_of(items_.allocator); }

  /// Waits for the work on the vector's stream.
  void wait() const {
#if IMPEL_DEVICE_IS_CUDA
    detail::transfers queue(name, stream());
    if (detail::on_gpu(Memory)) queue.open();
    queue.finish();
#endif
  }

  // Size

  [[nodiscard]] bool empty() const noexcept { return size() == 0; }
  size_t size() const noexcept { return items_.size(); }
  size_t max_size() const noexcept { return items_.max_size(); }
  size_t capacity() const noexcept { return items_.capacity(); }

  void reserve(size_t count) { items_.set_capacity(detail::most(count, capacity())); }
  void shrink_to_fit() { items_.set_capacity(size()); }
  void clear() noexcept { items_.truncate(0); }

  void resize(size_t count) { resize_with(count, defaults{}); }
  void resize(size_t count, const T& value) { resize_with(count, copies{0, {value}}); }
  void resize(size_t count, no_init_t) { resize_with(count, blanks{}); }

  // Adding and removing items

  template <class... Args>
  reference emplace_back(Args&&... arguments) {
    items_.append(one(std::forward<Args>(arguments)...));
    return (*this)[size() - 1];
  }
  void push_back(const T& value) { emplace_back(value); }
  void push_back(T&& value) { emplace_back(std::move(value)); }
  void pop_back() { items_.truncate(existing(size() - 1)); }
  template <detail::range_of<T> Range>
  void append_range(Range&& items) {
    read(items, [this](auto run) { items_.append(std::move(run)); });
  }

  template <class... Args>
  iterator emplace(const_iterator where, Args&&... arguments) {
    return insert_at(where, [&](auto put) { put(one(std::forward<Args>(arguments)...)); });
  }
  iterator insert(const_iterator where, const T& value) { return emplace(where, value); }
  iterator insert(const_iterator where, T&& value) { return emplace(where, std::move(value)); }
  iterator insert(const_iterator where, size_t count, const T& value) {
    return insert_at(where, [&](auto put) { put(copies{count, {value}}); });
  }
  iterator insert(const_iterator where, std::initializer_list<T> items) { return insert_range(where, items); }
  template <detail::iterator_to<T> It>
  iterator insert(const_iterator where, It first, It last) {
    return insert_at(where, [&](auto put) { detail::read_items<T, Memory>(first, last, put); });
  }
  template <detail::range_of<T> Range>
  iterator insert_range(const_iterator where, Range&& items) {
    return insert_at(where, [&](auto put) { read(items, put); });
  }

  iterator erase(const_iterator where) {
    const size_t at = existing(index_of(where));
    return items_.erase(at, 1), iterator(data() + at);
  }
  iterator erase(const_iterator first, const_iterator last) {
    const size_t at = index_of(first), to = index_of(last);
    detail::require(at <= to, name, "a range ends before it begins");
    return items_.erase(at, to - at), iterator(data() + at);
  }

 private:
  static constexpr const char* name = detail::vector_name(Memory);

  template <class U>
  decltype(auto) refer_to(U* item) const {
    if constexpr (Memory == memory_kind::device) {
      return device_reference<U>(item, stream());
    } else {
      return *item;
    }
  }

  size_t existing(size_t i) const {
    if (i >= size()) throw std::out_of_range(std::string(name) + ": there is no such item");
    return i;
  }

  size_t index_of(const_iterator where) const {
    const auto i = static_cast<size_t>(where - begin());
    if (i > size()) throw std::out_of_range(std::string(name) + ": the position is outside the vector");
    return i;
  }

  template <class... Args>
  static detail::new_items::repeated<Args...> one(Args&&... arguments) {
    return {1, std::forward_as_tuple(std::forward<Args>(arguments)...)};
  }

  auto assigner() {
    return [this](auto items) { items_.assign(std::move(items)); };
  }

  /// `supply` passes the new items to the function that it is given.
  template <class Supply>
  iterator insert_at(const_iterator where, Supply supply) {
    const size_t at = index_of(where);
    supply([&](auto items) { items_.insert(at, std::move(items)); });
    return iterator(data() + at);
  }

  /// Another vector's items are read after the work on its own stream.
  template <class Range, class Use>
  static void read(Range& items, Use use) {
    if constexpr (detail::is_basic_vector<std::remove_const_t<Range>>) {
      if (!items.empty()) items.wait();
    }
    detail::read_items<T, Memory>(std::begin(items), std::end(items), use);
  }

  template <class Items>
  void resize_with(size_t count, Items items) {
    if (count <= size()) return items_.truncate(count);
    items.count = count - size();
    items_.append(std::move(items));
  }

  /// Takes the memory of `other` if this allocator can free it, and else its items.
  void take(basic_vector& other) {
    if constexpr (!traits::is_always_equal::value) {
      if (items_.allocator != other.items_.allocator) {
        other.wait();
        const auto first = detail::moving(other.data());
        items_.assign(detail::new_items::run<std::remove_const_t<decltype(first)>>{other.size(), first});
        return other.clear();
      }
    }
    storage taken(std::move(other.items_));
    items_.swap_items(taken);
  }

  void swap_with_allocator(basic_vector& other) noexcept {
    using std::swap;
    swap(items_.allocator, other.items_.allocator);
    items_.swap_items(other.items_);
  }

  storage items_;
};

template <class T, class Allocator = std::allocator<T>>
using host_vector = basic_vector<T, Allocator, memory_kind::host>;
template <detail::plain_data T, class Allocator = device_allocator<T>>
using device_vector = basic_vector<T, Allocator, memory_kind::device>;
template <detail::plain_data T, class Allocator = universal_allocator<T>>
using universal_vector = basic_vector<T, Allocator, memory_kind::universal>;

}  // namespace impel::inline IMPEL_MEMORY_NAMESPACE
