// What the random engines have in common. They work on the host and in kernels.
#pragma once

#include <impel/core/numbers.hpp>

namespace impel::detail {

/// Twice as wide as `Word`, and at least 64 bits.
template <class Word>
using product_t = lib::conditional_t<sizeof(Word) <= 4, uint64_t, uint128>;

template <class Word, size_t Bits>
inline constexpr Word word_mask =
    Bits >= 8 * sizeof(Word) ? Word(~Word{0}) : Word((Word{1} << Bits % (8 * sizeof(Word))) - 1);

/// `Self` lists its state with a static `each_word(visit, engines...)`. That gives it `==`, and the
/// standard's text form.
template <class Self>
struct engine_base {
  IMPEL_HOST_DEVICE friend bool operator==(const Self& a, const Self& b) {
    bool alike = true;
    Self::each_word([&](const auto& x, const auto& y) { alike &= x == y; }, a, b);
    return alike;
  }

#ifndef __CUDACC_RTC__
  template <class Stream>
    requires requires(Stream& out) { out.flags(Stream::dec), out.put(' '); }
  friend Stream& operator<<(Stream& out, const Self& engine) {
    const auto flags = out.flags(Stream::dec);
    const char* gap = "";
    Self::each_word([&](const auto& word) { out << lib::exchange(gap, " ") << +word; }, engine);
    return out.flags(flags), out;
  }

  /// Bad text leaves the engine as it was.
  template <class Stream>
    requires requires(Stream& in) { in.flags(Stream::dec), in.get(); }
  friend Stream& operator>>(Stream& in, Self& engine) {
    const auto flags = in.flags(Stream::dec | Stream::skipws);
    Self read = engine;
    Self::each_word([&](auto& word) { in >> word; }, read);
    if (in) engine = read;
    return in.flags(flags), in;
  }
#endif
};

}  // namespace impel::detail

namespace impel {

/// Like the standard's uniform random bit generator.
template <class Generator>
concept random_generator = requires(Generator& generator) {
  generator();
  Generator::min() < Generator::max();
};

}  // namespace impel
