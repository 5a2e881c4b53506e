// Counts the samples of one or more channels by bin.
#pragma once

#include <cub/detail/call.cuh>
#include <cuda/std/array>
#include <impel/histogram.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

/// The part of an image that is counted.
struct region {
  int64_t row_pixels, rows;
  size_t stride_bytes;
};

/// Leads from the samples of a region, back to back, to their places.
struct past_padding {
  int64_t row_samples, stride;

  IMPEL_DEVICE int64_t operator()(int64_t i) const { return i + i / row_samples * (stride - row_samples); }
};

template <class Sample, class Level>
auto even_bins(int levels, const Level& low, const Level& high) {
  using common = lib::common_type_t<Sample, Level>;
  if constexpr (native::integer<common> && sizeof(common) <= 8) {
    const auto width = static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
    native::require(levels < 2 || width <= ~uint64_t{0} / (levels - 1), call_name,
                    "CUB's bin arithmetic would overflow");
  }
  return ::impel::bins::even(levels - 1, low, high);
}

template <class Level>
auto listed_bins(int levels, const Level* edges) {
  return ::impel::bins::edges(::impel::first_n(edges, levels));
}

/// `area` is a `region` or a number of pixels. `channel_of(i)` gives the bins and the counts of channel `i`.
template <int Channels, int Active, class Samples, class Area, class ChannelOf>
void count_pixels(const call_policy& on, const Samples& samples, const Area& area, ChannelOf channel_of) {
  if constexpr (::impel::same<Area, region>) {
    const past_padding place{area.row_pixels * Channels,
                             static_cast<int64_t>(area.stride_bytes / sizeof(it_value_t<Samples>))};
    const int64_t pixels =
        native::checked_count(call_name, area.rows) * native::checked_count(call_name, area.row_pixels);
    if (area.rows == 1 || place.stride == place.row_samples)
      return detail::count_pixels<Channels, Active>(on, samples, pixels, channel_of);
    const ::impel::permutation_iterator inside(
        samples, native::mapped<int64_t>(::impel::counting_iterator<int64_t>(0), place));
    detail::count_pixels<Channels, Active>(on, inside, pixels, channel_of);
  } else {
    [&]<int... I>(lib::integer_sequence<int, I...>) {
      ::impel::multi_histogram<Channels>(on, detail::items_of(samples, static_cast<int64_t>(area) * Channels),
                                         channel_of(I)...);
    }(lib::make_integer_sequence<int, Active>{});
  }
}

template <class Bins, class Counter>
::impel::channel<Bins, Counter*> channel_with(const Bins& bins, Counter* counts) {
  return {bins, counts};
}

/// A `cuda::std::array`, or an array that has decayed.
template <class T>
concept per_channel = requires(const T& values) { values[0]; };

}  // namespace detail

/// `parameters` describe the area.
#define IMPEL_CUB_HISTOGRAMS(parameters, ...)                                                               \
  IMPEL_CUB_CALL(                                                                                           \
      HistogramEven, (detail::any_iterator Samples, class Counter, class Level, detail::any_count Count),   \
      (Samples samples, Counter * counts, int levels, Level low, Level high, IMPEL_CUB_EXPAND parameters),  \
      detail::count_pixels<1, 1>(on, samples, __VA_ARGS__, [&](int) {                                       \
        return detail::channel_with(detail::even_bins<detail::it_value_t<Samples>>(levels, low, high),      \
                                    counts);                                                                \
      }))                                                                                                   \
  IMPEL_CUB_CALL(                                                                                           \
      HistogramRange, (detail::any_iterator Samples, class Counter, class Level, detail::any_count Count),  \
      (Samples samples, Counter * counts, int levels, const Level* edges, IMPEL_CUB_EXPAND parameters),     \
      detail::count_pixels<1, 1>(on, samples, __VA_ARGS__, [&](int) {                                       \
        return detail::channel_with(detail::listed_bins(levels, edges), counts);                            \
      }))                                                                                                   \
  IMPEL_CUB_CALL(                                                                                           \
      MultiHistogramEven,                                                                                   \
      (int Channels, int Active, detail::any_iterator Samples, detail::per_channel Counts,                  \
       class Levels = ::cuda::std::array<int, Active>, class Low, class High, detail::any_count Count),     \
      (Samples samples, Counts counts, Levels levels, Low low, High high, IMPEL_CUB_EXPAND parameters),     \
      detail::count_pixels<Channels, Active>(on, samples, __VA_ARGS__, [&](int i) {                         \
        return detail::channel_with(                                                                        \
            detail::even_bins<detail::it_value_t<Samples>>(levels[i], low[i], high[i]), counts[i]);         \
      }))                                                                                                   \
  IMPEL_CUB_CALL(MultiHistogramRange,                                                                       \
                 (int Channels, int Active, detail::any_iterator Samples, detail::per_channel Counts,       \
                  class Levels = ::cuda::std::array<int, Active>, class Edges, detail::any_count Count),    \
                 (Samples samples, Counts counts, Levels levels, Edges edges, IMPEL_CUB_EXPAND parameters), \
                 detail::count_pixels<Channels, Active>(on, samples, __VA_ARGS__, [&](int i) {              \
                   return detail::channel_with(detail::listed_bins(levels[i], edges[i]), counts[i]);        \
                 }))

struct DeviceHistogram {
  IMPEL_CUB_HISTOGRAMS((Count pixels), pixels)
  IMPEL_CUB_HISTOGRAMS((Count row_pixels, Count rows, size_t stride_bytes),
                       detail::region{static_cast<int64_t>(row_pixels), static_cast<int64_t>(rows),
                                      stride_bytes})
};

#undef IMPEL_CUB_HISTOGRAMS
CUB_NAMESPACE_END
