// Prefix callbacks, by which a user's kernel chains the scans of its tiles.
#pragma once

#include <cub/thread/thread_operators.cuh>
#include <cub/util_debug.cuh>
#include <impel/gpu/chain/look_back.hpp>

CUB_NAMESPACE_BEGIN

/// For one block that scans tile after tile.
template <class T, class Op>
struct BlockScanRunningPrefixOp {
  Op op;
  T running_total;

  IMPEL_DEVICE BlockScanRunningPrefixOp(Op given) : op(given) {}
  IMPEL_DEVICE BlockScanRunningPrefixOp(T start, Op given) : op(given), running_total(start) {}

  IMPEL_DEVICE T operator()(const T& tile_total) {
    const T before = running_total;
    running_total = op(before, tile_total);
    return before;
  }
};

/// What the tiles of a grid tell each other.
template <class T, bool = true>
struct ScanTileState {
  using StatusValueT = T;

  ::impel::gpu::look_back<T> chain{};

#ifndef __CUDACC_RTC__
  IMPEL_HOST_DEVICE static constexpr cudaError_t AllocationSize(int tiles, size_t& bytes) {
    bytes = slots_for(tiles) * sizeof(::impel::uint64_t);
    return cudaSuccess;
  }

  IMPEL_HOST_DEVICE cudaError_t Init(int tiles, void* scratch, size_t bytes) {
    if (bytes < slots_for(tiles) * sizeof(::impel::uint64_t)) return cudaErrorInvalidValue;
    chain = chain.in(static_cast<::impel::uint64_t*>(scratch), tiles, 1);
    return cudaSuccess;
  }
#endif

  /// All threads of an earlier kernel call this. Its blocks have at least a warp.
  IMPEL_DEVICE void InitializeStatus(int tiles) {
    namespace simt = ::impel::simt;
    if (simt::thread_index() >= simt::warp_size) return;
    const ::impel::size_t blocks = simt::block_count(), block = simt::block_index();
    for (auto i = block * simt::warp_size + simt::thread_index(); i < slots_for(tiles);
         i += blocks * simt::warp_size)
      chain.tile_totals.slots[i] = 0;
  }

  /// One thread of tile 0 calls this, where the other tiles use a `TilePrefixCallbackOp`.
  IMPEL_DEVICE void SetInclusive(int tile, T total) { chain.tile_totals.post(tile, total); }

 private:
  IMPEL_HOST_DEVICE static constexpr ::impel::size_t slots_for(int tiles) {
    return ::impel::gpu::look_back<T>::slots_for(tiles) + 1;
  }
};

template <class Value, class Key, bool = true>
struct ReduceByKeyScanTileState : ScanTileState<KeyValuePair<Key, Value>> {};

/// The first warp of a tile calls it with the tile's total, and gets the fold of all earlier tiles.
template <class T, class Op, class State, class /* delay */ = void>
struct TilePrefixCallbackOp {
 private:
  struct results {
    T before, through, total;
  };

 public:
  struct TempStorage : Uninitialized<results> {};

  State& tile_status;
  Op scan_op;
  int tile_idx;
  T exclusive_prefix, inclusive_prefix;

  IMPEL_DEVICE TilePrefixCallbackOp(State& state, TempStorage& storage, Op op,
                                    int tile = ::impel::simt::block_index())
      : tile_status(state), scan_op(op), tile_idx(tile), shared_(storage.Alias()) {}

  IMPEL_DEVICE T operator()(T total) {
    exclusive_prefix = tile_status.chain.exchange_in_warp(scan_op, tile_idx, total);
    if (::impel::simt::lane() == 0) {
      inclusive_prefix = scan_op(exclusive_prefix, total);
      shared_ = {exclusive_prefix, inclusive_prefix, total};
    }
    return exclusive_prefix;
  }

  // Other threads may ask these after a barrier.
  IMPEL_DEVICE T GetExclusivePrefix() const { return shared_.before; }
  IMPEL_DEVICE T GetInclusivePrefix() const { return shared_.through; }
  IMPEL_DEVICE T GetBlockAggregate() const { return shared_.total; }
  IMPEL_DEVICE int GetTileIdx() const { return tile_idx; }

 private:
  results& shared_;
};

CUB_NAMESPACE_END
