// Finds the buckets of keys, as the piece's cutting in shared memory says.
#pragma once

#include <impel/gpu/sort/samples.hpp>
#include <impel/gpu/sort/state.hpp>

namespace impel::gpu {

template <class State>
class bucket_finder {
 public:
  using tile_rows = typename State::tile_rows;

  /// Before the first chunk of a level.
  IMPEL_DEVICE static void forget(typename State::shared& room) {
    if (simt::thread_index() == 0) room.cut.chunks = 0;
  }

  /// A block fetches the cutting of the piece that has a chunk, unless it still holds that.
  IMPEL_DEVICE bucket_finder(const State& state, typename State::shared& room, int level, int chunk,
                             int pieces)
      : state_(state), room_(room), cut_(room.cut) {
    const bool fetches =
        simt::thread_index() == 0 && chunk - cut_.first_chunk >= static_cast<uint32_t>(cut_.chunks);
    if (fetches) room.cut = state.lists.cuttings[pieces > 1 ? state.lists.owners[chunk] : 0];
    if constexpr (State::may_go_by_digits) {
      if (fetches && cut_.by == cut_by::digit) turn_to_digit(level);
    }
    if (!simt::sync_block_any(fetches)) return;
    if (cut_.by == cut_by::splitters) plant_tree();
    if (State::radix && cut_.by == cut_by::curve) {
      curve::copy(room.buckets.bend.piece, state.lists.counts + cut_.first_count - sort_plan::curve_counts);
      simt::sync_block();
    }
  }

  /// For the keys of the tile.
  IMPEL_DEVICE void find(const tile_rows& rows, uint32_t (&buckets)[State::rows]) const {
    if (!rows.active()) return;
    if constexpr (State::radix) {
      if (cut_.by != cut_by::splitters)
        return measure(buckets, [&](int row) { return state_.order.rank(room_.keys()[rows.position(row)]); });
    }
    // The search is a short loop, so that a heavy comparator compiles quickly. Its results wait among this
    // warp's counts.
    uint32_t* const found =
        room_.tags + (simt::thread_index() / simt::warp_size << digit_bits) + simt::lane();
    IMPEL_NO_UNROLL
    for (int row = 0; row < State::rows; row += searches) descend(rows, row, found);
    rows.all([&](int row, int) { buckets[row] = found[row * simt::warp_size]; });
  }

  /// For `rank_at(i)`, in a piece that has no splitters.
  template <int N, class RankAt>
  IMPEL_DEVICE void measure(uint32_t (&buckets)[N], RankAt rank_at) const {
    const auto cells = cut_.cells;
    const auto gap = State::gap_of(cut_);
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) buckets[i] = cells.cell(gap.closed(rank_at(i)));
    if (cut_.by != cut_by::curve) return;
    IMPEL_UNROLL
    for (uint32_t& each : buckets) each = room_.buckets.bend.bucket(each);
  }

  /// Whether each of these buckets holds keys of one rank.
  IMPEL_DEVICE bool uniform(int first, int end) const {
    if constexpr (State::radix) {
      if (cut_.exact) {
        const auto last = static_cast<typename State::bits>(cut_.buckets - 1);
        return (first > 0 || cut_.cells.low == 0) &&
               (end < cut_.buckets || state_.order.highest - cut_.cells.low <= last);
      }
    }
    return cut_.has_equal && first > 0 && end == first + 1 && room_.buckets.next_is_equal[first - 1];
  }

 private:
  /// The passes go back and forth, so that the last writes the output.
  IMPEL_DEVICE void turn_to_digit(int pass) {
    const digit_plan& digits = state_.digits;
    const bool outwards = (digits.passes - pass) % 2 == 1;
    auto& cut = room_.cut;
    cut.cells = ruler<typename State::bits>::digit(pass * digits.width, digits.width);
    cut.of.from = pass == 0 ? place::input : outwards ? place::spare : place::output;
    cut.to = outwards ? place::output : place::spare;
    cut.first_count += pass * sort_plan::table_rows(cut.chunks) * cut.buckets;
  }

  /// The node of the splitter that ends a bucket.
  IMPEL_DEVICE int node_after(int bucket) const { return splitter_node(cut_.buckets, bucket + 1); }

  /// Between two equal splitters no key can lie, so that bucket takes the keys that equal them.
  IMPEL_DEVICE void plant_tree() {
    const int bucket = simt::thread_index();
    const auto* splitter = state_.lists.splitters + cut_.first_splitter + bucket;
    if (bucket + 1 < cut_.buckets) room_.buckets.tree[node_after(bucket)] = splitter[0];
    const bool repeats = bucket + 2 < cut_.buckets && !state_.order.before(splitter[0], splitter[1]);
    if (bucket < cut_.buckets) room_.buckets.next_is_equal[bucket] = repeats;
    if (simt::sync_block_any(repeats) && bucket == 0) room_.cut.has_equal = true;
    simt::sync_block();
  }

  /// The rows that go down the tree side by side.
  static constexpr int searches = sizeof(typename State::rank) <= 8 ? detail::least(State::rows, 4) : 1;

  IMPEL_DEVICE void descend(const tile_rows& rows, int first_row, uint32_t* found) const {
    using rank = typename State::rank;
    const auto& tree = room_.buckets.tree;
    const int buckets = cut_.buckets;
    const bool has_equal = cut_.has_equal;
    detail::slots<rank, searches> ranks;
    uint32_t nodes[searches];  // in bytes, which saves a third of each step
    IMPEL_UNROLL
    for (int i = 0; i < searches; ++i) {
      ranks[i] = state_.order.rank(room_.keys()[rows.position(first_row + i)]);
      nodes[i] = sizeof(rank);
    }
    IMPEL_NO_UNROLL
    for (int width = 1; width < buckets; width *= 2) {
      IMPEL_UNROLL
      for (int i = 0; i < searches; ++i) {
        const auto& splitter =
            *reinterpret_cast<const rank*>(reinterpret_cast<const unsigned char*>(&tree[0]) + nodes[i]);
        nodes[i] =
            2 * nodes[i] + simt::afresh<uint32_t>(state_.order.before(splitter, ranks[i]) ? sizeof(rank) : 0);
      }
    }
    IMPEL_UNROLL
    for (int i = 0; i < searches; ++i) {
      int bucket = static_cast<int>(nodes[i] / sizeof(rank)) - buckets;
      if (has_equal && room_.buckets.next_is_equal[bucket])
        bucket += !state_.order.before(ranks[i], tree[node_after(bucket)]);
      found[(first_row + i) * simt::warp_size] = bucket;
    }
  }

  const State& state_;
  typename State::shared& room_;
  const cutting<typename State::bits>& cut_;
};

}  // namespace impel::gpu
