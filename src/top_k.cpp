#include <impel/algorithm/top_k.hpp>
#include <orders.hpp>

using namespace impel;
using namespace impel::c;

impel_status impel_top_k(impel_policy policy, impel_array keys, const impel_segments* segments, int64_t k,
                         impel_order order, impel_array keys_out, impel_array indices) {
  return serve(__func__, policy, [&](request& call) {
    const segmentation parts(segments, keys);
    require(k >= 0 && (k == 0 || parts.given.count <= detail::max_int64 / k), "k is negative or too large");
    check_like(keys_out, keys), check_indices(indices);
    check_output(keys_out, parts.given.count * k, {keys, parts.offsets()});
    check_output(indices, parts.given.count * k, {keys, keys_out, parts.offsets()});

    // The keys are ordered by their rising ranks, in which a NaN is the greatest. No public call writes both
    // keys and indices, so this one is put together from their parts.
    const auto run = [&]<class Key, class On>(const On& on, auto rank) {
      parts.describe(on, [&](const auto& each) {
        auto from = as<Key>(keys), to = as<Key>(keys_out);
        auto places = as<int64_t>(indices);
        const auto top = detail::top_k_call_of<On>("impel", from, each, k);
        top.run(on, top.column_of(from, to),
                detail::column_of_indices<On, true>("impel", places, top.slots, 0),
                order_of<detail::bits_of<Key>>(order, rank));
      });
    };
    if (call.on_gpu()) {
      with_number(keys.type, [&]<class T> { run.template operator()<T>(call.gpu(), rank_as<T>{}); });
    } else {
      with_bits(keys.type,
                [&]<class Bits> { run.template operator()<Bits>(host, any_rank<Bits>{keys.type}); });
    }
  });
}
