// What CUB's iterators have in common.
#pragma once

#include <cub/util_type.cuh>
#include <impel/iterator/facade.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

/// Moves along the member `ptr` of `Self`.
template <class Self, class Value, class Reference, class Offset>
struct pointer_iterator : ::impel::detail::facade<Self, Value, Reference> {
  using self_type = Self;
  using difference_type = Offset;
  using pointer = lib::add_pointer_t<Value>;

  IMPEL_HOST_DEVICE void advance(::impel::int64_t n) { static_cast<Self&>(*this).ptr += n; }
  IMPEL_HOST_DEVICE ::impel::int64_t distance_from(const Self& other) const {
    return static_cast<const Self&>(*this).ptr - other.ptr;
  }
};

}  // namespace detail
CUB_NAMESPACE_END
