// Logical warps and blocks behind one face, so that a test of a collective serves both.
#pragma once

#include <impel/block.hpp>
#include <impel/memory/align.hpp>
#include <impel/warp.hpp>
#include <support/kernels.hpp>
#include <support/types.hpp>

namespace test {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FORWARD(name, ...)                                                           \
  template <class Storage, class... Args>                                            \
  IMPEL_DEVICE static auto name([[maybe_unused]] Storage& storage, Args&&... args) { \
    return __VA_ARGS__;                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define FORWARD_MEETINGS(HOW) \
  HOW(inclusive_scan)         \
  HOW(exclusive_scan) HOW(adjacent_difference) HOW(adjacent_difference_right) HOW(flag_heads) HOW(flag_tails)
#define FORWARD_TRANSFERS(HOW) HOW(load_blocked) HOW(load_striped) HOW(store_blocked) HOW(store_striped)
#define TO_WARP(name) FORWARD(name, impel::warp::name<Width, Groups>(args...))
#define TO_BLOCK(name) FORWARD(name, impel::block::name(storage, args...))
#define TO_THREADS(name) FORWARD(name, impel::block::name<Threads>(args...))

/// One warp, in which the lanes beyond the groups call too.
template <int Width, int Groups = 32 / Width>
struct lanes {
  static constexpr int threads = 32, size = Width, teams = Groups;
  template <class T>
  using scan_storage = no_shared_memory;
  template <class T>
  using adjacent_storage = no_shared_memory;
  template <class T, int N>
  using exchange_storage = impel::warp::exchange_storage<T, N, Width, Groups>;

  FORWARD_MEETINGS(TO_WARP)
  FORWARD_TRANSFERS(TO_WARP)
};

template <int Threads>
struct whole_block {
  static constexpr int threads = Threads, size = Threads, teams = 1;
  template <class T>
  using scan_storage = impel::block::scan_storage<T, Threads>;
  template <class T>
  using adjacent_storage = impel::block::adjacent_storage<T, Threads>;
  template <class T, int N>
  using exchange_storage = impel::block::exchange_storage<T, N, Threads>;

  FORWARD_MEETINGS(TO_BLOCK)
  FORWARD_TRANSFERS(TO_THREADS)
};

/// A thread's items, which need no default constructor.
template <class T, int N>
struct row {
  T items[N];
};

/// The calling thread's `N` neighbours in `values`.
template <int N, class T>
IMPEL_DEVICE auto& row_of(T* values) {
  return reinterpret_cast<impel::detail::with_const_of<T, row<std::remove_const_t<T>, N>>*>(
      values)[impel::simt::thread_rank()];
}

/// Counts of items that end a tile before, in and after a thread, a warp and the team.
inline std::vector<int> counts_up_to(int capacity) {
  return {-3, 0, 1, capacity / 2 + 1, capacity - 1, capacity + 5};
}

template <class Team>
std::string describe(int items_each, int count) {
  return std::to_string(Team::teams) + " teams of " + std::to_string(Team::size) + ", " +
         std::to_string(items_each) + " items each, count " + std::to_string(count);
}

}  // namespace test
