// Builds an instruction's text at compile time, so that one `asm` statement serves a whole family:
//
//   asm("%0;" : : IMPEL_PTX_TEXT("fence", sem_sc, scope_gpu));  // fence.sc.gpu;
//
// An operand that only some variants take is moved into a named register, which the text mentions or not.
#pragma once

#include <impel/ptx/detail/target.hpp>

namespace impel::ptx::detail {

/// A string that can be a template argument, made from a literal or a tag.
struct text {
  char chars[128] = {};
  int size = 0;

  IMPEL_HOST_DEVICE constexpr text(const char* literal) { append(literal); }
  template <class Tag>
    requires lib::is_enum_v<decltype(Tag::value)>
  IMPEL_HOST_DEVICE constexpr text(Tag) : text(spelling(Tag::value)) {}

  IMPEL_HOST_DEVICE constexpr void append(const char* literal) {
    while (*literal != '\0') chars[size++] = *literal++;
  }
};

template <class... Parts>
IMPEL_HOST_DEVICE constexpr text join(const Parts&... parts) {
  text whole = "";
  (whole.append(text(parts).chars), ...);
  return whole;
}

// The "C" constraint accepts only an array that is a variable of its own, with no padding.
template <int... Index>
struct indices {
  using longer = indices<Index..., sizeof...(Index)>;
  template <text Text>
  static constexpr char chars[] = {Text.chars[Index]..., '\0'};
};
template <int Size>
struct indices_below : indices_below<Size - 1>::longer {};
template <>
struct indices_below<0> : indices<> {};

template <text Text>
inline constexpr const char* spell = indices_below<Text.size>::template chars<Text>;

}  // namespace impel::ptx::detail

// An `asm` operand that stands for its arguments, joined.
#define IMPEL_PTX_TEXT(...) \
  IMPEL_PTX_TEXT_CONSTRAINT(::impel::ptx::detail::spell<::impel::ptx::detail::join(__VA_ARGS__)>)
#ifdef __clang_analyzer__  // which does not know "C"
#define IMPEL_PTX_TEXT_CONSTRAINT "l"
#else
#define IMPEL_PTX_TEXT_CONSTRAINT "C"
#endif
