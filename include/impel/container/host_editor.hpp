// Makes, moves and destroys items of any type in memory that the host can reach.
#pragma once

#include <impel/container/new_items.hpp>
#include <impel/core/numbers.hpp>
#include <impel/iterator/device_ptr.hpp>

#include <algorithm>
#include <memory>

namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE {

/// Runs `undo` if `action` throws.
template <class Action, class Undo>
void or_undo(Action action, Undo undo) {
  try {
    action();
  } catch (...) {
    undo();
    throw;
  }
}

/// A member that throws leaves behind none of the items that it made.
template <class T, class Allocator>
class host_editor {
  using traits = std::allocator_traits<Allocator>;

 public:
  host_editor(const char* call, Allocator& allocator) : call_(call), allocator_(allocator) {}

  template <class... Args>
  void construct(T* to, new_items::repeated<Args...>& items) {
    make_each(to, items.count, [&](T* place) {
      std::apply([&](auto&... each) { traits::construct(allocator_, place, static_cast<Args&&>(each)...); },
                 items.arguments);
    });
  }

  template <class It>
  void construct(T* to, new_items::run<It>& items) {
    if constexpr (plain_data<T> && same<It, const T*>) {
      move_bytes(to, items.first, items.count);
    } else if constexpr (plain_data<T> && same<It, device_ptr<const T>>) {
      copy_device_bytes(call_, static_cast<void*>(to), items.first.get(), items.count * sizeof(T));
    } else if constexpr (requires(It it) { *it, ++it; }) {
      make_each(to, items.count, [&](T* place) {
        if (place != to) ++items.first;
        traits::construct(allocator_, place, *items.first);
      });
    } else {
      make_each(to, items.count,
                [&](T* place) { traits::construct(allocator_, place, items.first[place - to]); });
    }
  }

  void construct([[maybe_unused]] T* to, [[maybe_unused]] new_items::blank& items) {
    if constexpr (!plain_data<T>)
      make_each(to, items.count, [&](T* place) { traits::construct(allocator_, place); });
  }

  /// Fills new memory from old. The old items keep their values unless moving them cannot fail.
  void carry(T* to, T* from, size_t count) {
    if constexpr (plain_data<T>) {
      move_bytes(to, from, count);
    } else {
      make_each(to, count,
                [&](T* place) { traits::construct(allocator_, place, std::move_if_noexcept(*from++)); });
    }
  }

  /// Makes the items past the end, while what they are made from is still in place, then rotates them to
  /// `at`.
  template <class Items>
  void insert(T* at, T* end, Items& items) {
    construct(end, items);
    if (at == end) return;
    if constexpr (plain_data<T>) {
      const auto aside = std::make_unique_for_overwrite<slots<T>[]>(items.count);
      move_bytes(aside.get(), end, items.count);
      move_bytes(at + items.count, at, end - at);
      move_bytes(at, aside.get(), items.count);
    } else {
      or_undo([&] { std::rotate(at, end, end + items.count); }, [&] { destroy(end, items.count); });
    }
  }

  void erase(T* at, size_t count, T* end) {
    if constexpr (plain_data<T>) {
      move_bytes(at, at + count, end - at - count);
    } else {
      destroy(std::move(at + count, end, at), count);
    }
  }

  void destroy([[maybe_unused]] T* first, [[maybe_unused]] size_t count) noexcept {
    if constexpr (!plain_data<T>) {
      for (size_t i = 0; i < count; ++i) traits::destroy(allocator_, first + i);
    }
  }

  void finish() {}

 private:
  static void move_bytes(auto* to, const auto* from, size_t count) {
    if (count > 0) std::memmove(static_cast<void*>(to), static_cast<const void*>(from), count * sizeof(T));
  }

  template <class Make>
  void make_each(T* to, size_t count, Make make) {
    size_t made = 0;
    or_undo(
        [&] {
          for (; made < count; ++made) make(to + made);
        },
        [&] { destroy(to, made); });
  }

  const char* call_;
  Allocator& allocator_;
};

}  // namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE
