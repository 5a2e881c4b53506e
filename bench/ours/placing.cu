#include <impel/impel.hpp>

#include "../placing.hpp"
#include "../types.cuh"

namespace bench::ours {
namespace {

void of_words(const placing_problem& how, const problem& given, cudaStream_t stream) {
  const auto policy = impel::par_nosync.on(stream);
  const auto in = impel::first_n(static_cast<const uint32_t*>(given.in), given.items);
  const auto others = impel::first_n(how.others, how.count + (how.algorithm == placing::edges));
  auto* const out = static_cast<uint32_t*>(given.out);
  switch (how.algorithm) {
    case placing::edges: impel::histogram(policy, in, impel::bins::edges(others), out); break;
    case placing::merge: impel::merge(policy, in, others, out); break;
    case placing::merge_pairs:
      impel::merge_by_key(policy, in, others, in.end(), others.end(), out, out + given.items + how.count);
      break;
    case placing::intersection: impel::set_intersection(policy, in, others, out); break;
    case placing::set_union: impel::set_union(policy, in, others, out); break;
    case placing::search:
      how.sorted ? impel::lower_bound(policy, in, impel::presorted(others), out)
                 : impel::lower_bound(policy, in, others, out);
      break;
    case placing::shuffle: impel::shuffle_copy(policy, in, out, impel::minstd_rand()); break;
    default:
      impel::batched_copy(
          policy, how.sources, how.sources + how.count,
          impel::transform_iterator(how.offsets, destination_at{static_cast<char*>(given.out)}), others);
  }
}

}  // namespace

run place(const placing_problem& how, const problem& given) {
  if (how.algorithm != placing::even_bins) return [=](cudaStream_t stream) { of_words(how, given, stream); };
  return with_type<type::i8, type::i32, type::f32>(given.item, [&]<class T>(T) -> run {
    using level = decltype(T{} + 0);
    return [=, in = static_cast<const T*>(given.in)](cudaStream_t stream) {
      impel::histogram(impel::par_nosync.on(stream), in, in + given.items,
                       impel::bins::even(how.count, level(0), level(how.count)),
                       static_cast<uint32_t*>(given.out));
    };
  });
}

}  // namespace bench::ours
