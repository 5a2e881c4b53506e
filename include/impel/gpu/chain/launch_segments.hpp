// Launches the chain engine on segments and on run lengths.
#pragma once

#include <impel/gpu/chain/each_segment.hpp>
#include <impel/gpu/chain/launch.hpp>
#include <impel/gpu/chain/spread.hpp>
#include <impel/gpu/map/launch.hpp>
#include <impel/iterator/generated.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

struct spread_runs {
  run_finder runs;
  detail::length size;
};

/// Lays `count` runs end to end in at most `room` places, and writes their total length to `output`.
template <class Lengths, class Output>
spread_runs spread(call& on, const Lengths& lengths, int64_t count, int64_t room, const Output& output,
                   fault_flag fault) {
  const int64_t hint_count = (room >> run_finder::log_stride) + 2;
  auto* total = reinterpret_cast<int64_t*>(on.buffer((2 + count + hint_count) * sizeof(int64_t)));
  int64_t* ends = total + 2;
  int64_t* hints = ends + count;
  using capped = transform_iterator<Lengths, capped_sum, int64_t>;
  using summing = detail::scan_job<int64_t, capped, detail::no_tails, capped_sum, detail::inclusive>;
  run_job(on, summing{{lengths, {room}}, {}, {count}, {room}, {}}, ends);
  run_job(on, detail::copy_job<counting_iterator<int64_t>>{{}, {hint_count}},
          tabulate_output_iterator(write_hint<Output>{ends, count, room, hints, total, output, fault}));
  return {{ends, hints}, {room, total}};
}

template <class Values, class Lengths, class Items>
struct engine<detail::decode_job<Values, Lengths, Items>> {
  template <class Job, class Output>
  static void run(call& on, const Job& job, const Output& output) {
    const auto [runs, size] =
        spread(on, job.lengths, job.count, job.room, output, on.fault(detail::bad_lengths_cause));
    run_job(on, detail::copy_job<permutation_iterator<Values, run_finder>>{{job.values, runs}, size},
            job.items);
  }
};

template <class Scan, class Segments>
struct engine<detail::segmented_scan_job<Scan, Segments>> {
  template <class Job, class Output>
  static void run(call& on, const Job& job, const Output& output) {
    const Segments& segments = job.segments;
    if (segments.count == 0) return;
    if constexpr (same<Segments, detail::fixed_segments>) {
      run_job(on, job.scan.with(job.scan.items, segments, {segments.count * segments.size}), output);
    } else if (segments.known_adjacent()) {
      scan_listed(on, job.scan, job.scan.items, segments, output);
    } else if constexpr (!Segments::adjacent) {
      // Other bounds are laid end to end, and each item finds its way back.
      const run_finder runs = spread(on, segment_lengths<Segments>{segments}, segments.count, segments.limit,
                                     discard_iterator{}, on.fault())
                                  .runs;
      const transform_iterator indices(zip_iterator(runs, counting_iterator<int64_t>{}),
                                       zip_function{real_index<Segments>{segments, runs.ends}});
      const detail::listed_segments<const int64_t*, const int64_t*, true> laid_out{
          segments.count, runs.ends - 1, runs.ends, segments.limit};
      scan_listed(on, job.scan, permutation_iterator(job.scan.items, indices), laid_out,
                  permutation_iterator(output, indices));
    }
  }

 private:
  template <class Items, class Listed, class Output>
  static void scan_listed(call& on, const Scan& scan, const Items& items, const Listed& segments,
                          const Output& output) {
    auto job = scan.with(items, listed_tails<Listed>{segments, on.fault()}, scan.size);
    using link = scan_link<decltype(job), Output>;
    const int64_t checking_blocks = segments.count / tuning::checked_per_block;
    if constexpr (same<Items, typename Scan::items_type> && scans_each_segment<Scan>) {
      using few = each_segment_kernel<Scan, Listed, detail::absent, Output, link::threads, true>;
      const int resident = on.device().resident_blocks(link::threads, chain_kernel<link>::resident_blocks);
      const bool by_blocks = few::has_block_each(segments.count, resident) &&
                             segments.limit > segments.count * few::warp_round / 4;
      const int64_t wanted = by_blocks ? segments.count : detail::ceil_div(segments.count, few::teams);
      const bool may_suit = segments.count <= tuning::most_short_segments &&
                            segments.limit <= segments.count * few::longest(segments.count, wanted);
      const auto [chain, blocks] = plan_chain(on, link{job, output}, may_suit ? wanted : checking_blocks);
      const auto share = static_cast<int>(may_suit ? detail::ceil_div(segments.limit, blocks) : 0);
      on.launch(few_or_chain_kernel<link, few>{chain, {{scan, segments, {}}, output}, share}, blocks);
    } else {
      launch_chain(on, link{job, output}, checking_blocks);
    }
  }
};

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
