// The tags that stand for an instruction's qualifiers: `sem_acquire` for `.acquire`, and so on.
#pragma once

#include <impel/ptx/detail/spell.hpp>

namespace impel::ptx {

/// A `std::integral_constant` whose conversion also works in device code.
template <class T, T Value>
struct constant {
  static constexpr T value = Value;
  IMPEL_HOST_DEVICE constexpr operator T() const { return Value; }
};

// Each kind of qualifier is listed once, as X(kind, name, spelling).
// clang-format off
#define IMPEL_PTX_TAGS_sem(X)                                                                    \
  X(sem, acq_rel, ".acq_rel") X(sem, acquire, ".acquire") X(sem, relaxed, ".relaxed")            \
  X(sem, release, ".release") X(sem, sc, ".sc") X(sem, weak, ".weak")
#define IMPEL_PTX_TAGS_scope(X)                                                                  \
  X(scope, cta, ".cta") X(scope, cluster, ".cluster") X(scope, gpu, ".gpu") X(scope, sys, ".sys")
#define IMPEL_PTX_TAGS_space(X)                                                                  \
  X(space, global, ".global") X(space, shared, ".shared::cta") X(space, cluster, ".shared::cluster")
#define IMPEL_PTX_TAGS_op(X)                                                                     \
  X(op, add, ".add") X(op, min, ".min") X(op, max, ".max") X(op, inc, ".inc") X(op, dec, ".dec") \
  X(op, and_op, ".and") X(op, or_op, ".or") X(op, xor_op, ".xor")
// clang-format on

// For the kind `sem`, these define the enumeration `dot_sem`, the template `sem_t`, and for each name a type
// and a constant such as `sem_acquire_t` and `sem_acquire`.
#define IMPEL_PTX_ENUMERATOR(kind, name, spelled) name,
#define IMPEL_PTX_SPELLING(kind, name, spelled) spelled,
#define IMPEL_PTX_TAG(kind, name, spelled)              \
  using kind##_##name##_t = kind##_t<dot_##kind::name>; \
  inline constexpr kind##_##name##_t kind##_##name{};
#define IMPEL_PTX_KIND(kind)                                                     \
  enum class dot_##kind{IMPEL_PTX_TAGS_##kind(IMPEL_PTX_ENUMERATOR)};            \
  IMPEL_HOST_DEVICE constexpr const char* spelling(dot_##kind value) {           \
    const char* const spellings[] = {IMPEL_PTX_TAGS_##kind(IMPEL_PTX_SPELLING)}; \
    return spellings[static_cast<int>(value)];                                   \
  }                                                                              \
  template <dot_##kind Value>                                                    \
  using kind##_t = constant<dot_##kind, Value>;                                  \
  IMPEL_PTX_TAGS_##kind(IMPEL_PTX_TAG)

IMPEL_PTX_KIND(sem)
IMPEL_PTX_KIND(scope)
IMPEL_PTX_KIND(space)
IMPEL_PTX_KIND(op)

#undef IMPEL_PTX_KIND
#undef IMPEL_PTX_TAG
#undef IMPEL_PTX_SPELLING
#undef IMPEL_PTX_ENUMERATOR
#undef IMPEL_PTX_TAGS_op
#undef IMPEL_PTX_TAGS_space
#undef IMPEL_PTX_TAGS_scope
#undef IMPEL_PTX_TAGS_sem

/// Whether a tensor copy signals a barrier in the destination block (1), or in either block of its pair (2).
enum class dot_cta_group { cta_group_1, cta_group_2 };
IMPEL_HOST_DEVICE constexpr const char* spelling(dot_cta_group value) {
  return value == dot_cta_group::cta_group_1 ? ".cta_group::1" : ".cta_group::2";
}
template <dot_cta_group Value>
using cta_group_t = constant<dot_cta_group, Value>;
using cta_group_1_t = cta_group_t<dot_cta_group::cta_group_1>;
using cta_group_2_t = cta_group_t<dot_cta_group::cta_group_2>;
inline constexpr cta_group_1_t cta_group_1{};
inline constexpr cta_group_2_t cta_group_2{};

/// An operand that must be known at compile time.
template <int N>
using n32_t = constant<int, N>;

namespace detail {

template <class T, class... Allowed>
concept one_of = (lib::is_same_v<T, Allowed> || ...);

template <class Sem>
concept acquire_or_relaxed = one_of<Sem, sem_acquire_t, sem_relaxed_t>;
template <class Sem>
concept release_or_relaxed = one_of<Sem, sem_release_t, sem_relaxed_t>;
template <class Scope>
concept cta_or_cluster = one_of<Scope, scope_cta_t, scope_cluster_t>;
template <class Space>
concept shared_or_cluster = one_of<Space, space_shared_t, space_cluster_t>;

}  // namespace detail
}  // namespace impel::ptx
