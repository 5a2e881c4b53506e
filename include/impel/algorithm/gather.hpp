// Moves items by a list of indices, which are not checked.
#pragma once

#include <impel/algorithm/map.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

template <class Items>
struct look_up {
  Items items;

  IMPEL_CALLS_ANYWHERE
  template <class Index>
  IMPEL_HOST_DEVICE decltype(auto) operator()(const Index& index) const {
    return detail::read(items, static_cast<int64_t>(index));
  }
};

template <class Output>
struct store_at_index {
  Output output;

  IMPEL_CALLS_ANYWHERE
  template <class Item, class Index>
  IMPEL_HOST_DEVICE void operator()(int64_t, const tuple<Item, Index>& both) const {
    detail::store(output, static_cast<int64_t>(impel::get<1>(both)), impel::get<0>(both));
  }
};

/// The side that is indexed may not overlap the `size` items of the other. An iterator counts as one item.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Indexed, class Other>
IMPEL_HOST_DEVICE void check_apart(const char* name, Indexed& indexed, Other& other, int64_t size) {
  const int64_t room = detail::room_in<Policy>(name, indexed);
  require(
      !detail::overlap(detail::lower(indexed), input_range<Indexed> ? room : 1, detail::lower(other), size),
      name, "the output overlaps an input");
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// `output[i] = items[indices[i]]`.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Indices, items_for<Policy> Items,
          items_for<Policy> Output>
IMPEL_HOST_DEVICE auto gather(const Policy& policy, Indices&& indices, Items&& items, Output&& output) {
  constexpr const char* name = "impel::gather";
  const detail::length size = detail::length_of<Policy>(name, indices);
  detail::check_apart<Policy>(name, items, output, size.bound);
  detail::map(name, policy, permutation_iterator(detail::lower_input(items), detail::lower_input(indices)),
              size, detail::lower_output_of<Policy>(name, output, size.bound, indices));
  return detail::at(size.bound, output);
}

/// `gather` where `predicate(stencil[i])` holds. Other indices are not followed.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Indices, items_for<Policy> Stencil,
          items_for<Policy> Items, items_for<Policy> Output, class Predicate = identity>
IMPEL_HOST_DEVICE auto gather_if(const Policy& policy, Indices&& indices, Stencil&& stencil, Items&& items,
                                 Output&& output, Predicate predicate = {}) {
  constexpr const char* name = "impel::gather_if";
  const detail::length size = detail::length_of<Policy>(name, indices);
  detail::check_apart<Policy>(name, items, output, size.bound);
  const auto to = detail::lower_output_of<Policy>(name, output, size.bound, indices, stencil);
  using action = detail::store_result<decltype(to), detail::look_up<decltype(detail::lower_input(items))>>;
  detail::map_if(name, policy, detail::lower_input(indices), size,
                 detail::lower_other<Policy>(name, stencil, size.bound), predicate,
                 action{to, {detail::lower_input(items)}});
  return detail::at(size.bound, output);
}

/// `scatter` where `predicate(stencil[i])` holds. Other indices are not followed.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Indices,
          items_for<Policy> Stencil, items_for<Policy> Output, class Predicate = identity>
IMPEL_HOST_DEVICE void scatter_if(const Policy& policy, Range&& items, Indices&& indices, Stencil&& stencil,
                                  Output&& output, Predicate predicate = {}) {
  constexpr const char* name = "impel::scatter";
  const detail::length size = detail::length_of<Policy>(name, items);
  detail::check_apart<Policy>(name, output, items, size.bound);
  detail::check_apart<Policy>(name, output, indices, size.bound);
  detail::check_apart<Policy>(name, output, stencil, size.bound);
  detail::map_if(
      name, policy,
      zip_iterator(detail::lower_input(items), detail::lower_other<Policy>(name, indices, size.bound)), size,
      detail::lower_other<Policy>(name, stencil, size.bound), predicate,
      detail::store_at_index<decltype(detail::lower(output))>{detail::lower_written(output)});
}

/// `output[indices[i]] = items[i]`. No index may occur twice.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Indices,
          items_for<Policy> Output>
IMPEL_HOST_DEVICE void scatter(const Policy& policy, Range&& items, Indices&& indices, Output&& output) {
  IMPEL_BUILD_NAMESPACE::scatter_if(policy, items, indices, constant_iterator(true), output);
}

IMPEL_ALSO_WITH_ITERATORS(gather)
IMPEL_ALSO_WITH_ITERATORS(gather_if)
IMPEL_ALSO_WITH_ITERATORS(scatter)
IMPEL_ALSO_WITH_ITERATORS(scatter_if)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
