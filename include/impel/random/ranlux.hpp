// The RANLUX engines, and the two that they are made of.
#pragma once

#include <impel/random/linear.hpp>

namespace impel {

/// Each word of the first state takes `Draws` words of a seeded engine. The default is the standard's.
template <class Word, size_t Bits, size_t ShortLag, size_t LongLag, int Draws = (Bits + 31) / 32>
class subtract_with_carry_engine
    : public detail::engine_base<subtract_with_carry_engine<Word, Bits, ShortLag, LongLag, Draws>> {
 public:
  using result_type = Word;
  static constexpr size_t word_size = Bits, short_lag = ShortLag, long_lag = LongLag;
  static constexpr uint32_t default_seed = 19780503;
  IMPEL_HOST_DEVICE static constexpr Word min() { return 0; }
  IMPEL_HOST_DEVICE static constexpr Word max() { return detail::word_mask<Word, Bits>; }

  IMPEL_HOST_DEVICE subtract_with_carry_engine() { seed(); }
  IMPEL_HOST_DEVICE explicit subtract_with_carry_engine(Word value) { seed(value); }

  IMPEL_HOST_DEVICE void seed(Word value = 0) {
    constexpr uint32_t modulus = 2147483563;
    linear_congruential_engine<uint32_t, 40014, 0, modulus> source(
        value == 0 ? default_seed : static_cast<uint32_t>(value % modulus));
    for (Word& word : words_) {
      uint64_t drawn = 0;
      for (int i = 0; i < Draws; ++i) drawn += uint64_t{source()} << 32 * i;
      word = static_cast<Word>(drawn & max());
    }
    borrow_ = words_[LongLag - 1] == 0, oldest_ = 0;
  }

  IMPEL_HOST_DEVICE Word operator()() {
    const Word recent = words_[after(LongLag - ShortLag)], old = words_[oldest_];
    const Word next = words_[oldest_] = (recent - old - borrow_) & max();
    borrow_ = recent < old || (recent == old && borrow_ != 0);
    oldest_ = after(1);
    return next;
  }

  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    for (; count != 0; --count) (*this)();
  }

  IMPEL_CALLS_ANYWHERE
  template <class Visit, class... Engines>
  IMPEL_HOST_DEVICE static void each_word(Visit visit, Engines&... engines) {
    for (uint32_t i = 0; i < LongLag; ++i) visit(engines.words_[engines.after(i)]...);
    visit(engines.borrow_...);
  }

 private:
  IMPEL_HOST_DEVICE uint32_t after(uint32_t steps) const {
    return oldest_ + steps - (oldest_ + steps < LongLag ? 0 : LongLag);
  }

  Word words_[LongLag];
  uint32_t borrow_, oldest_;
};

/// Uses the first `Used` of every `Block` words of an engine.
template <class Engine, size_t Block, size_t Used>
class discard_block_engine : public detail::engine_base<discard_block_engine<Engine, Block, Used>> {
 public:
  using base_type = Engine;
  using result_type = typename Engine::result_type;
  static constexpr size_t block_size = Block, used_block = Used;
  IMPEL_HOST_DEVICE static constexpr result_type min() { return Engine::min(); }
  IMPEL_HOST_DEVICE static constexpr result_type max() { return Engine::max(); }

  discard_block_engine() = default;
  IMPEL_HOST_DEVICE explicit discard_block_engine(result_type value) : base_(value) {}
  IMPEL_HOST_DEVICE explicit discard_block_engine(const Engine& base) : base_(base) {}
  IMPEL_HOST_DEVICE void seed() { *this = {}; }
  IMPEL_HOST_DEVICE void seed(result_type value) { *this = discard_block_engine(value); }

  IMPEL_HOST_DEVICE result_type operator()() {
    if (used_ >= Used) base_.discard(Block - Used), used_ = 0;
    return ++used_, base_();
  }

  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    for (; count != 0; --count) (*this)();
  }
  IMPEL_HOST_DEVICE const Engine& base() const { return base_; }

  IMPEL_CALLS_ANYWHERE
  template <class Visit, class... Engines>
  IMPEL_HOST_DEVICE static void each_word(Visit visit, Engines&... engines) {
    Engine::each_word(visit, engines.base_...), visit(engines.used_...);
  }

 private:
  Engine base_;
  uint32_t used_ = 0;
};

using ranlux24_base = subtract_with_carry_engine<uint32_t, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<uint64_t, 48, 5, 12>;
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;

}  // namespace impel
