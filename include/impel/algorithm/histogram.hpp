// Counts samples, or sums their weights, by bin. Samples that are in no bin are left out.
#pragma once

#include <impel/algorithm/bins.hpp>
#include <impel/algorithm/dispatch.hpp>
#include <impel/cpu/count.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/count/launch.hpp>
#endif

namespace impel {

/// The bins of one channel, and where their counts go.
template <class Bins, class Counts>
struct channel {
  Bins bins;
  Counts counts;
};

template <class Bins, class Counts>
channel(Bins, Counts&&) -> channel<Bins, Counts>;

}  // namespace impel

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// Reads `Channels` samples at a time from any iterator.
template <class Samples, int Channels>
struct pixels_of {
  using value_type = pixel<value_t<Samples>, Channels>;

  Samples samples;

  IMPEL_HOST_DEVICE value_type operator[](int64_t i) const {
    return at(i * Channels, std::make_integer_sequence<int, Channels>{});
  }

  IMPEL_CALLS_ANYWHERE
  template <int... C>
  IMPEL_HOST_DEVICE value_type at(int64_t first, std::integer_sequence<int, C...>) const {
    return {{detail::read(samples, first + C)...}};
  }
};

IMPEL_CALLS_ANYWHERE
template <int Channels, class Policy, class Samples>
IMPEL_HOST_DEVICE auto as_pixels(const Samples& samples) {
  if constexpr (Channels == 1) {
    return samples;
  } else if constexpr (std::is_pointer_v<Samples> && Policy::runs_on == back_end::cuda) {
    return reinterpret_cast<const pixel<value_t<Samples>, Channels>*>(samples);
  } else {
    return pixels_of<Samples, Channels>{samples};
  }
}

/// `samples` and `weights` are lowered, and there are `size` pixels.
IMPEL_CALLS_ANYWHERE
template <int Channels, class Policy, class Samples, class Weights, class First, class... Rest>
IMPEL_HOST_DEVICE void count_channels(const char* name, const Policy& policy, const Samples& samples,
                                      const Weights& weights, length size, const First& first,
                                      const Rest&... rest) {
  using sample = value_t<Samples>;
  static_assert(
      requires { detail::lower_bins<Policy, sample>(name, first.bins); },
      "The bins must come from impel::bins::even or impel::bins::edges");
  using bins_type = decltype(detail::lower_bins<Policy, sample>(name, first.bins));
  using job_type = count_job<decltype(detail::as_pixels<Channels, Policy>(samples)), Weights, bins_type,
                             decltype(detail::lower(first.counts)), 1 + sizeof...(Rest)>;
  const job_type job{
      detail::as_pixels<Channels, Policy>(samples),
      weights,
      size,
      {{detail::lower_bins<Policy, sample>(name, first.bins), detail::lower_written(first.counts)},
       {detail::lower_bins<Policy, sample>(name, rest.bins), detail::lower_written(rest.counts)}...}};
  checked_bins(name, job.cells());
  const int64_t rooms[] = {detail::room_in<Policy>(name, first.counts),
                           detail::room_in<Policy>(name, rest.counts)...};
  for (int c = 0; c < job.channels; ++c) {
    const auto& [bins, output] = job.each[c];
    require(rooms[c] >= bins.count, name, "the output is too short");
    require(!detail::overlap(output, bins.count, samples, size.bound * Channels) &&
                !detail::overlap(output, bins.count, weights, size.bound),
            name, "the output overlaps an input");
  }
  detail::dispatch(name, policy, job, absent{});
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Samples, class Weights, class Bins, class Output>
IMPEL_HOST_DEVICE void count_samples(const char* name, const Policy& policy, Samples& samples,
                                     Weights&& weights, const Bins& bins, Output& output) {
  const length size = detail::length_of<Policy>(name, samples);
  if constexpr (same<Weights, absent>) {
    detail::count_channels<1>(name, policy, detail::lower_input(samples), weights, size,
                              channel<Bins, Output&>{bins, output});
  } else {
    static_assert(exact_number<item_t<Weights>> && sizeof(item_t<Weights>) <= 8,
                  "Weights must be numbers of up to 64 bits");
    detail::count_channels<1>(name, policy, detail::lower_input(samples),
                              detail::lower_other<Policy>(name, weights, size.bound), size,
                              channel<Bins, Output&>{bins, output});
  }
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Samples, class Bins, items_for<Policy> Counts>
IMPEL_HOST_DEVICE void histogram(const Policy& policy, Samples&& samples, const Bins& bins, Counts&& counts) {
  detail::count_samples("impel::histogram", policy, samples, detail::absent{}, bins, counts);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Samples, items_for<Policy> Weights, class Bins,
          items_for<Policy> Sums>
IMPEL_HOST_DEVICE void histogram(const Policy& policy, Samples&& samples, Weights&& weights, const Bins& bins,
                                 Sums&& sums) {
  detail::count_samples("impel::histogram", policy, samples, weights, bins, sums);
}

/// Each sample is the index of its bin. The output is a range, and its length is the number of bins.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Indices, range_for<Policy> Counts>
IMPEL_HOST_DEVICE void bincount(const Policy& policy, Indices&& indices, Counts&& counts) {
  constexpr const char* name = "impel::bincount";
  detail::count_samples(name, policy, indices, detail::absent{},
                        detail::numbered_bins{detail::checked_bins(name, detail::size_of(counts))}, counts);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Indices, items_for<Policy> Weights,
          range_for<Policy> Sums>
IMPEL_HOST_DEVICE void bincount(const Policy& policy, Indices&& indices, Weights&& weights, Sums&& sums) {
  constexpr const char* name = "impel::bincount";
  detail::count_samples(name, policy, indices, weights,
                        detail::numbered_bins{detail::checked_bins(name, detail::size_of(sums))}, sums);
}

/// The samples of `Channels` channels are interleaved. The first few get a `channel{bins, counts}` each, of
/// one type.
IMPEL_CALLS_ANYWHERE
template <int Channels, execution_policy Policy, range_for<Policy> Samples, class... Bins,
          items_for<Policy>... Counts>
  requires(sizeof...(Bins) >= 1 && sizeof...(Bins) <= Channels)
IMPEL_HOST_DEVICE void multi_histogram(const Policy& policy, Samples&& samples,
                                       const channel<Bins, Counts>&... channels) {
  constexpr const char* name = "impel::multi_histogram";
  const int64_t size = detail::room_in<Policy>(name, samples);
  detail::require(size % Channels == 0, name, "the last pixel lacks some of its channels");
  detail::count_channels<Channels>(name, policy, detail::lower_input(samples), detail::absent{},
                                   {size / Channels}, channels...);
}

IMPEL_ALSO_WITH_ITERATORS(histogram)
IMPEL_ALSO_WITH_ITERATORS(bincount)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
