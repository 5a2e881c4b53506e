// Combines each item with a neighbour.
#pragma once

#include <cub/detail/call.cuh>
#include <impel/algorithm/adjacent_difference.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

/// The output is apart from the input. `Step` leads to the neighbour.
template <int Step, class In, class Out, class Op>
void subtract_into(const call_policy& on, const In& in, const Out& out, int64_t size, const Op& op) {
  using value = output_item_t<Out, accumulator_for<Op, it_value_t<In>>>;
  using difference = native::difference<value, native::on_device<Op>>;
  auto from = native::lower_input(in);
  native::require(!native::overlap(from, size, native::lower(out), size), call_name,
                  "the output overlaps the input");
  native::map(
      call_name, on,
      native::with_neighbour<value, Step, decltype(from), difference>{from, {{op}}, Step < 0 ? 0 : size - 1},
      {native::checked_count(call_name, size)}, native::lower(out));
}

template <class In, class Op>
void subtract_in_place(const call_policy& on, const In& in, int64_t size, const Op& op) {
  native::differences_in_place<native::item_t<In>>(
      call_name, on, native::lower_input(in), native::checked_count(call_name, size), native::lower(in), op);
}

}  // namespace detail

struct DeviceAdjacentDifference {
  IMPEL_CUB_CALL(SubtractLeftCopy,
                 (detail::any_iterator In, detail::any_iterator Out, class Op = ::cuda::std::minus<>,
                  detail::any_count Count),
                 (In in, Out out, Count size, Op op = {}), detail::subtract_into<-1>(on, in, out, size, op))
  IMPEL_CUB_CALL(SubtractRightCopy,
                 (detail::any_iterator In, detail::any_iterator Out, class Op = ::cuda::std::minus<>,
                  detail::any_count Count),
                 (In in, Out out, Count size, Op op = {}), detail::subtract_into<1>(on, in, out, size, op))

  IMPEL_CUB_CALL(SubtractLeft,
                 (detail::any_iterator In, detail::any_function Op = ::cuda::std::minus<>,
                  detail::any_count Count),
                 (In in, Count size, Op op = {}), detail::subtract_in_place(on, in, size, op))
  IMPEL_CUB_CALL(SubtractRight,
                 (detail::any_iterator In, detail::any_function Op = ::cuda::std::minus<>,
                  detail::any_count Count),
                 (In in, Count size, Op op = {}),
                 detail::subtract_in_place(on,
                                           detail::native::backwards_from(in + static_cast<int64_t>(size)),
                                           size, op))
};

CUB_NAMESPACE_END
