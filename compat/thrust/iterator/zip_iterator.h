#pragma once

#include <thrust/detail/any_assign.h>
#include <thrust/detail/lowered_zip.h>
#include <thrust/iterator/iterator_facade.h>

IMPEL_THRUST_BEGIN

namespace detail {

template <class It>
using zipped_item_t = std::conditional_t<std::is_void_v<it_value_t<It>>, any_assign, it_value_t<It>>;

}  // namespace detail

template <class Tuple>
class zip_iterator;

template <class... Its>
class zip_iterator<tuple<Its...>>
    : public iterator_facade<zip_iterator<tuple<Its...>>, tuple<detail::zipped_item_t<Its>...>,
                             detail::common_system_t<Its...>,
                             std::common_type_t<iterator_traversal_t<Its>...>,
                             detail::tuple_of_iterator_references<decltype(*std::declval<Its&>())...>,
                             detail::it_difference_t<detail::lib::tuple_element_t<0, tuple<Its...>>>> {
  using indices = std::index_sequence_for<Its...>;

 public:
  using iterator_tuple = tuple<Its...>;
  using typename zip_iterator::iterator_facade::difference_type;
  using typename zip_iterator::iterator_facade::reference;

  zip_iterator() = default;
  IMPEL_ANYWHERE zip_iterator(iterator_tuple its) : its_(its) {}
  IMPEL_ANYWHERE zip_iterator(Its... its) : its_(its...) {}

  IMPEL_CALLS_ANYWHERE
  template <class... Others>
    requires(sizeof...(Others) == sizeof...(Its) && (std::is_convertible_v<Others, Its> && ...))
  IMPEL_HOST_DEVICE zip_iterator(const zip_iterator<tuple<Others...>>& other)
      : its_(other.get_iterator_tuple()) {}

  IMPEL_HOST_DEVICE const iterator_tuple& get_iterator_tuple() const { return its_; }

  IMPEL_ANYWHERE auto with_bases(auto lower) const { return detail::lower_zip(its_, lower, indices{}); }

 private:
  friend class iterator_core_access;

  IMPEL_ANYWHERE reference dereference() const { return follow(indices{}); }
  IMPEL_HOST_DEVICE void advance(difference_type n) { move(n, indices{}); }
  IMPEL_HOST_DEVICE void increment() { step<true>(indices{}); }
  IMPEL_HOST_DEVICE void decrement() { step<false>(indices{}); }
  IMPEL_ANYWHERE bool equal(const auto& other) const {
    return thrust::get<0>(its_) == thrust::get<0>(other.get_iterator_tuple());
  }
  IMPEL_ANYWHERE difference_type distance_to(const auto& other) const {
    return thrust::get<0>(other.get_iterator_tuple()) - thrust::get<0>(its_);
  }

  IMPEL_CALLS_ANYWHERE
  template <size_t... I>
  IMPEL_HOST_DEVICE reference follow(std::index_sequence<I...>) const {
    return reference(*const_cast<Its&>(thrust::get<I>(its_))...);
  }

  IMPEL_CALLS_ANYWHERE
  template <size_t... I>
  IMPEL_HOST_DEVICE void move(difference_type n, std::index_sequence<I...>) {
    (static_cast<void>(thrust::get<I>(its_) += n), ...);
  }

  IMPEL_CALLS_ANYWHERE
  template <bool Forwards, size_t... I>
  IMPEL_HOST_DEVICE void step(std::index_sequence<I...>) {
    if constexpr (Forwards) {
      (static_cast<void>(++thrust::get<I>(its_)), ...);
    } else {
      (static_cast<void>(--thrust::get<I>(its_)), ...);
    }
  }

  iterator_tuple its_;
};

template <class... Its>
zip_iterator(Its...) -> zip_iterator<tuple<Its...>>;
template <class... Its>
zip_iterator(tuple<Its...>) -> zip_iterator<tuple<Its...>>;

IMPEL_CALLS_ANYWHERE
template <class... Its>
IMPEL_HOST_DEVICE zip_iterator<tuple<Its...>> make_zip_iterator(tuple<Its...> its) {
  return zip_iterator<tuple<Its...>>(its);
}

IMPEL_CALLS_ANYWHERE
template <class... Its>
IMPEL_HOST_DEVICE zip_iterator<tuple<Its...>> make_zip_iterator(Its... its) {
  return zip_iterator<tuple<Its...>>(tuple<Its...>(its...));
}

IMPEL_THRUST_END
