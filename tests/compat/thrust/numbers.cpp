#include <thrust/complex.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>

#include <complex>
#include <sstream>

#include "support.hpp"

namespace numbers {

using complex = thrust::complex<double>;

static_assert(alignof(complex) == 16 && std::is_same_v<decltype(thrust::complex<float>() * 2.0), complex>);

void expect_near(std::complex<double> actual, std::complex<double> expected) {
  EXPECT_LE(std::abs(actual - expected), 1e-12 * std::abs(expected)) << actual << " is not " << expected;
}

TEST(Complex, AgreesWithTheStandards) {
  const std::complex<double> a(0.5, -1.25), b(2, 3);
  const complex x = a, y = b;
  expect_near(x * y - 2 * x + 1.f, a * b - 2. * a + 1.);
  expect_near(x / y, a / b);
  expect_near(1 / y, 1. / b);
  expect_near(complex(1e300, 1e300) / complex(1e300, -1e300), {0, 1});
  expect_near(thrust::pow(x, y), std::pow(a, b));
  expect_near(thrust::pow(x, 3), std::pow(a, 3));
  expect_near(thrust::exp(x) + thrust::log(y) + thrust::sqrt(x), std::exp(a) + std::log(b) + std::sqrt(a));
  expect_near(thrust::tan(x) + thrust::asinh(y), std::tan(a) + std::asinh(b));
  expect_near(thrust::polar(thrust::abs(x), thrust::arg(x)), a);
  complex z = 2;
  (z *= y) -= 4;
  EXPECT_TRUE(z == complex(0, 6) && z != 0 && x == a && a == x);
}

TEST(Complex, ThroughStreams) {
  std::stringstream text;
  complex z;
  text << complex(1, -2);
  text >> z;
  EXPECT_EQ(text.str(), "(1,-2)");
  EXPECT_EQ(z, complex(1, -2));
}

struct root {
  ANYWHERE complex operator()(const complex& z) const { return thrust::sqrt(z); }
};

TEST(Complex, OnTheDevice) {
  thrust::device_vector<complex> v(100, complex(-4, 0));
  thrust::transform(v.begin(), v.end(), v.begin(), root{});
  v[0] += complex(1, 0);
  EXPECT_LT(thrust::abs(thrust::reduce(v.begin(), v.end()) - complex(1, 200)), 1e-9);
}

}  // namespace numbers
