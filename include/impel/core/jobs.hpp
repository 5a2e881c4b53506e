// What the engines are asked to do, apart from where the output goes. Iterators here are lowered.
#pragma once

#include <impel/core/access.hpp>
#include <impel/core/tuple.hpp>

namespace impel::detail {

/// Writes each item to the same index of the output. The iterators do all the rest.
template <class Items>
struct copy_job {
  Items items;
  length size;
};

/// Two arrays that a copy of bytes serves.
template <class Items, class Output>
concept plain_copy = lib::is_pointer_v<Output> && same<Items, const lib::remove_pointer_t<Output>*> &&
                     plain_data<lib::remove_pointer_t<Output>>;

/// Calls a function on a reference to each item. It has no output.
template <class Items, class Function>
struct visit_job {
  Items items;
  length size;
  mutable Function function;
};

/// Its result is the first index whose flag is true, or `size`.
template <class Flags>
struct find_job {
  Flags flags;
  int64_t size;

  IMPEL_HOST_DEVICE static int64_t empty_result() { return 0; }
};

/// In place of the flags of a scan that has one segment.
struct no_tails {
  IMPEL_HOST_DEVICE bool operator[](int64_t) const { return false; }
};

// What a scan does with the fold of each segment up to and including each item.

/// Writes it.
struct inclusive {};
/// Writes it, after `init`.
template <class Acc>
struct inclusive_from {
  Acc init;
};
/// Writes it at the next index, after `init`.
template <class Acc>
struct exclusive_from {
  Acc init;
};
/// Calls `emit(segment, index, fold)` for the last item of each segment. The result is the number of
/// segments.
template <class Emit>
struct per_segment {
  Emit emit;
};

// A start value need not be an accumulator: one that converts to it can be read when the scan runs.
template <class Mode, template <class> class Kind>
inline constexpr bool is_mode = false;
template <class Start, template <class> class Kind>
inline constexpr bool is_mode<Kind<Start>, Kind> = true;

/// An item whose tail flag is true is the last of its segment.
template <class Acc, class Items, class Tails, class Op, class Mode>
struct scan_job {
  using accumulator = Acc;
  using items_type = Items;
  using tails_type = Tails;
  using op_type = Op;
  static constexpr bool segmented = !same<Tails, no_tails>;
  static constexpr bool exclusive = is_mode<Mode, exclusive_from>;
  static constexpr bool seeded = exclusive || is_mode<Mode, inclusive_from>;
  static constexpr bool emits = !seeded && !same<Mode, inclusive>;

  Items items;
  Tails tails;
  length size;
  mutable Op op;
  Mode mode;

  IMPEL_HOST_DEVICE static int64_t empty_result() { return 0; }

  /// The same scan of other items.
  IMPEL_CALLS_ANYWHERE
  template <class OtherItems, class OtherTails>
  IMPEL_HOST_DEVICE scan_job<Acc, OtherItems, OtherTails, Op, Mode> with(const OtherItems& other_items,
                                                                         const OtherTails& other_tails,
                                                                         length other_size) const {
    return {other_items, other_tails, other_size, op, mode};
  }
};

/// Runs a `scan_job` that has no tails on each segment.
template <class Scan, class Segments>
struct segmented_scan_job {
  Scan scan;
  Segments segments;
};

/// Writes each of `count` values to `items` as often as its length says. The result is the total length.
template <class Values, class Lengths, class Items>
struct decode_job {
  Values values;
  Lengths lengths;
  int64_t count;
  Items items;
  int64_t room;

  IMPEL_HOST_DEVICE static int64_t empty_result() { return 0; }
};

inline constexpr const char* bad_lengths_cause = "a length is negative, or the output is too short";

/// Copies `sizes[i]` items from the iterator `sources[i]` to `destinations[i]`. It has no output.
template <class Sources, class Destinations, class Sizes>
struct batch_job {
  static constexpr int64_t most_items = int64_t{1} << 60;

  Sources sources;
  Destinations destinations;
  Sizes sizes;
  int64_t count;
};

inline constexpr const char* bad_sizes_cause = "a size is negative, or they add up to more than any memory";

template <int Ways>
struct counts {
  int64_t of[Ways];
};

/// Appends `project(item)` to the output numbered `classify(item)`, if there is one. The result is their
/// counts.
template <class Kept, class Items, class Classify, class Project, class... Outputs>
struct split_job {
  using kept = Kept;
  using items_type = Items;
  static constexpr int ways = sizeof...(Outputs);

  Items items;
  length size;
  mutable Classify classify;
  Project project;
  tuple<Outputs...> outputs;

  IMPEL_HOST_DEVICE static counts<ways> empty_result() { return {}; }

  IMPEL_CALLS_ANYWHERE
  template <int Way = 0>
  IMPEL_HOST_DEVICE void put(int way, int64_t index, const Kept& item) const {
    if (way == Way) return detail::store(impel::get<Way>(outputs), index, item);
    if constexpr (Way + 1 < ways) put<Way + 1>(way, index, item);
  }
};

}  // namespace impel::detail
