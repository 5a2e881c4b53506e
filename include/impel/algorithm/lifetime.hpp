// Makes and destroys items in raw memory.
#pragma once

#include <impel/algorithm/map.hpp>

#include <new>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

template <class T>
struct construct_at {
  T* items;

  IMPEL_CALLS_ANYWHERE
  template <class From>
  IMPEL_HOST_DEVICE void operator()(int64_t index, const From& value) const {
    ::new (static_cast<void*>(items + index)) T(value);
  }
};

/// An output that constructs the items of an array.
template <class T>
IMPEL_HOST_DEVICE auto constructing(T* items) {
  if constexpr (std::is_arithmetic_v<T>) {
    return items;
  } else {
    return tabulate_output_iterator(construct_at<T>{items});
  }
}

/// The same, for items that are given as a `T`.
template <class T>
auto constructing_copies(T* items) {
  if constexpr (plain_data<T> && std::is_trivially_copy_assignable_v<T>) {
    return items;
  } else {
    return detail::constructing(items);
  }
}

struct destroy {
  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE void operator()(T& item) const {
    item.~T();
  }
};

/// One step of a call on the GPU or the CPU.
template <class On, class T>
void destroy_items([[maybe_unused]] On& on, [[maybe_unused]] T* items, [[maybe_unused]] length size) {
  if constexpr (!std::is_trivially_destructible_v<T>)
    run_job(on, visit_job<T*, destroy>{items, size, {}}, absent{});
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE
