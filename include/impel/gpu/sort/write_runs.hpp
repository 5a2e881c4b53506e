// Keys that are nothing but their ranks need not move: once they are counted, they can be written anew.
#pragma once

#include <impel/core/steps.hpp>
#include <impel/gpu/run.hpp>

namespace impel::gpu {

/// A block fills `size` places from `origin` on, `N` at a time. Run `i` has the key `key_of(i)`, up to place
/// `ends[i]`.
template <int Threads, int N, class Out, class KeyOf>
IMPEL_DEVICE void write_runs(const Out& out, int64_t origin, int size, const uint32_t* ends, int runs,
                             KeyOf key_of) {
  using writer = run<Out, N, true>;
  const int early = -writer::lead(out, origin) & (N - 1);
  const int share = detail::ceil_div(size + early, Threads * N) * (simt::warp_size * N);
  const int begin = simt::warp_index() * share - early, end = detail::least(begin + share, size);
  int now = -1, run_end = 0;
  const auto key_at = [&](int place) {
    if (place >= run_end) {
      now += 1 + detail::first_where_near(runs - 2 - now,
                                          [&](int i) { return static_cast<int>(ends[now + 1 + i]) > place; });
      run_end = static_cast<int>(ends[now]);
    }
    return key_of(now);
  };
  IMPEL_NO_UNROLL
  for (int first = begin + simt::lane() * N; first < end; first += simt::warp_size * N) {
    const int low = detail::most(-first, 0), high = detail::least(end - first, N);
    const auto write = [&](auto key_for) {
      writer packed;
      IMPEL_UNROLL
      for (int i = 0; i < N; ++i) {
        if (writer::bytes > 0 || (low <= i && i < high)) packed.put(out, origin + first, i, key_for(i));
      }
      packed.store(out, origin + first, low, high);
    };
    if (N > 1 && first + N <= run_end) {
      write([key = key_of(now)](int) { return key; });
      continue;
    }
    decltype(key_of(0)) keys[N] = {};
    IMPEL_NO_UNROLL
    for (int from = low; from < high; from = run_end - first) {
      const auto key = key_at(first + from);
      IMPEL_UNROLL
      for (int i = 0; i < N; ++i) keys[i] = i >= from ? key : keys[i];
    }
    write([&](int i) { return keys[i]; });
  }
}

}  // namespace impel::gpu
