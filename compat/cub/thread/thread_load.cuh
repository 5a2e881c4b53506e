// Loads with a cache modifier.
#pragma once

#include <cub/util_macro.cuh>
#include <cub/util_type.cuh>
#include <impel/memory/cached.hpp>

CUB_NAMESPACE_BEGIN

IMPEL_CUB_ENUM(CacheLoadModifier, LOAD_DEFAULT, LOAD_CA, LOAD_CG, LOAD_CS, LOAD_CV, LOAD_LDG, LOAD_VOLATILE);

/// Only a pointer takes the modifier.
template <CacheLoadModifier Modifier, class Iterator>
IMPEL_DEVICE detail::it_value_t<Iterator> ThreadLoad(Iterator from) {
  if constexpr (Modifier != LOAD_DEFAULT && detail::lib::is_pointer_v<Iterator>) {
    constexpr auto how = static_cast<::impel::detail::caching>(Modifier - LOAD_CA);
    return ::impel::detail::load_cached<how>(const_cast<const detail::it_value_t<Iterator>*>(from));
  } else {
    return *from;
  }
}

template <int Count, CacheLoadModifier Modifier, class T>
IMPEL_DEVICE void UnrolledThreadLoad(const T* from, T* to) {
  IMPEL_UNROLL
  for (int i = 0; i < Count; ++i) to[i] = ThreadLoad<Modifier>(from + i);
}

template <int Count, class Iterator, class T>
IMPEL_DEVICE void UnrolledCopy(Iterator from, T* to) {
  IMPEL_UNROLL
  for (int i = 0; i < Count; ++i) to[i] = from[i];
}

CUB_NAMESPACE_END
