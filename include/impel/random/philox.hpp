// Philox, which enciphers a counter. Each thread can jump to a stream of its own at no cost.
#pragma once

#include <impel/random/engine.hpp>

namespace impel {

/// `Constants` are a multiplier and a key increment for each pair of the `Words` words.
template <class Word, size_t Bits, size_t Words, size_t Rounds, Word... Constants>
  requires((Words == 2 || Words == 4) && sizeof...(Constants) == Words)
class philox_engine : public detail::engine_base<philox_engine<Word, Bits, Words, Rounds, Constants...>> {
 public:
  using result_type = Word;
  static constexpr size_t word_size = Bits, word_count = Words, round_count = Rounds;
  static constexpr Word default_seed = 20111115;
  IMPEL_HOST_DEVICE static constexpr Word min() { return 0; }
  IMPEL_HOST_DEVICE static constexpr Word max() { return detail::word_mask<Word, Bits>; }

  IMPEL_HOST_DEVICE philox_engine() : philox_engine(default_seed) {}
  IMPEL_HOST_DEVICE explicit philox_engine(Word value) : key_{Word(value & max())} {}
  IMPEL_HOST_DEVICE void seed(Word value = default_seed) { *this = philox_engine(value); }

  /// The most significant word comes first.
  IMPEL_CALLS_ANYWHERE
  template <class Counter = Word[Words]>
  IMPEL_HOST_DEVICE void set_counter(const Counter& words) {
    for (size_t i = 0; i < Words; ++i) counter_[i] = words[Words - 1 - i] & max();
    used_ = Words - 1;
  }

  IMPEL_HOST_DEVICE Word operator()() {
    if (++used_ >= Words) next_block(), used_ = 0;
    // A choice among the words keeps them in registers, where an index would not.
    Word word = block_[0];
    for (uint32_t i = 1; i < Words; ++i) word = used_ == i ? block_[i] : word;
    return word;
  }

  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    const auto within = static_cast<uint32_t>(used_ + count % Words);
    if (const uint64_t blocks = count / Words + within / Words; blocks > 0) advance(blocks - 1), next_block();
    used_ = within % Words;
  }

  IMPEL_CALLS_ANYWHERE
  template <class Visit, class... Engines>
  IMPEL_HOST_DEVICE static void each_word(Visit visit, Engines&... engines) {
    for (size_t i = 0; i < Words / 2; ++i) visit(engines.key_[i]...);
    for (size_t i = 0; i < Words; ++i) visit(engines.counter_[i]...);
    visit(engines.used_...);
    // The text leaves out the block, which follows from the rest.
    if constexpr ((!lib::is_const_v<Engines> && ...)) (engines.recall_block(), ...);
  }

 private:
  using wide = detail::product_t<Word>;

  IMPEL_HOST_DEVICE void advance(uint64_t steps) {
    wide carry = steps;
    for (Word& word : counter_) carry += word, word = static_cast<Word>(carry & max()), carry >>= Bits;
  }

  IMPEL_HOST_DEVICE void recall_block() {
    for (Word& word : counter_) {
      word = (word - 1) & max();
      if (word != max()) break;
    }
    next_block();
  }

  IMPEL_HOST_DEVICE void next_block() {
    constexpr Word constants[] = {Constants...};
    for (size_t i = 0; i < Words; ++i) block_[i] = counter_[i];
    IMPEL_UNROLL
    for (size_t round = 0; round < Rounds; ++round) {
      const Word factors[2] = {block_[Words - 2], block_[0]};
      for (size_t i = 0; i < Words; i += 2) {
        const wide product = wide{factors[i / 2]} * constants[i];
        block_[i] = static_cast<Word>(
            (product >> Bits ^ (key_[i / 2] + round * constants[i + 1]) ^ block_[i + 1]) & max());
        block_[i + 1] = static_cast<Word>(product & max());
      }
    }
    advance(1);
  }

  Word key_[Words / 2], counter_[Words] = {}, block_[Words] = {};
  uint32_t used_ = Words - 1;  // the index of the last word drawn
};

using philox4x32 = philox_engine<uint32_t, 32, 4, 10, 0xCD9E8D57, 0x9E3779B9, 0xD2511F53, 0xBB67AE85>;
using philox4x64 = philox_engine<uint64_t, 64, 4, 10, 0xCA5A826395121157, 0x9E3779B97F4A7C15,
                                 0xD2E7470EE14C6C93, 0xBB67AE8584CAA73B>;

}  // namespace impel
