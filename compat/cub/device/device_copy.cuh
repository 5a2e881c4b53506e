// Copies many ranges, or one `mdspan` to another.
#pragma once

#include <cub/detail/coordinates.cuh>
#include <impel/algorithm/copy.hpp>
#include <impel/batched_copy.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

template <class T>
concept any_mdspan = requires(const T& span) { span.mapping().extents(); };

template <class From, class To>
struct copy_at {
  From from;
  To to;

  template <class Index, class... Coordinates>
  IMPEL_DEVICE void operator()(Index, Coordinates... at) const {
    to.accessor().access(to.data_handle(), to.mapping()(at...)) =
        from.accessor().access(from.data_handle(), from.mapping()(at...));
  }
};

template <class Span>
concept of_plain_memory =
    ::impel::same<typename Span::accessor_type, ::cuda::std::default_accessor<typename Span::element_type>>;

template <class From, class To>
void copy_mdspan(const call_policy& on, const From& from, const To& to) {
  native::require(from.extents() == to.extents(), call_name, "the extents differ");
  if constexpr (of_plain_memory<From> && of_plain_memory<To> &&
                requires { from.mapping() == to.mapping(); }) {
    if (from.is_exhaustive() && from.mapping() == to.mapping())
      return void(::impel::copy(on, detail::items_of(from.data_handle(), from.size()), to.data_handle()));
  }
  // Neighbouring threads write neighbouring items.
  using order = lib::conditional_t<::impel::same<typename To::layout_type, ::cuda::std::layout_left>,
                                   ::cuda::std::layout_left, ::cuda::std::layout_right>;
  detail::for_each_coordinate(on, typename order::template mapping<typename To::extents_type>(to.extents()),
                              copy_at<From, To>{from, to});
}

}  // namespace detail

struct DeviceCopy {
  IMPEL_CUB_CALL(Batched, (detail::any_iterator Sources, detail::any_iterator Destinations, class Sizes),
                 (Sources sources, Destinations destinations, Sizes sizes, int64_t count),
                 ::impel::batched_copy(on, detail::items_of(sources, count), destinations, sizes))

  IMPEL_CUB_CALL(Copy, (detail::any_mdspan From, detail::any_mdspan To), (From from, To to),
                 detail::copy_mdspan(on, from, to))
};

CUB_NAMESPACE_END
