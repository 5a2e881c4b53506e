#include <impel/impel.hpp>

#include "../passes.hpp"
#include "../types.cuh"

namespace bench::ours {
namespace {

template <class T>
void any_type(pass algorithm, const arrays<T>& a, cudaStream_t stream) {
  const auto policy = impel::par_nosync.on(stream);
  const auto in = impel::first_n(a.in, a.items);
  switch (algorithm) {
    case pass::scan: impel::inclusive_scan(policy, in, a.out); break;
    case pass::select: impel::copy_if_into(policy, in, a.count, a.out, positive{}); break;
    case pass::partition:
      impel::partition_copy_into(policy, in, a.count, a.out, impel::reverse_iterator(a.out + a.items),
                                 positive{});
      break;
    case pass::transform: impel::transform(policy, in, a.out, twice{}); break;
    case pass::fill: impel::fill_n(policy, a.out, a.items, T{3}); break;
    case pass::reverse: impel::reverse_copy(policy, in, a.out); break;
    default: impel::adjacent_difference(policy, in, a.out);
  }
}

void floats(pass algorithm, const problem& given, cudaStream_t stream) {
  const arrays<float> a(given);
  const auto policy = impel::par_nosync.on(stream);
  const auto blocking = impel::par.on(stream);
  const auto in = impel::first_n(a.in, a.items), second = impel::first_n(a.in + a.items, a.items);
  const auto keys = impel::first_n(a.keys, a.items);
  const impel::plus<> add;
  switch (algorithm) {
    case pass::find: impel::find_if_into(policy, in, a.count, huge{}); break;
    case pass::add: impel::transform(policy, in, second, a.out, add); break;
    case pass::add_zipped:
      impel::transform(policy, impel::zipped(in, second), a.out, impel::zip_function{add});
      break;
    case pass::scan_mapped: impel::inclusive_scan(policy, impel::transformed(in, twice{}), a.out); break;
    case pass::scan_by_key: impel::inclusive_scan_by_key(policy, keys, a.in, a.out); break;
    case pass::reduce_by_key: impel::reduce_by_key_into(policy, keys, a.count, a.in, a.other, a.out); break;
    case pass::unique: impel::unique_copy_into(policy, keys, a.count, a.other); break;
    case pass::encode:
      impel::run_length_encode_into(policy, keys, a.count, a.other, reinterpret_cast<int*>(a.out));
      break;
    case pass::scan_segments:
      impel::segmented_scan(policy, in, impel::segments::offsets(impel::first_n(a.keys, given.segments + 1)),
                            a.out);
      break;
    case pass::blocking_select: impel::copy_if(blocking, in, a.out, positive{}); break;
    case pass::blocking_find: impel::find_if(blocking, in, huge{}); break;
    default: impel::count_if(blocking, in, positive{});
  }
}

}  // namespace

run one_pass(pass algorithm, const problem& given) {
  if (algorithm >= pass::find) return [=](cudaStream_t stream) { floats(algorithm, given, stream); };
  return with_type<type::i8, type::i16, type::f32, type::f64>(given.item, [&]<class T>(T) -> run {
    return [=, a = arrays<T>(given)](cudaStream_t stream) { any_type(algorithm, a, stream); };
  });
}

}  // namespace bench::ours
