// The k greatest or least keys of each of many inputs.
#pragma once

#include <cub/device/device_topk.cuh>

#if IMPEL_CUB_HAS_ENVIRONMENTS
#include <cuda/__execution/tie_break.h>
#endif

CUB_NAMESPACE_BEGIN
namespace detail {

/// A count for each input, from a number or a wrapper of `cuda::args`.
template <class Source>
struct count_for_each {
  Source source;
  bool one_for_all;
  int64_t most;

  IMPEL_DEVICE int64_t operator()(int64_t input) const {
    if constexpr (lib::is_arithmetic_v<Source>) {
      return most;
    } else {
      const native::value_t<Source> count = source[one_for_all ? 0 : input];
      return count > 0 ? static_cast<int64_t>(native::least<uint64_t>(count, most)) : 0;
    }
  }
};

template <class Argument>
auto counts_from(const Argument& given, int64_t limit) {
  using counts = count_for_each<decltype(detail::unwrapped(given))>;
  if constexpr (!deferred<Argument>) {
    return counts{detail::unwrapped(given), true, detail::capped_count(detail::unwrapped(given), limit)};
#if __has_include(<cuda/argument>)
  } else {
    return counts{detail::unwrapped(given), ::cuda::args::__traits<Argument>::is_single_value,
                  detail::capped_count(__highest_(given), limit)};
#endif
  }
}

/// Lays the inputs out as rows of `width` places.
template <class Inputs>
struct row_item {
  Inputs inputs;
  int64_t width;

  IMPEL_DEVICE it_value_t<it_value_t<Inputs>> operator()(int64_t i) const {
    return native::read(inputs, i / width)[i % width];
  }
};

/// The begin of each row, or its end.
template <class Sizes>
struct row_bound {
  Sizes sizes;
  bool end;

  IMPEL_DEVICE int64_t operator()(int64_t row) const { return row * sizes.most + (end ? sizes(row) : 0); }
};

template <class Outputs, class Ks>
struct store_in_row {
  Outputs outputs;
  Ks ks;

  template <class Item>
  IMPEL_DEVICE void operator()(int64_t slot, const Item& item) const {
    const int64_t row = slot / ks.most, place = slot % ks.most;
    if (place < ks(row)) native::store(native::read(outputs, row), place, item);
  }
};

template <class Less, class Sizes, class Ks, class Count, class Keys, class KeysOut, class... Values>
void top_k_of_each(const call_policy& on, const Sizes& given_sizes, const Ks& given_ks,
                   const Count& given_count, const Keys& keys, const KeysOut& keys_out,
                   const Values&... values_in_and_out) {
  const auto sizes = detail::counts_from(given_sizes, native::max_items);
  const auto ks = detail::counts_from(given_ks, sizes.most);
  const int64_t count = native::checked_count(call_name, detail::unwrapped(given_count));
  if (count == 0 || ks.most == 0) return;
  native::require(sizes.most <= native::max_items / count, call_name,
                  "the upper bound on the sizes is too loose");

  const ::impel::counting_iterator<int64_t> indices(0);
  const auto rows = [&]<class Inputs>(const Inputs& inputs) {
    return detail::items_of(
        native::mapped<it_value_t<it_value_t<Inputs>>>(indices, row_item<Inputs>{inputs, sizes.most}),
        count * sizes.most);
  };
  const auto slots = [&]<class Outputs>(const Outputs& outputs) {
    return ::impel::tabulate_output_iterator(
        store_in_row<Outputs, lib::remove_const_t<decltype(ks)>>{outputs, ks});
  };
  const auto segments = [&] {
    if constexpr (deferred<Sizes>) {
      const auto bounds = [&](bool end) {
        return detail::items_of(
            native::mapped<int64_t>(indices, row_bound<lib::remove_const_t<decltype(sizes)>>{sizes, end}),
            count);
      };
      return ::impel::segments::bounds(bounds(false), bounds(true));
    } else {
      return ::impel::segments::fixed(sizes.most);
    }
  }();
  const auto order = key_order<Less, it_value_t<it_value_t<Keys>>>();
  if constexpr (sizeof...(Values) == 0) {
    ::impel::segmented_top_k(on, rows(keys), segments, ks.most, slots(keys_out), order);
  } else {
    [&](const auto& values, const auto& values_out) {
      ::impel::segmented_top_k_by_key(on, rows(keys), rows(values), segments, ks.most, slots(keys_out),
                                      slots(values_out), order);
    }(values_in_and_out...);
  }
}

}  // namespace detail

#define IMPEL_CUB_BATCHED_TOP_K(name, Less)                                                                  \
  IMPEL_CUB_CALL(name##Keys,                                                                                 \
                 (detail::any_iterator Keys, detail::any_iterator Out, class Sizes, class Ks, class Count),  \
                 (Keys keys, Out out, Sizes sizes, Ks ks, Count count),                                      \
                 detail::top_k_of_each<Less>(on, sizes, ks, count, keys, out))                               \
  IMPEL_CUB_CALL(name##Pairs,                                                                                \
                 (detail::any_iterator Keys, detail::any_iterator Out, class Values, class ValuesOut,        \
                  class Sizes, class Ks, class Count),                                                       \
                 (Keys keys, Out out, Values values, ValuesOut values_out, Sizes sizes, Ks ks, Count count), \
                 detail::top_k_of_each<Less>(on, sizes, ks, count, keys, out, values, values_out))

struct DeviceBatchedTopK {
  IMPEL_CUB_BATCHED_TOP_K(Max, ::impel::greater<>)
  IMPEL_CUB_BATCHED_TOP_K(Min, ::impel::less<>)
};

#undef IMPEL_CUB_BATCHED_TOP_K
CUB_NAMESPACE_END
