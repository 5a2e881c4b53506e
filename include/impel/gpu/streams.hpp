// An iterator as a kernel sees it: zero or more arrays that move in packs, and a rule that links their items
// with its own.
#pragma once

#include <impel/gpu/pack.hpp>
#include <impel/gpu/tuning.hpp>
#include <impel/iterator/reordered.hpp>
#include <impel/iterator/transform.hpp>
#include <impel/iterator/zip.hpp>

namespace impel::gpu {

/// A pack is the fewest items that fill whole 16-byte accesses.
template <class T>
inline constexpr int granule = detail::least(detail::pow2_factor(sizeof(T)), 16);

template <class T>
concept streamable = detail::plain_data<T> && 16 / granule<T> * sizeof(T) <= tuning::max_staged_bytes;

/// A few registers hold it, and an assignment of bytes copies it.
template <class T>
concept small_data = detail::plain_data<T> && lib::is_copy_assignable_v<T> && sizeof(T) <= 16;

template <class T>
struct stand_in {
  operator const T&() const;
};

/// `Item` has an assignment of its own from a `T`, which may use what the item held. A stand-in reaches no
/// assignment that converts first.
template <class Item, class T>
concept updates_from =
    lib::is_class_v<Item> && !detail::number<Item> && !detail::paired<Item> &&
    !lib::is_trivially_assignable_v<Item&, const T&> && lib::is_assignable_v<Item&, stand_in<T>>;

/// What the item at `place` would be after an assignment.
template <class Item, class T>
IMPEL_DEVICE Item assigned(const Item* place, const T& value) {
  Item item = updates_from<Item, T> ? *place : detail::blank<Item>();
  detail::assign(item, value);
  return item;
}

/// `N` items of an iterator, from some `index` on. This one has no arrays, and is dereferenced item by item.
template <class It, int N, bool Writes = false>
struct streams {
  static constexpr int count = 0;   ///< of arrays
  static constexpr int bytes = 0;   ///< of all arrays, for one item
  static constexpr int widest = 0;  ///< of their granules
  struct packs {};

  /// Calls `visit(pack, address, reversed)` for each array.
  template <class Visit>
  IMPEL_DEVICE static void each(const It&, packs&, int64_t, bool, Visit&) {}

  IMPEL_DEVICE static decltype(auto) get(const It& it, const packs&, int64_t index, int i) {
    return detail::read(it, index + i);
  }

  template <class T>
  IMPEL_DEVICE static void put(const It& it, packs&, int64_t index, int i, const T& value) {
    detail::store(it, index + i, value);
  }
};

template <class Item, int N, bool Writes>
  requires(streamable<lib::remove_const_t<Item>> && !lib::is_volatile_v<Item>)
struct streams<Item*, N, Writes> {
  using item = lib::remove_const_t<Item>;
  static constexpr int count = 1;
  static constexpr int bytes = sizeof(item);
  static constexpr int widest = granule<item>;
  using packs = pack<item, N>;

  template <class Visit>
  IMPEL_DEVICE static void each(Item* it, packs& held, int64_t index, bool reversed, Visit& visit) {
    visit(held, it + index, reversed);
  }

  IMPEL_DEVICE static item get(Item*, const packs& held, int64_t, int i) { return held[i]; }

  template <class T>
  IMPEL_DEVICE static void put(Item* it, packs& held, int64_t index, int i, const T& value) {
    held.set(i, gpu::assigned(it + index + i, value));
  }
};

/// An adaptor whose arrays are those of its `base`.
template <class Base, int N, bool Writes>
struct base_streams : streams<Base, N, Writes> {
  using inner = streams<Base, N, Writes>;

  template <class It, class Visit>
  IMPEL_DEVICE static void each(const It& it, typename inner::packs& held, int64_t index, bool reversed,
                                Visit& visit) {
    inner::each(it.base, held, index, reversed, visit);
  }
};

template <class Base, class Function, class Value, int N>
struct streams<transform_iterator<Base, Function, Value>, N> : base_streams<Base, N, false> {
  template <class It, class Packs>
  IMPEL_DEVICE static auto get(const It& it, const Packs& held, int64_t index, int i) {
    return detail::as<Value>(it.held.function(streams::inner::get(it.base, held, index, i)));
  }
};

template <class Base, class Function, int N>
struct streams<transform_output_iterator<Base, Function>, N, true> : base_streams<Base, N, true> {
  template <class It, class Packs, class T>
  IMPEL_DEVICE static void put(const It& it, Packs& held, int64_t index, int i, const T& value) {
    streams::inner::put(it.base, held, index, i, it.held.function(value));
  }
};

template <class Items, class Indices, int N>
struct streams<permutation_iterator<Items, Indices>, N> : base_streams<Indices, N, false> {
  template <class It, class Packs>
  IMPEL_DEVICE static decltype(auto) get(const It& it, const Packs& held, int64_t index, int i) {
    return detail::read(it.items, static_cast<int64_t>(streams::inner::get(it.base, held, index, i)));
  }
};

/// A neighbour outside the pack is read by itself, most often from the cache.
template <class Value, int Step, class Base, class Function, class Edge, int N>
struct streams<detail::with_neighbour<Value, Step, Base, Function, Edge>, N> : base_streams<Base, N, false> {
  static constexpr bool may_load_early = detail::number<detail::value_t<Base>> && N <= 4;
  struct packs : streams::inner::packs {
    lib::conditional_t<may_load_early, detail::value_t<Base>, char> beside;
    bool has_beside;
  };

  /// Spares `get` the wait, for a whole pack.
  IMPEL_DEVICE static void load_beside(const detail::with_neighbour<Value, Step, Base, Function, Edge>& it,
                                       packs& held, int64_t index)
    requires may_load_early
  {
    const int64_t outermost = index + (Step < 0 ? 0 : N - 1);
    if (outermost != it.edge) held.beside = detail::read(it.base, outermost + Step);
    held.has_beside = true;
  }

  template <class It, class Packs>
  IMPEL_DEVICE static Value get(const It& it, const Packs& held, int64_t index, int i) {
    const auto& item = streams::inner::get(it.base, held, index, i);
    auto edge = static_cast<uint32_t>(detail::least<uint64_t>(it.edge - index, N));
    simt::forget(edge);  // or each item would compare 64 bits
    if (i == static_cast<int>(edge)) return it.function(item);
    if (i + Step >= 0 && i + Step < N)
      return it.function(item, streams::inner::get(it.base, held, index, i + Step));
    if constexpr (may_load_early) {
      if (held.has_beside) return it.function(item, held.beside);
    }
    return it.function(item, detail::read(it.base, index + i + Step));
  }
};

template <class Base, int N, bool Writes>
struct streams<reverse_iterator<Base>, N, Writes> : streams<Base, N, Writes> {
  using inner = streams<Base, N, Writes>;
  using packs = typename inner::packs;
  using iterator = reverse_iterator<Base>;

  template <class Visit>
  IMPEL_DEVICE static void each(const iterator& it, packs& held, int64_t index, bool reversed, Visit& visit) {
    inner::each(it.base, held, -index - N, !reversed, visit);
  }
  IMPEL_DEVICE static decltype(auto) get(const iterator& it, const packs& held, int64_t index, int i) {
    return inner::get(it.base, held, -index - N, N - 1 - i);
  }
  template <class T>
  IMPEL_DEVICE static void put(const iterator& it, packs& held, int64_t index, int i, const T& value) {
    inner::put(it.base, held, -index - N, N - 1 - i, value);
  }
};

template <class Indices, int N, bool Writes, class... Bases>
struct zip_streams;

template <size_t... I, int N, bool Writes, class... Bases>
struct zip_streams<lib::index_sequence<I...>, N, Writes, Bases...> {
  static constexpr int count = (streams<Bases, N, Writes>::count + ...);
  static constexpr int bytes = (streams<Bases, N, Writes>::bytes + ...);
  static constexpr int widest = detail::floor_pow2((streams<Bases, N, Writes>::widest | ...)) * (bytes > 0);
  using packs = tuple<typename streams<Bases, N, Writes>::packs...>;
  using iterator = zip_iterator<Bases...>;

  template <class Visit>
  IMPEL_DEVICE static void each(const iterator& it, packs& held, int64_t index, bool reversed, Visit& visit) {
    (streams<Bases, N, Writes>::each(impel::get<I>(it.bases), impel::get<I>(held), index, reversed, visit),
     ...);
  }
  IMPEL_DEVICE static auto get(const iterator& it, const packs& held, int64_t index, int i) {
    return typename iterator::value_type(
        streams<Bases, N, Writes>::get(impel::get<I>(it.bases), impel::get<I>(held), index, i)...);
  }
  template <class T>
  IMPEL_DEVICE static void put(const iterator& it, packs& held, int64_t index, int i, const T& value) {
    (streams<Bases, N, Writes>::put(impel::get<I>(it.bases), impel::get<I>(held), index, i,
                                    impel::get<I>(value)),
     ...);
  }
};

template <class... Bases, int N, bool Writes>
struct streams<zip_iterator<Bases...>, N, Writes>
    : zip_streams<lib::index_sequence_for<Bases...>, N, Writes, Bases...> {};

}  // namespace impel::gpu
