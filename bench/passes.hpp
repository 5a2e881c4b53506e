// The algorithms that go over their input once, and how both sides lay out their results.
#pragma once

#include "problem.hpp"

namespace bench {

enum class pass {
  scan,
  select,
  partition,
  transform,
  fill,
  reverse,
  difference,
  find,  // of any type
  add,
  add_zipped,
  scan_mapped,  // of floats
  scan_by_key,
  reduce_by_key,
  unique,
  encode,         // `begins` are keys
  scan_segments,  // `begins` are offsets
  blocking_select,
  blocking_find,
  blocking_count,
};

/// A count, and then two outputs.
template <class T>
struct arrays {
  int items;
  const T* in;
  const int* keys;
  int64_t* count;
  T* out;
  int* other;

  explicit arrays(const problem& given)
      : items(static_cast<int>(given.items)),
        in(static_cast<const T*>(given.in)),
        keys(given.begins),
        count(static_cast<int64_t*>(given.out)),
        out(reinterpret_cast<T*>(count + 32)),
        other(reinterpret_cast<int*>(out + items)) {}
};

#ifdef __CUDACC__
struct positive {
  template <class T>
  __host__ __device__ bool operator()(T x) const {
    return x > 0;
  }
};

/// No item of a float input is.
struct huge {
  __host__ __device__ bool operator()(float x) const { return x > 100; }
};

struct twice {
  template <class T>
  __host__ __device__ T operator()(T x) const {
    return static_cast<T>(x + x);
  }
};
#endif

namespace ours {
run one_pass(pass algorithm, const problem& given);
}
namespace peer {
run one_pass(pass algorithm, const problem& given);
}

}  // namespace bench
