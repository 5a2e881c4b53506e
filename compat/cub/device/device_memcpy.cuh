// Copies the bytes of many buffers.
#pragma once

#include <cub/detail/call.cuh>
#include <impel/batched_copy.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

/// Sizes count bytes, whatever the pointers' type.
template <class Pointer, class Buffers>
auto untyped(const Buffers& buffers) {
  return native::mapped<Pointer>(buffers, CastOp<Pointer>{});
}

}  // namespace detail

struct DeviceMemcpy {
  IMPEL_CUB_CALL(Batched, (detail::any_iterator Sources, detail::any_iterator Destinations, class Sizes),
                 (Sources sources, Destinations destinations, Sizes sizes, int64_t count),
                 ::impel::batched_copy(on, detail::items_of(detail::untyped<const void*>(sources), count),
                                       detail::untyped<void*>(destinations), sizes))
};

CUB_NAMESPACE_END
