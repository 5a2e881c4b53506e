// cub::BlockRadixSort.
#pragma once

#include <cub/block/block_exchange.cuh>
#include <cub/block/block_radix_rank.cuh>
#include <impel/block/radix_sort.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

template <class T>
concept block_decomposer = !lib::is_convertible_v<T, int> && !lib::is_pointer_v<T>;

}  // namespace detail

template <class Key, int X, int N, class Value = NullType, int RadixBits = 4, bool Memoize = true,
          BlockScanAlgorithm InnerScan = BLOCK_SCAN_WARP_SCANS, int BankSize = 1, int Y = 1, int Z = 1>
class BlockRadixSort
    : public detail::collective<
          BlockRadixSort<Key, X, N, Value, RadixBits, Memoize, InnerScan, BankSize, Y, Z>,
          detail::native::radix_sort_room<Key, Value, detail::block_of<X, Y, Z, true>, N, RadixBits>> {
  static constexpr int all_bits = 1 << 20;

 public:
  using BlockRadixSort::collective::collective;

#define IMPEL_CUB_SORTS(name, descending, to)                                                       \
  IMPEL_DEVICE void name(Key(&keys)[N], int begin = 0, int end = all_bits) {                        \
    sort<descending, detail::arrangement::to>(::impel::identity{}, begin, end, keys);               \
  }                                                                                                 \
  IMPEL_DEVICE void name(Key(&keys)[N], Value(&values)[N], int begin = 0, int end = all_bits) {     \
    sort<descending, detail::arrangement::to>(::impel::identity{}, begin, end, keys, values);       \
  }                                                                                                 \
  template <detail::block_decomposer Decomposer>                                                    \
  IMPEL_DEVICE void name(Key(&keys)[N], Decomposer decomposer, int begin = 0, int end = all_bits) { \
    sort<descending, detail::arrangement::to>(decomposer, begin, end, keys);                        \
  }                                                                                                 \
  template <detail::block_decomposer Decomposer>                                                    \
  IMPEL_DEVICE void name(Key(&keys)[N], Value(&values)[N], Decomposer decomposer, int begin = 0,    \
                         int end = all_bits) {                                                      \
    sort<descending, detail::arrangement::to>(decomposer, begin, end, keys, values);                \
  }
  IMPEL_CUB_SORTS(Sort, false, blocked)
  IMPEL_CUB_SORTS(SortDescending, true, blocked)
  IMPEL_CUB_SORTS(SortBlockedToStriped, false, striped)
  IMPEL_CUB_SORTS(SortDescendingBlockedToStriped, true, striped)
#undef IMPEL_CUB_SORTS

 private:
  template <bool Descending, detail::arrangement To, class Decomposer, class... Values>
  IMPEL_DEVICE void sort(Decomposer decomposer, int begin, int end, Key (&keys)[N],
                         [[maybe_unused]] Values&... values) {
    constexpr int bits =
        detail::ordered_bit_count<detail::lib::remove_cvref_t<decltype(decomposer(keys[0]))>>;
    const auto bits_from = [&](Key& key, int bit) {
      // The clamp shows the compiler that a plain number needs only a shift.
      return detail::ordered_bits_from(decomposer(key), detail::native::clamp(bit, 0, bits - 1)) ^
             (Descending ? ~0u : 0u);
    };
    end = detail::native::least(end, bits);
    if constexpr (::impel::same<Value, NullType>) {
      detail::native::team_radix_sort<To>(this->room_, begin, end, bits_from, keys);
    } else {
      detail::native::team_radix_sort<To>(this->room_, begin, end, bits_from, keys, values...);
    }
  }
};

CUB_NAMESPACE_END
