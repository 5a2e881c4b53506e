// Which lanes of a warp work together.
#pragma once

#include <impel/simt/machine.hpp>

namespace impel::warp {

/// Splits each group into segments: true in the first lane of a segment.
struct head_flag {
  bool value;
};

/// Splits each group into segments: true in the last lane of a segment.
struct tail_flag {
  bool value;
};

/// Every lane of the group holds an item.
struct whole_group {};

/// What can follow the operator: nothing, a count of leading lanes that hold items, or a segment flag.
template <class T>
concept extent = one_of<T, whole_group, head_flag, tail_flag> || detail::integer<T>;

/// The lanes whose items make up one result: `count` of them from `first` on.
struct run {
  int first;
  int count;
};

/// In place of a number of groups: as many as fit, each of which may call without the others.
inline constexpr int independent = 0;

/// `Groups` logical warps of `Width` lanes each, packed from lane 0.
template <int Width, int Groups>
struct layout {
  static_assert(Width >= 1 && Groups >= 0 && Width * detail::most(Groups, 1) <= simt::warp_size,
                "The groups of lanes must fit into one warp");
  static constexpr int width = Width;
  static constexpr int groups = Groups == independent ? simt::warp_size / Width : Groups;

  /// The lanes that meet.
  IMPEL_DEVICE static uint32_t mask() {
    return Groups == independent ? detail::low_bits(Width) << first_lane() : detail::low_bits(Width * groups);
  }

  IMPEL_DEVICE static bool includes_this_lane() {
    return Width * groups == simt::warp_size || simt::lane() < Width * groups;
  }
  IMPEL_DEVICE static int first_lane() { return groups == 1 ? 0 : simt::lane() / Width * Width; }

  IMPEL_DEVICE static run run_of(whole_group) { return {first_lane(), Width}; }

  template <detail::integer Count>
  IMPEL_DEVICE static run run_of(Count valid) {
    return {first_lane(), static_cast<int>(detail::least(valid, Width))};
  }

  IMPEL_DEVICE static run run_of(head_flag head) { return run_between(simt::ballot(head.value, mask())); }
  IMPEL_DEVICE static run run_of(tail_flag tail) {
    return run_between(simt::ballot(tail.value, mask()) << 1);
  }

 private:
  IMPEL_DEVICE static run run_between(uint32_t heads) {
    const uint32_t up_to_here = (2u << simt::lane()) - 1;
    const int first = detail::most(simt::highest_bit(heads & up_to_here), first_lane());
    return {first, detail::least(simt::lowest_bit(heads & ~up_to_here), first_lane() + Width) - first};
  }
};

using full_warp = layout<simt::warp_size, 1>;

}  // namespace impel::warp
