// Sorts items into two or three classes.
#pragma once

#include <cub/detail/call.cuh>
#include <impel/algorithm/partition.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {
namespace select {

/// In place of one output: libcu++ passes this to keep the rejected items apart, and in order.
template <class Selected, class Rejected>
struct partition_distinct_output_t {
  Selected selected_it;
  Rejected rejected_it;
};

}  // namespace select

/// Rejected items fill one output backwards from its end.
template <class Out>
auto sides_of(const Out& out, int64_t size) {
  if constexpr (requires { out.rejected_it; }) {
    return out;
  } else {
    auto to = native::lower(out);
    return select::partition_distinct_output_t{to, native::backwards_from(to + size)};
  }
}

template <class In, class Out, class Kept, class Predicate, class... Flags>
void partition_items(const call_policy& on, const In& in, const Out& out, const Kept& kept, int64_t size,
                     const Predicate& predicate, const Flags&... flags) {
  const auto sides = detail::sides_of(out, size);
  ::impel::partition_copy_into(on, detail::items_of(in, size), kept, flags..., sides.selected_it,
                               sides.rejected_it, predicate);
}

template <class Counts>
struct store_two_counts {
  Counts counts;

  IMPEL_DEVICE void operator()(int64_t, const ::impel::tuple<int64_t, int64_t>& both) const {
    native::store(counts, 0, ::impel::get<0>(both));
    native::store(counts, 1, ::impel::get<1>(both));
  }
};

}  // namespace detail

struct DevicePartition {
  IMPEL_CUB_CALL(Flagged,
                 (detail::any_iterator In, detail::any_iterator Flags, class Out, class Kept,
                  detail::any_count Count),
                 (In in, Flags flags, Out out, Kept kept, Count size),
                 detail::partition_items(on, in, out, kept, size, ::impel::identity{}, flags))

  IMPEL_CUB_CALL(If,
                 (detail::any_iterator In, class Out, detail::any_iterator Kept, class Predicate,
                  detail::any_count Count),
                 (In in, Out out, Kept kept, Count size, Predicate predicate),
                 detail::partition_items(on, in, out, kept, size, detail::predicate_of<In>(predicate)))

  IMPEL_CUB_CALL(If,
                 (detail::any_iterator In, detail::any_iterator First, class Second, class Rest, class Counts,
                  class IsFirst, class IsSecond, detail::any_count Count),
                 (In in, First first, Second second, Rest rest, Counts counts, Count size, IsFirst is_first,
                  IsSecond is_second),
                 ::impel::three_way_partition_into(
                     on, detail::items_of(in, size),
                     ::impel::tabulate_output_iterator(detail::store_two_counts<Counts>{counts}), first,
                     second, rest, detail::predicate_of<In>(is_first), detail::predicate_of<In>(is_second)))
};

CUB_NAMESPACE_END
