// Functions that are written as expressions, such as `_1 * 2 + _2`.
#pragma once

#include <thrust/detail/arguments.h>

IMPEL_THRUST_BEGIN
namespace detail::functional {

// The nodes of an expression. One that is `pure` changes no argument.

template <int I>
struct argument {
  static constexpr bool pure = true;

  IMPEL_HOST_DEVICE auto& eval(auto& first, [[maybe_unused]] auto&... rest) const {
    if constexpr (I == 0) {
      return first;
    } else {
      return argument<I - 1>{}.eval(rest...);
    }
  }
};

template <class T>
struct constant {
  static constexpr bool pure = true;
  T value;

  IMPEL_HOST_DEVICE const T& eval(auto&...) const { return value; }
};

template <class Rule, class Operand>
struct unary {
  static constexpr bool pure = Rule::pure && Operand::pure;
  Operand operand;

  IMPEL_ANYWHERE decltype(auto) eval(auto&... arguments) const {
    return Rule::apply(operand.eval(arguments...));
  }
};

template <class Rule, class Left, class Right>
struct binary {
  static constexpr bool pure = Rule::pure && Left::pure && Right::pure;
  Left left;
  Right right;

  IMPEL_ANYWHERE decltype(auto) eval(auto&... arguments) const {
    return Rule::apply(left.eval(arguments...), right.eval(arguments...));
  }
};

template <class Node>
struct actor;

template <class T>
inline constexpr bool is_actor = false;
template <class Node>
inline constexpr bool is_actor<actor<Node>> = true;

IMPEL_CALLS_ANYWHERE
template <class T>
IMPEL_HOST_DEVICE auto node_of(const T& operand) {
  if constexpr (is_actor<T>) {
    return operand.node;
  } else {
    return constant<std::remove_cvref_t<impel::detail::read_as_t<T>>>{operand};
  }
}

IMPEL_CALLS_ANYWHERE
template <class Rule, class A, class B>
IMPEL_HOST_DEVICE auto join(const A& a, const B& b) {
  using node = binary<Rule, decltype(functional::node_of(a)), decltype(functional::node_of(b))>;
  return actor<node>{{functional::node_of(a), functional::node_of(b)}};
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPEL_THRUST_RULE(name, is_pure, result, ...)                          \
  struct name {                                                                \
    static constexpr bool pure = is_pure;                                      \
    IMPEL_ANYWHERE static decltype(auto) apply(__VA_ARGS__) { return result; } \
  };

IMPEL_THRUST_RULE(assign_rule, false, a = b, auto&& a, auto&& b)

template <class Node>
struct actor {
  Node node;

  /// The result is a value, which outlives the arguments.
  IMPEL_ANYWHERE auto operator()(auto&&... arguments) const { return node.eval(arguments...); }

  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  IMPEL_ANYWHERE auto operator=(const auto& value) const {
    return functional::join<assign_rule>(*this, value);
  }
};

#define IMPEL_THRUST_BINARY(name, op, is_pure)                 \
  IMPEL_THRUST_RULE(name, is_pure, a op b, auto&& a, auto&& b) \
  IMPEL_CALLS_ANYWHERE                                         \
  template <class A, class B>                                  \
    requires(is_actor<A> || is_actor<B>)                       \
  IMPEL_HOST_DEVICE auto operator op(const A& a, const B& b) { \
    return functional::join<name>(a, b);                       \
  }
#define IMPEL_THRUST_ARITHMETIC(name, op)    \
  IMPEL_THRUST_BINARY(name##_rule, op, true) \
  IMPEL_THRUST_BINARY(name##_assign_rule, op## =, false)
#define IMPEL_THRUST_UNARY(name, op, is_pure, result, ...)                                                  \
  IMPEL_THRUST_RULE(name, is_pure, result, auto&& a)                                                        \
  template <class Node>                                                                                     \
  IMPEL_HOST_DEVICE actor<unary<name, Node>> operator op(const actor<Node>& a __VA_OPT__(, ) __VA_ARGS__) { \
    return {{a.node}};                                                                                      \
  }

IMPEL_THRUST_ARITHMETIC(add, +)
IMPEL_THRUST_ARITHMETIC(subtract, -)
IMPEL_THRUST_ARITHMETIC(multiply, *)
IMPEL_THRUST_ARITHMETIC(divide, /)
IMPEL_THRUST_ARITHMETIC(remainder, %)
IMPEL_THRUST_ARITHMETIC(bit_and, &)
IMPEL_THRUST_ARITHMETIC(bit_or, |)
IMPEL_THRUST_ARITHMETIC(bit_xor, ^)
IMPEL_THRUST_ARITHMETIC(left_shift, <<)
IMPEL_THRUST_ARITHMETIC(right_shift, >>)
IMPEL_THRUST_BINARY(equal_rule, ==, true)
IMPEL_THRUST_BINARY(unequal_rule, !=, true)
IMPEL_THRUST_BINARY(less_rule, <, true)
IMPEL_THRUST_BINARY(greater_rule, >, true)
IMPEL_THRUST_BINARY(at_most_rule, <=, true)
IMPEL_THRUST_BINARY(at_least_rule, >=, true)
IMPEL_THRUST_BINARY(and_rule, &&, true)
IMPEL_THRUST_BINARY(or_rule, ||, true)
IMPEL_THRUST_UNARY(promote_rule, +, true, +a)
IMPEL_THRUST_UNARY(negate_rule, -, true, -a)
IMPEL_THRUST_UNARY(not_rule, !, true, !a)
IMPEL_THRUST_UNARY(complement_rule, ~, true, ~a)
IMPEL_THRUST_UNARY(increment_rule, ++, false, ++a)
IMPEL_THRUST_UNARY(decrement_rule, --, false, --a)
IMPEL_THRUST_UNARY(post_increment_rule, ++, false, a++, int)
IMPEL_THRUST_UNARY(post_decrement_rule, --, false, a--, int)
// NOLINTEND(bugprone-macro-parentheses)
#undef IMPEL_THRUST_UNARY
#undef IMPEL_THRUST_ARITHMETIC
#undef IMPEL_THRUST_BINARY
#undef IMPEL_THRUST_RULE

template <int I>
using placeholder_t = actor<argument<I>>;

}  // namespace detail::functional

namespace detail {

template <class Node>
inline constexpr bool takes_copies<functional::actor<Node>> = Node::pure;

}  // namespace detail

namespace placeholders {

IMPEL_THRUST_CONSTANT detail::functional::placeholder_t<0> _1{};
IMPEL_THRUST_CONSTANT detail::functional::placeholder_t<1> _2{};
IMPEL_THRUST_CONSTANT detail::functional::placeholder_t<2> _3{};
IMPEL_THRUST_CONSTANT detail::functional::placeholder_t<3> _4{};
IMPEL_THRUST_CONSTANT detail::functional::placeholder_t<4> _5{};
IMPEL_THRUST_CONSTANT detail::functional::placeholder_t<5> _6{};
IMPEL_THRUST_CONSTANT detail::functional::placeholder_t<6> _7{};
IMPEL_THRUST_CONSTANT detail::functional::placeholder_t<7> _8{};
IMPEL_THRUST_CONSTANT detail::functional::placeholder_t<8> _9{};
IMPEL_THRUST_CONSTANT detail::functional::placeholder_t<9> _10{};

}  // namespace placeholders

IMPEL_THRUST_END
