// Run-length decoding: a block lists its runs once, and then reads any part of what they expand to.
#pragma once

#include <impel/block/scan.hpp>
#include <impel/core/steps.hpp>

namespace impel::block {

/// The shared memory that lists `Runs` runs for each of `Threads` threads.
template <class T, int Runs, int Threads, detail::integer Offset = uint32_t>
union run_storage {
  static constexpr int runs = Runs * Threads;

  scan_storage<Offset, Threads> scan;
  struct {
    Offset starts[runs];
    detail::slots<T, runs> values;
  } list;
};

/// Lists runs that the threads hold blocked, by where they start. All threads must call.
template <class T, int Runs, int Threads, class Offset, class Start>
IMPEL_DEVICE void list_runs_at(run_storage<T, Runs, Threads, Offset>& storage, const T (&values)[Runs],
                               const Start (&starts)[Runs]) {
  using team = detail::block_team<Threads>;
  IMPEL_UNROLL
  for (int i = 0; i < Runs; ++i) {
    storage.list.starts[team::rank() * Runs + i] = static_cast<Offset>(starts[i]);
    storage.list.values[team::rank() * Runs + i] = values[i];
  }
  team::sync();
}

/// The same by their lengths, of which it returns the sum.
template <class T, int Runs, int Threads, class Offset, class Length>
IMPEL_DEVICE Offset list_runs(run_storage<T, Runs, Threads, Offset>& storage, const T (&values)[Runs],
                              const Length (&lengths)[Runs]) {
  Offset starts[Runs], total = 0;
  IMPEL_UNROLL
  for (int i = 0; i < Runs; ++i) starts[i] = static_cast<Offset>(lengths[i]);
  block::exclusive_scan(storage.scan, starts, plus{}, start_with{Offset{0}}, total_into{total});
  block::list_runs_at(storage, values, starts);
  return total;
}

/// Gives the threads a blocked tile of the decoded items, from item `first` on, and optionally each item's
/// place in its run. Positions past the end belong to the last run. It does not synchronise.
template <class T, int Runs, int Threads, class Offset, int N, class... Place>
  requires(sizeof...(Place) <= 1)
IMPEL_DEVICE void decode_runs(const run_storage<T, Runs, Threads, Offset>& storage,
                              lib::type_identity_t<Offset> first, T (&items)[N], Place (&... places)[N]) {
  constexpr int runs = Runs * Threads;
  const Offset* starts = storage.list.starts;
  int next = 1;  // the first run that starts after this position
  IMPEL_UNROLL
  for (int i = 0; i < N; ++i) {
    const auto position = static_cast<Offset>(first + detail::block_team<Threads>::rank() * N + i);
    const auto lies_ahead = [&](int run) { return run == runs || starts[run] > position; };
    const bool crosses = i > 0 && !lies_ahead(next);
    next += crosses;
    // Only empty runs make a later item search again.
    if (i == 0 || (crosses && !lies_ahead(next))) next = detail::first_where(next, runs, lies_ahead);
    items[i] = storage.list.values[next - 1];
    ((places[i] = static_cast<Place>(position - starts[next - 1])), ...);
  }
}

}  // namespace impel::block
