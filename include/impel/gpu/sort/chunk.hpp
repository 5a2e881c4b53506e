// Walks through the tiles of a chunk. Their keys wait in registers, so that loading one can overlap writing
// the one before.
#pragma once

#include <impel/gpu/sort/state.hpp>

namespace impel::gpu {

template <class State>
class chunk_tiles {
 public:
  using tile_rows = typename State::tile_rows;

  int64_t begin;  ///< of the current tile
  int size;       ///< 0 after the last
  held_rows<typename State::key, State::rows> keys;

  IMPEL_DEVICE chunk_tiles(const State& state, const piece& of, int chunk, int chunks)
      : state_(state), of_(of) {
    const int64_t length = of_.items.size() / chunks;
    begin = of_.items.begin + chunk * length, size = 0;
    end_ = chunk + 1 == chunks ? of_.items.end : begin + length;
    advance();
  }

  IMPEL_DEVICE void advance() {
    begin += size, size = static_cast<int>(detail::least<int64_t>(end_ - begin, state_.plan.capacity));
    keys = state_.keys.load(of_.from, tile_rows{size},
                            [&](int first, int skipped) { return located{begin + first + skipped, 0}; });
  }

  /// A warp calls.
  IMPEL_DEVICE void prefetch_next() const {
    state_.keys.prefetch(of_.from, begin + size,
                         static_cast<int>(detail::least<int64_t>(end_ - begin - size, size)));
  }

 private:
  const State& state_;
  const piece& of_;
  int64_t end_;
};

}  // namespace impel::gpu
