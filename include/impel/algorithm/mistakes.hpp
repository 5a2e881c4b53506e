// Puts the cause of a call that matches no overload into the compiler's first error line. The call then finds
// a deleted overload whose signature spells the mistake, so a requires-expression with it is still false.
#pragma once

#include <impel/algorithm/policy.hpp>

// Both overloads convert their first argument, so they lose to any other that matches: a valid call that
// looks like a mistake, as a copy from the host does, or a caller's own function of that name. The first is a
// template so that it loses ties too.
#define IMPEL_NAME_MISSING_POLICY(name) \
  template <int = 0>                    \
  void name(mistake::the_first_argument_must_be_a_policy, ...) = delete;

#define IMPEL_NAME_MISTAKES(name)                                                                      \
  IMPEL_NAME_MISSING_POLICY(name)                                                                      \
  template <class... Arguments,                                                                        \
            class Mistake = decltype(detail::mistake_in<detail::is_segmented(#name), Arguments...>())> \
  void name(std::type_identity_t<detail::policy_with<Mistake>>, const Arguments&...) = delete;

namespace impel::mistake {

struct the_first_argument_must_be_a_policy {
  template <class T>
    requires(!execution_policy<T>)
  the_first_argument_must_be_a_policy(const T&);
};

struct a_gpu_policy_cannot_reach_host_memory {};
struct a_host_policy_cannot_reach_device_memory {};
struct the_arguments_mix_host_and_device_memory {};
struct iterators_must_have_random_access {};
struct the_input_must_be_a_range_or_two_iterators_of_one_type {};
struct segments_must_come_from_fixed_offsets_or_bounds {};
struct offsets_must_be_a_range_of_integers {};

}  // namespace impel::mistake

namespace impel::segments {

struct of_fixed_size;
template <class Begins, class Ends, bool Adjacent>
struct listed;

}  // namespace impel::segments

namespace impel::detail {

IMPEL_HOST_DEVICE constexpr bool is_segmented(const char* name) {
  for (const char* prefix = "segmented_"; *prefix; ++prefix, ++name) {
    if (*prefix != *name) return false;
  }
  return true;
}

template <class T>
inline constexpr bool is_listed = false;
template <class Begins, class Ends, bool Adjacent>
inline constexpr bool is_listed<segments::listed<Begins, Ends, Adjacent>> = true;

template <class... Arguments>
inline constexpr bool starts_with_pair = false;
template <class It, class... Rest>
inline constexpr bool starts_with_pair<It, It, Rest...> = true;

// Valid calls are examined too, so these try no operator on what may be a value or a function.
template <class T>
concept like_range = requires(T& range) { range.begin(), range.end(); };
template <class T>
concept like_iterator = std::is_pointer_v<T> || (!like_range<T> && requires { typename T::difference_type; });

template <class T>
concept only_steps = (like_range<T> && !input_range<T>) ||
                     (like_iterator<T> && !std::is_pointer_v<T> && !indexable_iterator<T>);

template <class T>
concept has_items = like_iterator<T> || requires(T& range) { range.begin(); };

template <class T>
concept names_host_memory =
    (has_items<T> && in_host_memory<T>) ||
    (is_listed<T> && (in_host_memory<decltype(T::begins)> || in_host_memory<decltype(T::ends)>));
template <class T>
concept names_gpu_memory =
    (has_items<T> && in_gpu_memory<T>) ||
    (is_listed<T> && (in_gpu_memory<decltype(T::begins)> || in_gpu_memory<decltype(T::ends)>));

/// What may be wrong with the arguments after a policy, or `void`.
template <bool Segmented, class First, class... Rest>
auto mistake_in() {
  constexpr bool host = (names_host_memory<First> || ... || names_host_memory<Rest>);
  constexpr bool gpu = (names_gpu_memory<First> || ... || names_gpu_memory<Rest>);
  if constexpr ((only_steps<First> || ... || only_steps<Rest>)) {
    return mistake::iterators_must_have_random_access{};
  } else if constexpr (Segmented && !((same<Rest, segments::of_fixed_size> || is_listed<Rest>) || ...)) {
    return mistake::segments_must_come_from_fixed_offsets_or_bounds{};
  } else if constexpr (!Segmented && like_iterator<First> && !starts_with_pair<First, Rest...>) {
    return mistake::the_input_must_be_a_range_or_two_iterators_of_one_type{};
  } else if constexpr (host && gpu) {
    return mistake::the_arguments_mix_host_and_device_memory{};
  } else if constexpr (host) {
    return mistake::a_gpu_policy_cannot_reach_host_memory{};
  } else if constexpr (gpu) {
    return mistake::a_host_policy_cannot_reach_device_memory{};
  }
}

template <class Mistake>
IMPEL_HOST_DEVICE constexpr bool applies_to(back_end system) {
  if (same<Mistake, mistake::a_gpu_policy_cannot_reach_host_memory>) return system == back_end::cuda;
  if (same<Mistake, mistake::a_host_policy_cannot_reach_device_memory>)
    return system != back_end::cuda && system != back_end::serial;
  return !same<Mistake, void>;
}

/// Made from the policies under which `Mistake` is one. Under others the compiler lists the call's forms as
/// usual.
template <class Mistake>
struct policy_with {
  template <execution_policy Policy>
    requires(detail::applies_to<Mistake>(Policy::runs_on))
  policy_with(const Policy&);
};

}  // namespace impel::detail
