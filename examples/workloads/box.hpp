// The geometry of a bounding-volume tree.
#pragma once

#include <cmath>
#include <impel/core/config.hpp>

namespace workloads {

/// Each corner is padded to 16 bytes.
struct alignas(16) box {
  float low[4], high[4];

  bool operator==(const box&) const = default;
};

inline constexpr box no_box{{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

struct enclose {
  IMPEL_HOST_DEVICE box operator()(box a, const box& b) const {
    for (int axis = 0; axis < 3; ++axis) {
      a.low[axis] = fminf(a.low[axis], b.low[axis]);
      a.high[axis] = fmaxf(a.high[axis], b.high[axis]);
    }
    return a;
  }
};

/// Interleaves 10 bits of each coordinate of a box's centre in the scene.
struct morton_code {
  static constexpr int bits = 30;
  const box* scene;

  IMPEL_HOST_DEVICE int operator()(const box& item) const {
    int code = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const float centre = (item.low[axis] + item.high[axis]) / 2;
      const float share = (centre - scene->low[axis]) / (scene->high[axis] - scene->low[axis]);
      int cell = static_cast<int>(fminf(1024 * share, 1023));
      cell = (cell | cell << 16) & 0x30000ff;
      cell = (cell | cell << 8) & 0x300f00f;
      cell = (cell | cell << 4) & 0x30c30c3;
      code = 2 * code + ((cell | cell << 2) & 0x9249249);
    }
    return code;
  }
};

}  // namespace workloads
