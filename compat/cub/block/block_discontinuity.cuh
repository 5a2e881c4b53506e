// cub::BlockDiscontinuity.
#pragma once

#include <cub/block/collective.cuh>
#include <impel/block/adjacent.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

/// Apart, so that a call for both needs no barrier between them.
template <class T, int Threads>
struct flag_room {
  ::impel::block::adjacent_storage<T, Threads> for_heads, for_tails;
};

}  // namespace detail

template <class T, int X, int Y = 1, int Z = 1>
class BlockDiscontinuity
    : public detail::collective<BlockDiscontinuity<T, X, Y, Z>, detail::flag_room<T, X * Y * Z>> {
  using team = detail::block_of<X, Y, Z>;
  using looking = detail::native::looking;
  using beside = ::impel::neighbour<T>;

 public:
  using BlockDiscontinuity::collective::collective;

  template <int N, class Flag, class Op>
  IMPEL_DEVICE void FlagHeads(Flag (&heads)[N], const T (&input)[N], Op op) {
    flag<looking::left>(heads, input, nullptr, op);
  }
  template <int N, class Flag, class Op>
  IMPEL_DEVICE void FlagHeads(Flag (&heads)[N], const T (&input)[N], Op op, T before) {
    flag<looking::left>(heads, input, nullptr, op, beside{before});
  }
  template <int N, class Flag, class Op>
  IMPEL_DEVICE void FlagHeads(Flag (&heads)[N], const T (&input)[N], T (&previous)[N], Op op) {
    flag<looking::left>(heads, input, previous, op);
  }
  template <int N, class Flag, class Op>
  IMPEL_DEVICE void FlagHeads(Flag (&heads)[N], const T (&input)[N], T (&previous)[N], Op op, T before) {
    flag<looking::left>(heads, input, previous, op, beside{before});
  }

  template <int N, class Flag, class Op>
  IMPEL_DEVICE void FlagTails(Flag (&tails)[N], const T (&input)[N], Op op) {
    flag<looking::right>(tails, input, nullptr, op);
  }
  template <int N, class Flag, class Op>
  IMPEL_DEVICE void FlagTails(Flag (&tails)[N], const T (&input)[N], Op op, T after) {
    flag<looking::right>(tails, input, nullptr, op, beside{after});
  }

  template <int N, class Flag, class Op>
  IMPEL_DEVICE void FlagHeadsAndTails(Flag (&heads)[N], Flag (&tails)[N], const T (&input)[N], Op op) {
    FlagHeads(heads, input, op);
    FlagTails(tails, input, op);
  }
  template <int N, class Flag, class Op>
  IMPEL_DEVICE void FlagHeadsAndTails(Flag (&heads)[N], Flag (&tails)[N], T after, const T (&input)[N],
                                      Op op) {
    FlagHeads(heads, input, op);
    FlagTails(tails, input, op, after);
  }
  template <int N, class Flag, class Op>
  IMPEL_DEVICE void FlagHeadsAndTails(Flag (&heads)[N], T before, Flag (&tails)[N], const T (&input)[N],
                                      Op op) {
    FlagHeads(heads, input, op, before);
    FlagTails(tails, input, op);
  }
  template <int N, class Flag, class Op>
  IMPEL_DEVICE void FlagHeadsAndTails(Flag (&heads)[N], T before, Flag (&tails)[N], T after,
                                      const T (&input)[N], Op op) {
    FlagHeads(heads, input, op, before);
    FlagTails(tails, input, op, after);
  }

 private:
  /// `others` is an array for each item's neighbour, or `nullptr`.
  template <looking Side, int N, class Flag, class Others, class Op, class... Options>
  IMPEL_DEVICE void flag(Flag (&flags)[N], const T (&input)[N], [[maybe_unused]] Others others, Op& op,
                         const Options&... options) {
    constexpr bool left = Side == looking::left;
    const auto compare = [&](int i, const T& other) {
      T first = left ? other : input[i], second = left ? input[i] : other;
      if constexpr (detail::lib::is_pointer_v<Others>) others[i] = other;
      if constexpr (BinaryOpHasIdxParam<T, Op>::value) {
        flags[i] = static_cast<bool>(op(first, second, team::rank() * N + i + !left));
      } else {
        flags[i] = static_cast<bool>(op(first, second));
      }
    };
    auto& room = left ? this->room_.for_heads : this->room_.for_tails;
    detail::native::visit_neighbours<Side>(
        detail::native::block_neighbours<T, team::size, team>{{}, room}, input, compare,
        [&](int i) { flags[i] = true; }, options...);
  }
};

CUB_NAMESPACE_END
