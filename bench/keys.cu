#include <support/key_patterns.hpp>

#include "measure.hpp"
#include "sorts.hpp"
#include "types.cuh"

namespace bench {
namespace {

// The sides order NaN differently, so there is none.
template <class Key>
__global__ void fill(Key* keys, uint32_t* indices, int64_t count, test::key_pattern pattern, uint64_t seed) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) keys[i] = test::key_of<Key>(pattern, i, count, seed, false), indices[i] = i;
}

}  // namespace

void fill_keys(void* keys, uint32_t* indices, type item, int64_t count, int pattern, uint64_t seed) {
  check(with_type<type::i8, type::i16, type::i32, type::i64, type::f32>(item, [&]<class T>(T) {
    fill<<<count / 256 + 1, 256>>>(static_cast<sort_key_t<T>*>(keys), indices, count,
                                   test::key_patterns[pattern], seed);
    return cudaDeviceSynchronize();
  }));
}

}  // namespace bench
