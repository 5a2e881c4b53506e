// Looks needles up in sorted items.
#pragma once

#include <impel/core/segments.hpp>
#include <impel/core/steps.hpp>
#include <impel/core/tuple.hpp>

namespace impel::detail {

enum class lookup { lower_bound, upper_bound, contains, equal_range };

/// Writes an answer for each of `count` needles: an index, a `bool` or a tuple of two indices.
template <lookup Wanted, class Items, class Needles, class Less>
struct lookup_job {
  Items items;
  int64_t size;
  Needles needles;
  int64_t count;
  mutable Less less;

  /// Whether an item lies before the place that the engine must find.
  IMPEL_CALLS_ANYWHERE
  template <lookup Bound = Wanted, class Item, class Needle>
  IMPEL_HOST_DEVICE bool precedes(const Item& item, const Needle& needle) const {
    if constexpr (Bound == lookup::upper_bound) {
      return !less(needle, item);
    } else {
      return less(item, needle);
    }
  }

  /// That place, if it lies from `low` to `high`.
  template <class Needle>
  IMPEL_HOST_DEVICE int64_t place_of(const Needle& needle, int64_t low, int64_t high) const {
    return detail::first_where(low, high, reaches<Wanted, Needle>{*this, needle, 0});
  }

  /// The same from `first`, in as many steps for any needle, and short ones.
  IMPEL_CALLS_ANYWHERE
  template <class Needle>
  IMPEL_HOST_DEVICE int64_t count_preceding(const Needle& needle, int64_t first, uint32_t length) const {
    const Items from = items + first;
    uint32_t passed = 0;
    IMPEL_NO_UNROLL
    for (; length > 0; length /= 2) {
      if (precedes(detail::read(from, passed + length / 2), needle)) passed += length - length / 2;
    }
    return passed;
  }

  IMPEL_CALLS_ANYWHERE
  template <class Needle>
  IMPEL_HOST_DEVICE auto answer(const Needle& needle, int64_t place) const {
    if constexpr (Wanted == lookup::contains) {
      return place < size && !static_cast<bool>(less(needle, detail::read(items, place)));
    } else if constexpr (Wanted == lookup::equal_range) {
      const reaches<lookup::upper_bound, Needle> past{*this, needle, place};
      return tuple<int64_t, int64_t>(place, place + detail::first_where_near(size - place, past));
    } else {
      return place;
    }
  }

  IMPEL_HOST_DEVICE static auto empty_result() {
    return lib::conditional_t<
        Wanted == lookup::contains, bool,
        lib::conditional_t<Wanted == lookup::equal_range, tuple<int64_t, int64_t>, int64_t>>{};
  }

  /// The answer for one needle, found by one thread.
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE auto operator[](int64_t index) const {
    const auto& needle = detail::read(needles, index);
    return answer(needle, place_of(needle, 0, size));
  }

 private:
  template <lookup Bound, class Needle>
  struct reaches {
    const lookup_job& job;
    const Needle& needle;
    int64_t origin;

    IMPEL_CALLS_ANYWHERE
    IMPEL_HOST_DEVICE bool operator()(int64_t i) const {
      return !job.template precedes<Bound>(detail::read(job.items, origin + i), needle);
    }
  };
};

/// Looks `each` needles up in each segment. Its answers count from the segment's start.
template <class Lookup, class Segments>
struct segmented_lookup_job {
  Lookup all;
  Segments segments;
  int64_t each;

  /// Returns false, and writes nothing, if the needle's segment is out of range.
  IMPEL_CALLS_ANYWHERE
  template <class Output>
  IMPEL_HOST_DEVICE bool look_up(int64_t index, const Output& output) const {
    const span items = segments[index / each];
    if (!items.within(span{0, all.size})) return false;
    const auto& needle = detail::read(all.needles, index);
    const int64_t size = items.size();
    detail::store(output, index,
                  size >> 31 == 0 ? all.count_preceding(needle, items.begin, static_cast<uint32_t>(size))
                                  : all.place_of(needle, items.begin, items.end) - items.begin);
    return true;
  }
};

/// As the output of a merge of needles and items: a needle's place there, less its index, is its place among
/// the items. Items come with the index -1.
template <class Job, class Output>
struct answer_merged {
  Job job;
  Output output;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE void operator()(int64_t place, int64_t index) const {
    if (index >= 0)
      detail::store(output, index,
                    job.answer(detail::read(job.needles, index), clamp<int64_t>(place - index, 0, job.size)));
  }
};

}  // namespace impel::detail
