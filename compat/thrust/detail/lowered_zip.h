// Impel's zip with Thrust's tuples, so that kernels still move each array 16 bytes at a time.
#pragma once

#include <thrust/iterator/detail/tuple_of_iterator_references.h>
#include <impel/iterator/zip.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/streams.hpp>
#endif

IMPEL_THRUST_BEGIN
namespace detail {

template <class... Bases>
struct lowered_zip
    : impel::detail::adaptor<lowered_zip<Bases...>, impel::zip_iterator<Bases...>,
                             std::conditional_t<(same<impel::detail::value_t<Bases>, void> || ...), void,
                                                tuple<impel::detail::value_t<Bases>...>>,
                             tuple_of_iterator_references<impel::detail::reference_t<Bases>...>> {
  IMPEL_ANYWHERE auto operator[](int64_t i) const { return at(i, std::index_sequence_for<Bases...>{}); }

  IMPEL_ANYWHERE auto with_bases(auto lower) const {
    return lowered_zip<decltype(lower(std::declval<Bases>()))...>{{{}, lower(this->base)}};
  }

 private:
  IMPEL_CALLS_ANYWHERE
  template <size_t... I>
  IMPEL_HOST_DEVICE auto at(int64_t i, std::index_sequence<I...>) const {
    return typename lowered_zip::reference(impel::get<I>(this->base.bases)[i]...);
  }
};

IMPEL_CALLS_ANYWHERE
template <class... Its, size_t... I>
IMPEL_HOST_DEVICE auto lower_zip(const tuple<Its...>& its, auto lower, std::index_sequence<I...>) {
  using native = impel::zip_iterator<decltype(lower(lib::get<I>(its)))...>;
  return lowered_zip<decltype(lower(lib::get<I>(its)))...>{{{}, native(lower(lib::get<I>(its))...)}};
}

}  // namespace detail
IMPEL_THRUST_END

#if IMPEL_HAS_GPU_ENGINES
namespace impel::gpu {

template <class... Bases, int N, bool Writes>
struct streams<THRUST_NS_QUALIFIER::detail::lowered_zip<Bases...>, N, Writes>
    : base_streams<zip_iterator<Bases...>, N, Writes> {
  template <class It, class Packs>
  IMPEL_DEVICE static auto get(const It& it, const Packs& held, int64_t index, int i) {
    return values<typename It::value_type>(streams::inner::get(it.base, held, index, i), members{});
  }

  template <class It, class Packs, class Tuple>
  IMPEL_DEVICE static void put(const It& it, Packs& held, int64_t index, int i, const Tuple& value) {
    if constexpr (THRUST_NS_QUALIFIER::detail::tuple_like<Tuple>) {
      streams::inner::put(it.base, held, index, i, references(value, members{}));
    } else {
      put<It, Packs, typename It::value_type>(it, held, index, i, value);
    }
  }

 private:
  using members = lib::index_sequence_for<Bases...>;

  template <class Tuple, class Native, size_t... I>
  IMPEL_DEVICE static Tuple values(const Native& from, lib::index_sequence<I...>) {
    return Tuple(impel::get<I>(from)...);
  }

  template <class Tuple, size_t... I>
  IMPEL_DEVICE static auto references(const Tuple& from, lib::index_sequence<I...>) {
    return tuple<decltype(THRUST_NS_QUALIFIER::get<I>(from))...>(THRUST_NS_QUALIFIER::get<I>(from)...);
  }
};

}  // namespace impel::gpu
#endif

#if IMPEL_THRUST_HAS_CUDA_ITERATORS
template <class... Its>
struct impel::detail::foreign_lowering<::cuda::zip_iterator<Its...>> {
  IMPEL_CALLS_ANYWHERE
  template <class It, class Lower>
  IMPEL_HOST_DEVICE static auto of(const It& it, Lower lower) {
    if constexpr (requires { it.__iterators(); }) {
      return THRUST_NS_QUALIFIER::detail::lower_zip(it.__iterators(), lower,
                                                    std::index_sequence_for<Its...>{});
    } else {
      return it;
    }
  }
};
#endif
