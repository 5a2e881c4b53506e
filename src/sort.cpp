#include <impel/algorithm/segmented_sort.hpp>
#include <orders.hpp>

using namespace impel;
using namespace impel::c;

namespace {

using detail::unsegmented;

/// Calls `visit.operator()<Key>(policy, order, segments)`. A GPU gets the call and the types of a C++ caller,
/// and the CPU one type for each width.
template <class Visit>
void with_order(const request& call, impel_type type, impel_order order, const segmentation& parts,
                const Visit& visit) {
  const auto go_on = [&]<class Key>(const auto& on, const auto& less) {
    parts.describe(on, [&](const auto& each) { visit.template operator()<Key>(on, less, each); });
  };
  if (call.on_gpu()) {
    with_number(type, [&]<class Key> {
      if (parts.whole) return visit.template operator()<Key>(call.gpu(), order_of<Key>(order), unsegmented{});
      go_on.template operator()<Key>(call.gpu(), order_of<Key>(order));
    });
  } else {
    with_bits(type, [&]<class Bits> {
      go_on.template operator()<Bits>(
          host, by{any_rank<Bits>{type, is_descending(order) ? Bits(~Bits{0}) : Bits{0}}});
    });
  }
}

void sort_pairs(const request& call, const impel_array& keys, const impel_array& values,
                const segmentation& parts, impel_order order, const impel_array& keys_out,
                const impel_array& values_out) {
  with_order(call, keys.type, order, parts,
             [&]<class Key, class On, class Segments>(const On& on, auto less, const Segments& each) {
               const auto sort = [&]<class Value> {
                 const auto in = as<Key>(keys), out = as<Key>(keys_out);
                 if constexpr (same<Segments, unsegmented>) {
                   sort_by_key_copy(on, in, as<Value>(values), out, as<Value>(values_out), less);
                 } else {
                   segmented_sort_by_key_copy(on, in, as<Value>(values), each, out, as<Value>(values_out),
                                              less);
                 }
               };
               if constexpr (On::runs_on == back_end::cuda) {
                 if (width_of(values.type) == 4) return sort.template operator()<uint32_t>();
               }
               sort.template operator()<int64_t>();
             });
}

}  // namespace

impel_status impel_sort(impel_policy policy, impel_array keys, const impel_segments* segments,
                        impel_order order, impel_array out) {
  return serve(__func__, policy, [&](request& call) {
    const segmentation parts(segments, keys);
    check_like(out, keys);
    check_output(out, keys.size, {keys, parts.offsets()}, true);
    with_order(call, keys.type, order, parts,
               [&]<class Key, class Segments>(const auto& on, auto less, Segments each) {
                 if constexpr (same<Segments, unsegmented>) {
                   sort_copy(on, as<Key>(keys), as<Key>(out), less);
                 } else {
                   segmented_sort_copy(on, as<Key>(keys), each, as<Key>(out), less);
                 }
               });
  });
}

impel_status impel_argsort(impel_policy policy, impel_array keys, const impel_segments* segments,
                           impel_order order, impel_array indices) {
  return serve(__func__, policy, [&](request& call) {
    const segmentation parts(segments, keys);
    check_indices(indices);
    check_output(indices, keys.size, {keys, parts.offsets()});
    with_order(call, keys.type, order, parts,
               [&]<class Key, class Segments>(const auto& on, auto less, Segments each) {
                 if constexpr (same<Segments, unsegmented>) {
                   argsort(on, as<Key>(keys), as<int64_t>(indices), less);
                 } else {
                   segmented_argsort(on, as<Key>(keys), each, as<int64_t>(indices), less);
                 }
               });
  });
}

impel_status impel_sort_by_key(impel_policy policy, impel_array keys, impel_array values,
                               const impel_segments* segments, impel_order order, impel_array keys_out,
                               impel_array values_out) {
  return serve(__func__, policy, [&](request& call) {
    const segmentation parts(segments, keys);
    require(values.size == keys.size, "there must be as many values as keys");
    check_like(keys_out, keys), check_like(values_out, values);
    check_output(keys_out, keys.size, {keys, values, parts.offsets()}, true);
    check_output(values_out, keys.size, {values, keys, keys_out, parts.offsets()}, true);
    const impel_type wide = call.on_gpu() ? IMPEL_UINT32 : IMPEL_UINT64;
    if (width_of(values.type) >= width_of(wide))
      return sort_pairs(call, keys, values, parts, order, keys_out, values_out);

    // Narrow values are widened. Places that the sort may skip go through the same round trip.
    const impel_array from = call.temporary(wide, keys.size),
                      to = parts.whole ? from : call.temporary(wide, keys.size);
    const impel_array places = as_unsigned({values_out.data, keys.size, values_out.type});
    convert(call, as_unsigned(values), from);
    if (!parts.whole) convert(call, places, to);
    sort_pairs(call, keys, from, parts, order, keys_out, to);
    convert(call, to, places);
  });
}
