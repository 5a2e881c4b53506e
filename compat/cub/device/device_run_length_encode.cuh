// Describes the runs of equal neighbours.
#pragma once

#include <cub/detail/call.cuh>
#include <impel/algorithm/by_key.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

/// Flags the last item of each run of two or more.
template <class Repeats>
struct last_repeats {
  using value_type = bool;

  Repeats repeats;
  int64_t size;

  IMPEL_DEVICE bool operator[](int64_t i) const { return repeats[i] && (i + 1 == size || !repeats[i + 1]); }
};

template <class Offsets, class Lengths>
struct store_long_run {
  Offsets offsets;
  Lengths lengths;

  template <class Count>
  IMPEL_DEVICE void operator()(int64_t run, int64_t last, Count repeats) const {
    native::store(offsets, run, last - static_cast<int64_t>(repeats));
    native::store(lengths, run, repeats + 1);
  }
};

/// Between the ends of two such runs, only the items of the second repeat their neighbours.
template <class In, class Offsets, class Lengths, class Runs>
void find_long_runs(const call_policy& on, const In& in, const Offsets& offsets, const Lengths& lengths,
                    const Runs& runs, int64_t size) {
  using count = lib::conditional_t<native::integer<it_value_t<Lengths>>, it_value_t<Lengths>, int64_t>;
  auto repeats = native::against_previous<false>(native::lower_input(in), ::impel::equal_to{});
  using store = store_long_run<decltype(native::lower(offsets)), decltype(native::lower(lengths))>;
  using job = native::scan_job<lib::conditional_t<sizeof(count) == 4, count, int64_t>, decltype(repeats),
                               last_repeats<decltype(repeats)>, ::impel::plus<>, native::per_segment<store>>;
  native::dispatch(call_name, on,
                   job{repeats,
                       {repeats, size},
                       {native::checked_count(call_name, size)},
                       {},
                       {{native::lower(offsets), native::lower(lengths)}}},
                   native::lower(runs));
}

}  // namespace detail

struct DeviceRunLengthEncode {
  IMPEL_CUB_CALL(Encode,
                 (detail::any_iterator In, detail::any_iterator Out, class Lengths, class Runs,
                  detail::any_count Count),
                 (In in, Out out, Lengths lengths, Runs runs, Count size),
                 ::impel::run_length_encode_into(on, detail::items_of(in, size), runs, out, lengths))

  IMPEL_CUB_CALL(NonTrivialRuns,
                 (detail::any_iterator In, detail::any_iterator Offsets, class Lengths, class Runs,
                  detail::any_count Count),
                 (In in, Offsets offsets, Lengths lengths, Runs runs, Count size),
                 detail::find_long_runs(on, in, offsets, lengths, runs, size))
};

CUB_NAMESPACE_END
