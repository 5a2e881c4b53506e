// Copies an iterator's arrays to shared memory, where each lane can read a long run at no cost in accesses.
// The copies need no registers and no room in the L1 cache, so a whole tile is on its way at once.
#pragma once

#include <impel/core/operators.hpp>
#include <impel/gpu/chain/part.hpp>
#include <impel/gpu/run.hpp>

namespace impel::gpu {

template <class It>
inline constexpr bool reverses = false;
template <class Base>
inline constexpr bool reverses<reverse_iterator<Base>> = true;

template <class Indices, class... Ts>
IMPEL_DEVICE Indices indices_of(const detail::tuple_leaves<Indices, Ts...>&) {
  return {};
}

/// Calls `visit(pointer, reversed, reach)` for each array, of which `reach` items on either side are read
/// too.
template <class It, class Visit>
IMPEL_DEVICE void each_array(It& it, bool reversed, int reach, Visit& visit) {
  if constexpr (streams<lib::remove_const_t<It>, 1>::count == 0) {
    return;
  } else if constexpr (lib::is_pointer_v<It>) {
    visit(it, reversed, reach);
  } else if constexpr (requires { it.bases; }) {
    [&]<size_t... I>(lib::index_sequence<I...>) {
      (gpu::each_array(impel::get<I>(it.bases), reversed, reach, visit), ...);
    }(indices_of(it.bases));
  } else {
    constexpr bool has_neighbour = requires { it.edge; };
    gpu::each_array(it.base, reversed != reverses<lib::remove_const_t<It>>, has_neighbour ? 1 : reach, visit);
  }
}

/// What a stage must know of a part.
struct part_request {
  int64_t begin;
  detail::short_span valid;  ///< the places in and near it that have items
  simt::warp_copies& copies;
};

/// A part's shared memory, in which its results take the place of its staged inputs.
template <int InputBytes, class Results>
union alignas(detail::most(alignof(Results), tuning::max_staged_bytes)) part_room {
  unsigned char inputs[detail::most(InputBytes, 1)];
  Results held;
};

/// For parts of 32 runs of `Length` items.
template <class It, int Length>
class part_stage {
  using arrays = streams<It, 1>;
  static constexpr int size = simt::warp_size * Length;

 public:
  /// Other iterators are read where they are.
  static constexpr bool used = arrays::count > 0 && arrays::count <= 12 &&
                               arrays::bytes <= int{tuning::max_staged_bytes} &&
                               lib::is_trivially_copy_constructible_v<It> && sizeof(It) <= 128;
  /// Each array has room for a neighbour on either side.
  static constexpr int bytes =
      used ? detail::round_up((size + 3) * arrays::bytes + array_spare_bytes * arrays::count,
                              int{tuning::max_staged_bytes})
           : 0;

  /// Whether its one pack is the items, as they are.
  template <class T>
  static constexpr bool is_pack_of = used && one_of<It, const T*, transform_iterator<const T*, identity, T>>;

  /// A lane's run.
  struct loaded {
    lib::conditional_t<used, It, const It&> it;
    int64_t index;
    run<It, Length> held[1];

    IMPEL_DEVICE decltype(auto) operator[](int i) const { return held[0].get(it, index, i); }
  };

  /// A warp starts the copies for a part.
  IMPEL_DEVICE static void start(unsigned char* room, const It& it, const part_request& part) {
    if constexpr (used) {
      lay_out(
          room, it, part.begin, [&](auto&, const auto* items, unsigned char* to, bool reversed, int reach) {
            // Where there are items beside the part, the copy takes some, so that its ends are not ragged.
            constexpr int each = sizeof *items;
            const int skew = static_cast<int>(reinterpret_cast<uintptr_t>(items) % 16);
            const auto* from = reinterpret_cast<const unsigned char*>(items) - skew;
            const int low = detail::most((skew - reach * each) & -16,
                                         skew + (reversed ? size - part.valid.end : part.valid.begin) * each);
            const int high =
                detail::least((skew + (size + reach) * each + 15) & -16,
                              skew + (reversed ? size - part.valid.begin : part.valid.end) * each);
            const int head = detail::least((low + 15) & -16, high), tail = detail::most(high & -16, head);
            simt::start_copy(part.copies, to - skew + head, from + head, tail - head);
            if ((low | high) % 16 == 0) return;
            const int at = simt::lane() < 16 ? low + simt::lane() : tail + simt::lane() - 16;
            if (at < (simt::lane() < 16 ? head : high)) to[at - skew] = from[at];
          });
    }
  }

  /// Once they have landed. The room is free again when the warp has read its items and synchronised.
  template <bool Whole>
  IMPEL_DEVICE static loaded load(unsigned char* room, const It& it, const part<Length, Whole>& own) {
    const auto mine = own.run();
    loaded result{it, mine.index, {}};
    if constexpr (used) {
      lay_out(room, result.it, own.begin,
              [&]<class T>(T*& array, const void*, unsigned char* to, bool reversed, int) {
                array = reinterpret_cast<T*>(to) - lowest(own.begin, reversed);
              });
    }
    run<It, Length>::load(result.held, result.it, mine.index, 0, used ? 0 : mine.low,
                          used ? Length : mine.high);
    return result;
  }

 private:
  IMPEL_DEVICE static int64_t lowest(int64_t begin, bool reversed) {
    return reversed ? -begin - size : begin;
  }

  /// Calls `visit(array, from, to, reversed, reach)` with the lowest address of the part in both memories.
  template <class Iterator, class Visit>
  IMPEL_DEVICE static void lay_out(unsigned char* room, Iterator& it, int64_t begin, Visit visit) {
    int taken = 0;
    const auto place = [&](auto& array, bool reversed, int reach) {
      using item = lib::remove_cvref_t<decltype(*array)>;
      constexpr int margin = detail::round_up<int>(sizeof(item), 16);
      const auto* from = array + lowest(begin, reversed);
      taken = detail::round_up<int>(taken, alignof(item)) + margin;
      visit(array, from, room + taken + reinterpret_cast<uintptr_t>(from) % 16, reversed, reach);
      taken += size * int{sizeof(item)} + margin + 16;
    };
    gpu::each_array(it, false, 0, place);
  }
};

}  // namespace impel::gpu
