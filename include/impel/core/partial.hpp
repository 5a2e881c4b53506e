// Accumulators in the form that kernels pass around: trivially copyable, and possibly empty.
#pragma once

#include <impel/core/algebra.hpp>

namespace impel::detail {

/// The bits of a value that is not trivially copyable. Each use makes and destroys a proper copy.
template <class T>
struct carried {
  slots<T> bits;
};

template <class Acc, class Op>
IMPEL_HOST_DEVICE constexpr auto choose_working() {
  if constexpr (library_op<Op> && integer<Acc> && sizeof(Acc) < 4) {
    return lib::type_identity<lib::conditional_t<signed_integer<Acc>, int32_t, uint32_t>>{};
  } else if constexpr (library_op<Op> && paired<Acc>) {
    return lib::type_identity<
        lib::conditional_t<Op::rule::template by_component<Acc>, twin<component_t<Acc>>, Acc>>{};
  } else {
    return lib::type_identity<lib::conditional_t<lib::is_trivially_copyable_v<Acc>, Acc, carried<Acc>>>{};
  }
}

/// What a kernel holds an `Acc` as while it applies `Op`.
template <class Acc, class Op>
using working_t = typename decltype(choose_working<Acc, Op>())::type;

template <class Op, class Acc>
IMPEL_DEVICE working_t<Acc, Op> to_working(const Acc& value) {
  if constexpr (same<working_t<Acc, Op>, carried<Acc>>) {
    return bits_as<carried<Acc>>(value);
  } else {
    return detail::convert<working_t<Acc, Op>>(value);
  }
}

template <class Acc, class Working>
IMPEL_DEVICE Acc from_working(const Working& value) {
  if constexpr (same<Working, carried<Acc>>) {
    return value.bits[0];
  } else {
    return detail::convert<Acc>(value);
  }
}

/// The result of folding zero or more items. Operators need no identity element.
template <class T>
struct partial {
  T value = blank<T>();
  uint32_t filled = false;  ///< a whole word, which spares shuffles the packing of bytes
};

}  // namespace impel::detail
