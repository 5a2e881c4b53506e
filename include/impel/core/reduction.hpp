// A reduction as the engines receive it: where values come from, how they combine, and where results go.
#pragma once

#include <impel/core/access.hpp>
#include <impel/core/operators.hpp>

namespace impel::detail {

/// The start value is folded in ahead of the items.
template <class Acc>
struct seeded {
  Acc if_empty;

  IMPEL_CALLS_ANYWHERE
  template <class Op>
  IMPEL_HOST_DEVICE Acc operator()(Op& op, const Acc& total, int64_t) const {
    return static_cast<Acc>(op(if_empty, total));
  }
};

/// The items alone make the result.
template <class Acc>
struct unseeded {
  Acc if_empty;

  IMPEL_CALLS_ANYWHERE
  template <class Op>
  IMPEL_HOST_DEVICE Acc operator()(Op&, const Acc& total, int64_t) const {
    return total;
  }
};

/// An `indexed` result, counted from the beginning of its segment.
template <class Acc, class Segments>
struct located {
  Acc if_empty;
  Segments segments;

  IMPEL_CALLS_ANYWHERE
  template <class Op>
  IMPEL_HOST_DEVICE Acc operator()(Op&, const Acc& total, int64_t segment) const {
    return {total.value, total.index - segments[segment].begin};
  }
};

/// Folds each segment of a source. `Finish` is one of the three types above.
template <class Acc, class Source, class Op, class Finish, class Segments>
struct reduce_job {
  Source source;
  Op op;
  Finish finish;
  Segments segments;

  IMPEL_HOST_DEVICE const Acc& empty_result() const { return finish.if_empty; }
};

/// What an engine needs to reduce any one segment.
template <class Acc, class Source, class Op, class Finish, class Output>
struct reduction {
  using accumulator = Acc;
  using source_type = Source;
  using op_type = Op;

  Source source;
  mutable Op op;
  Finish finish;
  Output output;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE void put(int64_t segment, const Acc& total) const {
    detail::store(output, segment, finish(op, total, segment));
  }

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE void put_empty(int64_t segment) const { detail::store(output, segment, finish.if_empty); }
};

}  // namespace impel::detail
