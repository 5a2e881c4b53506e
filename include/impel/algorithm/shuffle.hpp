// Reorders items at random. Place `i` gets item `random_permutation(size, generator)(i)`, under every policy.
#pragma once

#include <impel/algorithm/copy.hpp>
#include <impel/core/steps.hpp>
#include <impel/cpu/call.hpp>
#include <impel/random/permutation.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <class Items>
IMPEL_HOST_DEVICE auto in_order_of(const random_permutation& order, const Items& items) {
  return permutation_iterator(items, transform_iterator(counting_iterator<int64_t>{}, order));
}

struct destroy {
  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE void operator()(T& item) const {
    item.~T();
  }
};

/// `on` is a call on the GPU or the CPU.
template <class On, class Items>
void permute_through_buffer(On& on, const Items& items, const random_permutation& order) {
  using item = value_t<Items>;
  const length size{order.size()};
  auto* const aside = reinterpret_cast<item*>(on.buffer(size.bound * sizeof(item)));
  auto shuffled = detail::in_order_of(order, detail::lower_input(items));
  run_job(on, copy_job<decltype(shuffled)>{shuffled, size}, detail::constructing(aside));
  run_job(on, copy_job<const item*>{aside, size}, items);
  if constexpr (!std::is_trivially_destructible_v<item>)
    run_job(on, visit_job<item*, destroy>{aside, size, {}}, absent{});
}

template <class Policy, class Items>
void permute(const char* name, [[maybe_unused]] const Policy& policy, const Items& items,
             const random_permutation& order) {
  if constexpr (Policy::runs_on == back_end::cuda) {
#if IMPEL_HAS_GPU_ENGINES
    gpu_call own(name, policy);
    detail::permute_through_buffer(own.call, items, order);
    own.call.finish();
#endif
  } else {
    cpu::call<Policy::runs_on> on{name};
    detail::permute_through_buffer(on, items, order);
  }
}

/// With no memory: an item that an earlier swap has moved is found by following the permutation.
IMPEL_CALLS_ANYWHERE
template <class Items>
IMPEL_HOST_DEVICE void permute_by_swaps(const Items& items, const random_permutation& order) {
  for (int64_t place = 0; place < order.size(); ++place) {
    int64_t from = order(place);
    while (from < place) from = order(from);
    detail::swap_items(items, place, from);
  }
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// It draws 64 bits from the generator, on the calling thread.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Generator>
  requires random_generator<std::remove_reference_t<Generator>>
IMPEL_HOST_DEVICE void shuffle([[maybe_unused]] const Policy& policy, Range&& items, Generator&& generator) {
  constexpr const char* name = "impel::shuffle";
  const random_permutation order(detail::room_in<Policy>(name, items), generator);
#if IMPEL_DEVICE_PASS
  if constexpr (Policy::runs_on == back_end::serial)
    return detail::permute_by_swaps(detail::lower(items), order);
  detail::impel_only_the_seq_policy_works_inside_kernels();
#endif
  if constexpr (!IMPEL_DEVICE_PASS || Policy::runs_on == back_end::cuda) {
    if (order.size() > 1) detail::permute(name, policy, detail::lower(items), order);
  }
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Output, class Generator>
  requires random_generator<std::remove_reference_t<Generator>>
IMPEL_HOST_DEVICE auto shuffle_copy(const Policy& policy, Range&& items, Output&& output,
                                    Generator&& generator) {
  constexpr const char* name = "impel::shuffle_copy";
  const int64_t size = detail::room_in<Policy>(name, items);
  const auto to = detail::lower_output<Policy>(name, output, size);
  detail::require(!detail::overlap(detail::lower(items), size, to, size), name,
                  "the output overlaps the input");
  detail::map(name, policy,
              detail::in_order_of(random_permutation(size, generator), detail::lower_input(items)), {size},
              to);
  return detail::at(size, output);
}

IMPEL_ALSO_WITH_ITERATORS(shuffle)
IMPEL_ALSO_WITH_ITERATORS(shuffle_copy)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
