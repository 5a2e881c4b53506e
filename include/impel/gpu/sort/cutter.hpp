// Decides from a sample how to divide a piece into buckets of about equal size.
#pragma once

#include <impel/gpu/sort/dense.hpp>
#include <impel/gpu/sort/samples.hpp>

namespace impel::gpu {

template <class State>
struct cutter {
  using bits = typename State::bits;
  static constexpr int threads = State::threads;

  const State& state;
  typename State::shared& room;
  int level;
  int index;  ///< of the piece

  /// Returns 0 if it has decided, or sorted the piece. Otherwise the tile has a sample of that size, to be
  /// sorted for `finish`.
  IMPEL_DEVICE int begin() const {
    const piece of = own_piece();
    const int64_t size = of.items.size();
    const int limit = level == 0 ? state.plan.most_buckets : state.plan.bucket_limit(size);
    const int buckets = state.plan.buckets_for(size);
    const int samples = samples_for(of, buckets);
    cutting<bits> cut{{}, of, {}, cut_by::ruler, true};
    if (!of.settled && !has_few_ranks(cut, limit)) {
      take_sample(of, samples);
      bool suits = false;
      if constexpr (State::radix) {
        const typename State::sorter sample{room, room.keys(), state.order, samples};
        const rank_range<bits> range = sample.range();
        if constexpr (State::bare_integers) {
          if (dense_piece<State>{state, room, of}.sort(range)) return 0;
        }
        suits = fits_a_ruler(cut, sample, range, buckets, limit);
      }
      if constexpr (State::may_go_by_digits) {
        const bool two_narrow =
            suits && state.digits.passes <= 2 && state.digits.width < tuning::most_pass_bits;
        if (level == 0 && are_digits_quicker(cut, suits) && (two_narrow || is_varied(samples)))
          cut.by = cut_by::digit, cut.exact = false, cut.buckets = 1 << state.digits.width, suits = true;
      }
      if (!suits) return samples;
    }
    publish(cut);
    return 0;
  }

  /// Takes evenly spaced keys of the sorted sample as splitters.
  IMPEL_DEVICE void finish(int samples) const {
    const piece of = own_piece();
    // A tree needs a power of two.
    const int wished = state.plan.buckets_for(of.items.size()), fewer = 1 << simt::highest_bit(wished);
    const int eighths = level == 0 ? tuning::safe_bucket_eighths : tuning::bucket_eighths;
    const bool enough =
        fewer == wished || 8 * of.items.size() <= int64_t{fewer} * state.plan.capacity * eighths;
    const int buckets = enough ? fewer : 2 * fewer;
    publish({{}, of, {}, cut_by::splitters, false, false, buckets});
    if (const int i = simt::thread_index() + 1; i < buckets) {
      state.lists.splitters[room.cut.first_splitter + i - 1] =
          state.order.rank(room.keys()[position_in(room.tags[i * samples / buckets])]);
    }
  }

 private:
  IMPEL_DEVICE piece own_piece() const {
    return level == 0 ? state.whole({0, state.size}) : state.lists.pieces[index];
  }

  IMPEL_DEVICE int samples_for(const piece& of, int buckets) const {
    // Wide integers are often so crowded that a larger sample takes longer to sort than it saves.
    const bool looks_closely = level > 0 && of.uneven && (sizeof(bits) == 4 || State::closes_gap);
    const int for_a_tree = 2 << simt::highest_bit(buckets - 1);
    const int close =
        looks_closely ? state.plan.close_samples(of.items.size(), State::radix ? buckets : for_a_tree) : 0;
    return detail::clamp(tuning::samples_per_bucket * buckets, close, state.plan.capacity);
  }

  /// Whether every rank of the order can have a bucket, which it then gets.
  IMPEL_DEVICE bool has_few_ranks([[maybe_unused]] cutting<bits>& cut, [[maybe_unused]] int limit) const {
    if constexpr (State::radix) {
      if (state.order.highest >= static_cast<bits>(limit)) return false;
      cut.buckets = static_cast<int>(state.order.highest) + 1;
      cut.cells = ruler<bits>::exact(0, cut.buckets);
    }
    return State::radix;
  }

  /// The result of a stable sort does not depend on the sample, so an input that has fooled the fixed one
  /// gets one that it cannot foresee.
  IMPEL_DEVICE void take_sample(const piece& of, int samples) const {
    const uint32_t seed = of.fooled ? simt::noise() : level;
    const sample_places places(of.items.size(), samples, seed);
    // Shared memory leaves the L1 cache few lines for loads in flight. A prefetch needs none.
    IMPEL_NO_UNROLL
    for (int i = simt::thread_index() + threads; i < samples; i += threads)
      state.keys.prefetch(of.from, of.items.begin + places[i]);
    // All warps load, and fill the empty places as the sorter needs them.
    gpu::load_each<threads, detail::least(State::rows, 4)>(
        detail::round_up(samples, State::tile_rows::part),
        [&](int i) {
          return state.keys.get(of.from, {of.items.begin + places[detail::least(i, samples - 1)], 0});
        },
        [&](int i, const auto& key) { room.keys()[i] = key; });
    simt::sync_block();
  }

  /// Whether a ruler divides the sample evenly, straight or bent, or a cell for each rank is within the
  /// `limit`.
  IMPEL_DEVICE bool fits_a_ruler(cutting<bits>& cut, const typename State::sorter& sample,
                                 rank_range<bits> range, int buckets, int limit) const {
    if (range.high - range.low <= static_cast<bits>(limit - 3)) {
      // The first and the last bucket are for ranks that the sample missed.
      cut.buckets = static_cast<int>(range.high - range.low) + 3;
      cut.cells = ruler<bits>::exact(range.low - (range.low > 0), cut.buckets);
      return true;
    }
    cut.exact = false;
    const bool may_bend = state.plan.may_bend(index, cut.of.items.size());
    IMPEL_NO_UNROLL
    for (int bends = 0; bends <= may_bend; ++bends) {
      cut.by = bends ? cut_by::curve : cut_by::ruler;
      cut.buckets = buckets_by(cut, buckets);
      if constexpr (State::closes_gap) {
        if (bends) cut.gap = sample.gap_in(range), range = cut.gap.closed(range);
      }
      cut.cells = ruler<bits>::over(range, bends ? curve::cells : cut.buckets);
      uint32_t cells[State::rows] = {};
      sample.rows.all([&](int row, int position) {
        cells[row] = cut.cells.cell(State::gap_of(cut).closed(state.order.rank(room.keys()[position])));
      });
      if (bends) {
        room.buckets.bend.fit(sample.rows, cells, cut.buckets, room.totals);
        sample.rows.all([&](int row, int) { cells[row] = room.buckets.bend.bucket(cells[row]); });
      }
      if (is_even(cut, sample.rows, cells, buckets)) return true;
    }
    return false;
  }

  /// In place of the `usual` number. A piece of a piece is narrow, so a ruler that suits it at all leaves
  /// little to chance.
  IMPEL_DEVICE int buckets_by(const cutting<bits>& cut, int usual) const {
    const int64_t size = cut.of.items.size();
    if (cut.by == cut_by::curve) return level == 0 ? state.plan.safe_buckets(size, usual) : usual;
    return cut.of.from == place::input ? usual : state.plan.snug_buckets(size, usual);
  }

  /// Whether few more pairs of a sample share a bucket than by chance, and fewer still where the buckets are
  /// fewer than `usual`. A close sample also shows a single cell of a ruler that is too full.
  IMPEL_DEVICE bool is_even(const cutting<bits>& cut, const typename State::tile_rows& rows,
                            const uint32_t (&sample)[State::rows], int usual) const {
    const int buckets = cut.buckets, strictness = buckets < usual ? 32 : 12;
    const bool is_close = cut.by == cut_by::ruler && rows.size > tuning::samples_per_bucket * usual;
    const uint32_t fullest =
        is_close ? rows.size * (state.plan.capacity * 7 / 8) / static_cast<int>(cut.of.items.size())
                 : rows.size;
    if (simt::thread_index() < buckets) room.buckets.counts[simt::thread_index()] = 0;
    simt::sync_block();
    uint32_t pairs = 0;
    bool crowded = false;
    rows.each([&](int row, int) {
      const uint32_t others = simt::add(&room.buckets.counts[sample[row]], 1);
      pairs += others, crowded |= others >= fullest;
    });
    const uint32_t expected = rows.size * (rows.size - 1) / (2 * buckets);
    if (crowded) pairs = 2 * expected;
    return detail::sum_threads<threads>(room.totals, pairs).all <= expected + expected / strictness;
  }

  /// Than splitters, or than the two levels and the windows of a ruler that `suits`. One that has to bend
  /// may well leave splitters to the next level.
  IMPEL_DEVICE bool are_digits_quicker(const cutting<bits>& cut, bool suits) const {
    if (state.digits.passes == 0 || cut.exact) return false;
    const bool two_levels = state.size > int64_t{state.plan.most_buckets} * state.plan.target;
    return !suits || (two_levels && state.digits.passes <= (cut.by == cut_by::curve ? 3 : 2));
  }

  /// Whether most of a sample's ranks differ. Otherwise splitters soon leave little to sort.
  IMPEL_DEVICE bool is_varied(int samples) const {
    constexpr int hash_bits = 17;
    for (int i = simt::thread_index(); i < (1 << hash_bits) / 32; i += threads) room.tags[i] = 0;
    simt::sync_block();
    uint32_t fresh = 0;
    IMPEL_NO_UNROLL
    for (int first = 0; first < samples; first += threads) {
      const int i = detail::least(first + simt::thread_index(), samples - 1);
      const uint32_t hash = state.order.rank(room.keys()[i]) * 0x9e37'79b1u >> (32 - hash_bits);
      fresh += ~simt::set_bits(room.tags + hash / 32, 1u << hash % 32) >> hash % 32 & 1;
    }
    return 2 * static_cast<int>(detail::sum_threads<threads>(room.totals, fresh).all) > samples;
  }

  /// Takes room in the level's lists, and leaves the whole decision in `room.cut`.
  IMPEL_DEVICE void publish(cutting<bits> cut) const {
    const int thread = simt::thread_index();
    // Buckets that may need no more sorting go straight to the output.
    const bool early =
        cut.of.from == place::input && state.apart && (cut.exact || cut.by == cut_by::splitters);
    cut.to = early || cut.of.from == place::spare ? place::output : place::spare;
    cut.chunks = state.plan.chunks_for(cut.of.items.size(), cut.of.uneven);
    const int rows = sort_plan::table_rows(cut.chunks);
    // One cutting serves all digits, each of which is a level with a table of its own.
    const int tables = State::may_go_by_digits && cut.by == cut_by::digit ? state.digits.passes : 1;
    // NOLINTNEXTLINE(misc-redundant-expression): some keys never have a second
    if (thread > 0 && thread < tables) state.lists.control->level[thread].chunks = cut.chunks;
    const int curve_counts = cut.by == cut_by::curve ? sort_plan::curve_counts : 0;
    if (thread == 0) {
      tally& taken = state.lists.control->level[level];
      cut.first_chunk = simt::add(&taken.chunks, cut.chunks);
      cut.first_count = curve_counts + simt::add(&taken.counts, curve_counts + rows * cut.buckets);
      cut.first_splitter = simt::add(&taken.splitters, cut.buckets);
      state.lists.cuttings[index] = room.cut = cut;
    }
    simt::sync_block();
    if (curve_counts > 0)
      curve::copy(state.lists.counts + room.cut.first_count - curve_counts, room.buckets.bend.piece);
    IMPEL_NO_UNROLL
    for (int i = thread; i < cut.chunks; i += threads) state.lists.owners[room.cut.first_chunk + i] = index;
    IMPEL_NO_UNROLL
    for (int i = thread; i < (rows - cut.chunks) * cut.buckets; i += threads) {
      IMPEL_NO_UNROLL
      for (int table = 0; table < tables; ++table)
        state.lists.counts[room.cut.first_count + table * rows * cut.buckets + i] = 0;
    }
    simt::sync_warp();
  }
};

}  // namespace impel::gpu
