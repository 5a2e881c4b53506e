// A few neighbouring items in registers, and their way from and to global memory.
#pragma once

#include <impel/simt/machine.hpp>

namespace impel::gpu {

template <class T, int N>
struct pack {
  static constexpr int size = N;
  detail::words<N * sizeof(T)> bits;

  IMPEL_DEVICE T operator[](int i) const {
    if constexpr (sizeof(T) <= 2) {
      constexpr int per_word = 4 / sizeof(T);
      return detail::bits_as<T>(
          detail::bits_of<T>(bits.word[i / per_word] >> (i % per_word * 8 * sizeof(T))));
    } else if constexpr (sizeof(T) % 4 == 0) {
      // Whole words stay in registers, where a copy of bytes may go through memory.
      detail::words<sizeof(T)> item;
      IMPEL_UNROLL
      for (int k = 0; k < item.count; ++k) item.word[k] = bits.word[i * item.count + k];
      return detail::bits_as<T>(item);
    } else {
      return detail::from_bytes<T>(reinterpret_cast<const unsigned char*>(&bits) + i * sizeof(T));
    }
  }

  /// Fills a place that is still zero.
  IMPEL_DEVICE void set(int i, const T& item) {
    if constexpr (sizeof(T) <= 2) {
      constexpr int per_word = 4 / sizeof(T);
      bits.word[i / per_word] |= uint32_t{detail::bits_as<detail::bits_of<T>>(item)}
                                 << (i % per_word * 8 * sizeof(T));
    } else if constexpr (sizeof(T) % 4 == 0) {
      const auto words = detail::to_words(item);
      IMPEL_UNROLL
      for (int k = 0; k < words.count; ++k) bits.word[i * words.count + k] = words.word[k];
    } else {
      detail::copy_bytes(reinterpret_cast<unsigned char*>(&bits) + i * sizeof(T), &item, sizeof(T));
    }
  }

  /// How many items from `address` on come before the first that suits wide accesses.
  IMPEL_DEVICE static int lead(const T* address) {
    // An odd number is its own inverse modulo 8, and its cube is modulo 16.
    constexpr uint32_t even = detail::pow2_factor(sizeof(T));
    constexpr uint32_t odd = sizeof(T) / even;
    const auto gap = static_cast<uint32_t>(-reinterpret_cast<uintptr_t>(address) % width);
    return gap / even * (odd * odd * odd) % N;
  }

  IMPEL_DEVICE static bool aligned(const T* address) {
    return alignof(T) >= width || reinterpret_cast<uintptr_t>(address) % width == 0;
  }

  /// Fills the places from `low` up to `high`, which are still zero, one by one.
  IMPEL_DEVICE void load(const T* address, int low, int high) {
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (low <= i && i < high) set(i, T(address[i]));
    }
  }

  /// At any address. Of small items it loads the aligned words within, and one more made of both ends.
  IMPEL_DEVICE void load_whole(const T* address) {
    if constexpr (alignof(T) >= 4 || width < 8) {
      load(address, 0, N);
    } else {
      using unit = detail::bits_of<detail::slots<char, alignof(T)>>;
      const int skew = static_cast<int>(reinterpret_cast<uintptr_t>(address) % 4);
      const char* const before = reinterpret_cast<const char*>(address) - skew;
      uint32_t words[decltype(bits)::count] = {};
      IMPEL_UNROLL
      for (int i = 0; i < 4; i += sizeof(unit))
        words[0] |= uint32_t{*reinterpret_cast<const unit*>(before + i + (i < skew ? sizeof bits : 0))}
                    << 8 * i;
      IMPEL_UNROLL
      for (int i = 1; i < bits.count; ++i)
        simt::load_words<1>(words + i, reinterpret_cast<const uint32_t*>(before) + i);
      IMPEL_UNROLL
      for (int i = 0; i < bits.count; ++i)
        bits.word[i] = simt::funnel(words[i], words[(i + 1) % bits.count], 8 * skew);
    }
  }

  IMPEL_DEVICE void load_aligned(const T* address) {
    if constexpr (width < 4) {
      load(address, 0, N);
    } else {
      IMPEL_UNROLL
      for (int i = 0; i < bits.count; i += width / 4)
        simt::load_words<width / 4>(bits.word + i, reinterpret_cast<const uint32_t*>(address) + i);
    }
  }

  /// Makes the compiler forget how the items got here, so that it keeps them packed.
  IMPEL_DEVICE void settle() {
    IMPEL_UNROLL
    for (int i = 0; i < (sizeof(T) < 4 ? bits.count : 0); ++i) simt::forget(bits.word[i]);
  }

  IMPEL_DEVICE void store(T* address, int low, int high) const {
    if (width >= 4 && low <= 0 && N <= high && aligned(address)) return store_aligned(address);
    store_each(address, low, high);
  }

  IMPEL_DEVICE void store_aligned(T* address) const {
    if constexpr (width < 4) {
      store_each(address, 0, N);
    } else {
      IMPEL_UNROLL
      for (int i = 0; i < bits.count; i += width / 4)
        simt::store_words<width / 4>(reinterpret_cast<uint32_t*>(address) + i, bits.word + i);
    }
  }

 private:
  /// The bytes in each access of a whole pack.
  static constexpr int width = detail::least(detail::pow2_factor(N * sizeof(T)), 16);

  IMPEL_DEVICE void store_each(T* address, int low, int high) const {
    IMPEL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (low <= i && i < high) address[i] = (*this)[i];
    }
  }
};

}  // namespace impel::gpu
