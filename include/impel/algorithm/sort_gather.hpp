// Moves a column of a sort by its sorted indices.
#pragma once

#include <impel/algorithm/map.hpp>
#include <impel/core/sort_jobs.hpp>
#include <impel/gpu/tuning.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// For the map engine: one step on the way of a column's item `indices[i]` to place `i`. An index of all ones
/// marks a place outside the segments.
template <class Column, class Index>
struct gather_step {
  using item = typename Column::item;
  enum stage { straight, aside, back };

  Column column;
  const Index* indices;
  item* waiting;
  stage now;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE void operator()(int64_t i) const {
    const Index index = indices[i];
    if (index == ~Index{0}) return;
    if (now == back) {
      column.out[i] = static_cast<item&&>(waiting[i]);
      waiting[i].~item();
    } else if (now == aside) {
      ::new (static_cast<void*>(waiting + i)) item(take(index));
    } else {
      column.out[i] = take(index);
    }
  }

 private:
  /// Only a sort in place has an input that it may move from.
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE item take(Index index) const {
    if constexpr (Column::in_place && same<reference_t<typename Column::out_type>, item&>) {
      return static_cast<item&&>(column.out[static_cast<int64_t>(index)]);
    } else {
      return detail::convert<item>(detail::read(column.in, static_cast<int64_t>(index)));
    }
  }
};

template <class On, class Column, class Index>
void gather_whole(On& on, const Column& column, const Index* indices, int64_t size, char* room) {
  using step = gather_step<Column, Index>;
  const auto run = [&](typename step::stage stage) {
    // Unlike a copy, this gives neighbouring items to neighbouring lanes, which suits large ones.
    const step each{column, indices, reinterpret_cast<typename step::item*>(room), stage};
    run_job(on, visit_job<counting_iterator<int64_t>, step>{{}, {size}, each}, absent{});
  };
  room ? (run(step::aside), run(step::back)) : run(step::straight);
}

template <class Column>
inline constexpr bool zips_arrays = false;
template <class... Ins, class... Outs, bool InPlace>
inline constexpr bool zips_arrays<column<zip_iterator<Ins*...>, zip_iterator<Outs*...>, InPlace>> =
    sizeof...(Ins) == sizeof...(Outs);

/// Whether the output of array `Own` of a zip shares memory with another array.
template <size_t Own, class Column, size_t... I>
bool touches_others(const Column& zip, int64_t size, lib::index_sequence<I...>) {
  const auto touches = [&](auto other) {
    return detail::overlap(impel::get<Own>(zip.out.bases), size, other, size);
  };
  return ((I != Own && (touches(impel::get<I>(zip.in.bases)) || touches(impel::get<I>(zip.out.bases)))) ||
          ...);
}

/// The arrays of a long zip move one at a time, so that the cache holds more of each.
template <class On, class... Ins, class... Outs, bool InPlace, class Index, size_t... I>
bool gather_each(On& on, const column<zip_iterator<Ins...>, zip_iterator<Outs...>, InPlace>& zip,
                 const Index* indices, int64_t size, char* room, lib::index_sequence<I...> all) {
  if (size * (sizeof(*Outs{}) + ...) < gpu::tuning::cached_gather_bytes ||
      (detail::touches_others<I>(zip, size, all) || ...))
    return false;
  (detail::gather_whole(on,
                        column<Ins, Outs, InPlace>{impel::get<I>(zip.in.bases), impel::get<I>(zip.out.bases)},
                        indices, size, room),
   ...);
  return true;
}

/// `room` holds the items meanwhile, unless the output is apart from the input.
template <class On, class Column, class Index>
void gather_column(On& on, const Column& column, const Index* indices, int64_t size, char* room) {
  if constexpr (zips_arrays<Column>) {
    if (detail::gather_each(on, column, indices, size, room, typename Column::in_type::indices{})) return;
  }
  detail::gather_whole(on, column, indices, size, room);
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE
