// The sorts, and how both sides lay out their results.
#pragma once

#include "problem.hpp"

namespace bench {

/// Integer keys are unsigned, and values are the indices, in 32 bits.
enum class sorting { keys, pairs, by_comparison, segmented, segmented_by_radix, top_k, top_k_of_rows };

struct sort_problem {
  sorting algorithm;
  const uint32_t* values;
  int bits;  ///< the low ones, by which keys are sorted
  int k;
};

/// The peer compiles a kernel for each length of a row.
using row_lengths = std::integer_sequence<int, 256, 4096>;

/// The sorted keys, and then the sorted values.
template <class Key>
struct sort_arrays {
  int items;
  const Key* keys;
  Key* keys_out;
  uint32_t* values_out;

  explicit sort_arrays(const problem& given)
      : items(static_cast<int>(given.items)),
        keys(static_cast<const Key*>(given.in)),
        keys_out(static_cast<Key*>(given.out)),
        values_out(reinterpret_cast<uint32_t*>(keys_out + items)) {}
};

#ifdef __CUDACC__
/// Neither side can tell that it is `<`.
struct opaque_less {
  template <class T>
  __host__ __device__ bool operator()(T a, T b) const {
    return a < b;
  }
};

template <class T>
using sort_key_t =
    typename std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>, std::type_identity<T>>::type;
#endif

/// `pattern` is an index into `test::key_patterns`.
void fill_keys(void* keys, uint32_t* indices, type item, int64_t count, int pattern, uint64_t seed);

namespace ours {
run sort(const sort_problem& how, const problem& given);
}
namespace peer {
run sort(const sort_problem& how, const problem& given);
}

}  // namespace bench
