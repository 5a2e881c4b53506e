// The function objects that algorithms put into their jobs. They are here so that NVRTC can read them.
#pragma once

#include <impel/core/jobs.hpp>
#include <impel/core/operators.hpp>

namespace impel::detail {

/// Calls a function from device-only code, so that nvcc rejects one that is for the host.
template <class Function>
struct on_device {
  mutable Function function;

  template <class... Arguments>
  IMPEL_DEVICE decltype(auto) operator()(Arguments&&... arguments) const {
    return function(static_cast<Arguments&&>(arguments)...);
  }
};

template <class Predicate>
struct negated {
  mutable Predicate predicate;

  IMPEL_CALLS_ANYWHERE
  template <class... Items>
  IMPEL_HOST_DEVICE bool operator()(const Items&... items) const {
    return !predicate(items...);
  }
};

template <class Equal, class T>
struct matches {
  Equal equal;
  T value;

  IMPEL_CALLS_ANYWHERE
  template <class Item>
  IMPEL_HOST_DEVICE bool operator()(const Item& item) const {
    return equal(item, value);
  }
};

/// Applies a function to one member of a tuple.
template <int I, class Function = identity>
struct of_member {
  mutable Function function;

  IMPEL_CALLS_ANYWHERE
  template <class Tuple>
  IMPEL_HOST_DEVICE decltype(auto) operator()(const Tuple& members) const {
    return function(impel::get<I>(members));
  }
};

/// For `with_neighbour`: whether a predicate holds for two neighbours in their order, or `AtEdge`.
template <class Predicate, int Step, bool AtEdge>
struct of_neighbours {
  mutable Predicate predicate;

  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T&) const {
    return AtEdge;
  }

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& item, const T& neighbour) const {
    return Step > 0 ? predicate(item, neighbour) : predicate(neighbour, item);
  }
};

/// For `with_neighbour` and the item before: an item, and whether it goes on with a run of equal ones.
template <class T, class Equal>
struct with_repeats {
  mutable Equal equal;

  IMPEL_CALLS_ANYWHERE
  template <class Item, class... Previous>
  IMPEL_HOST_DEVICE tuple<T, bool> operator()(const Item& item, const Previous&... previous) const {
    return {item, (static_cast<bool>(equal(previous, item)) || ...)};
  }
};

/// Leaves the flag out of such a key and its value.
struct without_flag {
  IMPEL_CALLS_ANYWHERE
  template <class Key, class Value>
  IMPEL_HOST_DEVICE tuple<Key, Value> operator()(const tuple<tuple<Key, bool>, Value>& item) const {
    return {impel::get<0>(impel::get<0>(item)), impel::get<1>(item)};
  }
};

/// The number of the first predicate that holds, or of them all if none does.
template <class... Predicates>
struct first_true {
  mutable tuple<Predicates...> predicates;

  IMPEL_CALLS_ANYWHERE
  template <class Item, int I = 0>
  IMPEL_HOST_DEVICE int operator()(const Item& item) const {
    if constexpr (I == sizeof...(Predicates)) {
      return I;
    } else {
      return impel::get<I>(predicates)(item) ? I : operator()<Item, I + 1>(item);
    }
  }
};

/// The count of a selection's one output, or of the first of two; the counts of the first two of three.
struct leading_counts {
  template <int Ways>
  IMPEL_HOST_DEVICE auto operator()(const counts<Ways>& all) const {
    if constexpr (Ways < 3) {
      return all.of[0];
    } else {
      return tuple{all.of[0], all.of[1]};
    }
  }
};

/// At the end of a run: stores its total, and the first key of the next.
template <class Keys, class KeysOut, class TotalsOut, class Index = int64_t>
struct store_run {
  Keys keys;
  Index last;
  KeysOut keys_out;
  TotalsOut totals_out;

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE void operator()(int64_t run, int64_t index, const T& total) const {
    if (run == 0) detail::store(keys_out, 0, detail::read(keys, 0));
    if (index < last) detail::store(keys_out, run + 1, detail::read(keys, index + 1));
    detail::store(totals_out, run, total);
  }
};

}  // namespace impel::detail
