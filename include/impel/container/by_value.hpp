// What depends on the values of a vector's items: comparisons, `erase` and `erase_if`. The items' operators
// run on the host, so a GPU's vector is copied there first.
#pragma once

#include <impel/container/basic_vector.hpp>

#include <compare>

namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE {

template <class T, class Allocator>
const std::vector<T, Allocator>& host_items(const std::vector<T, Allocator>& items) {
  return items;  // NOLINT(bugprone-return-const-ref-from-parameter): callers pass lvalues
}

template <class T, class Allocator, memory_kind Memory>
decltype(auto) host_items(const basic_vector<T, Allocator, Memory>& items) {
  if constexpr (Memory == memory_kind::host) {
    return items;
  } else {
    return host_vector<T>(items);
  }
}

/// `<=>` where the type has it, and else what `<` implies.
template <class T>
auto three_way(const T& a, const T& b) {
  if constexpr (std::three_way_comparable<T>) {
    return a <=> b;
  } else {
    if (a < b) return std::weak_ordering::less;
    return b < a ? std::weak_ordering::greater : std::weak_ordering::equivalent;
  }
}

}  // namespace impel::detail::inline IMPEL_MEMORY_NAMESPACE

namespace impel::inline IMPEL_MEMORY_NAMESPACE {

template <class T, class Allocator, memory_kind Memory, detail::vector_of<T> Other>
bool operator==(const basic_vector<T, Allocator, Memory>& a, const Other& b) {
  if (a.size() != b.size()) return false;
  const auto& left = detail::host_items(a);
  const auto& right = detail::host_items(b);
  return std::equal(left.begin(), left.end(), right.begin());
}

template <class T, class Allocator, memory_kind Memory, detail::vector_of<T> Other>
  requires requires(const T& item) { item < item; }
auto operator<=>(const basic_vector<T, Allocator, Memory>& a, const Other& b) {
  const auto& left = detail::host_items(a);
  const auto& right = detail::host_items(b);
  using order = decltype(detail::three_way<T>(left[0], right[0]));
  for (size_t i = 0; i < left.size() && i < right.size(); ++i) {
    if (const order found = detail::three_way<T>(left[i], right[i]); std::is_neq(found)) return found;
  }
  return order(left.size() <=> right.size());
}

/// Returns how many items it removed.
template <class T, class Allocator, memory_kind Memory, class Predicate>
size_t erase_if(basic_vector<T, Allocator, Memory>& items, Predicate predicate) {
  const size_t before = items.size();
  if constexpr (Memory == memory_kind::host) {
    items.erase(std::remove_if(items.begin(), items.end(), predicate), items.end());
  } else {
    host_vector<T> kept(items);
    if (erase_if(kept, predicate) > 0) items = kept;
  }
  return before - items.size();
}

template <class T, class Allocator, memory_kind Memory, class Value = T>
size_t erase(basic_vector<T, Allocator, Memory>& items, const Value& value) {
  // A copy, if it could be one of the items.
  std::conditional_t<same<Value, T> && std::is_copy_constructible_v<T>, T, detail::read_as_t<Value>>
      unwanted = value;
  return impel::erase_if(items, [&](const T& item) { return item == unwanted; });
}

}  // namespace impel::inline IMPEL_MEMORY_NAMESPACE
