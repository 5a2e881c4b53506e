// Engines whose next word is a linear function of the last.
#pragma once

#include <impel/random/engine.hpp>

namespace impel {

/// A modulus of 0 means one more than the greatest `Word`.
template <class Word, Word Multiplier, Word Increment, Word Modulus>
class linear_congruential_engine
    : public detail::engine_base<linear_congruential_engine<Word, Multiplier, Increment, Modulus>> {
 public:
  using result_type = Word;
  static constexpr Word multiplier = Multiplier, increment = Increment, modulus = Modulus, default_seed = 1;
  IMPEL_HOST_DEVICE static constexpr Word min() { return Increment == 0; }
  IMPEL_HOST_DEVICE static constexpr Word max() { return Modulus - 1; }

  IMPEL_HOST_DEVICE linear_congruential_engine() { seed(); }
  IMPEL_HOST_DEVICE explicit linear_congruential_engine(Word value) { seed(value); }
  IMPEL_HOST_DEVICE void seed(Word value = default_seed) {
    state_ = detail::most(affine(1, value, 0), min());
  }

  IMPEL_HOST_DEVICE Word operator()() { return state_ = affine(Multiplier, state_, Increment); }

  /// It takes a step for each bit of `count`.
  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    for (Word times = Multiplier, add = Increment; count != 0; count /= 2) {
      if (count % 2 == 1) state_ = affine(times, state_, add);
      add = affine(times, add, add), times = affine(times, times, 0);
    }
  }

  IMPEL_CALLS_ANYWHERE
  template <class Visit, class... Engines>
  IMPEL_HOST_DEVICE static void each_word(Visit visit, Engines&... engines) {
    visit(engines.state_...);
  }

 private:
  IMPEL_HOST_DEVICE static Word affine(Word times, Word x, Word add) {
    if constexpr (Modulus == 0) {
      return static_cast<Word>(uint64_t{times} * x + add);
    } else {
      using wide = lib::conditional_t<(uint64_t{Modulus} >> 32 == 0), uint64_t, detail::product_t<Word>>;
      return static_cast<Word>((wide{times} * x + add) % Modulus);
    }
  }

  Word state_;
};

using minstd_rand0 = linear_congruential_engine<uint32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<uint32_t, 48271, 0, 2147483647>;

/// Tausworthe's generator, whose state is the top `Degree` of `Bits` bits. It moves `Step` bits at a time.
template <class Word, size_t Bits, size_t Degree, size_t Tap, size_t Step>
class linear_feedback_shift_engine
    : public detail::engine_base<linear_feedback_shift_engine<Word, Bits, Degree, Tap, Step>> {
 public:
  using result_type = Word;
  static constexpr size_t word_size = Bits, exponent1 = Degree, exponent2 = Tap, step_size = Step;
  static constexpr Word default_seed = 341;
  IMPEL_HOST_DEVICE static constexpr Word min() { return 0; }
  IMPEL_HOST_DEVICE static constexpr Word max() { return detail::word_mask<Word, Bits>; }

  IMPEL_HOST_DEVICE linear_feedback_shift_engine() { seed(); }
  IMPEL_HOST_DEVICE explicit linear_feedback_shift_engine(Word value) { seed(value); }

  /// A state of zero would stay so, and gets a bit.
  IMPEL_HOST_DEVICE void seed(Word value = default_seed) {
    state_ = value & max();
    if (state_ < lowest) state_ += lowest;
  }

  IMPEL_HOST_DEVICE Word operator()() {
    const Word fresh = ((state_ << Tap ^ state_) & max()) >> (Degree - Step);
    return state_ = ((state_ & ~(lowest - 1)) << Step ^ fresh) & max();
  }

  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    for (; count != 0; --count) (*this)();
  }

  IMPEL_CALLS_ANYWHERE
  template <class Visit, class... Engines>
  IMPEL_HOST_DEVICE static void each_word(Visit visit, Engines&... engines) {
    visit(engines.state_...);
  }

 private:
  static constexpr Word lowest = Word{1} << (Bits - Degree);

  Word state_;
};

/// The exclusive or of two engines' words, each shifted left.
template <class First, size_t FirstShift, class Second, size_t SecondShift = 0>
class xor_combine_engine
    : public detail::engine_base<xor_combine_engine<First, FirstShift, Second, SecondShift>> {
 public:
  using base1_type = First;
  using base2_type = Second;
  using result_type = lib::common_type_t<typename First::result_type, typename Second::result_type>;
  static constexpr size_t shift1 = FirstShift, shift2 = SecondShift;
  IMPEL_HOST_DEVICE static constexpr result_type min() { return 0; }
  IMPEL_HOST_DEVICE static constexpr result_type max() {
    result_type bits = result_type{First::max() - First::min()} << shift1 |
                       result_type{Second::max() - Second::min()} << shift2;
    for (result_type lower = bits; lower != 0; lower /= 2) bits |= lower;
    return bits;
  }

  xor_combine_engine() = default;
  IMPEL_HOST_DEVICE explicit xor_combine_engine(result_type value) : first_(value), second_(value) {}
  IMPEL_HOST_DEVICE xor_combine_engine(const First& first, const Second& second)
      : first_(first), second_(second) {}
  IMPEL_HOST_DEVICE void seed() { *this = {}; }
  IMPEL_HOST_DEVICE void seed(result_type value) { *this = xor_combine_engine(value); }

  IMPEL_HOST_DEVICE result_type operator()() {
    return result_type{first_() - First::min()} << shift1 ^ result_type{second_() - Second::min()} << shift2;
  }
  IMPEL_HOST_DEVICE void discard(unsigned long long count) { first_.discard(count), second_.discard(count); }
  IMPEL_HOST_DEVICE const First& base1() const { return first_; }
  IMPEL_HOST_DEVICE const Second& base2() const { return second_; }

  IMPEL_CALLS_ANYWHERE
  template <class Visit, class... Engines>
  IMPEL_HOST_DEVICE static void each_word(Visit visit, Engines&... engines) {
    First::each_word(visit, engines.first_...), Second::each_word(visit, engines.second_...);
  }

 private:
  First first_;
  Second second_;
};

/// L'Ecuyer's combination of three, with a period of about 2^88.
using taus88 = xor_combine_engine<linear_feedback_shift_engine<uint32_t, 32, 31, 13, 12>, 0,
                                  xor_combine_engine<linear_feedback_shift_engine<uint32_t, 32, 29, 2, 4>, 0,
                                                     linear_feedback_shift_engine<uint32_t, 32, 28, 3, 17>>>;

}  // namespace impel
