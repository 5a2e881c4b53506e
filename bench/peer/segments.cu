#include <cub/device/device_segmented_reduce.cuh>

#include "prepared.cuh"

namespace bench::peer {

struct fixed_side {
  template <class T, op Operation>
  static run make(const problem& given) {
    if constexpr (is_half<T> && Operation == op::sum) {
      throw std::invalid_argument("no row sums fixed segments of half types");
    } else {
      return prepared(
          [=, in = static_cast<const T*>(given.in), out = static_cast<T*>(given.out),
           size = static_cast<int>(given.segment_size)](void* scratch, size_t& bytes, cudaStream_t stream) {
            if constexpr (Operation == op::min) {
              return cub::DeviceSegmentedReduce::Min(scratch, bytes, in, out, given.segments, size, stream);
            } else {
              return cub::DeviceSegmentedReduce::Sum(scratch, bytes, in, out, given.segments, size, stream);
            }
          });
    }
  }
};

run fixed(const problem& given) { return sum_or_min<fixed_side>(given); }

run listed(const problem& given) {
  return with_type<type::i8, type::f32, type::f64>(given.item, [&]<class T>(T) -> run {
    return prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
      return cub::DeviceSegmentedReduce::Sum(scratch, bytes, static_cast<const T*>(given.in),
                                             static_cast<T*>(given.out), given.segments, given.begins,
                                             given.ends ? given.ends : given.begins + 1, stream);
    });
  });
}

}  // namespace bench::peer
