#pragma once

#include <thrust/detail/arguments.h>
#include <thrust/functional.h>
#include <thrust/iterator/iterator_adaptor.h>

IMPEL_THRUST_BEGIN

namespace detail {

/// Only a mutable reference is kept. A constant one may refer to a copy of the item.
template <class Function, class It>
struct transformed {
  static_assert(!impel::detail::hides_result<Function>,
                "This __device__ lambda must state its return type, as in `-> float`");
  using result = decltype(std::declval<lenient_t<Function>&>()(std::declval<const it_value_t<It>&>()));
  using type =
      std::conditional_t<same<result, std::remove_cvref_t<result>&>, result, std::remove_cvref_t<result>>;
};

template <class Function, class It, class Reference>
using transformed_t = typename std::conditional_t<same<Reference, use_default>, transformed<Function, It>,
                                                  std::type_identity<Reference>>::type;

}  // namespace detail

template <class Function, class It, class Reference = use_default, class Value = use_default>
class transform_iterator
    : public iterator_adaptor<
          transform_iterator<Function, It, Reference, Value>, It,
          detail::or_default<Value, std::remove_cvref_t<detail::transformed_t<Function, It, Reference>>>,
          use_default, use_default, detail::transformed_t<Function, It, Reference>> {
  using adaptor = typename transform_iterator::iterator_adaptor;
  using held = detail::lenient_t<Function>;

 public:
  using typename adaptor::reference;
  using typename adaptor::value_type;

  transform_iterator() = default;
  IMPEL_ANYWHERE transform_iterator(const It& items, Function function)
      : adaptor(items), held_(hold(function)) {}
  IMPEL_ANYWHERE explicit transform_iterator(const It& items) : adaptor(items), held_() {}

  IMPEL_CALLS_ANYWHERE
  template <class OtherFunction, class Other, class... Rest>
    requires std::is_convertible_v<OtherFunction, Function> && std::is_convertible_v<Other, It>
  IMPEL_HOST_DEVICE transform_iterator(const transform_iterator<OtherFunction, Other, Rest...>& other)
      : transform_iterator(other.base(), other.functor()) {}

  IMPEL_ANYWHERE Function functor() const {
    if constexpr (detail::takes_mutable<Function>) {
      return held_.function.function;
    } else {
      return held_.function;
    }
  }

  IMPEL_ANYWHERE auto with_bases(auto lower) const
    requires detail::same<reference, value_type>
  {
    return impel::transform_iterator<decltype(lower(this->base())), held, value_type>(lower(this->base()),
                                                                                      held_.function);
  }

 private:
  friend class iterator_core_access;

  IMPEL_ANYWHERE static held hold(const Function& function) {
    if constexpr (detail::takes_mutable<Function>) {
      return {function};
    } else {
      return function;
    }
  }

  IMPEL_ANYWHERE reference dereference() const {
    if constexpr (std::is_reference_v<reference> && detail::wrapped_reference<detail::it_reference_t<It>>) {
      return held_.function(thrust::raw_reference_cast(*this->base()));
    } else {
      return held_.function(detail::item_at(this->base()));
    }
  }

  impel::detail::held<held> held_;
};

IMPEL_CALLS_ANYWHERE
template <class Function, class It>
IMPEL_HOST_DEVICE transform_iterator<Function, It> make_transform_iterator(It items, Function function) {
  return {items, function};
}

IMPEL_THRUST_END
