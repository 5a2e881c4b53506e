// Runs a warp collective on given lane values, and folds the same values serially.
#pragma once

#include <impel/warp.hpp>
#include <support/kernels.hpp>

namespace test {

template <class T, class Result, class Collective>
struct on_lanes {
  const T* in;
  Result* out;
  Collective collective;

  IMPEL_DEVICE void operator()(no_shared_memory&) const {
    const int64_t i = impel::simt::block_index() * 32 + impel::simt::thread_index();
    out[i] = collective(in[i]);
  }
};

/// What `collective` returns in each lane. There is one warp of `Threads` lanes for each 32 values.
template <class Result, int Threads = 32, class T, class Collective>
std::vector<Result> run_warps(const std::vector<T>& values, Collective collective) {
  const impel::device_vector<T> in(values);
  impel::device_vector<Result> out(values.size(), impel::detail::blank<Result>());
  run_kernel<Threads>(on_lanes<T, Result, Collective>{in.data(), out.data(), collective},
                      static_cast<int>(values.size() / 32));
  return out.to_host();
}

template <int Width, int Groups, class Op, class Extent = impel::warp::whole_group>
struct reduce_to_all {
  Op op;
  Extent extent{};

  template <class T>
  IMPEL_DEVICE T operator()(const T& value) const {
    return impel::warp::reduce<Width, Groups>(value, op, extent);
  }
};

template <class T, class Op>
T serial_fold(const std::vector<T>& values, int64_t first, int64_t count, Op op) {
  T total = values[first];
  for (int64_t i = 1; i < count; ++i) total = impel::detail::convert<T>(op(total, values[first + i]));
  return total;
}

/// Checks every lane of every group against a serial fold of the group's first `valid` values.
template <int Width, int Groups = 32 / Width, class T, class Op, class... Valid>
void expect_group_results(const std::vector<T>& values, Op op, Valid... valid) {
  const std::vector<T> found = run_warps<T>(values, reduce_to_all<Width, Groups, Op, Valid...>{op, valid...});
  for (int64_t i = 0; i < std::ssize(values); ++i) {
    const int64_t lane = i % 32;
    const T expected = lane < Width * Groups
                           ? serial_fold(values, i - lane % Width, std::min({Width, valid...}), op)
                           : values[i];
    ASSERT_TRUE(equal(found[i], expected)) << "width " << Width << ", groups " << Groups << ", value " << i;
  }
}

}  // namespace test
