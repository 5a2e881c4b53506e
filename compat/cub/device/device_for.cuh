// Calls a function for each item or index.
#pragma once

#include <cub/detail/coordinates.cuh>

CUB_NAMESPACE_BEGIN
namespace detail {

/// As the function of an output, which lets the map engine load the items in wide accesses.
template <class Function>
struct visit_copy {
  mutable Function function;

  template <class Item>
  IMPEL_DEVICE void operator()(int64_t, Item item) const {
    function(item);
  }
};

template <class In, class Function>
void for_each_copy(const call_policy& on, const In& in, int64_t size, const Function& function) {
  native::map(call_name, on, native::lower_input(in), {native::checked_count(call_name, size)},
              ::impel::tabulate_output_iterator(visit_copy<Function>{function}));
}

template <class Mapping>
concept dense_mapping =
    ::impel::one_of<typename Mapping::layout_type, ::cuda::std::layout_left, ::cuda::std::layout_right>;

}  // namespace detail

struct DeviceFor {
  IMPEL_CUB_CALL(Bulk, (detail::any_count Shape, class Function), (Shape size, Function function),
                 ::impel::for_each(on, detail::items_of(::impel::counting_iterator<Shape>(0), size),
                                   function))

  IMPEL_CUB_CALL(ForEachN, (detail::any_iterator In, detail::any_count Count, detail::any_function Function),
                 (In in, Count size, Function function),
                 ::impel::for_each(on, detail::items_of(in, size), function))
  IMPEL_CUB_CALL(ForEach, (detail::any_iterator In, class Function), (In first, In last, Function function),
                 ::impel::for_each(on, detail::items_of(first, last - first), function))

  IMPEL_CUB_CALL(ForEachCopyN,
                 (detail::any_iterator In, detail::any_count Count, detail::any_function Function),
                 (In in, Count size, Function function), detail::for_each_copy(on, in, size, function))
  IMPEL_CUB_CALL(ForEachCopy, (detail::any_iterator In, class Function),
                 (In first, In last, Function function),
                 detail::for_each_copy(on, first, last - first, function))

  IMPEL_CUB_CALL(ForEachInExtents, (class Index, size_t... Sizes, class Function),
                 (const ::cuda::std::extents<Index, Sizes...>& extents, Function function),
                 detail::for_each_coordinate(on, detail::row_major(extents), function))
  IMPEL_CUB_CALL(ForEachInLayout, (detail::dense_mapping Mapping, class Function),
                 (const Mapping& mapping, Function function),
                 detail::for_each_coordinate(on, mapping, function))
};

CUB_NAMESPACE_END
