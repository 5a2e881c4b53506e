// The way from selections and partitions to the chain engine.
#pragma once

#include <impel/algorithm/dispatch.hpp>
#include <impel/algorithm/functions.hpp>
#include <impel/cpu/split.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/chain/launch.hpp>
#endif

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// In place of a stencil: the items are tested themselves.
struct no_stencil {};

/// The job that sends each item to the output of the first predicate that holds for its stencil, or else to
/// the one after those, if there is one. Iterators are lowered.
IMPEL_CALLS_ANYWHERE
template <class Items, class Stencil, class... Outputs, class... Predicates>
IMPEL_HOST_DEVICE auto splitting(const Items& items, const Stencil& stencil, length size,
                                 const tuple<Outputs...>& outputs, const Predicates&... predicates) {
  using classify = first_true<Predicates...>;
  if constexpr (same<Stencil, no_stencil>) {
    return split_job<value_t<Items>, Items, classify, identity, Outputs...>{
        items, size, {{predicates...}}, {}, outputs};
  } else {
    using both = zip_iterator<Items, Stencil>;
    return split_job<value_t<Items>, both, of_member<1, classify>, of_member<0>, Outputs...>{
        both(items, stencil), size, {{{predicates...}}}, {}, outputs};
  }
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Stencil>
IMPEL_HOST_DEVICE auto lower_stencil(const char* name, Stencil& stencil, int64_t size) {
  if constexpr (same<std::remove_const_t<Stencil>, no_stencil>) {
    return no_stencil{};
  } else {
    return detail::lower_other<Policy>(name, stencil, size);
  }
}

/// Where up to all of the items go. Inside the input it can only start where that does.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Output, class Range>
IMPEL_HOST_DEVICE auto lower_selection(const char* name, Output& output, Range& items, int64_t size) {
  const auto from = detail::lower(items);
  const auto to = detail::lower_output<Policy>(name, output, size);
  require(!detail::overlap(to, 1, from, size) || !detail::shifted(from, to, size), name,
          "the output overlaps the input without being it");
  return to;
}

/// The number of items kept, or `nothing`.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Range, class Stencil, class Output, class Predicate>
IMPEL_HOST_DEVICE auto select(const char* name, const Policy& policy, Range& items, Stencil&& stencil,
                              Output&& output, const Predicate& predicate) {
  const length size = detail::length_of<Policy>(name, items);
  const tuple<decltype(detail::lower(output))> to(
      detail::lower_selection<Policy>(name, output, items, size.bound));
  const auto job =
      detail::splitting(detail::lower_input(items), detail::lower_stencil<Policy>(name, stencil, size.bound),
                        size, to, predicate);
  return detail::answer(name, policy, job, leading_counts{});
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE
