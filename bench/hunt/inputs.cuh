// Fills the hunt's inputs on the device.
#pragma once

#include <impel/find.hpp>
#include <impel/map.hpp>
#include <support/key_patterns.hpp>

#include "items.cuh"

namespace bench::hunt {

template <class T>
IMPEL_HOST_DEVICE T item_of(uint32_t key) {
  T made{};
  if constexpr (is_number<T>) {
    made = static_cast<T>(key);
  } else {
    for (uint32_t& word : made.words) word = key, key = 3 * key + 1;
  }
  return made;
}

/// The sides order NaN and the two zeros differently, so there is only +0.
template <class T>
struct patterned {
  test::key_pattern pattern;
  int size;
  uint64_t seed;
  bool summed;

  IMPEL_HOST_DEVICE T operator()(int64_t i) const {
    if constexpr (is_number<T>) {
      if (std::is_floating_point_v<T> && summed)
        return static_cast<T>(static_cast<int>(test::scrambled(seed + i) % 7) - 3);
      const T key = test::key_of<T>(pattern, i, size, seed, false);
      return key == 0 ? 0 : key;
    } else {
      return item_of<T>(test::key_of<uint32_t>(pattern, i, size, seed));
    }
  }
};

template <class T>
void fill(void* items, int size, int pattern, uint64_t seed) {
  impel::tabulate(impel::par, impel::first_n(static_cast<T*>(items), size),
                  patterned<T>{test::key_patterns[std::max(pattern, 0)], size, seed, pattern < 0});
}

inline void fill_words(uint32_t* words, int size, int pattern, uint64_t seed) {
  fill<uint32_t>(words, size, pattern, seed);
}

template <class T>
struct from_word {
  IMPEL_HOST_DEVICE T operator()(uint32_t word) const { return item_of<T>(word); }
};

template <class T>
void fill_runs(const call& given) {
  const auto words = impel::first_n(given.words, given.size);
  impel::upper_bound(impel::par, impel::first_n(given.offsets, given.other_size),
                     impel::counting(0, given.size), words);
  impel::transform(impel::par, words, static_cast<T*>(given.in), from_word<T>{});
}

}  // namespace bench::hunt
