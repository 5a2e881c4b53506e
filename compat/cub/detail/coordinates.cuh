// Walks the indices of a multidimensional space.
#pragma once

#include <cub/detail/call.cuh>
#include <cuda/std/mdspan>
#include <impel/algorithm/transform.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

/// Calls `function(index, coordinates...)`. The mapping leaves no gaps.
template <class Mapping, class Function>
struct with_coordinates {
  using index = typename Mapping::index_type;
  static constexpr size_t rank = Mapping::extents_type::rank();

  Mapping mapping;
  mutable Function function;

  IMPEL_DEVICE void operator()(index i) const { call(i, lib::make_index_sequence<rank>{}); }

  template <size_t... R>
  IMPEL_DEVICE void call(index i, lib::index_sequence<R...>) const {
    function(i, static_cast<index>(i / mapping.stride(R) % mapping.extents().extent(R))...);
  }
};

template <class Mapping, class Function>
void for_each_coordinate(const call_policy& on, const Mapping& mapping, const Function& function) {
  const ::impel::counting_iterator<typename Mapping::index_type> indices(0);
  ::impel::for_each(on, detail::items_of(indices, mapping.required_span_size()),
                    with_coordinates<Mapping, Function>{mapping, function});
}

template <class Extents>
auto row_major(const Extents& extents) {
  return ::cuda::std::layout_right::mapping<Extents>(extents);
}

}  // namespace detail
CUB_NAMESPACE_END
