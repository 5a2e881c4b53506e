// How a vector makes, moves and destroys its items. Unlike Impel's vectors, Thrust's run constructors on a
// GPU, and take iterators of either system.
#pragma once

#include <thrust/detail/algorithms/common.h>

IMPEL_THRUST_BEGIN
namespace detail {

namespace new_items = impel::detail::new_items;

template <class Allocator>
using allocator_pointer_t = typename std::allocator_traits<Allocator>::pointer;

template <class Allocator, class T, class... Arguments>
concept constructs = requires(Allocator& allocator, T* place, Arguments&... arguments) {
  allocator.construct(place, arguments...);
};

template <class Allocator, class T>
concept destroys = requires(Allocator& allocator, T* place) { allocator.destroy(place); };

template <class T, class Allocator>
class host_editor : public impel::detail::host_editor<T, Allocator> {
  using base = impel::detail::host_editor<T, Allocator>;

 public:
  host_editor(const char* call, Allocator& allocator) : base(call, allocator), allocator_(allocator) {}

  using base::construct;

  template <class It>
  void construct(T* to, new_items::run<It>& items) {
    if constexpr (in_gpu_memory<It>) {
      thrust::uninitialized_copy_n(items.first, items.count, to);
    } else if constexpr (plain_copy<It, T*> && !constructs<Allocator, T, const T>) {
      new_items::run<const T*> array{items.count, impel::detail::lower(items.first)};
      base::construct(to, array);
    } else {
      base::construct(to, items);
    }
  }

  template <class Items>
  void insert(T* at, T* end, Items& items) {
    construct(end, items);
    impel::detail::or_undo([&] { std::rotate(at, end, end + items.count); },
                           [&] { destroy(end, items.count); });
  }

  void destroy(T* first, size_t count) noexcept {
    if constexpr (destroys<Allocator, T> || !std::is_trivially_destructible_v<T>) {
      for (size_t i = 0; i < count; ++i) std::allocator_traits<Allocator>::destroy(allocator_, first + i);
    }
  }

 private:
  Allocator& allocator_;
};

/// An allocator for a kernel. It travels as bytes, because its constructors are most often for the host only.
template <class Allocator>
struct allocator_bytes {
  mutable impel::detail::slots<Allocator> copy;

  explicit allocator_bytes(const Allocator& allocator) {
    impel::detail::copy_bytes(&copy, &allocator, sizeof(Allocator));
  }
};

/// `Value` is nothing, or the item to copy.
template <class Allocator, class... Value>
struct construct_item : allocator_bytes<Allocator> {
  impel::tuple<int, Value...> value;

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE void operator()(T& place) const {
    if constexpr (constructs<Allocator, T, const Value...>) {
      this->copy[0].construct(thrust::addressof(place), impel::get<1, Value>(value)...);
    } else {
      ::new (static_cast<void*>(thrust::addressof(place))) T(impel::get<1, Value>(value)...);
    }
  }
};

template <class Allocator>
struct destroy_item : allocator_bytes<Allocator> {
  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE void operator()(T& item) const {
    if constexpr (destroys<Allocator, T>) {
      this->copy[0].destroy(thrust::addressof(item));
    } else {
      item.~T();
    }
  }
};

template <class T>
void for_each_on_gpu(T* first, size_t count, const auto& function) {
  system::cuda::tag gpu;
  detail::call_from_host<calls::for_each_n>(gpu, first, count, function);
}

/// Its default value is the same on the host and on a GPU.
template <class T>
concept constant_default =
    std::is_trivially_default_constructible_v<T> || requires { typename std::bool_constant<(T(), true)>; };

template <class T, class Allocator>
class gpu_editor;

#if IMPEL_DEVICE_IS_CUDA
template <class T, class Allocator>
class gpu_editor {
  static constexpr bool plain = impel::detail::plain_data<T>;

 public:
  gpu_editor(const char* call, Allocator& allocator) : call_(call), allocator_(allocator) {}

  template <class... Value>
  void construct(T* to, new_items::repeated<Value...>& items) {
    constexpr bool custom = constructs<Allocator, T, Value...>;
    constexpr bool known = sizeof...(Value) == 1 || constant_default<T> || !has_kernels;
    if (items.count == 0) return;
    if constexpr (plain && known && !custom) {
      on_bytes([&](auto& editor) { editor.construct(to, items); });
    } else {
      using function = construct_item<Allocator, std::remove_cvref_t<Value>...>;
      const auto with = [&](const auto&... value) {
        return function{allocator_bytes(allocator_), {0, value...}};
      };
      detail::for_each_on_gpu(to, items.count, std::apply(with, items.arguments));
    }
  }

  template <class It>
  void construct(T* to, new_items::run<It>& items) {
    if constexpr (has_kernels || in_gpu_memory<It>) {
      thrust::uninitialized_copy_n(items.first, items.count, on_gpu(to));
    } else {
      copying_n<true>::across(thrust::detail::own(seq), items.first, items.count, on_gpu(to));
    }
  }

  void construct(T*, new_items::blank&) {}

  void carry(T* to, T* from, size_t count) { thrust::uninitialized_copy_n(on_gpu(from), count, on_gpu(to)); }

  void insert(T* at, T* end, auto& items) {
    relocate(at + items.count, at, end);
    construct(at, items);
  }

  void erase(T* at, size_t count, T* end) {
    destroy(at, count);
    relocate(at, at + count, end);
  }

  void destroy([[maybe_unused]] T* first, [[maybe_unused]] size_t count) noexcept {
    if constexpr (destroys<Allocator, T> || !std::is_trivially_destructible_v<T>) {
      try {
        if (count > 0)
          detail::for_each_on_gpu(first, count, destroy_item<Allocator>{allocator_bytes(allocator_)});
      } catch (...) {  // NOLINT(bugprone-empty-catch): at exit the runtime may be gone, and the items with it
      }
    }
  }

  void finish() {}

 private:
  static pointer<T, system::cuda::tag> on_gpu(T* items) { return pointer<T, system::cuda::tag>(items); }

  void on_bytes(auto action) {
    detail::with_thrust_errors([&] {
      impel::detail::gpu_editor<T> editor(call_, std::allocator<T>());  // which names no stream
      action(editor);
      editor.finish();
    });
  }

  /// Leaves no objects where the items were.
  void relocate(T* to, T* first, T* last) {
    if (first == last) return;
    if constexpr (plain) {
      on_bytes([&](auto& editor) { editor.move(to, first, last); });
    } else {
      const size_t count = last - first;
      const buffer<T, true> aside(count);
      carry(aside.data(), first, count);
      destroy(first, count);
      carry(to, aside.data(), count);
      destroy(aside.data(), count);
    }
  }

  const char* call_;
  Allocator& allocator_;
};
#endif

template <class Allocator>
concept allocates_on_gpu = in_gpu_memory<allocator_pointer_t<Allocator>>;

template <class T, class Allocator>
using editor_t =
    std::conditional_t<allocates_on_gpu<Allocator>, gpu_editor<T, Allocator>, host_editor<T, Allocator>>;

template <class T, class Allocator>
using vector_storage = impel::detail::vector_storage<
    T, Allocator, allocates_on_gpu<Allocator> ? impel::memory_kind::device : impel::memory_kind::host,
    editor_t<T, Allocator>>;

}  // namespace detail
IMPEL_THRUST_END
