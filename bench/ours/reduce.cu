#include <impel/reduce.hpp>

#include "../types.cuh"

namespace bench::ours {

struct whole_side {
  template <class T, op Operation>
  static run make(const problem& given) {
    return [=, in = static_cast<const T*>(given.in),
            out = static_cast<result_t<T, Operation>*>(given.out)](cudaStream_t stream) {
      const auto policy = impel::par_nosync.on(stream);
      if constexpr (Operation == op::sum) impel::reduce_into(policy, in, in + given.items, out);
      if constexpr (Operation == op::min) impel::min_into(policy, in, in + given.items, out);
    };
  }
};

struct fixed_side {
  template <class T, op Operation>
  static run make(const problem& given) {
    return [=, in = static_cast<const T*>(given.in),
            out = static_cast<result_t<T, Operation>*>(given.out)](cudaStream_t stream) {
      const auto policy = impel::par_nosync.on(stream);
      const auto rows = impel::segments::fixed(given.segment_size);
      if constexpr (Operation == op::sum) impel::segmented_reduce(policy, in, in + given.items, rows, out);
      if constexpr (Operation == op::min) impel::segmented_min(policy, in, in + given.items, rows, out);
    };
  }
};

run whole(const problem& given) {
  if (given.operation != op::argmax) return sum_or_min<whole_side>(given);
  return with_type<type::i8, type::f32>(given.item, [&]<class T>(T) -> run {
    return [=, in = static_cast<const T*>(given.in)](cudaStream_t stream) {
      impel::argmax_into(impel::par_nosync.on(stream), in, in + given.items,
                         static_cast<impel::indexed<T>*>(given.out));
    };
  });
}

run fixed(const problem& given) { return sum_or_min<fixed_side>(given); }

run blocking(const problem& given) {
  return [=, in = static_cast<const float*>(given.in)](cudaStream_t stream) {
    *static_cast<float*>(given.out) = impel::reduce(impel::par.on(stream), in, in + given.items);
  };
}

run enqueue(const problem& given) { return whole_side::make<float, op::sum>(given); }

}  // namespace bench::ours
