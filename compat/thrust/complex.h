// Thrust's complex numbers, which mix precisions and convert to and from the standard's. Their functions are
// libcu++'s.
#pragma once

#include <thrust/detail/pointer.h>

#include <complex>
#include <istream>
#if IMPEL_THRUST_HAS_LIBCUDACXX
#include <cuda/std/complex>
#endif

IMPEL_THRUST_BEGIN

template <class T>
struct complex;

namespace detail {

template <class T>
inline constexpr bool is_complex = false;
template <class T>
inline constexpr bool is_complex<complex<T>> = true;

/// The complex number of any library.
template <class Z>
concept any_complex =
    is_complex<Z> || one_of<Z, std::complex<typename Z::value_type>, lib::complex<typename Z::value_type>>;

/// What may stand beside a complex number as a real one.
template <class X, class T>
concept real_for =
    !any_complex<X> && !wrapped_reference<X> && requires { typename std::common_type_t<X, T>; };

/// The standard's accessors are not marked for kernels, but its layout is given.
template <any_complex Z>
IMPEL_HOST_DEVICE typename Z::value_type part(const Z& z, int index) {
  return reinterpret_cast<const typename Z::value_type*>(&z)[index];
}

}  // namespace detail

template <class T>
struct alignas(2 * sizeof(T)) complex {
  using value_type = T;

  complex() = default;
  IMPEL_HOST_DEVICE constexpr complex(const T& re, const T& im = T()) : re_(re), im_(im) {}
  template <detail::any_complex Z>
  IMPEL_HOST_DEVICE complex(const Z& z)
      : re_(static_cast<T>(detail::part(z, 0))), im_(static_cast<T>(detail::part(z, 1))) {}

  operator std::complex<T>() const { return {re_, im_}; }
#if IMPEL_THRUST_HAS_LIBCUDACXX
  IMPEL_HOST_DEVICE operator ::cuda::std::complex<T>() const { return {re_, im_}; }
#endif

  // clang-format off
  IMPEL_HOST_DEVICE constexpr T real() const { return re_; }
  IMPEL_HOST_DEVICE constexpr T imag() const { return im_; }
  IMPEL_HOST_DEVICE T real() const volatile { return re_; }
  IMPEL_HOST_DEVICE T imag() const volatile { return im_; }
  IMPEL_HOST_DEVICE void real(T re) { re_ = re; }
  IMPEL_HOST_DEVICE void imag(T im) { im_ = im; }
  IMPEL_HOST_DEVICE void real(T re) volatile { re_ = re; }
  IMPEL_HOST_DEVICE void imag(T im) volatile { im_ = im; }

  IMPEL_HOST_DEVICE complex& operator+=(const auto& other) { return *this = *this + value_of(other); }
  IMPEL_HOST_DEVICE complex& operator-=(const auto& other) { return *this = *this - value_of(other); }
  IMPEL_HOST_DEVICE complex& operator*=(const auto& other) { return *this = *this * value_of(other); }
  IMPEL_HOST_DEVICE complex& operator/=(const auto& other) { return *this = *this / value_of(other); }
  // clang-format on

 private:
  template <class X>
  IMPEL_HOST_DEVICE static impel::detail::read_as_t<X> value_of(const X& x) {
    return x;  // NOLINT(bugprone-return-const-ref-from-parameter)
  }

  T re_, im_;
};

namespace detail {

template <class A, class B>
using common_complex = complex<std::common_type_t<A, B>>;

template <class T>
IMPEL_HOST_DEVICE lib::complex<T> standard(const complex<T>& z) {
  return {z.real(), z.imag()};
}

/// Scaling by the larger part of the divisor keeps its square in range.
template <class T>
IMPEL_HOST_DEVICE complex<T> quotient(const complex<T>& a, const complex<T>& b) {
  const auto size = [](T x) { return x < T(0) ? -x : x; };
  const T scale = std::is_floating_point_v<T> ? impel::detail::most<T>(size(b.real()), size(b.imag())) : T(1);
  const T re = b.real() / scale, im = b.imag() / scale, squared = re * re + im * im;
  const T x = a.real() / scale, y = a.imag() / scale;
  return {(x * re + y * im) / squared, (y * re - x * im) / squared};
}

}  // namespace detail

// Each operator for two complex numbers, and with a real one on either side. The result has the wider
// precision. NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPEL_THRUST_OPERAND_CASE(name, Left, Right, LeftAs, RightAs, constraint, ...)        \
  template <class A, class B>                                                                 \
    requires(constraint)                                                                      \
  IMPEL_HOST_DEVICE detail::common_complex<A, B> name(const Left& left, const Right& right) { \
    using T = std::common_type_t<A, B>;                                                       \
    const auto a = static_cast<LeftAs>(left);                                                 \
    const auto b = static_cast<RightAs>(right);                                               \
    return __VA_ARGS__;                                                                       \
  }
#define IMPEL_THRUST_BOTH(name, ...) \
  IMPEL_THRUST_OPERAND_CASE(name, complex<A>, complex<B>, complex<T>, complex<T>, true, __VA_ARGS__)
#define IMPEL_THRUST_REAL_RIGHT(name, ...) \
  IMPEL_THRUST_OPERAND_CASE(name, complex<A>, B, complex<T>, T, (detail::real_for<B, A>), __VA_ARGS__)
#define IMPEL_THRUST_REAL_LEFT(name, ...) \
  IMPEL_THRUST_OPERAND_CASE(name, A, complex<B>, T, complex<T>, (detail::real_for<A, B>), __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
IMPEL_THRUST_BOTH(operator+, complex<T>(a.real() + b.real(), a.imag() + b.imag()))
IMPEL_THRUST_REAL_RIGHT(operator+, complex<T>(a.real() + b, a.imag()))
IMPEL_THRUST_REAL_LEFT(operator+, complex<T>(a + b.real(), b.imag()))
IMPEL_THRUST_BOTH(operator-, complex<T>(a.real() - b.real(), a.imag() - b.imag()))
IMPEL_THRUST_REAL_RIGHT(operator-, complex<T>(a.real() - b, a.imag()))
IMPEL_THRUST_REAL_LEFT(operator-, complex<T>(a - b.real(), -b.imag()))
IMPEL_THRUST_BOTH(operator*, complex<T>(a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()))
IMPEL_THRUST_REAL_RIGHT(operator*, complex<T>(a.real() * b, a.imag() * b))
IMPEL_THRUST_REAL_LEFT(operator*, complex<T>(a * b.real(), a * b.imag()))
IMPEL_THRUST_BOTH(operator/, detail::quotient(a, b))
IMPEL_THRUST_REAL_RIGHT(operator/, complex<T>(a.real() / b, a.imag() / b))
IMPEL_THRUST_REAL_LEFT(operator/, detail::quotient(complex<T>(a), b))
IMPEL_THRUST_BOTH(pow, detail::lib::pow(detail::standard(a), detail::standard(b)))
IMPEL_THRUST_REAL_RIGHT(pow, detail::lib::pow(detail::standard(a), b))
IMPEL_THRUST_REAL_LEFT(pow, detail::lib::pow(a, detail::standard(b)))
#undef IMPEL_THRUST_REAL_LEFT
#undef IMPEL_THRUST_REAL_RIGHT
#undef IMPEL_THRUST_BOTH
#undef IMPEL_THRUST_OPERAND_CASE

template <class T> IMPEL_HOST_DEVICE complex<T> operator+(const complex<T>& z) { return z; }
template <class T> IMPEL_HOST_DEVICE complex<T> operator-(const complex<T>& z) { return complex<T>(-z.real(), -z.imag()); }
template <class T> IMPEL_HOST_DEVICE complex<T> conj(const complex<T>& z) { return complex<T>(z.real(), -z.imag()); }
template <class T> IMPEL_HOST_DEVICE T norm(const complex<T>& z) { return z.real() * z.real() + z.imag() * z.imag(); }
template <class T> IMPEL_HOST_DEVICE T abs(const complex<T>& z) { return detail::lib::abs(detail::standard(z)); }
template <class T> IMPEL_HOST_DEVICE T arg(const complex<T>& z) { return detail::lib::arg(detail::standard(z)); }
// clang-format on

template <class A, class B>
IMPEL_HOST_DEVICE detail::common_complex<A, B> polar(const A& radius, const B& angle = 0) {
  using T = std::common_type_t<A, B>;
  return complex<T>(T(radius) * detail::lib::cos(T(angle)), T(radius) * detail::lib::sin(T(angle)));
}

#define IMPEL_THRUST_COMPLEX_FUNCTION(name)                \
  template <class T>                                       \
  IMPEL_HOST_DEVICE complex<T> name(const complex<T>& z) { \
    return detail::lib::name(detail::standard(z));         \
  }
IMPEL_THRUST_COMPLEX_FUNCTION(proj)
IMPEL_THRUST_COMPLEX_FUNCTION(exp)
IMPEL_THRUST_COMPLEX_FUNCTION(log)
IMPEL_THRUST_COMPLEX_FUNCTION(log10)
IMPEL_THRUST_COMPLEX_FUNCTION(sqrt)
IMPEL_THRUST_COMPLEX_FUNCTION(cos)
IMPEL_THRUST_COMPLEX_FUNCTION(sin)
IMPEL_THRUST_COMPLEX_FUNCTION(tan)
IMPEL_THRUST_COMPLEX_FUNCTION(cosh)
IMPEL_THRUST_COMPLEX_FUNCTION(sinh)
IMPEL_THRUST_COMPLEX_FUNCTION(tanh)
IMPEL_THRUST_COMPLEX_FUNCTION(acos)
IMPEL_THRUST_COMPLEX_FUNCTION(asin)
IMPEL_THRUST_COMPLEX_FUNCTION(atan)
IMPEL_THRUST_COMPLEX_FUNCTION(acosh)
IMPEL_THRUST_COMPLEX_FUNCTION(asinh)
IMPEL_THRUST_COMPLEX_FUNCTION(atanh)
#undef IMPEL_THRUST_COMPLEX_FUNCTION

template <class T, detail::any_complex Z>
IMPEL_HOST_DEVICE bool operator==(const complex<T>& a, const Z& b) {
  return a.real() == detail::part(b, 0) && a.imag() == detail::part(b, 1);
}

template <class T, detail::real_for<T> X>
IMPEL_HOST_DEVICE bool operator==(const complex<T>& a, const X& b) {
  return a.real() == b && a.imag() == T();
}

template <class T, class Char, class Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const complex<T>& z) {
  return out << '(' << z.real() << ',' << z.imag() << ')';
}

template <class T, class Char, class Traits>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, complex<T>& z) {
  if (std::complex<T> read; in >> read) z = read;
  return in;
}

IMPEL_THRUST_END
