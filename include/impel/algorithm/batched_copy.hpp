// Copies many buffers in one call.
#pragma once

#include <impel/algorithm/dispatch.hpp>
#include <impel/algorithm/functions.hpp>
#include <impel/cpu/runs.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/batch/launch.hpp>
#endif

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

/// Lowers the iterator to a buffer, and with `AsBytes` forgets its type.
template <bool Reads, bool AsBytes>
struct buffer_start {
  IMPEL_CALLS_ANYWHERE
  template <class It>
  IMPEL_HOST_DEVICE auto operator()(const It& it) const {
    if constexpr (AsBytes) {
      return reinterpret_cast<std::conditional_t<Reads, const unsigned char*, unsigned char*>>(
          lowering<Reads>{}(it));
    } else {
      return lowering<Reads>{}(it);
    }
  }
};

/// A size that is negative or absurd becomes -1.
template <int64_t Scale>
struct scaled_size {
  template <class Size>
  IMPEL_HOST_DEVICE int64_t operator()(Size size) const {
    return static_cast<uint64_t>(size) <= max_int64 / Scale ? static_cast<int64_t>(size) * Scale : -1;
  }
};

/// The bytes in an item, where a copy of bytes serves. Otherwise 0.
template <class From, class To>
IMPEL_HOST_DEVICE constexpr int64_t plain_item_bytes() {
  if constexpr (same<From, const void*> || same<To, void*>) {
    return 1;
  } else if constexpr (plain_copy<From, To>) {
    return sizeof(value_t<From>);
  } else {
    return 0;
  }
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// Copies `sizes[i]` items from the iterator `sources[i]` to `destinations[i]`. For `void` pointers, they are
/// bytes. No destination may overlap another buffer.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Sources, items_for<Policy> Destinations,
          items_for<Policy> Sizes>
  requires detail::integer<detail::item_t<Sizes>> && (sizeof(detail::item_t<Sizes>) <= 8)
IMPEL_HOST_DEVICE void batched_copy(const Policy& policy, Sources&& sources, Destinations&& destinations,
                                    Sizes&& sizes) {
  constexpr const char* name = "impel::batched_copy";
  using source = decltype(detail::lowering<true>{}(std::declval<detail::item_t<Sources>>()));
  using destination = decltype(detail::lowering<false>{}(std::declval<detail::item_t<Destinations>>()));
  constexpr int64_t bytes = detail::plain_item_bytes<source, destination>();
  const int64_t count = detail::room_in<Policy>(name, sources);
  transform_iterator from(detail::lower_input(sources), detail::buffer_start<true, (bytes > 0)>{});
  transform_iterator to(detail::lower_other<Policy>(name, destinations, count),
                        detail::buffer_start<false, (bytes > 0)>{});
  transform_iterator lengths(detail::lower_other<Policy>(name, sizes, count),
                             detail::scaled_size<detail::most<int64_t>(bytes, 1)>{});
  detail::dispatch(
      name, policy,
      detail::batch_job<decltype(from), decltype(to), decltype(lengths)>{from, to, lengths, count},
      detail::absent{});
}

IMPEL_ALSO_WITH_ITERATORS(batched_copy)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
