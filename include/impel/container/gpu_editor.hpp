// What `host_editor` does, for plain data in a GPU's memory. The work is done when `finish` returns.
#pragma once

#include <impel/container/allocator.hpp>
#include <impel/container/new_items.hpp>
#include <impel/container/transfers.hpp>

namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE {

template <class T>
class gpu_editor {
 public:
  template <class Allocator>
  gpu_editor(const char* call, const Allocator& allocator) : queue_(call, detail::stream_of(allocator)) {}

  template <class... Args>
  void construct(T* to, new_items::repeated<Args...>& items) {
    if (items.count > 0) fill(to, items.count, value_of(items));
  }
  void construct(T* to, new_items::run<const T*>& items) { carry(to, items.first, items.count); }
  void construct(T*, new_items::blank&) {}

  void carry(T* to, const T* from, size_t count) { queue_.copy(bytes(to), from, count * sizeof(T)); }

  template <class... Args>
  void insert(T* at, T* end, new_items::repeated<Args...>& items) {
    const T value = value_of(items);  // first, as it may throw, or be made from an item that is about to move
    move(at + items.count, at, end);
    fill(at, items.count, value);
  }
  void insert(T* at, T* end, new_items::run<const T*>& items) {
    move(at + items.count, at, end);
    construct(at, items);
  }

  void erase(T* at, size_t count, T* end) { move(at, at + count, end); }
  void move(T* to, T* first, T* last) { queue_.move(bytes(to), bytes(first), (last - first) * sizeof(T)); }
  void destroy(T*, size_t) noexcept {}
  void finish() { queue_.finish(); }

 private:
  static char* bytes(T* items) { return reinterpret_cast<char*>(items); }

  template <class... Args>
  static T value_of(new_items::repeated<Args...>& items) {
    return std::make_from_tuple<T>(std::move(items.arguments));
  }

  void fill(T* to, size_t count, const T& value) {
    queue_.fill(bytes(to), count, &reinterpret_cast<const char&>(value), sizeof(T));
  }

  transfers queue_;
};

}  // namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE
