// The k greatest or least keys. They come in order, and ties go to the lower index, which is more than CUB
// promises.
#pragma once

#include <cub/detail/call.cuh>
#include <cub/detail/key_orders.cuh>
#include <impel/algorithm/top_k.hpp>

#if IMPEL_CUB_HAS_ENVIRONMENTS
#include <cuda/__execution/output_ordering.h>
#endif

CUB_NAMESPACE_BEGIN

/// `decomposer` is one argument or none, and `types` and `parameters` declare it.
#define IMPEL_CUB_TOP_K(name, Less, types, parameters, decomposer)                                        \
  IMPEL_CUB_CALL(name##Keys,                                                                              \
                 (detail::any_iterator Keys, detail::any_iterator Out, detail::any_count Count,           \
                  IMPEL_CUB_EXPAND types),                                                                \
                 (Keys keys, Out out, Count size, IMPEL_CUB_EXPAND parameters),                           \
                 ::impel::top_k(on, detail::items_of(keys, size), detail::capped_count(k, size), out,     \
                                detail::key_order<Less, detail::it_value_t<Keys>>(decomposer)))           \
  IMPEL_CUB_CALL(                                                                                         \
      name##Pairs,                                                                                        \
      (detail::any_iterator Keys, detail::any_iterator Out, class Values, class ValuesOut,                \
       detail::any_count Count, IMPEL_CUB_EXPAND types),                                                  \
      (Keys keys, Out out, Values values, ValuesOut values_out, Count size, IMPEL_CUB_EXPAND parameters), \
      ::impel::top_k_by_key(on, detail::items_of(keys, size), values, detail::capped_count(k, size), out, \
                            values_out, detail::key_order<Less, detail::it_value_t<Keys>>(decomposer)))

#define IMPEL_CUB_TOP_KS(name, Less)                                                              \
  IMPEL_CUB_TOP_K(name, Less, (detail::any_count K), (K k), )                                     \
  IMPEL_CUB_TOP_K(name, Less,                                                                     \
                  (detail::any_count K, detail::decomposes<detail::it_value_t<Keys>> Decomposer), \
                  (K k, Decomposer decomposer), decomposer)

struct DeviceTopK {
  IMPEL_CUB_TOP_KS(Max, ::impel::greater<>)
  IMPEL_CUB_TOP_KS(Min, ::impel::less<>)
};

#undef IMPEL_CUB_TOP_KS
#undef IMPEL_CUB_TOP_K
CUB_NAMESPACE_END
