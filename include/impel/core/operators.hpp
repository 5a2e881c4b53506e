// The operators that Impel recognises. `plus{}` takes any operands; `plus<T>{}` computes in `T`.
#pragma once

#include <impel/core/numbers.hpp>

namespace impel {
namespace detail {

/// Integer arithmetic wraps, because regrouping can overflow where a serial loop would not.
template <class T>
using wrapping_t = lib::conditional_t<integer<T>, bits_of<T>, T>;

// Each rule is one operator's meaning for single numbers.
#define IMPEL_ARITHMETIC_RULE(name, symbol, on_pairs)                                     \
  struct name {                                                                           \
    template <class T>                                                                    \
    static constexpr bool by_component = on_pairs;                                        \
    IMPEL_CALLS_ANYWHERE                                                                  \
    template <class A, class B>                                                           \
    IMPEL_HOST_DEVICE static auto apply(const A& a, const B& b) -> decltype(a symbol b) { \
      using result = decltype(a symbol b);                                                \
      if constexpr (integer<A> && integer<B>) {                                           \
        return result(wrapping_t<result>(a) symbol wrapping_t<result>(b));                \
      } else {                                                                            \
        return a symbol b;                                                                \
      }                                                                                   \
    }                                                                                     \
  };
// NOLINTBEGIN(bugprone-macro-parentheses)
IMPEL_ARITHMETIC_RULE(add_rule, +, paired<T>)
IMPEL_ARITHMETIC_RULE(multiply_rule, *, false)
IMPEL_ARITHMETIC_RULE(and_rule, &, false)
IMPEL_ARITHMETIC_RULE(or_rule, |, false)
IMPEL_ARITHMETIC_RULE(xor_rule, ^, false)
// NOLINTEND(bugprone-macro-parentheses)
#undef IMPEL_ARITHMETIC_RULE

template <bool Greatest>
struct extremum_rule {
  static constexpr bool greatest = Greatest;

  template <class T>
  static constexpr bool by_component = paired<T> && !complex_number<T>;

  /// Whether `b` is strictly better than `a`. Any number is better than a NaN.
  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE static bool beats(const T& b, const T& a) {
    const bool better = Greatest ? a < b : b < a;
    return better | (detail::is_nan(a) & !detail::is_nan(b));  // no branches, so that loops vectorise
  }

  IMPEL_CALLS_ANYWHERE
  template <class A, class B, class T = lib::common_type_t<A, B>>
    requires requires(const T& x) { x < x; }
  IMPEL_HOST_DEVICE static T apply(const A& a, const B& b) {
#if IMPEL_DEVICE_PASS
    if constexpr (one_of<T, float, double>) return Greatest ? ::fmax(T(a), T(b)) : ::fmin(T(a), T(b));
#endif
    return beats<T>(b, a) ? b : a;
  }
};

template <class Rule, class T>
struct operation {
  using rule = Rule;
  using named_type = T;

  IMPEL_CALLS_ANYWHERE
  template <class A, class B>
  IMPEL_HOST_DEVICE T operator()(const A& a, const B& b) const {
    return detail::convert<T>(operation<Rule, void>{}(detail::convert<T>(a), detail::convert<T>(b)));
  }
};

template <class Rule>
struct operation<Rule, void> {
  using rule = Rule;
  using named_type = void;

  IMPEL_CALLS_ANYWHERE
  template <class A, class B>
    requires(!(same<A, B> && Rule::template by_component<A>))
  IMPEL_HOST_DEVICE auto operator()(const A& a, const B& b) const -> decltype(Rule::apply(a, b)) {
    return Rule::apply(a, b);
  }

  IMPEL_CALLS_ANYWHERE
  template <class T>
    requires(Rule::template by_component<T>)
  IMPEL_HOST_DEVICE T operator()(const T& a, const T& b) const {
    using part = component_t<T>;
    const auto left = bits_as<twin<part>>(a);
    const auto right = bits_as<twin<part>>(b);
    return bits_as<T>(twin<part>{part(Rule::apply(left.x, right.x)), part(Rule::apply(left.y, right.y))});
  }
};

}  // namespace detail

// clang-format off
template <class T = void> struct plus : detail::operation<detail::add_rule, T> {};
template <class T = void> struct multiplies : detail::operation<detail::multiply_rule, T> {};
template <class T = void> struct bit_and : detail::operation<detail::and_rule, T> {};
template <class T = void> struct bit_or : detail::operation<detail::or_rule, T> {};
template <class T = void> struct bit_xor : detail::operation<detail::xor_rule, T> {};
/// `minimum` and `maximum` ignore NaN unless both operands are NaN.
template <class T = void> struct minimum : detail::operation<detail::extremum_rule<false>, T> {};
template <class T = void> struct maximum : detail::operation<detail::extremum_rule<true>, T> {};
// clang-format on

#define IMPEL_BINARY_FUNCTION(name, symbol)                           \
  template <class T = void>                                           \
  struct name {                                                       \
    IMPEL_CALLS_ANYWHERE                                              \
    template <class A, class B>                                       \
    IMPEL_HOST_DEVICE auto operator()(const A& a, const B& b) const { \
      if constexpr (same<T, void>) {                                  \
        return a symbol b;                                            \
      } else {                                                        \
        return detail::convert<T>(a) symbol detail::convert<T>(b);    \
      }                                                               \
    }                                                                 \
  };
// NOLINTBEGIN(bugprone-macro-parentheses)
IMPEL_BINARY_FUNCTION(equal_to, ==)
IMPEL_BINARY_FUNCTION(less, <)
IMPEL_BINARY_FUNCTION(greater, >)
IMPEL_BINARY_FUNCTION(minus, -)
// NOLINTEND(bugprone-macro-parentheses)
#undef IMPEL_BINARY_FUNCTION

/// A value and where it was found.
template <class T, class Index = int64_t>
struct indexed {
  T value;
  Index index;
};

namespace detail {

template <class Op>
struct arg_extremum {
  using of_values = Op;

  IMPEL_CALLS_ANYWHERE
  template <class T, class Index>
  IMPEL_HOST_DEVICE indexed<T, Index> operator()(const indexed<T, Index>& a,
                                                 const indexed<T, Index>& b) const {
    using rule = typename Op::rule;
    const bool second = b.index < a.index ? !rule::beats(a.value, b.value) : rule::beats(b.value, a.value);
    return second ? b : a;
  }
};

}  // namespace detail

/// The better of two `indexed` values. Ties go to the lower index.
using arg_minimum = detail::arg_extremum<minimum<>>;
using arg_maximum = detail::arg_extremum<maximum<>>;

/// Returns its argument.
struct identity {
  template <class T>
  IMPEL_HOST_DEVICE constexpr T&& operator()(T&& x) const {
    return static_cast<T&&>(x);
  }
};

}  // namespace impel
