// Launches lookups.
#pragma once

#include <impel/gpu/map/launch.hpp>
#include <impel/gpu/search/kernel.hpp>

namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE {

template <detail::lookup Wanted, class Items, class Needles, class Less>
struct engine<detail::lookup_job<Wanted, Items, Needles, Less>> {
  template <class Job, class Output>
  static void run(call& on, const Job& job, const Output& output) {
    if constexpr (small_data<detail::value_t<Items>> && small_data<detail::value_t<Needles>> &&
                  gpu::run<Needles, 1>::bytes > 0) {
      if (job.count > 0) look_up_together(on, job, output);
    } else {
      for_each_index(on, job.count, look_up_alone<Job, Output>{job, output});
    }
  }

 private:
  template <class Job, class Output>
  static void look_up_together(call& on, const Job& job, const Output& output) {
    using kernel = lookup_kernel<Job, Output>;
    using index_type = decltype(kernel::index);
    const int resident = on.device().resident_blocks(kernel::threads, kernel::resident_blocks);
    const int64_t blocks = detail::least(detail::ceil_div(job.count, kernel::threads), resident);
    const int64_t each = job.count / blocks;
    const auto rows = static_cast<int>(detail::clamp(each / (8 * kernel::threads), 1, kernel::most_rows));

    // Building a tree or an index must cost less than the needles save by it.
    const int depth = detail::least(detail::ceil_log2(each / 2), kernel::shared::most_depth);
    index_type index = index_type::over(job.size, depth);
    const size_t bytes = index.room() * sizeof *index.levels;
    const bool indexed = rows >= 4 && job.count >= job.size / 32 && job.size >> depth > 1 &&
                         job.size < 0xffff'ff00 && on.can_spare(bytes);
    if (!indexed) index = {tree_shape::over(job.size, depth)};
    if (indexed && bytes > 0) {
      index.levels = reinterpret_cast<decltype(index.levels)>(on.reserve(0, bytes).bytes);
      for_each_index(on, index.room(), fill_index<Items>{job.items, index});
    }
    on.launch(kernel{job, output, index, indexed, rows}, blocks);
  }
};

template <class... Parts>
struct engine<detail::segmented_lookup_job<Parts...>> {
  template <class Job, class Output>
  static void run(call& on, const Job& job, const Output& output) {
    constexpr bool listed = !same<decltype(job.segments), detail::fixed_segments>;
    for_each_index(on, job.all.count,
                   look_up_in_segment<Job, Output>{job, output, listed ? on.fault() : fault_flag{}});
  }
};

}  // namespace impel::gpu::inline IMPEL_BUILD_NAMESPACE
