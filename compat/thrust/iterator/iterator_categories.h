// A category says how an iterator moves, and in which system its items are.
#pragma once

#include <thrust/detail/execution_policy.h>

IMPEL_THRUST_BEGIN

struct no_traversal_tag {};
struct incrementable_traversal_tag : no_traversal_tag {};
struct single_pass_traversal_tag : incrementable_traversal_tag {};
struct forward_traversal_tag : single_pass_traversal_tag {};
struct bidirectional_traversal_tag : forward_traversal_tag {};
struct random_access_traversal_tag : bidirectional_traversal_tag {};

namespace detail {

template <class Category, class System, class Traversal>
struct iterator_category_with_system_and_traversal : Category {
  using system = System;
};

template <class Tag, class Standard, class Traversal>
concept at_least = std::is_convertible_v<Tag, Standard> || std::is_convertible_v<Tag, Traversal>;

/// The standard's tag and Thrust's for a tag of either kind.
template <class Tag>
IMPEL_HOST_DEVICE constexpr auto tags_for() {
  if constexpr (at_least<Tag, std::random_access_iterator_tag, random_access_traversal_tag>) {
    return std::type_identity<pair<std::random_access_iterator_tag, random_access_traversal_tag>>{};
  } else if constexpr (at_least<Tag, std::bidirectional_iterator_tag, bidirectional_traversal_tag>) {
    return std::type_identity<pair<std::bidirectional_iterator_tag, bidirectional_traversal_tag>>{};
  } else if constexpr (at_least<Tag, std::forward_iterator_tag, forward_traversal_tag>) {
    return std::type_identity<pair<std::forward_iterator_tag, forward_traversal_tag>>{};
  } else if constexpr (at_least<Tag, std::input_iterator_tag, single_pass_traversal_tag>) {
    return std::type_identity<pair<std::input_iterator_tag, single_pass_traversal_tag>>{};
  } else {
    return std::type_identity<pair<std::output_iterator_tag, incrementable_traversal_tag>>{};
  }
}

template <class Tag>
using standard_tag_t = typename decltype(tags_for<Tag>())::type::first_type;
template <class Tag>
using traversal_tag_t = typename decltype(tags_for<Tag>())::type::second_type;

template <class System, class Tag>
using category_t = std::conditional_t<
    same<System, host_system_tag>, standard_tag_t<Tag>,
    iterator_category_with_system_and_traversal<standard_tag_t<Tag>, System, traversal_tag_t<Tag>>>;

template <class Tag>
using device_category =
    iterator_category_with_system_and_traversal<Tag, device_system_tag, traversal_tag_t<Tag>>;

}  // namespace detail

struct input_device_iterator_tag : detail::device_category<std::input_iterator_tag> {};
struct output_device_iterator_tag : detail::device_category<std::output_iterator_tag> {};
struct forward_device_iterator_tag : detail::device_category<std::forward_iterator_tag> {};
struct bidirectional_device_iterator_tag : detail::device_category<std::bidirectional_iterator_tag> {};
struct random_access_device_iterator_tag : detail::device_category<std::random_access_iterator_tag> {};

using input_host_iterator_tag = std::input_iterator_tag;
using output_host_iterator_tag = std::output_iterator_tag;
using forward_host_iterator_tag = std::forward_iterator_tag;
using bidirectional_host_iterator_tag = std::bidirectional_iterator_tag;
using random_access_host_iterator_tag = std::random_access_iterator_tag;

IMPEL_THRUST_END
