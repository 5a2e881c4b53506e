// Impel's engines. In Thrust, `min` and `max` are constants, where the standard has functions.
#pragma once

#include <thrust/detail/library.h>
#include <impel/random.hpp>

IMPEL_THRUST_BEGIN

namespace detail {

/// The bounds of an engine of either kind.
template <class Engine>
struct bounds_of {
  static constexpr auto least = Engine::min(), greatest = Engine::max();
};
template <class Engine>
  requires std::is_integral_v<decltype(Engine::min)>
struct bounds_of<Engine> {
  static constexpr auto least = Engine::min, greatest = Engine::max;
};

template <class Engine>
struct standard_bounds {
  IMPEL_HOST_DEVICE static constexpr auto min() { return bounds_of<Engine>::least; }
  IMPEL_HOST_DEVICE static constexpr auto max() { return bounds_of<Engine>::greatest; }
};

/// An engine of Thrust's, as a part of one of Impel's.
template <class Engine>
struct standard_engine : Engine, standard_bounds<Engine> {
  using Engine::Engine;
  using standard_bounds<Engine>::min;
  using standard_bounds<Engine>::max;

  standard_engine() = default;
  IMPEL_HOST_DEVICE standard_engine(const Engine& engine) : Engine(engine) {}
};

template <class Engine>
struct engine_ref : standard_bounds<std::remove_const_t<Engine>> {
  Engine* engine;

  IMPEL_ANYWHERE auto operator()() const { return (*engine)(); }
};

/// A standard generator that draws from the caller's.
template <class Engine>
IMPEL_HOST_DEVICE engine_ref<Engine> drawing_from(Engine& engine) {
  return {{}, &engine};
}

template <class Native>
struct thrust_engine : Native {
  using Native::Native;

  static constexpr typename Native::result_type min = Native::min(), max = Native::max();
};

}  // namespace detail

namespace random {

template <class Word, Word Multiplier, Word Increment, Word Modulus>
struct linear_congruential_engine
    : detail::thrust_engine<impel::linear_congruential_engine<Word, Multiplier, Increment, Modulus>> {
  using linear_congruential_engine::thrust_engine::thrust_engine;
};

template <class Word, size_t Bits, size_t Degree, size_t Tap, size_t Step>
struct linear_feedback_shift_engine
    : detail::thrust_engine<impel::linear_feedback_shift_engine<Word, Bits, Degree, Tap, Step>> {
  using linear_feedback_shift_engine::thrust_engine::thrust_engine;
};

/// Thrust seeds each word with one draw, however wide it is.
template <class Word, size_t Bits, size_t ShortLag, size_t LongLag>
struct subtract_with_carry_engine
    : detail::thrust_engine<impel::subtract_with_carry_engine<Word, Bits, ShortLag, LongLag, 1>> {
  using subtract_with_carry_engine::thrust_engine::thrust_engine;
};

template <class Engine, size_t Block, size_t Used>
struct discard_block_engine
    : detail::thrust_engine<impel::discard_block_engine<detail::standard_engine<Engine>, Block, Used>> {
  using discard_block_engine::thrust_engine::thrust_engine;
  using base_type = Engine;
};

template <class First, size_t FirstShift, class Second, size_t SecondShift = 0>
struct xor_combine_engine
    : detail::thrust_engine<impel::xor_combine_engine<detail::standard_engine<First>, FirstShift,
                                                      detail::standard_engine<Second>, SecondShift>> {
  using xor_combine_engine::thrust_engine::thrust_engine;
  using base1_type = First;
  using base2_type = Second;

  /// Unlike the others, it converts from a seed.
  IMPEL_HOST_DEVICE xor_combine_engine(typename xor_combine_engine::result_type value)
      : xor_combine_engine::thrust_engine(value) {}
  xor_combine_engine() = default;
};

using minstd_rand0 = linear_congruential_engine<uint32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<uint32_t, 48271, 0, 2147483647>;
using ranlux24_base = subtract_with_carry_engine<uint32_t, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<uint64_t, 48, 5, 12>;
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;
using taus88 = xor_combine_engine<linear_feedback_shift_engine<uint32_t, 32, 31, 13, 12>, 0,
                                  xor_combine_engine<linear_feedback_shift_engine<uint32_t, 32, 29, 2, 4>, 0,
                                                     linear_feedback_shift_engine<uint32_t, 32, 28, 3, 17>>,
                                  0>;
using default_random_engine = minstd_rand;

}  // namespace random

using random::default_random_engine;
using random::discard_block_engine;
using random::linear_congruential_engine;
using random::linear_feedback_shift_engine;
using random::minstd_rand;
using random::minstd_rand0;
using random::ranlux24;
using random::ranlux24_base;
using random::ranlux48;
using random::ranlux48_base;
using random::subtract_with_carry_engine;
using random::taus88;
using random::xor_combine_engine;

IMPEL_THRUST_END
