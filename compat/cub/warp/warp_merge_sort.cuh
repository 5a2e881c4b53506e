// cub::WarpMergeSort.
#pragma once

#include <cub/block/block_merge_sort.cuh>

CUB_NAMESPACE_BEGIN

template <class Key, int N, int Width = 32, class Value = NullType>
class WarpMergeSort
    : public BlockMergeSortStrategy<Key, Value, Width, N, WarpMergeSort<Key, N, Width, Value>> {
  using base = BlockMergeSortStrategy<Key, Value, Width, N, WarpMergeSort>;
  using lanes = detail::logical_warp<Width>;
  friend base;
  static_assert(PowerOfTwo<Width>::VALUE, "the width of a WarpMergeSort is a power of two");

 public:
  IMPEL_DEVICE WarpMergeSort(typename base::TempStorage& storage) : base(storage, lanes::rank()) {}

  IMPEL_DEVICE unsigned get_member_mask() const { return lanes::layout::mask(); }

 private:
  IMPEL_DEVICE void SyncImplementation() const { lanes::sync(); }
};

CUB_NAMESPACE_END
