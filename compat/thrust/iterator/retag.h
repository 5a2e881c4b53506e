// Moves an iterator to another system.
#pragma once

#include <thrust/iterator/iterator_adaptor.h>

IMPEL_THRUST_BEGIN

namespace detail {

template <class It, class Tag>
struct tagged_iterator : iterator_adaptor<tagged_iterator<It, Tag>, It, use_default, Tag> {
  using tagged_iterator::iterator_adaptor::iterator_adaptor;

  IMPEL_ANYWHERE auto with_bases(auto lower) const { return lower(this->base()); }
};

template <class It>
inline constexpr bool is_tagged = false;
template <class It, class Tag>
inline constexpr bool is_tagged<tagged_iterator<It, Tag>> = true;

}  // namespace detail

IMPEL_CALLS_ANYWHERE
template <class Tag, class It>
IMPEL_HOST_DEVICE auto reinterpret_tag(It it) {
  if constexpr (std::is_pointer_v<It>) {
    return pointer<std::remove_pointer_t<It>, Tag>(it);
  } else if constexpr (requires { typename It::raw_pointer; }) {
    return pointer<typename It::element_type, Tag>(it.get());
  } else if constexpr (detail::is_tagged<It>) {
    return detail::tagged_iterator<typename It::base_type, Tag>(it.base());
  } else {
    return detail::tagged_iterator<It, Tag>(it);
  }
}

/// The same, between systems of which one derives from the other.
IMPEL_CALLS_ANYWHERE
template <class Tag, class It>
  requires std::is_convertible_v<iterator_system_t<It>, Tag> ||
           std::is_convertible_v<Tag, iterator_system_t<It>>
IMPEL_HOST_DEVICE auto retag(It it) {
  return thrust::reinterpret_tag<Tag>(it);
}

IMPEL_THRUST_END
