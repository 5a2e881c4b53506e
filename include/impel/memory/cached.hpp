// Loads and stores of any type that say how the caches should treat them. On a CPU they are plain accesses.
#pragma once

#include <impel/core/numbers.hpp>

#ifdef __CUDACC__
#include <impel/ptx/ld_st.hpp>
#endif

namespace impel::detail {

/// PTX's cache operators, then the read-only path and `volatile`. Stores have no `read_only`.
enum class caching { all_levels, l2_only, streaming, uncached, read_only, as_volatile };

/// The widest word, of up to `Most` bytes, in which a `T` can move.
template <class T, size_t Most>
using access_word_t =
    lib::conditional_t<least(alignof(T), Most) == 16, twin<uint64_t>, bits_of<char[least(alignof(T), Most)]>>;

template <caching How, class Word>
IMPEL_DEVICE Word load_word(const Word* from) {
#if IMPEL_DEVICE_PASS
  if (__isGlobal(from)) {
    if constexpr (How == caching::all_levels) return ptx::detail::load<"ld.global.ca">(from);
    if constexpr (How == caching::l2_only) return ptx::detail::load<"ld.global.cg">(from);
    if constexpr (How == caching::streaming) return ptx::detail::load<"ld.global.cs">(from);
    if constexpr (How == caching::uncached) return ptx::detail::load<"ld.global.cv">(from);
    if constexpr (How == caching::read_only) return ptx::detail::load<"ld.global.nc">(from);
  }
#endif
  if constexpr (How == caching::as_volatile) {
    return *static_cast<const volatile Word*>(from);
  } else {
    return detail::from_bytes<Word>(from);
  }
}

template <caching How, class Word>
IMPEL_DEVICE void store_word(Word* to, Word word) {
#if IMPEL_DEVICE_PASS
  if (__isGlobal(to)) {
    if constexpr (How == caching::all_levels) return ptx::detail::store<"st.global.wb">(to, word);
    if constexpr (How == caching::l2_only) return ptx::detail::store<"st.global.cg">(to, word);
    if constexpr (How == caching::streaming) return ptx::detail::store<"st.global.cs">(to, word);
    if constexpr (How == caching::uncached) return ptx::detail::store<"st.global.wt">(to, word);
  }
#endif
  if constexpr (How == caching::as_volatile) {
    *static_cast<volatile Word*>(to) = word;
  } else {
    detail::copy_bytes(to, &word, sizeof(Word));
  }
}

template <caching How, class T>
IMPEL_DEVICE T load_cached(const T* from) {
  using word = access_word_t<T, How == caching::as_volatile ? 8 : 16>;
  constexpr int count = sizeof(T) / sizeof(word);
  word words[count];
  IMPEL_UNROLL
  for (int i = 0; i < count; ++i) words[i] = load_word<How>(reinterpret_cast<const word*>(from) + i);
  return detail::from_bytes<T>(words);
}

template <caching How, class T>
IMPEL_DEVICE void store_cached(T* to, const T& value) {
  using word = access_word_t<T, How == caching::as_volatile ? 8 : 16>;
  constexpr int count = sizeof(T) / sizeof(word);
  word words[count];
  detail::copy_bytes(words, &value, sizeof(T));
  IMPEL_UNROLL
  for (int i = 0; i < count; ++i) store_word<How>(reinterpret_cast<word*>(to) + i, words[i]);
}

}  // namespace impel::detail
