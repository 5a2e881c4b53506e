// Several iterators side by side.
#pragma once

#include <impel/core/tuple.hpp>
#include <impel/iterator/facade.hpp>

namespace impel {
namespace detail {

template <class... Bases>
using zipped_value_t =
    lib::conditional_t<(same<value_t<Bases>, void> || ...), void, tuple<value_t<Bases>...>>;

}  // namespace detail

/// Its items are tuples, and its references tuples of references.
template <class... Bases>
struct zip_iterator : detail::facade<zip_iterator<Bases...>, detail::zipped_value_t<Bases...>,
                                     tuple<detail::reference_t<Bases>...>, Bases...> {
  using indices = lib::index_sequence_for<Bases...>;

  tuple<Bases...> bases;

  zip_iterator() = default;
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE explicit zip_iterator(Bases... given) : bases(given...) {}

  IMPEL_HOST_DEVICE auto operator[](int64_t i) const { return at(i, indices{}); }
  IMPEL_HOST_DEVICE void advance(int64_t n) { advance(n, indices{}); }
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE int64_t distance_from(const zip_iterator& other) const {
    return impel::get<0>(bases) - impel::get<0>(other.bases);
  }

  template <class F>
  IMPEL_HOST_DEVICE auto with_bases(F f) const {
    return with_bases(f, indices{});
  }

 private:
  IMPEL_CALLS_ANYWHERE
  template <size_t... I>
  IMPEL_HOST_DEVICE auto at(int64_t i, lib::index_sequence<I...>) const {
    return tuple<detail::reference_t<Bases>...>(impel::get<I>(bases)[i]...);
  }

  template <size_t... I>
  IMPEL_HOST_DEVICE void advance(int64_t n, lib::index_sequence<I...>) {
    (detail::step(impel::get<I>(bases), n), ...);
  }

  IMPEL_CALLS_ANYWHERE
  template <class F, size_t... I>
  IMPEL_HOST_DEVICE auto with_bases(F f, lib::index_sequence<I...>) const {
    return zip_iterator<decltype(f(impel::get<I>(bases)))...>(f(impel::get<I>(bases))...);
  }
};

}  // namespace impel
