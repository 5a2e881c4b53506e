// Copies of a range that last for one call.
#pragma once

#include <thrust/detail/dispatch.h>
#include <impel/algorithm/copy.hpp>
#include <impel/container/read.hpp>

IMPEL_THRUST_BEGIN
namespace detail {

/// Room for `count` items that runs none of their constructors.
template <class T, bool OnGpu>
class buffer {
  using bytes = impel::detail::slots<T>;
  static constexpr auto memory = OnGpu ? impel::memory_kind::device : impel::memory_kind::host;

 public:
  explicit buffer(size_t count) { room_.assign(impel::detail::new_items::blank{count}); }

  T* data() const { return reinterpret_cast<T*>(room_.data()); }

 private:
  impel::detail::vector_storage<
      bytes, std::conditional_t<OnGpu, impel::device_allocator<bytes>, std::allocator<bytes>>, memory>
      room_;
};

/// Copies the bytes of items to, from or within a GPU's memory, and waits.
template <class T>
void transfer_items(T* to, const T* from, size_t count, impel::stream_handle stream) {
  impel::copy_device_bytes("thrust::copy", static_cast<void*>(to), static_cast<const void*>(from),
                           count * sizeof(T), stream);
}

/// The items of a range, as `T`s in host memory.
template <class T, class It>
impel::detail::vector_storage<T> staged(It first, It last) {
  impel::detail::vector_storage<T> items;
  impel::detail::read_items<T, impel::memory_kind::host>(first, last, [&](auto all) { items.assign(all); });
  return items;
}

/// Calls `use` with an iterator to the items, or to a copy of them if they share memory with an output. Impel
/// refuses such calls, and programs for Thrust make them.
template <class Native, class It, class Use, class... Outputs>
auto apart(const Native& on, const It& first, int64_t size, Use use, const Outputs&... outputs) {
  const auto items = impel::detail::lower_input(first);
  if constexpr (std::is_pointer_v<decltype(items)>) {
    using item = impel::detail::value_t<decltype(items)>;
    if ((impel::detail::overlap(items, size, impel::detail::lower(outputs), 1) || ...)) {
      if constexpr (Native::runs_on == impel::back_end::cuda) {
        const buffer<item, true> copy(size);
        detail::transfer_items(copy.data(), items, size, on.stream);
        return use(static_cast<const item*>(copy.data()));
      } else {
        return use(static_cast<const item*>(detail::staged<item>(items, items + size).data()));
      }
    }
  }
  return use(items);
}

}  // namespace detail
IMPEL_THRUST_END
