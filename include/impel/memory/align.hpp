// Alignment of pointers and sizes. An alignment is a power of two; `assert` checks each precondition.
#pragma once

#include <impel/core/std.hpp>

#ifndef __CUDACC_RTC__  // where assert is built in
#include <cassert>
#endif

namespace impel {
namespace detail {

IMPEL_HOST_DEVICE constexpr bool is_alignment(size_t bytes) {
  return bytes != 0 && (bytes & (bytes - 1)) == 0;
}

/// The bytes from the previous multiple of `alignment` to `pointer`.
IMPEL_HOST_DEVICE size_t misalignment(const volatile void* pointer, size_t alignment) {
  assert(is_alignment(alignment) && "an alignment must be a power of two");
  return reinterpret_cast<uintptr_t>(pointer) & (alignment - 1);
}

template <class From, class To>
using with_const_of = lib::conditional_t<lib::is_const_v<From>, const To, To>;
template <class From, class To>
using with_cv_of = with_const_of<From, lib::conditional_t<lib::is_volatile_v<From>, volatile To, To>>;

template <class T>
inline constexpr size_t alignment_of = alignof(lib::conditional_t<lib::is_void_v<T>, char, T>);

}  // namespace detail

/// A number of bytes that, like the addresses it is used with, is a multiple of `Alignment`.
template <size_t Alignment>
struct aligned_size_t {
  static_assert(detail::is_alignment(Alignment), "an alignment must be a power of two");
  static constexpr size_t align = Alignment;
  size_t value;

  IMPEL_HOST_DEVICE explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {
    assert(bytes % Alignment == 0 && "the size must be a multiple of its alignment");
  }
  IMPEL_HOST_DEVICE constexpr operator size_t() const { return value; }
};

[[nodiscard]] IMPEL_HOST_DEVICE bool is_aligned(const volatile void* pointer, size_t alignment) noexcept {
  return detail::misalignment(pointer, alignment) == 0;
}

/// The same address as a pointer to `To`, keeping const and volatile. It must be aligned for `To`.
template <class To, class From>
[[nodiscard]] IMPEL_HOST_DEVICE detail::with_cv_of<From, To>* ptr_rebind(From* pointer) noexcept {
  assert(impel::is_aligned(pointer, detail::alignment_of<To>) &&
         "the pointer is not aligned for its new type");
  return reinterpret_cast<detail::with_cv_of<From, To>*>(pointer);
}

// These two step the pointer instead of masking an integer, so that the compiler still knows its address
// space.

/// The first address at or after `pointer` that is a multiple of `alignment`.
template <class T>
[[nodiscard]] IMPEL_HOST_DEVICE T* align_up(T* pointer, size_t alignment) noexcept {
  const size_t step = (alignment - detail::misalignment(pointer, alignment)) & (alignment - 1);
  return impel::ptr_rebind<T>(impel::ptr_rebind<char>(pointer) + step);
}

/// The last address at or before `pointer` that is a multiple of `alignment`.
template <class T>
[[nodiscard]] IMPEL_HOST_DEVICE T* align_down(T* pointer, size_t alignment) noexcept {
  return impel::ptr_rebind<T>(impel::ptr_rebind<char>(pointer) - detail::misalignment(pointer, alignment));
}

}  // namespace impel
