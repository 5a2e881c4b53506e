// Stores with a cache modifier.
#pragma once

#include <cub/util_type.cuh>
#include <impel/memory/cached.hpp>

CUB_NAMESPACE_BEGIN

enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };

/// Only a pointer takes the modifier.
template <CacheStoreModifier Modifier, class Iterator, class T>
IMPEL_DEVICE void ThreadStore(Iterator to, T value) {
  if constexpr (Modifier != STORE_DEFAULT && detail::lib::is_pointer_v<Iterator>) {
    using ::impel::detail::caching;
    using item = detail::it_value_t<Iterator>;
    constexpr auto how =
        Modifier == STORE_VOLATILE ? caching::as_volatile : static_cast<caching>(Modifier - STORE_WB);
    ::impel::detail::store_cached<how, item>(const_cast<item*>(to), value);
  } else {
    *to = value;
  }
}

CUB_NAMESPACE_END
