#include <impel/reduce.hpp>
#include <span>

#include "../types.cuh"

namespace bench::ours {

run listed(const problem& given) {
  return with_type<type::i8, type::f32, type::f64>(given.item, [&]<class T>(T) -> run {
    return [=, in = static_cast<const T*>(given.in), out = static_cast<T*>(given.out)](cudaStream_t stream) {
      const auto policy = impel::par_nosync.on(stream);
      const auto count = static_cast<size_t>(given.segments);
      if (given.ends == nullptr) {
        impel::segmented_reduce(policy, in, in + given.items,
                                impel::segments::offsets(std::span(given.begins, count + 1)), out);
      } else {
        impel::segmented_reduce(
            policy, in, impel::segments::bounds(std::span(given.begins, count), std::span(given.ends, count)),
            out);
      }
    };
  });
}

}  // namespace bench::ours
