// What can follow the operator of a warp or block scan.
#pragma once

#include <impel/core/accumulator.hpp>
#include <impel/core/partial.hpp>
#include <impel/warp/team.hpp>

namespace impel {

/// The value that comes before the first item, and before that of each segment.
template <class T>
struct start_with {
  T value;
};

/// Carries a scan from tile to tile: each call starts from it, and adds its own items. Every thread keeps a
/// copy.
template <class T>
struct running_total {
  using held = detail::accumulator_t<T, plus<>>;  ///< so that half sums are not rounded after each tile
  detail::partial<held> start;
  detail::partial<held> sum;

  IMPEL_HOST_DEVICE running_total() {}
  IMPEL_HOST_DEVICE explicit running_total(const T& first)
      : start{detail::convert<held>(first), true}, sum(start) {}

  IMPEL_HOST_DEVICE bool empty() const { return !sum.filled; }
  IMPEL_HOST_DEVICE T value() const { return detail::convert<T>(sum.value); }
};

/// Takes the start from `function(total)`, where `total` is the fold of the tile's items. The first warp of
/// a block calls it, or all lanes of a logical warp, and the first thread's answer counts.
template <class Function>
struct prefix_from {
  Function function;
};

/// Gives every thread the fold of the tile's items, without the start. An empty tile leaves `value` alone.
template <class T>
struct total_into {
  T& value;
};

}  // namespace impel

namespace impel::detail {

template <class Option>
concept start_option =
    is_option<Option, start_with> || is_option<Option, running_total> || is_option<Option, prefix_from>;

template <class Option>
concept total_option =
    is_option<Option, running_total> || is_option<Option, prefix_from> || is_option<Option, total_into>;

template <class Option>
concept segment_option = one_of<Option, warp::head_flag, warp::tail_flag> ||
                         (lib::is_array_v<Option> && same<item_in<Option>, bool>);

/// The type in which `Item`s are scanned: their own, unless a start value of another type widens it.
template <class Item, class Op, class... Options>
struct scanned_as : lib::type_identity<Item> {};

template <class Item, class Op, class First, class... Rest>
struct scanned_as<Item, Op, First, Rest...> : scanned_as<Item, Op, Rest...> {};

template <class Item, class Op, template <class> class Kind, class Start, class... Rest>
  requires(one_of<Kind<Start>, start_with<Start>, running_total<Start>> && !same<Start, Item>)
struct scanned_as<Item, Op, Kind<Start>, Rest...>
    : lib::type_identity<accumulator_t<Item, Op, accumulator_t<Start, plus<>>>> {};

}  // namespace impel::detail

namespace impel {

/// A start, a count of items, segment flags, or a place for the total.
template <class T, class Option = lib::remove_cvref_t<T>>
concept scan_option = detail::start_option<Option> || detail::integer<Option> ||
                      detail::segment_option<Option> || detail::total_option<Option>;

/// An exclusive scan needs something to give its first item.
template <class... Options>
concept includes_start = (detail::start_option<lib::remove_cvref_t<Options>> || ...);

}  // namespace impel
