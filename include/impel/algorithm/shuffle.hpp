// Reorders items at random. Place `i` gets item `random_permutation(size, generator)(i)`, under every policy.
#pragma once

#include <impel/algorithm/copy.hpp>
#include <impel/algorithm/dispatch_route.hpp>
#include <impel/core/steps.hpp>
#include <impel/random/permutation.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

template <class Items, class Output>
struct fetch_shuffled {
  Items items;
  Output output;
  random_permutation order;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE void operator()(int64_t place) const {
    detail::store(output, place, detail::read(items, order(place)));
  }
};

/// A visit spreads few items over more threads than a copy does, and each takes long to find.
IMPEL_CALLS_ANYWHERE
template <class Items, class Output>
IMPEL_HOST_DEVICE auto shuffle_job(const random_permutation& order, const Items& items,
                                   const Output& output) {
  return visit_job<counting_iterator<int64_t>, fetch_shuffled<Items, Output>>{
      {}, {order.size()}, {items, output, order}};
}

template <class Items>
struct permute_job {
  Items items;
  random_permutation order;
};

template <class On, class Items>
void route(On& on, const permute_job<Items>& job) {
  using item = value_t<Items>;
  const length size{job.order.size()};
  auto* const aside = reinterpret_cast<item*>(on.buffer(size.bound * sizeof(item)));
  run_job(on,
          detail::shuffle_job(job.order, detail::lower_input(job.items), detail::constructing_copies(aside)),
          absent{});
  run_job(on, copy_job<const item*>{aside, size}, job.items);
  detail::destroy_items(on, aside, size);
}

/// An item that an earlier swap has moved is found by following the permutation.
IMPEL_CALLS_ANYWHERE
template <class Items>
IMPEL_HOST_DEVICE void run_in_place(const char*, const permute_job<Items>& job) {
  for (int64_t place = 0; place < job.order.size(); ++place) {
    int64_t from = job.order(place);
    while (from < place) from = job.order(from);
    detail::swap_items(job.items, place, from);
  }
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// It draws 64 bits from the generator, on the calling thread.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Generator>
  requires random_generator<std::remove_reference_t<Generator>>
IMPEL_HOST_DEVICE void shuffle(const Policy& policy, Range&& items, Generator&& generator) {
  constexpr const char* name = "impel::shuffle";
  const random_permutation order(detail::room_in<Policy>(name, items), generator);
  auto to = detail::lower_written(items);
  if (order.size() > 1) detail::dispatch_route(name, policy, detail::permute_job<decltype(to)>{to, order});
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
  detail::dispatch(name, policy,
                   detail::shuffle_job(random_permutation(size, generator), detail::lower_input(items), to),
                   detail::absent{});
  return detail::at(size, output);
}

IMPEL_ALSO_WITH_ITERATORS(shuffle)
IMPEL_ALSO_WITH_ITERATORS(shuffle_copy)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
