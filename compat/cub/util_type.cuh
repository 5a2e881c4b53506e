// The small types that CUB's calls take and return, and its type traits.
#pragma once

#include <cub/config.cuh>
#include <cuda/std/limits>
#include <impel/core/key_order.hpp>
#include <impel/core/operators.hpp>

#ifndef __CUDACC_RTC__
#include <vector_types.h>

#include <iosfwd>
#endif

// NOLINTBEGIN(bugprone-reserved-identifier)
struct __nv_fp8_e4m3;
struct __nv_fp8_e5m2;
// NOLINTEND(bugprone-reserved-identifier)

CUB_NAMESPACE_BEGIN
namespace detail {

namespace lib = ::impel::lib;
namespace native = ::impel::detail;

template <class Iterator>
IMPEL_HOST_DEVICE constexpr auto find_value_type() {
  if constexpr (requires { typename Iterator::value_type; }) {
    return lib::type_identity<typename Iterator::value_type>{};
  } else if constexpr (requires { requires lib::is_void_v<lib::remove_pointer_t<Iterator>>; }) {
    return lib::type_identity<void>{};
  } else {
    return lib::remove_cvref<decltype(lib::declval<Iterator&>()[0])>{};
  }
}

/// An iterator's value type, or the item type of an array or a span.
template <class Iterator>
using it_value_t = typename decltype(find_value_type<lib::remove_cvref_t<Iterator>>())::type;

/// The first of `Words` into which `T` divides with no misaligned access.
template <class T, class Word, class... Words>
IMPEL_HOST_DEVICE constexpr auto find_word() {
  if constexpr (alignof(T) % alignof(Word) == 0 && sizeof(T) % sizeof(Word) == 0) {
    return lib::type_identity<Word>{};
  } else {
    return find_word<T, Words...>();
  }
}

template <class T, class... Wide>
using word_t = typename decltype(find_word<T, Wide..., unsigned, unsigned short, unsigned char>())::type;

/// A base of CUB's iterators, which a stream accepts, though it shows nothing of them.
struct printed_as_nothing {
#ifndef __CUDACC_RTC__
  template <class Char>
  friend ::std::basic_ostream<Char>& operator<<(::std::basic_ostream<Char>& out, const printed_as_nothing&) {
    return out;
  }
#endif
};

}  // namespace detail

/// Rounds up.
template <int N>
struct Log2 {
  static constexpr int VALUE = ::impel::detail::ceil_log2(N);
};

template <int N>
struct PowerOfTwo {
  static constexpr bool VALUE = (N & (N - 1)) == 0;
};

/// Stands for the values of a call that has none.
struct NullType {
  using value_type = NullType;

  NullType() = default;
  template <class T>
  IMPEL_HOST_DEVICE explicit NullType(const T&) {}
  template <class T>
  IMPEL_HOST_DEVICE NullType& operator=(const T&) {
    return *this;
  }
  friend IMPEL_HOST_DEVICE bool operator==(const NullType&, const NullType&) { return true; }
};

/// A value that is read only when the work runs.
template <class T, class Iterator = T*>
struct FutureValue {
  using value_type = T;
  using iterator_type = Iterator;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE explicit FutureValue(Iterator where) : iterator(where) {}
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE operator T() const noexcept { return *iterator; }

  Iterator iterator;
};

template <class Iterator>
FutureValue(Iterator) -> FutureValue<detail::it_value_t<Iterator>, Iterator>;

template <class K, class V>
struct KeyValuePair {
  using Key = K;
  using Value = V;

  Key key;
  Value value;

  KeyValuePair() = default;
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE KeyValuePair(const Key& first, const Value& second) : key(first), value(second) {}

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE bool operator==(const KeyValuePair& other) const {
    return key == other.key && value == other.value;
  }

#ifndef __CUDACC_RTC__
  template <class Char>
  friend ::std::basic_ostream<Char>& operator<<(::std::basic_ostream<Char>& out, const KeyValuePair& pair) {
    return out << '(' << pair.key << ',' << pair.value << ')';
  }
#endif
};

template <class T>
struct DoubleBuffer {
  T* d_buffers[2]{};
  int selector = 0;

  DoubleBuffer() = default;
  IMPEL_HOST_DEVICE DoubleBuffer(T* current, T* alternate) : d_buffers{current, alternate} {}

  IMPEL_HOST_DEVICE T* Current() const { return d_buffers[selector]; }
  IMPEL_HOST_DEVICE T* Alternate() const { return d_buffers[selector ^ 1]; }
};

template <class T>
struct AlignBytes {
  static constexpr unsigned ALIGN_BYTES = alignof(T);
  using Type = detail::lib::remove_cv_t<T>;
};

/// The widest words in which each kind of instruction can move a `T`.
template <class T>
struct UnitWord {
  static constexpr auto ALIGN_BYTES = alignof(T);
  using ShuffleWord = detail::word_t<T>;
  using VolatileWord = detail::word_t<T, unsigned long long>;
  using DeviceWord = detail::word_t<T, ulonglong2, unsigned long long>;
  using TextureWord = detail::word_t<T, uint4, uint2>;
};

/// Room for a `T` that runs no constructor, so that it can be in a union or in shared memory.
template <class T>
struct Uninitialized {
  using DeviceWord = typename UnitWord<T>::DeviceWord;
  static constexpr ::impel::size_t DATA_SIZE = sizeof(T);
  static constexpr ::impel::size_t WORD_SIZE = sizeof(DeviceWord);
  static constexpr ::impel::size_t WORDS = DATA_SIZE / WORD_SIZE;

  alignas(T) DeviceWord storage[WORDS];

  IMPEL_HOST_DEVICE T& Alias() { return reinterpret_cast<T&>(*this); }
};

inline constexpr int MAX_VEC_ELEMENTS = 4;

namespace detail {

// clang-format off
template <class T, int N> struct vector_of;
template <class T> struct vector_of<T, 1> { struct type { T x; }; };
template <class T> struct vector_of<T, 2> { struct type { T x, y; }; };
template <class T> struct vector_of<T, 3> { struct type { T x, y, z; }; };
template <class T> struct vector_of<T, 4> { struct type { T x, y, z, w; }; };
#define IMPEL_CUB_VECTORS(T, name, suffix)                               \
  template <> struct vector_of<T, 1> { using type = name##1; };          \
  template <> struct vector_of<T, 2> { using type = name##2; };          \
  template <> struct vector_of<T, 3> { using type = name##3; };          \
  template <> struct vector_of<T, 4> { using type = name##4##suffix; };
IMPEL_CUB_VECTORS(bool, uchar, )
IMPEL_CUB_VECTORS(char, char, )
IMPEL_CUB_VECTORS(signed char, char, )
IMPEL_CUB_VECTORS(unsigned char, uchar, )
IMPEL_CUB_VECTORS(short, short, )
IMPEL_CUB_VECTORS(unsigned short, ushort, )
IMPEL_CUB_VECTORS(int, int, )
IMPEL_CUB_VECTORS(unsigned, uint, )
IMPEL_CUB_VECTORS(long, long, _16a)
IMPEL_CUB_VECTORS(unsigned long, ulong, _16a)
IMPEL_CUB_VECTORS(long long, longlong, _16a)
IMPEL_CUB_VECTORS(unsigned long long, ulonglong, _16a)
IMPEL_CUB_VECTORS(float, float, )
IMPEL_CUB_VECTORS(double, double, _16a)
#undef IMPEL_CUB_VECTORS
// clang-format on

}  // namespace detail

/// CUDA's vector type of `N` items, where it has one.
template <class T, int N>
struct CubVector : detail::vector_of<T, N>::type {
  using BaseType = T;
  using Type = detail::lib::conditional_t<detail::lib::is_arithmetic_v<T>,
                                          typename detail::vector_of<T, N>::type, CubVector>;

  IMPEL_HOST_DEVICE CubVector operator+(const CubVector& other) const { return with(other, ::impel::plus{}); }
  IMPEL_HOST_DEVICE CubVector operator-(const CubVector& other) const {
    return with(other, ::impel::minus{});
  }

 private:
  template <class Op>
  IMPEL_HOST_DEVICE CubVector with(const CubVector& other, Op op) const {
    CubVector result = *this;
    result.x = op(result.x, other.x);
    if constexpr (N > 1) result.y = op(result.y, other.y);
    if constexpr (N > 2) result.z = op(result.z, other.z);
    if constexpr (N > 3) result.w = op(result.w, other.w);
    return result;
  }
};

#define CUB_DEFINE_DETECT_NESTED_TYPE(detector, nested)          \
  template <class T>                                             \
      struct detector : ::impel::lib::bool_constant < requires { \
    typename T::nested;                                          \
  }>{};

template <class T, class Op>
    struct BinaryOpHasIdxParam : detail::lib::bool_constant < requires(Op op, T a) {
  op(a, a, 0);
}>{};

enum Category { NOT_A_NUMBER, SIGNED_INTEGER, UNSIGNED_INTEGER, FLOATING_POINT };

/// Users derive a specialisation of `NumericTraits` from this to make a key type of their own sortable.
template <Category Kind, bool Primitive, class Bits, class T>
struct BaseTraits {
  static constexpr Category CATEGORY = Kind;
  static constexpr bool PRIMITIVE = Primitive;
};

template <Category Kind, bool Primitive, class Bits, class T>
  requires(Kind != NOT_A_NUMBER)
struct BaseTraits<Kind, Primitive, Bits, T> {
  using UnsignedBits = Bits;
  static constexpr Category CATEGORY = Kind;
  static constexpr bool PRIMITIVE = Primitive;
  static constexpr Bits HIGH_BIT = Kind == UNSIGNED_INTEGER ? Bits{0} : ::impel::detail::sign_bit<Bits>;
  static constexpr Bits LOWEST_KEY = Kind == FLOATING_POINT ? Bits(~Bits{0}) : HIGH_BIT;
  static constexpr Bits MAX_KEY = Bits(~HIGH_BIT);

  /// To and from unsigned integers in the same order.
  IMPEL_HOST_DEVICE static Bits TwiddleIn(Bits bits) { return bits ^ flips(bits); }
  IMPEL_HOST_DEVICE static Bits TwiddleOut(Bits key) { return key ^ flips(Bits(~key)); }

  IMPEL_HOST_DEVICE static T Max() { return ::cuda::std::numeric_limits<T>::max(); }
  IMPEL_HOST_DEVICE static T Lowest() { return ::cuda::std::numeric_limits<T>::lowest(); }

 private:
  IMPEL_HOST_DEVICE static Bits flips(Bits sign_on_top) {
    return Kind == FLOATING_POINT && (sign_on_top & HIGH_BIT) != 0 ? LOWEST_KEY : HIGH_BIT;
  }
};

namespace detail {

template <class T>
inline constexpr Category category_of =
    ::impel::detail::ieee_float<T> || ::impel::one_of<T, __nv_fp8_e4m3, __nv_fp8_e5m2> ? FLOATING_POINT
    : ::impel::detail::signed_integer<T>                                               ? SIGNED_INTEGER
    : ::impel::detail::integer<T> || ::impel::same<T, bool>                            ? UNSIGNED_INTEGER
                                                                                       : NOT_A_NUMBER;

/// Of the two 64-bit types, CUB names `unsigned long` only for `long`.
template <class T>
using unsigned_bits_t = lib::conditional_t<sizeof(T) == 8 && !::impel::one_of<T, long, unsigned long>,
                                           unsigned long long, ::impel::detail::bits_of<T>>;

}  // namespace detail

template <class T, class = T>
struct NumericTraits
    : BaseTraits<detail::category_of<T>, detail::category_of<T> != NOT_A_NUMBER && sizeof(T) <= 8,
                 detail::unsigned_bits_t<T>, T> {};

template <class T>
using Traits = NumericTraits<detail::lib::remove_cv_t<T>>;

CUB_NAMESPACE_END
