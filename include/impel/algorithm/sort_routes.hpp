// The way from the sorting calls to their engines. Items that are large, or more than their bytes, stay where
// they are while their indices are sorted, and then move once.
#pragma once

#include <impel/algorithm/dispatch_route.hpp>
#include <impel/algorithm/ordering.hpp>
#include <impel/algorithm/sort_gather.hpp>
#include <impel/cpu/sort/engine.hpp>
#include <impel/cpu/sort/in_place.hpp>
#include <impel/gpu/tuning.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/top_k/launch.hpp>
#endif

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

template <class T>
concept moves_as_key =
    plain_data<T> && std::is_copy_assignable_v<T> && sizeof(T) <= gpu::tuning::max_key_bytes;
template <class T>
concept moves_as_value = moves_as_key<T> && sizeof(T) <= gpu::tuning::max_value_bytes;

template <bool Drops, class Column>
auto without_output_if(const Column& given) {
  if constexpr (Drops) {
    return column<typename Column::in_type, absent>{given.in, {}};
  } else {
    return given;
  }
}

/// Runs a job whose values are small, with any keys if they are not written.
template <class On, class Keys, class Values, class Order, class Segments>
void run_staged(On& on, const sort_job<Keys, Values, Order, Segments>& job) {
  if constexpr (moves_as_key<typename Keys::item>) {
    run_job(on, job, absent{});
  } else {
    using indices = column<positions<false>, absent>;
    using order = indirect_order<typename Keys::in_type, Order>;
    run_job(on,
            sort_job<indices, Values, order, Segments>{
                {}, job.values, {job.keys.in, job.order}, job.segments, job.size, job.terms},
            absent{});
  }
}

template <class On, class Keys, class Values, class Order, class Segments>
void route(On& on, const sort_job<Keys, Values, Order, Segments>& job) {
  constexpr bool gathers_keys = Keys::written && !moves_as_key<typename Keys::item>;
  if constexpr (!gathers_keys && moves_as_value<typename Values::item>) {
    detail::run_staged(on, job);
  } else {
    using index = typename On::item_index;
    on.require(static_cast<uint64_t>(job.size) <= ~index{0},
               "a sort of such large items takes fewer than 2^32");
    // All memory is taken before anything moves. The sort borrows the room of the gather.
    auto* const indices = reinterpret_cast<index*>(on.buffer(job.size * sizeof(index)));
    sort_terms terms{.apart = job.terms.apart};
    if (!terms.apart) {
      terms.lent_bytes =
          job.size * most(gathers_keys ? sizeof(typename Keys::item) : 0, sizeof(typename Values::item));
      terms.lent = on.buffer(terms.lent_bytes);
    }
    if (job.segmented)
      run_job(on, copy_job<constant_iterator<index>>{constant_iterator(~index{0}), {job.size}}, indices);

    const auto keys = detail::without_output_if<gathers_keys>(job.keys);
    detail::run_staged(
        on, sort_job<std::remove_const_t<decltype(keys)>, column<positions<false>, index*>, Order, Segments>{
                keys, {{}, indices}, job.order, job.segments, job.size, terms});
    if constexpr (gathers_keys) detail::gather_column(on, job.keys, indices, job.size, terms.lent);
    if constexpr (Values::exists) detail::gather_column(on, job.values, indices, job.size, terms.lent);
  }
}

template <class On, class Keys, class Order, class Segments, class Emit>
void route(On& on, const top_k_job<Keys, Order, Segments, Emit>& job) {
  if constexpr (moves_as_key<value_t<Keys>>) {
    run_job(on, job, absent{});
  } else {
    run_job(on,
            top_k_job<positions<false>, indirect_order<Keys, Order>, Segments, Emit>{
                {}, {job.keys, job.order}, job.segments, job.size, job.k, job.emit},
            absent{});
  }
}

using cpu::run_in_place;

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE
