// libcu++ asks this for the type of an index.
#pragma once

#include <cub/util_type.cuh>

CUB_NAMESPACE_BEGIN
namespace detail {

template <class Count>
using choose_offset_t = lib::conditional_t<sizeof(Count) <= 4, ::impel::uint32_t, unsigned long long>;

}  // namespace detail
CUB_NAMESPACE_END
