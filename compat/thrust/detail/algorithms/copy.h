// Copies, within a system and between the host and a GPU.
#pragma once

#include <thrust/detail/staging.h>
#include <impel/algorithm/transform.hpp>

IMPEL_THRUST_BEGIN

namespace detail {

template <class It, class Output>
concept plain_copy =
    contiguous<It> && contiguous<Output> &&
    impel::detail::plain_copy<decltype(impel::detail::lower_input(std::declval<It&>())), lowered_t<Output>>;

template <class Policy>
impel::stream_handle stream_of([[maybe_unused]] Policy& policy) {
  if constexpr (gpu_system<Policy>) {
    return any_stream(get_stream(policy)).handle;
  } else {
    return nullptr;
  }
}

template <class It>
concept host_only = steps_only<It> || impel::detail::host_only<It>::value;

/// Whether a copy must go between the host and a GPU. Otherwise the policy is trusted to reach both ranges.
template <class Policy, class It, class Output>
concept transfers =
    same<Policy, cross_system> || (gpu_system<Policy> && (host_only<It> || host_only<Output>)) ||
    (plain_copy<It, Output> &&
     (gpu_system<Policy> ? !has_kernels : in_gpu_memory<It> || in_gpu_memory<Output>));

/// `Constructs` says that the output holds no objects yet.
template <bool Constructs>
struct copying {
  IMPEL_CALLS_ANYWHERE
  template <class Native, class It, class Output>
  IMPEL_HOST_DEVICE static Output run(const Native& on, const It& first, const It& last,
                                      const Output& output) {
    const int64_t size = impel::detail::checked_count("thrust::copy", last - first);
    const auto from = impel::detail::lower_input(first);
    const auto to = impel::detail::lower(output);
    if constexpr (Constructs && contiguous<Output> && !plain_copy<It, Output>) {
      write(on, from, size, impel::detail::constructing(to));
    } else if constexpr (serial<Native> || !plain_copy<It, Output>) {
      write(on, from, size, to);
    } else if (from != to) {
      shift(on, from, size, to);
    }
    return output + size;
  }

  template <class Policy, class It, class Output>
  static Output transfer(Policy& policy, const It& first, const It& last, const Output& output) {
    constexpr bool to_gpu = in_gpu_memory<Output> || (gpu_system<Policy> && std::is_pointer_v<Output>);
    constexpr bool from_gpu = in_gpu_memory<It> || !to_gpu;
    const impel::stream_handle stream = detail::stream_of(policy);
    const system::cuda::execute_on_stream gpu(stream);
    if constexpr (plain_copy<It, Output>) {
      const int64_t size = impel::detail::checked_count("thrust::copy", last - first);
      detail::transfer_items(impel::detail::lower(output), impel::detail::lower(first), size, stream);
      return output + size;
    } else if constexpr (from_gpu && to_gpu) {
      return on_system(gpu, first, last, output);
    } else if constexpr (from_gpu) {
      using item = it_value_t<It>;
      const int64_t size = impel::detail::checked_count("thrust::copy", last - first);
      const buffer<item, false> on_host(size);
      if constexpr (contiguous<It>) {
        detail::transfer_items(on_host.data(), impel::detail::lower(first), size, stream);
      } else {
        const buffer<item, true> on_gpu(size);
        copying<!impel::detail::plain_data<item>>::on_system(gpu, first, last, on_gpu.data());
        detail::transfer_items(on_host.data(), on_gpu.data(), size, stream);
      }
      return on_system(seq_t{}, on_host.data(), on_host.data() + size, output);
    } else if constexpr (contiguous<Output> && impel::detail::plain_data<it_value_t<Output>> &&
                         std::is_constructible_v<it_value_t<Output>, it_reference_t<It>>) {
      const auto on_host = detail::staged<it_value_t<Output>>(first, last);
      return transfer(policy, on_host.data(), on_host.data() + on_host.size(), output);
    } else {
      using item = it_value_t<It>;
      const auto on_host = detail::staged<item>(first, last);
      const buffer<item, true> on_gpu(on_host.size());
      detail::transfer_items(on_gpu.data(), on_host.data(), on_host.size(), stream);
      return on_system(gpu, on_gpu.data(), on_gpu.data() + on_host.size(), output);
    }
  }

  template <class Policy, class It, class Output>
  static Output on_system(Policy policy, const It& first, const It& last, const Output& output) {
    return detail::call_from_host<copying>(policy, first, last, output);
  }

 private:
  IMPEL_ANYWHERE static void write(const auto& on, const auto& from, int64_t size, const auto& to) {
    impel::detail::map("thrust::copy", on, from, {size}, to);
  }

  /// Unlike `write`, this compiles no kernel.
  template <class Native, class T>
  static void write_array(const Native& on, const T* from, int64_t size, T* to) {
    if constexpr (Native::runs_on != impel::back_end::cuda) {
      write(on, from, size, to);
    } else if (size > 0) {
#if IMPEL_HAS_GPU_ENGINES
      impel::detail::gpu_call own("thrust::copy", on);
      own.call.copy(static_cast<void*>(to), static_cast<const void*>(from), size * sizeof(T));
      own.call.finish();
#endif
    }
  }

  /// Thrust lets the output begin before the input and run into it.
  template <class Native, class T>
  static void shift(const Native& on, const T* from, int64_t size, T* to) {
    detail::apart(
        on, from, size, [&](const T* items) { write_array(on, items, size, to); }, to,
        to + size - (size > 0));
  }
};

template <bool Constructs>
struct copying_range : copying<Constructs> {
  template <class Policy, class It, class, class Output>
  static constexpr bool crosses = transfers<Policy, It, Output>;

  static auto across(auto& policy, const auto&... arguments) {
    return copying<Constructs>::transfer(policy, arguments...);
  }
};

template <bool Constructs>
struct copying_n : copying_range<Constructs> {
  IMPEL_ANYWHERE static auto run(const auto& on, const auto& first, auto count, const auto& output) {
    return copying<Constructs>::run(on, first, detail::after_n(first, count), output);
  }

  template <class It>
  static auto across(auto& policy, const It& first, auto count, const auto& output) {
    if constexpr (steps_only<It>) {
      trail<It> path(first);
      return across(policy, walked<It>{{}, &path}, count, output);
    } else {
      return copying<Constructs>::transfer(policy, first, detail::after_n(first, count), output);
    }
  }
};

namespace calls {

using copy = copying_range<false>;
using copy_n = copying_n<false>;
using uninitialized_copy = copying_range<true>;
using uninitialized_copy_n = copying_n<true>;

}  // namespace calls
}  // namespace detail

IMPEL_THRUST_ALGORITHM(copy, 3, 3)
IMPEL_THRUST_ALGORITHM_OVER(0, copy_n, 3, 3)
IMPEL_THRUST_ALGORITHM(uninitialized_copy, 3, 3)
IMPEL_THRUST_ALGORITHM_OVER(0, uninitialized_copy_n, 3, 3)

namespace detail::calls {

struct swap_both {
  IMPEL_ANYWHERE void operator()(auto& a, auto& b) const {
    using thrust::swap;
    swap(a, b);
  }
};

/// A class may have a `swap` of its own.
struct swap_ranges {
  IMPEL_CALLS_ANYWHERE
  template <class It, class Other>
  IMPEL_HOST_DEVICE static Other run(const auto& on, const It& first, const It& last, const Other& others) {
    using items = lowered_t<const It>;
    if constexpr (std::is_class_v<std::remove_pointer_t<items>> && std::is_pointer_v<items> &&
                  same<items, lowered_t<const Other>>) {
      impel::for_each(on, impel::first_n(impel::zip_iterator(first, others), last - first),
                      impel::zip_function<swap_both>{});
      return others + (last - first);
    } else {
      return impel::swap_ranges(on, detail::range(first, last), others);
    }
  }
};

}  // namespace detail::calls

IMPEL_THRUST_ALGORITHM(swap_ranges, 3, 3)
IMPEL_THRUST_FORWARD(reverse, 2, 2)
IMPEL_THRUST_FORWARD(reverse_copy, 3, 3)

IMPEL_THRUST_END
