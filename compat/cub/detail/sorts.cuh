// The way from CUB's sorts of arrays to the native one.
#pragma once

#include <cub/detail/call.cuh>
#include <cub/detail/key_orders.cuh>
#include <impel/algorithm/sort_arguments.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

template <class T>
struct from_and_to {
  const T* in;
  T* out;
};

template <class T>
auto column_of(from_and_to<T> arrays, int64_t size) {
  if constexpr (::impel::same<T, NullType>) {
    return native::no_column{};
  } else {
    return native::column_to<call_policy>(call_name, arrays.in, arrays.out, size);
  }
}

/// The result is in the current buffer, so the selector stays as it is.
template <class T>
auto column_of(const DoubleBuffer<T>& buffers, int64_t size) {
  if constexpr (::impel::same<T, NullType>) {
    return native::no_column{};
  } else {
    T* const current = buffers.Current();
    return native::column_in_place<call_policy>(call_name, current, size);
  }
}

template <class Keys, class Values, class Segments, class Order>
void sort_arrays(const call_policy& on, const Keys& keys, const Values& values, int64_t size,
                 const Segments& segments, const Order& order, native::sort_terms terms = {}) {
  native::sort_columns(call_name, on, detail::column_of(keys, size), detail::column_of(values, size),
                       segments, native::checked_count(call_name, size), order, terms);
}

template <class Less, template <class> class Arrays, class Key, class Values, class Begins, class Ends,
          class... Bits>
void sort_segments(const call_policy& on, const Arrays<Key>& keys, const Values& values, int64_t size,
                   int64_t count, const Begins& begins, const Ends& ends, Bits... bits) {
  if (size == 0) return;  // as in CUB, the offsets need not exist then
  detail::sort_arrays(on, keys, values, size, detail::segments_of(count, begins, ends, size),
                      key_order<Less, Key>(bits...));
}

}  // namespace detail
CUB_NAMESPACE_END

/// Declares `SortKeys` and `SortPairs`, from one array to another and in double buffers, and each with
/// `Descending`. `work` is a function of the policy, the keys, the values, and the rest. Its template
/// argument is the direction.
#define IMPEL_CUB_ARRAY_SORTS(prefix, work, types, parameters, ...)                                        \
  IMPEL_CUB_ARRAY_SORTS_ONE_WAY(prefix##SortKeys, prefix##SortPairs, detail::work<::impel::less<>>, types, \
                                parameters, __VA_ARGS__)                                                   \
  IMPEL_CUB_ARRAY_SORTS_ONE_WAY(prefix##SortKeysDescending, prefix##SortPairsDescending,                   \
                                detail::work<::impel::greater<>>, types, parameters, __VA_ARGS__)

// These end in a plain stream, because libcu++ takes their addresses.
#define IMPEL_CUB_ARRAY_SORTS_ONE_WAY(of_keys, of_pairs, work, types, parameters, ...)                       \
  IMPEL_CUB_CALL_ENDING_IN(                                                                                  \
      cudaStream_t, of_keys, (class Key, IMPEL_CUB_EXPAND types),                                            \
      (const Key* keys, Key* keys_out, IMPEL_CUB_EXPAND parameters),                                         \
      work(on, detail::from_and_to<Key>{keys, keys_out}, detail::from_and_to<NullType>{}, __VA_ARGS__))      \
  IMPEL_CUB_CALL_ENDING_IN(cudaStream_t, of_keys, (class Key, IMPEL_CUB_EXPAND types),                       \
                           (DoubleBuffer<Key> & keys, IMPEL_CUB_EXPAND parameters),                          \
                           work(on, keys, DoubleBuffer<NullType>{}, __VA_ARGS__))                            \
  IMPEL_CUB_CALL_ENDING_IN(                                                                                  \
      cudaStream_t, of_pairs, (class Key, class Value, IMPEL_CUB_EXPAND types),                              \
      (const Key* keys, Key* keys_out, const Value* values, Value* values_out, IMPEL_CUB_EXPAND parameters), \
      work(on, detail::from_and_to<Key>{keys, keys_out}, detail::from_and_to<Value>{values, values_out},     \
           __VA_ARGS__))                                                                                     \
  IMPEL_CUB_CALL_ENDING_IN(                                                                                  \
      cudaStream_t, of_pairs, (class Key, class Value, IMPEL_CUB_EXPAND types),                              \
      (DoubleBuffer<Key> & keys, DoubleBuffer<Value> & values, IMPEL_CUB_EXPAND parameters),                 \
      work(on, keys, values, __VA_ARGS__))
