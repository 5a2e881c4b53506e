// Merges and set operations: their job, and the steps that one thread takes through two sorted runs.
#pragma once

#include <impel/core/steps.hpp>

namespace impel::detail {

/// Which keys are written: those that only the left run has, those that both have, and those that only the
/// right has. Where keys are `Matched`, the n-th of some equal keys in one run matches the n-th in the other.
template <bool Matched, bool Left, bool Both, bool Right>
struct merge_rule {
  static constexpr bool matched = Matched, left = Left, both = Both, right = Right;

  IMPEL_HOST_DEVICE static int64_t most_results(int64_t left_size, int64_t right_size) {
    return Right ? left_size + right_size : Left ? left_size : least(left_size, right_size);
  }
};

/// So many items of each run lie behind it.
template <class Index>
struct merge_cut {
  Index left, right;

  IMPEL_HOST_DEVICE Index taken() const { return left + right; }

  /// `later`, moved if runs that are not sorted have put it behind this cut in one of them.
  IMPEL_HOST_DEVICE merge_cut towards(merge_cut later) const {
    const Index steps = later.taken() - taken(), from_left = clamp<Index>(later.left - left, 0, steps);
    return {left + from_left, right + steps - from_left};
  }
};

/// Items that count from `first` on.
template <class Items>
struct from_index {
  const Items& items;
  int64_t first;

  IMPEL_HOST_DEVICE decltype(auto) operator[](int64_t i) const { return detail::read(items, first + i); }
};

template <class Rule, class Left, class Right, class Less, class Index>
struct merge_path {
  using cut = merge_cut<Index>;

  const Left& left;
  const Right& right;
  Less& less;
  cut sizes;

  /// The cut after `taken` items, or after one more where that keeps two matched keys together. `search` is
  /// like `first_where`.
  IMPEL_CALLS_ANYWHERE
  template <class Search = search_alone>
  IMPEL_HOST_DEVICE cut after(Index taken, Search search = {}) const {
    const Index from_left = detail::taken_from_left(taken, sizes.left, sizes.right, crossing{*this}, search);
    const cut found{from_left, taken - from_left};
    if constexpr (Rule::matched) {
      if (found.right < sizes.right) return between_matches(found);
    }
    return found;
  }

  /// Calls `emit(whether it is in the right run, index)` for each key that is written, in order.
  IMPEL_CALLS_ANYWHERE
  template <class Emit>
  IMPEL_HOST_DEVICE void walk(cut at, cut to, Emit&& emit) const {
    while (at.left < to.left && at.right < to.right) {
      auto&& a = detail::read(left, at.left);
      auto&& b = detail::read(right, at.right);
      const bool right_first = less(b, a);
      bool left_first = !right_first;
      if constexpr (Rule::matched) left_first &= static_cast<bool>(less(a, b));
      if (right_first ? Rule::right : left_first ? Rule::left : Rule::both)
        emit(right_first, right_first ? at.right : at.left);
      at.left += !right_first, at.right += !left_first;
    }
    const bool in_right = at.right < to.right;
    if (in_right ? !Rule::right : !Rule::left) return;
    for (Index i = in_right ? at.right : at.left; i < (in_right ? to.right : to.left); ++i) emit(in_right, i);
  }

 private:
  struct crossing {
    const merge_path& path;

    IMPEL_CALLS_ANYWHERE
    IMPEL_HOST_DEVICE bool operator()(Index r, Index l) const {
      return path.less(detail::read(path.right, r), detail::read(path.left, l));
    }
  };

  /// Whether the item `Step * i` places from `origin` lies beyond the keys that equal `key`.
  template <int Step, class Items, class Key>
  struct beyond {
    const Items& items;
    Index origin;
    const Key& key;
    Less& less;

    IMPEL_CALLS_ANYWHERE
    IMPEL_HOST_DEVICE bool operator()(Index i) const {
      if constexpr (Step < 0) {
        return less(detail::read(items, origin - i), key);
      } else {
        return less(key, detail::read(items, origin + i));
      }
    }
  };

  /// A merge takes equal keys from the left run first. This takes them from both in turn.
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE cut between_matches(cut at) const {
    const auto& key = detail::read(right, at.right);
    using key_type = lib::remove_cvref_t<decltype(key)>;
    const cut passed{
        detail::first_where_near<Index>(at.left, beyond<-1, Left, key_type>{left, at.left - 1, key, less}),
        detail::first_where_near<Index>(at.right,
                                        beyond<-1, Right, key_type>{right, at.right - 1, key, less})};
    const Index half = (passed.taken() + 1) / 2;
    if (passed.right >= half) return at;
    const Index wanted = half - passed.right;
    const Index found =
        1 + detail::first_where_near(least(wanted, sizes.right - at.right) - 1,
                                     beyond<1, Right, key_type>{right, at.right + 1, key, less});
    return {found == wanted ? at.left - passed.left + half : at.left - found, at.right + found};
  }
};

/// The keys or the values of both runs, and where they go.
template <class Left, class Right, class Output>
struct merge_column {
  static constexpr bool exists = !same<Output, absent>;

  Left left;
  Right right;  ///< may be `absent` if none of its items are written
  Output output;
};

template <class Left, class Right, class Output>
merge_column(Left, Right, Output) -> merge_column<Left, Right, Output>;

/// Stores an item of one of two runs.
IMPEL_CALLS_ANYWHERE
template <class Rule, class Output, class Left, class Right>
IMPEL_HOST_DEVICE void store_merged(const Output& output, int64_t place, const Left& left, const Right& right,
                                    bool in_right, int64_t index) {
  if constexpr (same<Output, absent>) {
  } else if constexpr (!Rule::right) {
    detail::store(output, place, detail::read(left, index));
  } else if constexpr (same<Left, Right> && lib::is_pointer_v<Left>) {
    detail::store(output, place, (in_right ? right : left)[index]);
  } else {
    in_right ? detail::store(output, place, detail::read(right, index))
             : detail::store(output, place, detail::read(left, index));
  }
}

/// Its result is the number of keys written. Whatever the runs hold, that is at most `room()`.
template <class Rule, class Keys, class Values, class Less>
struct merge_job {
  using rule = Rule;

  Keys keys;
  Values values;
  merge_cut<int64_t> sizes;
  mutable Less less;

  IMPEL_HOST_DEVICE static int64_t empty_result() { return 0; }
  IMPEL_HOST_DEVICE int64_t room() const { return Rule::most_results(sizes.left, sizes.right); }

  template <class Left, class Right, class Index>
  IMPEL_HOST_DEVICE auto path(const Left& left, const Right& right, merge_cut<Index> counts) const {
    return merge_path<Rule, Left, Right, Less, Index>{left, right, less, counts};
  }
  IMPEL_HOST_DEVICE auto path() const { return path(keys.left, keys.right, sizes); }
};

}  // namespace impel::detail
