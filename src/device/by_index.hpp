// Functions of an index, for the map engine.
#pragma once

#include <device/any_type.hpp>

namespace impel::c::by_index {

/// Two arrays of one shape. The last dimension comes first here.
struct layout {
  static constexpr int most_dimensions = 6;

  struct dimension {
    int64_t size, from_stride, to_stride;
  };
  struct places {
    int64_t from, to;
  };

  dimension dimensions[most_dimensions];
  int count;

  IMPEL_HOST_DEVICE places at(uint64_t index) const {
    places found{};
    IMPEL_UNROLL
    for (int i = 0; i < most_dimensions; ++i) {
      if (i >= count) break;
      const uint64_t rest = i + 1 < count ? index / dimensions[i].size : 0;
      const auto step = static_cast<int64_t>(index - rest * dimensions[i].size);
      found = {found.from + step * dimensions[i].from_stride, found.to + step * dimensions[i].to_stride};
      index = rest;
    }
    return found;
  }
};

template <class Bits>
struct move {
  layout shape;
  const Bits* from;
  Bits* to;

  IMPEL_HOST_DEVICE void operator()(int64_t index) const {
    const layout::places place = shape.at(index);
    to[place.to] = from[place.from];
  }
};

template <class Value>
struct convert {
  layout shape;
  any_input<Value> from;
  any_store<Value> to;

  IMPEL_HOST_DEVICE void operator()(int64_t index) const {
    const layout::places place = shape.at(index);
    to(place.to, from[place.from]);
  }
};

}  // namespace impel::c::by_index
