// Declares the enumerations that streams and std::format print by name.
#pragma once

#include <cub/util_namespace.cuh>

#ifdef __CUDACC_RTC__
#define IMPEL_CUB_ENUM(name, ...) enum name { __VA_ARGS__ }
#else
#include <iosfwd>
#include <string_view>
#include <version>
#ifdef __cpp_lib_format
#include <format>
#endif

#define IMPEL_CUB_ENUM(name, ...)                                        \
  enum name { __VA_ARGS__ };                                             \
  constexpr const char* impel_enumerators(name) { return #__VA_ARGS__; } \
  static_assert(true)

CUB_NAMESPACE_BEGIN
namespace detail {

template <class T>
concept named_enum = requires(T value) { impel_enumerators(value); };

template <named_enum Enum>
::std::string_view name_of(Enum value) {
  ::std::string_view rest = impel_enumerators(value);
  for (int i = 0; i < static_cast<int>(value); ++i) {
    const auto space = rest.find(' ');
    if (space == rest.npos) return "<unknown>";
    rest.remove_prefix(space + 1);
  }
  return rest.substr(0, rest.find(','));
}

}  // namespace detail

template <class Traits, detail::named_enum Enum>
::std::basic_ostream<char, Traits>& operator<<(::std::basic_ostream<char, Traits>& out, Enum value) {
  return out << detail::name_of(value);
}

CUB_NAMESPACE_END

#ifdef __cpp_lib_format
template <CUB_NS_QUALIFIER::detail::named_enum Enum>
// NOLINTNEXTLINE(bugprone-std-namespace-modification)
struct std::formatter<Enum, char> : std::formatter<std::string_view> {
  auto format(Enum value, auto& context) const {
    return std::formatter<std::string_view>::format(CUB_NS_QUALIFIER::detail::name_of(value), context);
  }
};
#endif
#endif
