#pragma once

#include <thrust/iterator/iterator_adaptor.h>

IMPEL_THRUST_BEGIN

template <class Items, class Indices>
class permutation_iterator
    : public iterator_adaptor<permutation_iterator<Items, Indices>, Indices, detail::it_value_t<Items>,
                              detail::common_system_t<Items, Indices>, use_default,
                              detail::it_reference_t<Items>> {
 public:
  permutation_iterator()
    requires std::is_default_constructible_v<Items>
  = default;
  IMPEL_ANYWHERE explicit permutation_iterator(Items items, Indices indices)
      : permutation_iterator::iterator_adaptor(indices), items_(items) {}

  IMPEL_CALLS_ANYWHERE
  template <class OtherItems, class OtherIndices>
    requires std::is_convertible_v<OtherItems, Items> && std::is_convertible_v<OtherIndices, Indices>
  IMPEL_HOST_DEVICE permutation_iterator(const permutation_iterator<OtherItems, OtherIndices>& other)
      : permutation_iterator(other.items_, other.base()) {}

  IMPEL_ANYWHERE auto with_bases(auto lower) const {
    return impel::permutation_iterator(lower(items_), lower(this->base()));
  }

 private:
  friend class iterator_core_access;
  template <class, class>
  friend class permutation_iterator;

  IMPEL_ANYWHERE detail::it_reference_t<Items> dereference() const {
    return *(items_ + static_cast<detail::it_value_t<Indices>>(*this->base()));
  }

  Items items_{};
};

IMPEL_CALLS_ANYWHERE
template <class Items, class Indices>
IMPEL_HOST_DEVICE permutation_iterator<Items, Indices> make_permutation_iterator(Items items,
                                                                                 Indices indices) {
  return permutation_iterator<Items, Indices>(items, indices);
}

IMPEL_THRUST_END
