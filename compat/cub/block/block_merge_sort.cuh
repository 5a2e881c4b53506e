// cub::BlockMergeSort, and the base that it shares with cub::WarpMergeSort.
#pragma once

#include <cub/block/collective.cuh>
#include <cub/thread/thread_search.cuh>
#include <cub/thread/thread_sort.cuh>

CUB_NAMESPACE_BEGIN

/// Merges the first `N` keys of two runs of `sorted`. Past both runs, the output is `otherwise`.
template <class Sorted, class Key, class Less, int N>
IMPEL_DEVICE void SerialMerge(Sorted sorted, int left, int right, int left_count, int right_count,
                              Key (&output)[N], int (&origins)[N], Less less, Key otherwise) {
  const auto has = [&](int i) { return i < left_count + right_count; };
  IMPEL_UNROLL
  for (int i = 0; i < N; ++i) output[i] = otherwise, origins[i] = left + left_count;
  if (has(0))
    detail::native::merge_in_thread(has, less, sorted, {left, left + left_count},
                                    {right, right + right_count}, output, origins);
}

template <class Sorted, class Key, class Less, int N>
IMPEL_DEVICE void SerialMerge(Sorted sorted, int left, int right, int left_count, int right_count,
                              Key (&output)[N], int (&origins)[N], Less less) {
  SerialMerge(sorted, left, right, left_count, right_count, output, origins, less, Key(output[0]));
}

/// `Derived::SyncImplementation` makes the threads meet. Every sort is stable, and compares only the first
/// `valid` keys. The others become `otherwise`.
template <class Key, class Value, int Threads, int N, class Derived, bool = true>
class BlockMergeSortStrategy {
  using tile = detail::native::sort_tile<Key, Value, Threads * N>;

  struct holder : detail::collective<Derived, tile> {
    using holder::collective::collective;
    using holder::collective::room_;
  };

 public:
  using TempStorage = typename detail::collective<Derived, tile>::TempStorage;

  IMPEL_DEVICE explicit BlockMergeSortStrategy(unsigned rank) : rank_(rank) {}
  IMPEL_DEVICE BlockMergeSortStrategy(TempStorage& storage, unsigned rank) : holder_(storage), rank_(rank) {}

  IMPEL_DEVICE unsigned get_linear_tid() const { return rank_; }

#define IMPEL_CUB_SORTS(name)                                                                     \
  template <class Less>                                                                           \
  IMPEL_DEVICE void name(Key(&keys)[N], Less less) {                                              \
    sort(whole(), less, keys);                                                                    \
  }                                                                                               \
  template <class Less>                                                                           \
  IMPEL_DEVICE void name(Key(&keys)[N], Value(&values)[N], Less less) {                           \
    sort(whole(), less, keys, values);                                                            \
  }                                                                                               \
  template <class Less>                                                                           \
  IMPEL_DEVICE void name(Key(&keys)[N], Less less, int valid, Key otherwise) {                    \
    sort(part<true>(keys, valid, otherwise), less, keys);                                         \
  }                                                                                               \
  template <class Less, bool Partial = true>                                                      \
  IMPEL_DEVICE void name(Key(&keys)[N], Value(&values)[N], Less less, int valid, Key otherwise) { \
    sort(part<Partial>(keys, valid, otherwise), less, keys, values);                              \
  }
  IMPEL_CUB_SORTS(Sort)
  IMPEL_CUB_SORTS(StableSort)
#undef IMPEL_CUB_SORTS

 private:
  struct team {
    static constexpr int size = Threads;
    BlockMergeSortStrategy& sorter;

    IMPEL_DEVICE static bool takes_part() { return true; }
    IMPEL_DEVICE int rank() const { return static_cast<int>(sorter.rank_); }
    IMPEL_DEVICE void sync() const { sorter.sync(); }
  };

  IMPEL_DEVICE void sync() const { static_cast<const Derived*>(this)->SyncImplementation(); }
  IMPEL_DEVICE static detail::native::tile_fill<false> whole() { return {Threads * N}; }

  template <bool Partial>
  IMPEL_DEVICE detail::native::tile_fill<Partial> part(Key (&keys)[N], int valid,
                                                       const Key& otherwise) const {
    const detail::native::tile_fill<Partial> fill{Partial ? detail::native::count_in<Threads * N>(valid)
                                                          : Threads * N};
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (!fill.has(static_cast<int>(rank_) * N + i)) keys[i] = otherwise;
    }
    return fill;
  }

  template <class Fill, class Less, class... Values>
  IMPEL_DEVICE void sort(Fill fill, Less& less, Key (&keys)[N], [[maybe_unused]] Values&... values) {
    sync();  // CUB begins with a barrier too, on which programs that share the storage rely
    if constexpr (::impel::same<Value, NullType>) {
      detail::native::team_sort(team{*this}, holder_.room_, fill, less, keys);
    } else {
      detail::native::team_sort(team{*this}, holder_.room_, fill, less, keys, values...);
    }
  }

  holder holder_;
  unsigned rank_;
};

template <class Key, int X, int N, class Value = NullType, int Y = 1, int Z = 1, bool Unroll = true>
class BlockMergeSort : public BlockMergeSortStrategy<Key, Value, X * Y * Z, N,
                                                     BlockMergeSort<Key, X, N, Value, Y, Z, Unroll>> {
  using base = BlockMergeSortStrategy<Key, Value, X * Y * Z, N, BlockMergeSort>;
  friend base;

 public:
  IMPEL_DEVICE BlockMergeSort() : base(detail::block_of<X, Y, Z>::rank()) {}
  IMPEL_DEVICE explicit BlockMergeSort(typename base::TempStorage& storage)
      : base(storage, detail::block_of<X, Y, Z>::rank()) {}

 private:
  IMPEL_DEVICE void SyncImplementation() const { detail::block_of<X, Y, Z>::sync(); }
};

CUB_NAMESPACE_END
