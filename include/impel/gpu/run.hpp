// A thread's run of neighbouring items, on its way from an input or to an output.
#pragma once

#include <impel/gpu/streams.hpp>

namespace impel::gpu {

/// The run length that gives the widest array of these streams whole 16-byte accesses, and keeps a run of
/// `item_bytes` each in a few registers.
IMPEL_HOST_DEVICE constexpr int run_length(int widest, size_t item_bytes) {
  const int fit =
      detail::floor_pow2(static_cast<int>(tuning::max_staged_bytes / detail::most<size_t>(item_bytes, 1)));
  return widest == 0 ? 1 : detail::least(16 / widest, fit);
}

/// `N` items from `index` on. Arrays move in wide accesses where they are aligned, else item by item.
template <class It, int N, bool Writes = false>
class run {
  using arrays = streams<It, N, Writes>;

 public:
  static constexpr int count = arrays::count;
  static constexpr int bytes = arrays::bytes;
  static constexpr int widest = arrays::widest;

  /// How many items from `index` on come before the first array is aligned. Less than `N`.
  IMPEL_DEVICE static int lead(const It& it, int64_t index) {
    int found = -1;
    run().each(it, index, [&](auto& held, const auto* address, bool reversed) {
      const int ahead = held.lead(address);
      if (found < 0) found = reversed ? -ahead & (N - 1) : ahead;
    });
    return detail::most(found, 0);
  }

  /// Whether every array suits wide accesses at `index`.
  IMPEL_DEVICE static bool aligned(const It& it, int64_t index) {
    bool all = true;
    run().each(it, index, [&](auto& held, const auto* address, bool) { all &= held.aligned(address); });
    return all;
  }

  IMPEL_DEVICE void load_aligned(const It& it, int64_t index) {
    each(it, index, [](auto& held, const auto* address, bool) { held.load_aligned(address); });
  }

  /// Also loads a neighbour of the run, if its items will need one.
  IMPEL_DEVICE void load_beside([[maybe_unused]] const It& it, [[maybe_unused]] int64_t index) {
    if constexpr (requires { arrays::load_beside(it, held_, index); }) arrays::load_beside(it, held_, index);
  }

  IMPEL_DEVICE void store_aligned(const It& it, int64_t index) {
    each(it, index, [](auto& held, auto* address, bool) { held.store_aligned(address); });
  }

  /// Loads runs that lie `stride` places apart, of whose places only those from `low` up to `high` exist.
  /// Each test decides for all, so that no load waits behind a branch.
  template <int Rows>
  IMPEL_DEVICE static void load(run (&rows)[Rows], const It& it, int64_t index, int stride, int low,
                                int high) {
    const bool whole = low <= 0 && (Rows - 1) * stride + N <= high;
    if (whole & aligned(it, index)) {
      IMPEL_UNROLL
      for (int row = 0; row < Rows; ++row) rows[row].load_aligned(it, index + row * stride);
      return;
    }
    if (whole && widest < 4) {
      IMPEL_UNROLL
      for (int row = 0; row < Rows; ++row) {
        rows[row].each(it, index + row * stride,
                       [](auto& held, const auto* address, bool) { held.load_whole(address); });
      }
      return;
    }
    IMPEL_UNROLL
    for (int row = 0; row < Rows; ++row) {
      const int from = row == 0 ? low : 0, to = high - row * stride;
      rows[row].each(it, index + row * stride, [&](auto& held, const auto* address, bool reversed) {
        held.load(address, reversed ? N - to : from, reversed ? N - from : to);
      });
    }
  }

  IMPEL_DEVICE decltype(auto) get(const It& it, int64_t index, int i) const {
    return arrays::get(it, held_, index, i);
  }

  IMPEL_DEVICE const auto& packs() const { return held_; }

  /// Each place is put once, and then all are stored.
  template <class T>
  IMPEL_DEVICE void put(const It& it, int64_t index, int i, const T& value) {
    arrays::put(it, held_, index, i, value);
  }

  /// Stores the places from `low` up to `high`, which are those that were put.
  IMPEL_DEVICE void store(const It& it, int64_t index, int low = 0, int high = N) {
    each(it, index, [&](auto& held, auto* address, bool reversed) {
      held.store(address, reversed ? N - high : low, reversed ? N - low : high);
    });
  }

  /// Brings one item into the cache.
  IMPEL_DEVICE static void prefetch(const It& it, int64_t index)
    requires(N == 1)
  {
    run().each(it, index, [](auto&, const auto* address, bool) { simt::prefetch(address); });
  }

  /// A warp brings so many `items` from `index` on into the cache.
  IMPEL_DEVICE static void prefetch(const It& it, int64_t index, int items)
    requires(N == 1)
  {
    if (items <= 0) return;
    run().each(it, index, [&](auto&, const auto* address, bool reversed) {
      simt::prefetch(reversed ? address - (items - 1) : address, items * static_cast<int>(sizeof *address));
    });
  }

 private:
  template <class Visit>
  IMPEL_DEVICE void each(const It& it, int64_t index, Visit visit) {
    arrays::each(it, held_, index, false, visit);
  }

  typename arrays::packs held_{};
};

}  // namespace impel::gpu
