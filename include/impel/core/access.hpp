// Reads and writes through any iterator.
#pragma once

#include <impel/core/numbers.hpp>

namespace impel::detail {

template <class It>
using reference_t = decltype(lib::declval<const It&>()[int64_t{}]);

template <class It>
struct value_of {
  using type = lib::remove_cvref_t<reference_t<It>>;
};
template <class It>
  requires requires { typename It::value_type; }
struct value_of<It> {
  using type = typename It::value_type;
};

template <class It>
using value_t = typename value_of<It>::type;

/// In place of an input or an output.
struct absent {
  using value_type = void;
};

/// The item itself, never a proxy for it.
IMPEL_CALLS_ANYWHERE
template <class It>
IMPEL_HOST_DEVICE decltype(auto) read(const It& it, int64_t index) {
  if constexpr (same<value_t<It>, void>) {
    return it[index];
  } else if constexpr (lib::is_lvalue_reference_v<reference_t<It>>) {
    return static_cast<const lib::remove_reference_t<reference_t<It>>&>(it[index]);
  } else {
    return static_cast<value_t<It>>(it[index]);
  }
}

/// Assigns `value`, converting to a number's type explicitly.
IMPEL_CALLS_ANYWHERE
template <class Place, class T>
IMPEL_HOST_DEVICE void assign(Place&& place, const T& value) {
  using stored = lib::remove_reference_t<Place>;
  if constexpr ((number<stored> && number<T>) || (paired<stored> && paired<T>)) {
    place = detail::convert<stored>(value);
  } else {
    static_cast<Place&&>(place) = value;
  }
}

IMPEL_CALLS_ANYWHERE
template <class Output, class T>
IMPEL_HOST_DEVICE void store(const Output& output, int64_t index, const T& value) {
  detail::assign(output[index], value);
}

/// How many items a call has: `bound`, unless memory holds a smaller count by the time that the call runs.
struct length {
  int64_t bound;
  const int64_t* count = nullptr;

  IMPEL_HOST_DEVICE int64_t get() const { return count ? clamp<int64_t>(*count, 0, bound) : bound; }
};

/// Stands for the number `size.get() + Offset`, which it reads at each use.
template <int Offset>
struct late_number {
  length size;

  IMPEL_HOST_DEVICE operator int64_t() const { return size.get() + Offset; }
};

}  // namespace impel::detail
