// CUB's rules for reductions, of a whole input or of its segments.
#pragma once

#include <cub/detail/call.cuh>
#include <cuda/std/utility>
#include <impel/algorithm/fold.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

template <class T>
concept reduced_count = any_count<decltype(detail::unwrapped(lib::declval<T>()))> || deferred<T>;

/// The one segment of a whole input. Where only the device knows its length, the device shares it out.
template <class Count>
auto whole_of(const Count& size) {
  if constexpr (deferred<Count>) {
    using source = decltype(detail::unwrapped(size));
    const auto end = [&] {
      if constexpr (::impel::input_range<source>) {
        return detail::unwrapped(size).data();
      } else {
        return detail::unwrapped(size);
      }
    }();
    return detail::segments_of(1, ::impel::constant_iterator<int>(0), end);
  } else {
    return native::whole_input{
        {1, native::checked_count(call_name, static_cast<int64_t>(detail::unwrapped(size)))}};
  }
}

inline native::fixed_segments rows_of(const call_policy& on, int64_t count, int size) {
  // Many rows need no scratch memory. Fewer may be shared among blocks, whose number the device bounds.
  if (native::sizing_scratch) on.allocator.loan->used += size_t{128} << 10;
  return {native::checked_count(call_name, count), native::checked_count(call_name, size)};
}

template <class In, class Segments, class Out, class Op, class Init, class Function = ::impel::identity>
void reduce_segments(const call_policy& on, const In& in, const Segments& segments, const Out& out,
                     const Op& op, const Init& init, const Function& function = {}) {
  using item = native::mapped_t<Function, it_value_t<In>, Init>;
  native::fold<item>(call_name, on, in, segments, out, init,
                     detail::in_accumulator<accumulator_for<Op, Init, item>>(op), function);
}

template <class In, class Segments, class Out>
void sum_segments(const call_policy& on, const In& in, const Segments& segments, const Out& out) {
  detail::reduce_segments(on, in, segments, out, ::cuda::std::plus<>{}, output_item_t<Out, it_value_t<In>>{});
}

/// The value that CUB starts from, or gives for no items. `Op` is `cuda::minimum<>` or `cuda::maximum<>`.
template <class Op, class T>
T worst_value() {
  using limits = ::cuda::std::numeric_limits<T>;
  return ::impel::same<Op, ::cuda::minimum<>> ? limits::max() : limits::lowest();
}

template <class Op, class In, class Segments, class Out>
void extremum_of_segments(const call_policy& on, const In& in, const Segments& segments, const Out& out) {
#ifndef CCCL_SUPPRESS_NUMERIC_LIMITS_CHECK_IN_CUB_DEVICE_REDUCE_MIN_MAX
  static_assert(::cuda::std::numeric_limits<it_value_t<In>>::is_specialized,
                "Min and Max start from a value of cuda::std::numeric_limits: specialise it, or call Reduce");
#endif
  detail::reduce_segments(on, in, segments, out, Op{}, worst_value<Op, it_value_t<In>>());
}

/// The engine keeps operands in order, so a tie goes to the lower index.
template <class Less, bool Greatest>
struct better_item {
  mutable Less less;

  template <class Indexed>
  IMPEL_DEVICE Indexed operator()(const Indexed& a, const Indexed& b) const {
    return (Greatest ? less(a.value, b.value) : less(b.value, a.value)) ? b : a;
  }
};

/// Writes each segment's best item and its index there to `out`, as an `impel::indexed`.
template <class Op, class In, class Segments, class Out, class Less = ::cuda::std::less<>>
void locate_in_segments(const call_policy& on, const In& in, const Segments& segments, const Out& out,
                        const Less& less = {}) {
  using item = lib::remove_cv_t<it_value_t<In>>;
  using result = ::impel::indexed<item>;
  constexpr bool greatest = ::impel::same<Op, ::cuda::maximum<>>;
  const auto better = [&] {
    if constexpr (::impel::same<decltype(detail::native_op<item>(less)), ::impel::less<>>) {
      return lib::conditional_t<greatest, ::impel::arg_maximum, ::impel::arg_minimum>{};
    } else {
      return better_item<Less, greatest>{less};
    }
  }();
  const auto finish = [&] {
    const result if_empty{worst_value<Op, item>(), 1};
    if constexpr (::impel::same<Segments, native::whole_input>) {
      return native::unseeded<result>{if_empty};
    } else {
      return native::located<result, Segments>{if_empty, segments};
    }
  }();
  using source = native::source<decltype(native::lower_input(in)), native::with_index>;
  using job = native::reduce_job<result, source, lib::remove_const_t<decltype(better)>,
                                 lib::remove_const_t<decltype(finish)>, Segments>;
  native::dispatch(call_name, on, job{{native::lower_input(in), {}}, better, finish, segments}, out);
}

template <class Pair>
struct to_key_and_value {
  template <class Indexed>
  IMPEL_DEVICE Pair operator()(const Indexed& found) const {
    if constexpr (requires(Pair pair) { pair.key; }) {
      return {static_cast<decltype(Pair::key)>(found.index), static_cast<decltype(Pair::value)>(found.value)};
    } else {
      return {static_cast<typename Pair::first_type>(found.index),
              static_cast<typename Pair::second_type>(found.value)};
    }
  }
};

/// `locate_in_segments`, into an output of pairs. For segments of one size, CUB names `cuda::std::pair`.
template <class Op, class In, class Segments, class Out>
void locate_as_pairs(const call_policy& on, const In& in, const Segments& segments, const Out& out) {
  using pair = lib::conditional_t<::impel::same<Segments, native::fixed_segments>,
                                  ::cuda::std::pair<int, it_value_t<In>>, KeyValuePair<int, it_value_t<In>>>;
  using convert = to_key_and_value<output_item_t<Out, pair>>;
  detail::locate_in_segments<Op>(on, in, segments,
                                 ::impel::transform_output_iterator(native::lower(out), convert{}));
}

}  // namespace detail
CUB_NAMESPACE_END
