// Thrust's distributions take one draw for each number, so that `discard(i)` leads to number `i`. Impel's
// take more.
#pragma once

#include <thrust/random/engines.h>

IMPEL_THRUST_BEGIN

namespace detail {

/// A draw, counted from the engine's least.
IMPEL_CALLS_ANYWHERE
template <class Engine>
IMPEL_HOST_DEVICE uint64_t draw(Engine& engine) {
  return engine() - bounds_of<Engine>::least;
}

template <class Engine>
inline constexpr uint64_t greatest_draw = bounds_of<Engine>::greatest - bounds_of<Engine>::least;

/// From `low` to `high`, which only a rounding reaches.
template <class Real, class Engine>
IMPEL_HOST_DEVICE Real draw_between(Engine& engine, Real low, Real high) {
  return Real(detail::draw(engine)) / (Real(greatest_draw<Engine>) + 1) * (high - low) + low;
}

/// `Self` has `sample(engine, parameters)`.
template <class Self, class T>
class distribution {
 public:
  using result_type = T;
  using param_type = pair<T, T>;

  IMPEL_HOST_DEVICE explicit distribution(const param_type& parameters) : parameters_(parameters) {}

  IMPEL_HOST_DEVICE T operator()(auto& engine) const { return Self::sample(engine, parameters_); }
  IMPEL_HOST_DEVICE T operator()(auto& engine, const param_type& parameters) const {
    return Self::sample(engine, parameters);
  }

  IMPEL_HOST_DEVICE void reset() {}
  IMPEL_HOST_DEVICE param_type param() const { return parameters_; }
  IMPEL_HOST_DEVICE void param(const param_type& parameters) { parameters_ = parameters; }

  IMPEL_HOST_DEVICE friend bool operator==(const Self& a, const Self& b) { return a.param() == b.param(); }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const Self& given) {
    const auto flags = out.flags(std::ios::dec);
    const auto precision = out.precision(std::numeric_limits<T>::max_digits10);
    out << +given.param().first << ' ' << +given.param().second;
    return out.flags(flags), out.precision(precision), out;
  }

  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, Self& given) {
    const auto flags = in.flags(std::ios::dec | std::ios::skipws);
    if (decltype(+T()) first{}, second{}; in >> first >> second) given.param({T(first), T(second)});
    return in.flags(flags), in;
  }

 private:
  param_type parameters_;
};

template <class Self, class T>
struct uniform_distribution : distribution<Self, T> {
  using distribution<Self, T>::distribution;

  IMPEL_HOST_DEVICE T a() const { return this->param().first; }
  IMPEL_HOST_DEVICE T b() const { return this->param().second; }
  IMPEL_HOST_DEVICE T min() const { return a(); }
  IMPEL_HOST_DEVICE T max() const { return b(); }
};

}  // namespace detail

namespace random {

template <class T = int>
struct uniform_int_distribution : detail::uniform_distribution<uniform_int_distribution<T>, T> {
  using base = detail::uniform_distribution<uniform_int_distribution, T>;
  using base::base;

  IMPEL_HOST_DEVICE explicit uniform_int_distribution(T a = 0, T b = detail::lib::numeric_limits<T>::max())
      : base({a, b}) {}

  IMPEL_HOST_DEVICE static T sample(auto& engine, const pair<T, T>& bounds) {
    const uint64_t width = uint64_t(bounds.second) - uint64_t(bounds.first);
    const double step = detail::draw_between(engine, 0.0, double(width) + 1);
    return static_cast<T>(uint64_t(bounds.first) + (step < double(width) ? uint64_t(step) : width));
  }
};

template <class T = double>
struct uniform_real_distribution : detail::uniform_distribution<uniform_real_distribution<T>, T> {
  using base = detail::uniform_distribution<uniform_real_distribution, T>;
  using base::base;

  IMPEL_HOST_DEVICE explicit uniform_real_distribution(T a = 0, T b = 1) : base({a, b}) {}

  IMPEL_HOST_DEVICE static T sample(auto& engine, const pair<T, T>& bounds) {
    const T value = detail::draw_between(engine, bounds.first, bounds.second);
    return value == bounds.second ? bounds.first : value;
  }
};

template <class T = double>
struct normal_distribution : detail::distribution<normal_distribution<T>, T> {
  using base = detail::distribution<normal_distribution, T>;
  using base::base;

  IMPEL_HOST_DEVICE explicit normal_distribution(T mean = 0, T stddev = 1) : base({mean, stddev}) {}

  IMPEL_HOST_DEVICE T mean() const { return this->param().first; }
  IMPEL_HOST_DEVICE T stddev() const { return this->param().second; }
  IMPEL_HOST_DEVICE T min() const { return detail::lib::numeric_limits<T>::lowest(); }
  IMPEL_HOST_DEVICE T max() const { return detail::lib::numeric_limits<T>::max(); }

  /// Only CUDA's mathematics has the inverse that makes a number of one draw.
  template <class Engine>
  IMPEL_HOST_DEVICE static T sample(Engine& engine, const pair<T, T>& shape) {
#ifdef __NVCC__
    // From the nearer end, where fractions are precise.
    const uint64_t below = detail::draw(engine), above = detail::greatest_draw<Engine> - below;
    const T tail = (T(impel::detail::least(below, above)) + T(0.5)) / T(detail::greatest_draw<Engine>);
    const T deviations = ::normcdfinv(tail);
    return shape.first + shape.second * (below <= above ? deviations : -deviations);
#else
    auto generator = detail::drawing_from(engine);
    return impel::normal_distribution<T>(shape.first, shape.second)(generator);
#endif
  }
};

}  // namespace random

using random::normal_distribution;
using random::uniform_int_distribution;
using random::uniform_real_distribution;

IMPEL_THRUST_END
