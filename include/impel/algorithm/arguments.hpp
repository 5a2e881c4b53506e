// What the public calls accept, and how they check it.
#pragma once

#include <impel/algorithm/mistakes.hpp>
#include <impel/core/accumulator.hpp>
#include <impel/iterator/ranges.hpp>

#include <numeric>  // has the operators of <functional>, which is slow to compile

/// Gives an algorithm that takes a range the form that takes two iterators, and names its mistakes.
#define IMPEL_ALSO_WITH_ITERATORS(name)                                                                \
  IMPEL_NAME_MISTAKES(name)                                                                            \
  IMPEL_CALLS_ANYWHERE                                                                                 \
  template <execution_policy Policy, indexable_iterator It, class... Rest>                             \
    requires(!input_range<It>)                                                                         \
  IMPEL_HOST_DEVICE auto name(const Policy& policy, const It& first, const It& last, Rest&&... rest) { \
    return IMPEL_BUILD_NAMESPACE::name(policy, detail::iterator_range<It>{first, last},                \
                                       static_cast<Rest&&>(rest)...);                                  \
  }

namespace impel::detail {

// The standard's operators mean the same as Impel's, which also run in kernels and have fast paths.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPEL_ADOPT_STANDARD_OPERATOR(name)                                   \
  template <class T>                                                          \
    requires(same<T, void> || number<T>)                                      \
  struct op_parts<std::name<T>> {                                             \
    using named_type = T;                                                     \
    IMPEL_HOST_DEVICE static name<> plain(const std::name<T>&) { return {}; } \
  };
IMPEL_ADOPT_STANDARD_OPERATOR(plus)
IMPEL_ADOPT_STANDARD_OPERATOR(multiplies)
IMPEL_ADOPT_STANDARD_OPERATOR(bit_and)
IMPEL_ADOPT_STANDARD_OPERATOR(bit_or)
IMPEL_ADOPT_STANDARD_OPERATOR(bit_xor)
// NOLINTEND(bugprone-macro-parentheses)
#undef IMPEL_ADOPT_STANDARD_OPERATOR

/// In place of an output: the call returns the result.
struct returned {
  using value_type = void;
};

template <class T>
inline constexpr bool is_counted = false;
template <class It>
inline constexpr bool is_counted<counted_range<It>> = true;

/// Set while a call only finds the size of its scratch memory. Its pointers then need not be real ones.
inline thread_local bool sizing_scratch = false;

/// The most items that this build can index.
inline constexpr int64_t max_items = IMPEL_OFFSET_BITS == 32 ? 0x7fff'ffff : max_int64;

}  // namespace impel::detail

namespace impel {

/// A range whose items `Policy` can reach.
template <class Range, class Policy>
concept range_for = input_range<Range> && reachable_by<Range, Policy>;

/// The same, or `counted(range, count)`.
template <class T, class Policy>
concept countable_for =
    (input_range<T> || detail::is_counted<std::remove_cvref_t<T>>) && reachable_by<T, Policy>;

/// A range that `Policy` can reach, or an iterator to the first of its items.
template <class T, class Policy>
concept items_for = (input_range<T> || indexable_iterator<T>) && reachable_by<T, Policy>;

/// `Op` combines two values of type `T` into a third.
template <class Op, class T>
concept reduction_operator = detail::device_lambda<Op> ||
                             requires(detail::plain_op_t<Op>& op, const T& x) { static_cast<T>(op(x, x)); };

}  // namespace impel

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

IMPEL_HOST_DEVICE int64_t checked_count(const char* call, int64_t count) {
  require(count >= 0, call, "a range ends before it begins");
  require(count <= max_items, call, "more than 2^31 - 1 items, in a build with 32-bit offsets");
  return count;
}

/// The number of items in a range. After an iterator there can be any number.
IMPEL_CALLS_ANYWHERE
template <class Policy, class T>
IMPEL_HOST_DEVICE int64_t room_in(const char* call, T& items) {
  require(IMPEL_DEVICE_PASS || Policy::runs_on == back_end::cuda || !in_gpu_memory<T>, call,
          "on the host, seq cannot reach device memory");
  if constexpr (input_range<T>) {
    return checked_count(call, detail::size_of(items));
  } else {
    return max_items;
  }
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class T>
IMPEL_HOST_DEVICE length length_of(const char* call, T& items) {
  if constexpr (is_counted<std::remove_const_t<T>>) {
    return {detail::room_in<Policy>(call, items.all), items.count};
  } else {
    return {detail::room_in<Policy>(call, items)};
  }
}

/// A second input, which must have `count` items.
IMPEL_CALLS_ANYWHERE
template <class Policy, class T>
IMPEL_HOST_DEVICE auto lower_other(const char* call, T& items, int64_t count) {
  require(detail::room_in<Policy>(call, items) >= count, call, "one input is shorter than the other");
  return detail::lower_input(items);
}

/// `lower` for items that the call writes.
IMPEL_CALLS_ANYWHERE
template <class T>
IMPEL_HOST_DEVICE auto lower_written(T& items) {
  using lowered = decltype(detail::lower(items));
  static_assert(!std::is_const_v<std::remove_pointer_t<lowered>>, "The call writes to items that are const");
  return detail::lower(items);
}

/// Where `count` results go.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Output>
IMPEL_HOST_DEVICE auto lower_output(const char* call, Output& output, int64_t count) {
  if constexpr (same<std::remove_const_t<Output>, returned>) {
    return output;
  } else {
    require(detail::room_in<Policy>(call, output) >= count, call, "the output is too short");
    return detail::lower_written(output);
  }
}

/// Whether two runs of items are known to share memory.
IMPEL_CALLS_ANYWHERE
template <class A, class B>
IMPEL_HOST_DEVICE bool overlap(const A& a, int64_t a_count, const B& b, int64_t b_count) {
#if !IMPEL_DEVICE_PASS
  if (sizing_scratch) return false;
#endif
  if constexpr (std::is_pointer_v<A> && std::is_pointer_v<B>) {
    const auto a_first = reinterpret_cast<uintptr_t>(a);
    const auto b_first = reinterpret_cast<uintptr_t>(b);
    return a_count > 0 && b_count > 0 && a_first < b_first + b_count * sizeof *b &&
           b_first < a_first + a_count * sizeof *a;
  } else {
    return false;
  }
}

template <class A, class B>
IMPEL_HOST_DEVICE bool shifted(const A& a, const B& b, int64_t count) {
  if constexpr (std::is_pointer_v<A> && std::is_pointer_v<B>) {
    if (sizeof *a == sizeof *b && static_cast<const void*>(a) == b) return false;
  }
  return detail::overlap(a, count, b, count);
}

/// `lower_output` for an output that may be any of the inputs, but may not overlap them in any other way.
IMPEL_CALLS_ANYWHERE
template <class Policy, class Output, class... Inputs>
IMPEL_HOST_DEVICE auto lower_output_of(const char* call, Output& output, int64_t count, Inputs&... inputs) {
  const auto to = detail::lower_output<Policy>(call, output, count);
  require(!(detail::shifted(detail::lower(inputs), to, count) || ...), call,
          "the output overlaps an input without being it");
  return to;
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE
