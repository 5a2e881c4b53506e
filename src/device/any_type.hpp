// Iterators and functions that learn their items' type as they run. One copy of an engine serves all types
// through them, where a copy for each would gain little.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <impel.h>

#include <impel/core/sort_order.hpp>
#include <impel/iterator/generated.hpp>

namespace impel::c {

/// Calls `visit.operator()<T>()` for the type that `type` stands for.
template <class Visit>
IMPEL_HOST_DEVICE auto with_type(impel_type type, Visit visit) {
  switch (type) {
    case IMPEL_BOOL: return visit.template operator()<bool>();
    case IMPEL_INT8: return visit.template operator()<int8_t>();
    case IMPEL_INT16: return visit.template operator()<int16_t>();
    case IMPEL_INT32: return visit.template operator()<int32_t>();
    case IMPEL_INT64: return visit.template operator()<int64_t>();
    case IMPEL_UINT8: return visit.template operator()<uint8_t>();
    case IMPEL_UINT16: return visit.template operator()<uint16_t>();
    case IMPEL_UINT32: return visit.template operator()<uint32_t>();
    case IMPEL_UINT64: return visit.template operator()<uint64_t>();
    case IMPEL_FLOAT16: return visit.template operator()<__half>();
    case IMPEL_BFLOAT16: return visit.template operator()<__nv_bfloat16>();
    case IMPEL_FLOAT32: return visit.template operator()<float>();
    default: return visit.template operator()<double>();
  }
}

// These two are out of line, because kernels unroll their callers.

template <class Value>
IMPEL_OUT_OF_LINE Value load(const void* data, impel_type type, int64_t i = 0) {
  return with_type(type, [&]<class T>() { return detail::convert<Value>(static_cast<const T*>(data)[i]); });
}

template <class Value>
IMPEL_OUT_OF_LINE void store(void* data, impel_type type, int64_t i, Value value) {
  with_type(type, [&]<class T>() { static_cast<T*>(data)[i] = detail::convert<T>(value); });
}

template <class Value>
struct any_input : detail::positioned<any_input<Value>, Value, Value> {
  const void* data;
  impel_type type;

  IMPEL_HOST_DEVICE Value operator[](int64_t i) const { return load<Value>(data, type, this->position + i); }
};

template <class Value>
struct any_store {
  void* data;
  impel_type type;

  IMPEL_HOST_DEVICE void operator()(int64_t i, Value value) const { store(data, type, i, value); }
};

/// Offsets of either width. With no data, they are the multiples of `step`.
struct any_offsets : detail::positioned<any_offsets, int64_t, int64_t> {
  const void* data;
  bool narrow;
  int64_t step;

  IMPEL_HOST_DEVICE int64_t operator[](int64_t i) const {
    i += position;
    if (!IMPEL_DEVICE_PASS && !data) return i * step;
    return narrow ? static_cast<const int32_t*>(data)[i] : static_cast<const int64_t*>(data)[i];
  }
};

/// The rank that a sort gives to the `T` with these bits. `flip` is all ones for the falling order.
template <class T>
struct rank_as {
  using bits = detail::bits_of<T>;
  static constexpr bool keeps_order = true;

  template <class Key>
  IMPEL_HOST_DEVICE bits operator()(Key key, bits flip = 0) const {
    return static_cast<bits>(detail::rank_of<detail::rank_bits_t<T>>(detail::bits_as<T>(key), flip));
  }
};

/// The same for any type that is as wide as `Bits`.
template <class Bits>
struct any_rank {
  impel_type type;
  Bits flip = 0;

  IMPEL_HOST_DEVICE Bits operator()(Bits key) const {
    if constexpr (sizeof(Bits) == 2) {
      if (type == IMPEL_FLOAT16) return rank_as<__half>{}(key, flip);
      if (type == IMPEL_BFLOAT16) return rank_as<__nv_bfloat16>{}(key, flip);
    } else if constexpr (sizeof(Bits) > 2) {
      if (type >= IMPEL_FLOAT32)
        return rank_as<lib::conditional_t<sizeof(Bits) == 4, float, double>>{}(key, flip);
    }
    return key ^ flip ^ (IMPEL_INT8 <= type && type <= IMPEL_INT64 ? detail::sign_bit<Bits> : 0);
  }
};

/// Keys are equal where a sort cannot tell them apart.
struct same_key {
  impel_type type;

  template <class Bits>
  IMPEL_HOST_DEVICE bool operator()(Bits a, Bits b) const {
    return any_rank<Bits>{type}(a) == any_rank<Bits>{type}(b);
  }
};

}  // namespace impel::c
