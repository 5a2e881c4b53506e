// What following a zip gives.
#pragma once

#include <thrust/detail/pointer.h>

IMPEL_THRUST_BEGIN
namespace detail {

template <class T>
concept tuple_like = requires { lib::tuple_size<T>::value; };

template <class... References>
class tuple_of_iterator_references : public tuple<References...> {
  using members = tuple<References...>;
  using indices = std::index_sequence_for<References...>;

 public:
  IMPEL_ANYWHERE explicit tuple_of_iterator_references(References... each)
      : members(static_cast<References&&>(each)...) {}
  tuple_of_iterator_references(const tuple_of_iterator_references&) = default;

  /// Assigns through the references.
  IMPEL_CALLS_ANYWHERE
  template <tuple_like Tuple>
  IMPEL_HOST_DEVICE const tuple_of_iterator_references& operator=(const Tuple& values) const {
    assign(values, indices{});
    return *this;
  }
  IMPEL_CALLS_ANYWHERE
  template <tuple_like Tuple, class... Rest>
  IMPEL_HOST_DEVICE const tuple_of_iterator_references& operator=(
      const reference<Tuple, Rest...>& item) const {
    return *this = item.operator std::remove_cv_t<Tuple>();
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  IMPEL_HOST_DEVICE const tuple_of_iterator_references& operator=(
      const tuple_of_iterator_references& other) const {
    assign(other, indices{});
    return *this;
  }

  // NOLINTNEXTLINE(bugprone-exception-escape, performance-noexcept-swap)
  IMPEL_HOST_DEVICE friend void swap(tuple_of_iterator_references a, tuple_of_iterator_references b) {
    a.trade(b, indices{});
  }

 private:
  /// A proxy is constant only in name.
  template <size_t I>
  IMPEL_HOST_DEVICE auto& at() const {
    return lib::get<I>(const_cast<members&>(static_cast<const members&>(*this)));
  }

  IMPEL_CALLS_ANYWHERE
  template <class Tuple, size_t... I>
  IMPEL_HOST_DEVICE void assign(const Tuple& values, std::index_sequence<I...>) const {
    (impel::detail::assign(at<I>(), lib::get<I>(values)), ...);
  }

  IMPEL_CALLS_ANYWHERE
  template <size_t... I>
  IMPEL_HOST_DEVICE void trade(const tuple_of_iterator_references& other, std::index_sequence<I...>) const {
    using thrust::swap;
    (swap(static_cast<References>(at<I>()), static_cast<References>(other.template at<I>())), ...);
  }
};

}  // namespace detail
IMPEL_THRUST_END

// NOLINTBEGIN(bugprone-std-namespace-modification, bugprone-macro-parentheses): structured bindings ask for
// these
#define IMPEL_THRUST_DESCRIBE_TUPLE(library)                                                \
  namespace library {                                                                       \
  template <class... Ts>                                                                    \
  struct tuple_size<THRUST_NS_QUALIFIER::detail::tuple_of_iterator_references<Ts...>>       \
      : integral_constant<size_t, sizeof...(Ts)> {};                                        \
  template <size_t I, class... Ts>                                                          \
  struct tuple_element<I, THRUST_NS_QUALIFIER::detail::tuple_of_iterator_references<Ts...>> \
      : THRUST_NS_QUALIFIER::tuple_element<I, THRUST_NS_QUALIFIER::tuple<Ts...>> {};        \
  }
IMPEL_THRUST_DESCRIBE_TUPLE(std)
#if IMPEL_THRUST_HAS_LIBCUDACXX
IMPEL_THRUST_DESCRIBE_TUPLE(cuda::std)
#endif
#undef IMPEL_THRUST_DESCRIBE_TUPLE
// NOLINTEND(bugprone-std-namespace-modification, bugprone-macro-parentheses)

// libcu++ treats as tuples only the types that it lists, never a derived class.
#ifdef _CUDA_STD___TUPLE_TUPLE_LIKE_H
template <class... Ts>
inline constexpr bool
    // NOLINTNEXTLINE(bugprone-reserved-identifier)
    cuda::std::__tuple_like_ext<THRUST_NS_QUALIFIER::detail::tuple_of_iterator_references<Ts...>> = true;
#elif defined(_LIBCUDACXX___TUPLE_TUPLE_LIKE_EXT_H)
template <class... Ts>
struct cuda::std::__tuple_like_ext<THRUST_NS_QUALIFIER::detail::tuple_of_iterator_references<Ts...>>
    : true_type {};
#endif
