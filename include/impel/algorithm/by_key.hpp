// Scans and reductions of the runs of neighbouring keys that are equal.
#pragma once

#include <impel/algorithm/scan.hpp>
#include <impel/cpu/runs.hpp>

#if IMPEL_HAS_GPU_ENGINES
#include <impel/gpu/chain/launch_segments.hpp>
#endif

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <class Policy, class Keys, class Equal>
IMPEL_HOST_DEVICE auto run_tails(Keys& keys, length size, const Equal& equal) {
  const negated<decltype(detail::on<Policy>(equal))> differ{detail::on<Policy>(equal)};
  if constexpr (is_counted<std::remove_const_t<Keys>>) {
    return detail::against_next<true>(detail::lower_input(keys), late_number<-1>{size}, differ);
  } else {
    return detail::against_next<true>(detail::lower_input(keys), size.bound - 1, differ);
  }
}

IMPEL_CALLS_ANYWHERE
template <template <class> class Mode, class Policy, class Keys, class Values, class Output, class Init,
          class Equal, class Op>
IMPEL_HOST_DEVICE auto scan_runs(const char* name, const Policy& policy, Keys& keys, Values& values,
                                 Output& output, const Init& init, const Equal& equal, const Op& op) {
  const length size = detail::length_of<Policy>(name, keys);
  detail::dispatch(name, policy,
                   detail::scanning<Mode, item_t<Values>, Output>(
                       detail::lower_other<Policy>(name, values, size.bound),
                       detail::run_tails<Policy>(keys, size, equal), size, init, op),
                   detail::lower_output_of<Policy>(name, output, size.bound, keys, values));
  return detail::at(size.bound, output);
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Keys, class Values, class KeysOut, class TotalsOut, class Equal, class Op>
IMPEL_HOST_DEVICE auto reduce_runs(const char* name, const Policy& policy, Keys& keys, Values& values,
                                   KeysOut& keys_out, TotalsOut& totals_out, const Equal& equal,
                                   const Op& op) {
  using accumulator = accumulator_t<item_t<Values>, Op, void, item_t<TotalsOut>>;
  const length used = detail::length_of<Policy>(name, keys);
  const int64_t size = used.bound;
  auto from_keys = detail::lower_input(keys);
  auto from_values = detail::lower_other<Policy>(name, values, size);
  auto to_keys = detail::lower_output<Policy>(name, keys_out, size);
  auto to_totals = detail::lower_output<Policy>(name, totals_out, size);
  require(!detail::overlap(to_keys, 1, from_keys, size) && !detail::overlap(to_totals, 1, from_keys, size) &&
              !detail::overlap(to_keys, 1, from_values, size) &&
              !detail::overlap(to_totals, 1, from_values, size),
          name, "an output overlaps an input");
  // Tiles still read the count while the last one writes the result.
  require(!detail::overlap(detail::destination_of(policy), 1, used.count, used.count != nullptr), name,
          "the result overlaps the count of the input");

  auto tails = detail::run_tails<Policy>(keys, used, equal);
  using mode = per_segment<
      store_run<decltype(from_keys), decltype(to_keys), decltype(to_totals), decltype(tails.edge)>>;
  using job = scan_job<accumulator, decltype(from_values), decltype(tails), plain_op_t<Op>, mode>;
  const job work{
      from_values, tails, used, op_parts<Op>::plain(op), {{from_keys, tails.edge, to_keys, to_totals}}};
  return detail::at(detail::answer(name, policy, work), keys_out, totals_out);
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Keys, items_for<Policy> Values,
          items_for<Policy> Output, class Equal = equal_to<>, class Op = plus<>>
IMPEL_HOST_DEVICE auto inclusive_scan_by_key(const Policy& policy, Keys&& keys, Values&& values,
                                             Output&& output, Equal equal = {}, Op op = {}) {
  return detail::scan_runs<detail::inclusive_from>("impel::inclusive_scan_by_key", policy, keys, values,
                                                   output, detail::no_init{}, equal, op);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Keys, items_for<Policy> Values,
          items_for<Policy> Output, class Init = detail::no_init, class Equal = equal_to<>, class Op = plus<>>
IMPEL_HOST_DEVICE auto exclusive_scan_by_key(const Policy& policy, Keys&& keys, Values&& values,
                                             Output&& output, Init init = {}, Equal equal = {}, Op op = {}) {
  return detail::scan_runs<detail::exclusive_from>("impel::exclusive_scan_by_key", policy, keys, values,
                                                   output, init, equal, op);
}

/// Writes the first key of each run and the fold of its values, and returns the ends of both outputs.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Keys, items_for<Policy> Values,
          items_for<Policy> KeysOut, items_for<Policy> TotalsOut, class Equal = equal_to<>, class Op = plus<>>
IMPEL_HOST_DEVICE auto reduce_by_key(const Policy& policy, Keys&& keys, Values&& values, KeysOut&& keys_out,
                                     TotalsOut&& totals_out, Equal equal = {}, Op op = {}) {
  return detail::reduce_runs("impel::reduce_by_key", policy, keys, values, keys_out, totals_out, equal, op);
}

/// Writes the first item of each run and its length, and returns the ends of both outputs.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> ItemsOut,
          items_for<Policy> LengthsOut, class Equal = equal_to<>>
IMPEL_HOST_DEVICE auto run_length_encode(const Policy& policy, Range&& items, ItemsOut&& items_out,
                                         LengthsOut&& lengths_out, Equal equal = {}) {
  using count =
      std::conditional_t<detail::integer<detail::item_t<LengthsOut>>, detail::item_t<LengthsOut>, int64_t>;
  const constant_iterator<count> ones(1);
  return detail::reduce_runs("impel::run_length_encode", policy, items, ones, items_out, lengths_out, equal,
                             plus{});
}

/// Writes `lengths[i]` copies of each `values[i]`, and returns their end. `output` is a range, because it is
/// checked to have room.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Values, items_for<Policy> Lengths,
          range_for<Policy> Output>
  requires detail::integer<detail::item_t<Lengths>> && (sizeof(detail::item_t<Lengths>) <= 8)
IMPEL_HOST_DEVICE auto run_length_decode(const Policy& policy, Values&& values, Lengths&& lengths,
                                         Output&& output) {
  constexpr const char* name = "impel::run_length_decode";
  const int64_t count = detail::room_in<Policy>(name, values);
  const int64_t room = detail::room_in<Policy>(name, output);
  auto from = detail::lower_input(values);
  auto times = detail::lower_other<Policy>(name, lengths, count);
  auto to = detail::lower_written(output);
  detail::require(!detail::overlap(to, room, from, count) && !detail::overlap(to, room, times, count), name,
                  "the output overlaps an input");
  using job = detail::decode_job<decltype(from), decltype(times), decltype(to)>;
  return detail::at(detail::answer(name, policy, job{from, times, count, to, room}), output);
}

IMPEL_ALSO_WITH_ITERATORS(inclusive_scan_by_key)
IMPEL_ALSO_WITH_ITERATORS(exclusive_scan_by_key)
IMPEL_ALSO_INTO(reduce_by_key)
IMPEL_ALSO_INTO(run_length_encode)
IMPEL_ALSO_INTO(run_length_decode)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
