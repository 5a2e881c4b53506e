// The side of <impel/simt/machine.hpp> for host code whose kernels NVRTC compiles. Kernels are only named
// here, so what they call is only declared.
#pragma once

#include <jit/kernels.hpp>

namespace impel::simt {

int arch(), thread_rank(), thread_index(), block_index(), block_count(), lane();
void sync_block(), sync_warp(uint32_t mask = all_lanes), pause();
bool sync_block_any(bool vote), arrives_last(uint32_t* ticket, uint32_t count);
uint32_t ballot(bool vote, uint32_t mask = all_lanes), noise();
template <route Route>
uint32_t shuffle_word(uint32_t word, int operand, uint32_t mask);

template <int Count>
void load_words(uint32_t* to, const void* from);
template <int Count>
void store_words(void* to, const uint32_t* from);
template <class Word>
Word load_once(const Word* address);
void clear_and_keep(void* address);
template <class Word>
Word peek(const Word* address);
template <class Word>
void post(Word* address, Word word);
template <class Word>
Word add(Word* address, std::type_identity_t<Word> amount);
void raise(uint32_t* address, uint32_t least), release_add(uint32_t* count, uint32_t amount);
bool claim(uint32_t* address, uint32_t mark);
uint32_t set_bits(uint32_t* address, uint32_t bits), count_lanes(uint32_t* counter, uint32_t amount);
uint32_t acquire(const uint32_t* count);
void forget(uint32_t& word), prefetch(const void* first, int bytes = 0);
void start_copy_16(void* to, const void* from), finish_copies();
void open_copies(warp_copies& copies), finish_copies(warp_copies& copies);
void start_copy(warp_copies& copies, unsigned char* to, const unsigned char* from, int bytes);

int count_bits(uint32_t word), lowest_bit(uint32_t word), highest_bit(uint32_t word);
uint32_t funnel(uint32_t low, uint32_t high, int shift);
float canonical(float x);
double sum_fours(double value);
bool has_float_redux();
template <class T>
uint32_t add_parts(uint32_t word, uint32_t total);
template <class T, class Op>
detail::twin<T> packed(Op op, detail::twin<T> a, detail::twin<T> b);
template <class T, class Op>
T redux(Op op, T value, uint32_t mask);

template <class Kernel>
cudaError_t launch(Kernel& kernel, int blocks, cudaStream_t stream) {
  static constexpr jit::kernel_type type{typeid(Kernel), sizeof(Kernel), sizeof(typename Kernel::shared),
                                         Kernel::threads};
  int shared_bytes = 0;
  if constexpr (sized_at_run_time<Kernel>)
    shared_bytes = static_cast<int>(type.shared_bytes) + kernel.extra_shared_bytes();
  return jit::launch(type, &kernel, blocks, shared_bytes, stream);
}

}  // namespace impel::simt
