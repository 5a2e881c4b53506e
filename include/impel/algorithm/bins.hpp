// How a call describes the bins of a histogram.
#pragma once

#include <impel/algorithm/arguments.hpp>
#include <impel/core/count_job.hpp>

namespace impel::bins {

template <class Level>
struct even_description {
  int64_t count;
  Level low, high;
};

template <class It>
struct edges_description {
  detail::iterator_range<It> edges;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE It begin() const { return edges.first; }
};

/// `count` bins of equal width from `low` up to `high`, which is in none.
template <detail::exact_number Low, detail::exact_number High, class Level = std::common_type_t<Low, High>>
IMPEL_HOST_DEVICE even_description<Level> even(int64_t count, const Low& low, const High& high) {
  const auto from = detail::convert<Level>(low), to = detail::convert<Level>(high);
  detail::require(!detail::is_below(from, low) && !detail::is_below(low, from) &&
                      !detail::is_below(to, high) && !detail::is_below(high, to),
                  "impel::bins::even", "the two ends need one type that holds both");
  return {count, from, to};
}

/// A bin from each edge up to the next. The edges lie in the same kind of memory as the samples.
IMPEL_CALLS_ANYWHERE
template <viewable_range Range>
IMPEL_HOST_DEVICE edges_description<detail::iterator_t<Range>> edges(Range&& all) {
  return {impel::first_n(detail::begin_of(all), detail::size_of(all))};
}

}  // namespace impel::bins

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

inline constexpr int64_t most_bins = 0x7fff'ffff;

IMPEL_HOST_DEVICE int checked_bins(const char* name, int64_t count) {
  require(count > 0, name, "there must be at least one bin");
  require(count <= most_bins, name, "there are more than 2^31 - 1 bins");
  return static_cast<int>(count);
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Sample, class Level>
IMPEL_HOST_DEVICE auto lower_bins(const char* name, const bins::even_description<Level>& given) {
  using number = std::conditional_t<same<Sample, bool>, uint8_t, Sample>;
  static_assert(exact_number<number>, "Even bins take integers, and floats of up to 64 bits");
  const int count = checked_bins(name, given.count);
  require(detail::is_below(given.low, given.high), name, "the bins' range is empty, or an end is NaN");
  require(detail::is_below(extreme<double>(false), given.low) &&
              detail::is_below(given.high, extreme<double>(true)),
          name, "the bins' range is not finite");
  return detail::even_bins_for<number>(count, given.low, given.high);
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Sample, class It>
IMPEL_HOST_DEVICE auto lower_bins(const char* name, const bins::edges_description<It>& given) {
  static_assert(reachable_by<It, Policy>, "The policy cannot reach the memory of the bins' edges");
  return edge_bins<decltype(detail::lower_input(given))>{
      checked_bins(name, detail::room_in<Policy>(name, given.edges) - 1), detail::lower_input(given)};
}

template <class Policy, class Sample>
IMPEL_HOST_DEVICE numbered_bins lower_bins(const char*, numbered_bins given) {
  static_assert(integer<Sample> || same<Sample, bool>, "The indices of bins must be integers");
  return given;
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE
