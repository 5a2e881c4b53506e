// The memory of a vector and the few edits that all its members come down to.
#pragma once

#include <impel/container/allocator.hpp>
#include <impel/container/host_editor.hpp>

#if IMPEL_DEVICE_IS_CUDA
#include <impel/container/gpu_editor.hpp>
#endif

#include <utility>

namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE {

/// Whether the host must ask CUDA to change such memory.
constexpr bool on_gpu(memory_kind memory) { return IMPEL_DEVICE_IS_CUDA && memory != memory_kind::host; }

template <class T, class Allocator, memory_kind Memory>
#if IMPEL_DEVICE_IS_CUDA
using editor_for = std::conditional_t<on_gpu(Memory), gpu_editor<T>, host_editor<T, Allocator>>;
#else
using editor_for = host_editor<T, Allocator>;
#endif

template <class T, class Allocator = std::allocator<T>, memory_kind Memory = memory_kind::host,
          class Editor = editor_for<T, Allocator, Memory>>
class vector_storage {
  using traits = std::allocator_traits<Allocator>;
  using editor = Editor;
  static constexpr const char* name = vector_name(Memory);

 public:
  vector_storage() = default;
  explicit vector_storage(const Allocator& source) noexcept : allocator(source) {}
  vector_storage(vector_storage&& other) noexcept : allocator(other.allocator) { swap_items(other); }
  ~vector_storage() {
    truncate(0);
    if (items_) traits::deallocate(allocator, typename traits::pointer(items_), capacity_);
  }

  IMPEL_HOST_DEVICE T* data() const noexcept { return items_; }
  IMPEL_HOST_DEVICE size_t size() const noexcept { return size_; }
  IMPEL_HOST_DEVICE size_t capacity() const noexcept { return capacity_; }
  size_t max_size() const noexcept {
    return least<size_t>(PTRDIFF_MAX / sizeof(T), traits::max_size(allocator));
  }

  void swap_items(vector_storage& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  template <class Items>
  void assign(Items items) {
    if (items.count > capacity_ || reads_own(items)) {
      vector_storage fresh = with_capacity(most(items.count, capacity_));
      fresh.construct_at_end(items);
      return swap_items(fresh);
    }
    if constexpr (!plain_data<T>) truncate(0);
    edit([&](editor& e) { e.construct(items_, items); });
    size_ = items.count;
  }

  /// Unlike `insert`, this needs no assignment of `T`.
  template <class Items>
  void append(Items items) {
    if (items.count > capacity_ - size_) return move_to(grown_by(items.count), size_, items);
    construct_at_end(items);
  }

  template <class Items>
  void insert(size_t at, Items items) {
    if (items.count == 0) return;
    if (items.count > capacity_ - size_) return move_to(grown_by(items.count), at, items);
    if (on_gpu(Memory) && reads_own(items)) return move_to(with_capacity(capacity_), at, items);
    edit([&](editor& e) { e.insert(items_ + at, items_ + size_, items); });
    size_ += items.count;
  }

  void erase(size_t at, size_t count) {
    if (count == 0) return;
    edit([&](editor& e) { e.erase(items_ + at, count, items_ + size_); });
    size_ -= count;
  }

  void truncate(size_t size) noexcept {
    editor(name, allocator).destroy(items_ + size, size_ - size);
    size_ = size;
  }

  /// `capacity` is at least the size.
  void set_capacity(size_t capacity) {
    if (capacity == capacity_) return;
    vector_storage fresh = with_capacity(capacity);
    edit([&](editor& e) { e.carry(fresh.items_, items_, size_); });
    fresh.size_ = size_;
    swap_items(fresh);
  }

  [[no_unique_address]] Allocator allocator;

 private:
  template <class Action>
  void edit(Action action) {
    editor e(name, allocator);
    action(e);
    e.finish();
  }

  template <class Items>
  void construct_at_end(Items& items) {
    edit([&](editor& e) { e.construct(items_ + size_, items); });
    size_ += items.count;
  }

  [[noreturn]] static void refuse_size() {
    throw std::length_error(std::string(name) + ": the size is negative or too large");
  }

  vector_storage with_capacity(size_t capacity) const {
    if (capacity > max_size()) refuse_size();
    vector_storage fresh(allocator);
    if (capacity > 0) {
      const auto memory = traits::allocate(fresh.allocator, capacity);
      if constexpr (requires { memory.get(); }) {
        fresh.items_ = memory.get();
      } else {
        fresh.items_ = memory;
      }
      if (fresh.items_ == nullptr) throw out_of_memory(name, capacity * sizeof(T));
      fresh.capacity_ = capacity;
    }
    return fresh;
  }

  /// Twice the size, or only what is needed if there is no room for that.
  vector_storage grown_by(size_t count) const {
    if (count > max_size() - size_) refuse_size();
    if (count < size_) {
      try {
        return with_capacity(least(2 * size_, max_size()));
      } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the smaller request reports it
      }
    }
    return with_capacity(size_ + count);
  }

  /// Fills `fresh` with the old items and with `items` at `at`. Nothing changes until all of that has worked.
  template <class Items>
  void move_to(vector_storage&& fresh, size_t at, Items& items) {
    T* const gap = fresh.items_ + at;
    edit([&](editor& e) {
      e.construct(gap, items);
      or_undo([&] { e.carry(gap + items.count, items_ + at, size_ - at); },
              [&] { e.destroy(gap, items.count); });
      or_undo([&] { e.carry(fresh.items_, items_, at); }, [&] { e.destroy(gap, items.count + size_ - at); });
    });
    fresh.size_ = size_ + items.count;
    swap_items(fresh);
  }

  /// Whether the new items are copies of this vector's, as far as their iterator shows.
  template <class Items>
  bool reads_own([[maybe_unused]] const Items& items) const {
    if constexpr (requires { requires std::is_reference_v<decltype(*items.first)>; }) {
      if (items.count == 0) return false;
      auto&& first = *items.first;
      return reinterpret_cast<uintptr_t>(std::addressof(first)) - reinterpret_cast<uintptr_t>(items_) <
             size_ * sizeof(T);
    } else {
      return false;
    }
  }

  T* items_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE
