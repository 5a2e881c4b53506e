// Sorts items into classes. Every partition is stable.
#pragma once

#include <impel/algorithm/lifetime.hpp>
#include <impel/algorithm/split.hpp>
#include <impel/core/steps.hpp>
#include <impel/cpu/call.hpp>

#include <optional>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <class Policy, class Range, class Stencil, class Passed, class Failed, class Predicate>
IMPEL_HOST_DEVICE auto split_in_two(const char* name, const Policy& policy, Range& items, Stencil&& stencil,
                                    Passed& passed, Failed& failed, const Predicate& predicate) {
  const int64_t size = detail::room_in<Policy>(name, items);
  const tuple to{detail::lower_selection<Policy>(name, passed, items, size),
                 detail::lower_selection<Policy>(name, failed, items, size)};
  const auto job =
      detail::splitting(detail::lower_input(items), detail::lower_stencil<Policy>(name, stencil, size),
                        {size}, to, detail::on<Policy>(predicate));
  const auto count = detail::answer(name, policy, job, leading_counts{});
  if constexpr (same<decltype(count), const nothing>) {
    return count;
  } else {
    return detail::each_at(tuple{count, size - count}, passed, failed);
  }
}

/// Appends the items that were set aside to those that stayed.
template <class Items>
struct rejoin {
  Items items;
  const counts<2>* totals;

  IMPEL_CALLS_ANYWHERE
  template <class T>
  IMPEL_HOST_DEVICE void operator()(int64_t index, const T& item) const {
    detail::store(items, totals->of[0] + index, item);
  }
};

#if IMPEL_HAS_GPU_ENGINES
/// The items that fail wait in scratch memory.
template <class Policy, class Items, class Stencil, class Predicate, class Result>
auto partition_on_gpu(const char* name, const Policy& policy, const Items& items, const Stencil& stencil,
                      int64_t size, const Predicate& predicate, const Result& result) {
  using item = value_t<Items>;
  constexpr size_t header = round_up(sizeof(counts<2>), alignof(item) > 16 ? alignof(item) : 16);
  gpu_call own(name, policy, same<Result, returned>);
  gpu::call& call = own.call;
  char* memory = call.buffer(header + size * sizeof(item));
  auto* totals = reinterpret_cast<counts<2>*>(memory);
  auto* aside = reinterpret_cast<item*>(memory + header);
  int64_t* count = same<Result, returned> ? call.result<int64_t>() : nullptr;

  const tuple outputs{items, detail::constructing_copies(aside)};
  gpu::run_job(call, detail::splitting(detail::lower_input(items), stencil, {size}, outputs, predicate),
               totals);
  const length failed{size, &totals->of[1]};
  gpu::run_job(call, copy_job<const item*>{aside, failed},
               tabulate_output_iterator(rejoin<Items>{items, totals}));
  detail::destroy_items(call, aside, failed);
  const copy_job<const int64_t*> report{totals->of, {1}};
  if constexpr (same<Result, returned>) {
    return gpu::run_job(call, report, count), call.finish(), int64_t{*count};
  } else {
    return gpu::run_job(call, report, result), call.finish(), nothing{};
  }
}
#endif

template <class Policy, class Items, class Stencil, class Predicate>
int64_t partition_on_cpu(const char* name, const Policy& policy, const Items& items, const Stencil& stencil,
                         int64_t size, const Predicate& predicate) {
  using item = value_t<Items>;
  // The items that fail wait `aside`, and are read `back` from there.
  const auto through = [&](auto* aside, const auto& back) {
    const auto job =
        detail::splitting(detail::lower_input(items), stencil, {size}, tuple{items, aside}, predicate);
    const counts<2> totals = detail::dispatch(name, policy, job, returned{});
    detail::map(name, policy, back, {totals.of[1]}, items + totals.of[0]);
    return totals.of[0];
  };
  if constexpr (plain_data<item> && std::is_trivially_copy_assignable_v<item>) {
    cpu::call<back_end::serial> own{name};
    auto* const aside = reinterpret_cast<item*>(own.buffer(size * sizeof(item)));
    return through(aside, static_cast<const item*>(aside));
  } else {
    std::vector<std::optional<item>> aside(size);
    return through(aside.data(), detail::mapped<item>(aside.data(), [](const auto& held) { return *held; }));
  }
}

/// With no memory but a short stack: neighbouring blocks of equal size are joined by a rotation.
IMPEL_CALLS_ANYWHERE
template <class Items, class Stencil, class Predicate>
IMPEL_HOST_DEVICE int64_t partition_by_rotation(const Items& items, const Stencil& stencil, int64_t size,
                                                Predicate predicate) {
  const auto swap = [&](int64_t a, int64_t b) { detail::swap_items(items, a, b); };
  span passed[64];  // of each block on the stack, from its start
  int depth = 0;
  for (int64_t i = 0; i < size; ++i) {
    if constexpr (same<Stencil, no_stencil>) {
      passed[depth++] = {i, i + bool(predicate(detail::read(items, i)))};
    } else {
      passed[depth++] = {i, i + bool(predicate(detail::read(stencil, i)))};
    }
    for (int64_t bits = i; depth > 1 && (bits % 2 == 1 || i + 1 == size); bits /= 2) {
      const span right = passed[--depth];
      int64_t& end = passed[depth - 1].end;
      detail::rotate_by_swaps(end, right.begin, right.end, swap);
      end += right.size();
    }
  }
  return size == 0 ? 0 : passed[0].end;
}

IMPEL_CALLS_ANYWHERE
template <class Policy, class Range, class Stencil, class Predicate>
IMPEL_HOST_DEVICE auto partition_in_place(const char* name, const Policy& policy, Range& items,
                                          Stencil&& stencil, const Predicate& predicate) {
  const int64_t size = detail::room_in<Policy>(name, items);
  const auto tests = detail::lower_stencil<Policy>(name, stencil, size);
  const auto result = detail::destination_of(policy);
  if constexpr (Policy::runs_on == back_end::cuda) {
#if IMPEL_HAS_GPU_ENGINES
    return detail::at(detail::partition_on_gpu(name, detail::as_given(policy), detail::lower_written(items),
                                               tests, size, detail::on<Policy>(predicate), result),
                      items);
#endif
  } else {
    const int64_t count =
#if IMPEL_DEVICE_PASS
        detail::partition_by_rotation(detail::lower_written(items), tests, size, predicate);
#else
        detail::partition_on_cpu(name, policy, detail::lower_written(items), tests, size, predicate);
#endif
    if constexpr (!same<decltype(result), const returned>) detail::store(result, 0, count);
    return detail::at(count, items);
  }
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

/// Moves the items for which `predicate` holds to the front, and returns their end.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class Predicate>
IMPEL_HOST_DEVICE auto partition(const Policy& policy, Range&& items, Predicate predicate) {
  return detail::partition_in_place("impel::partition", policy, items, detail::no_stencil{}, predicate);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Stencil, class Predicate>
IMPEL_HOST_DEVICE auto partition(const Policy& policy, Range&& items, Stencil&& stencil,
                                 Predicate predicate) {
  return detail::partition_in_place("impel::partition", policy, items, stencil, predicate);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class... Rest>
IMPEL_HOST_DEVICE auto stable_partition(const Policy& policy, Range&& items, Rest&&... rest) {
  return IMPEL_BUILD_NAMESPACE::partition(policy, items, rest...);
}

/// Returns the ends of both outputs.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Passed,
          items_for<Policy> Failed, class Predicate>
IMPEL_HOST_DEVICE auto partition_copy(const Policy& policy, Range&& items, Passed&& passed, Failed&& failed,
                                      Predicate predicate) {
  return detail::split_in_two("impel::partition_copy", policy, items, detail::no_stencil{}, passed, failed,
                              predicate);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, items_for<Policy> Stencil,
          items_for<Policy> Passed, items_for<Policy> Failed, class Predicate>
IMPEL_HOST_DEVICE auto partition_copy(const Policy& policy, Range&& items, Stencil&& stencil, Passed&& passed,
                                      Failed&& failed, Predicate predicate) {
  return detail::split_in_two("impel::partition_copy", policy, items, stencil, passed, failed, predicate);
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, range_for<Policy> Range, class... Rest>
IMPEL_HOST_DEVICE auto stable_partition_copy(const Policy& policy, Range&& items, Rest&&... rest) {
  return IMPEL_BUILD_NAMESPACE::partition_copy(policy, items, rest...);
}

/// Each item goes to the output of the first predicate that holds, or to `rest`. Returns the ends of the
/// first two outputs.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> First,
          items_for<Policy> Second, items_for<Policy> Rest, class IsFirst, class IsSecond>
IMPEL_HOST_DEVICE auto three_way_partition(const Policy& policy, Range&& items, First&& first,
                                           Second&& second, Rest&& rest, IsFirst is_first,
                                           IsSecond is_second) {
  constexpr const char* name = "impel::three_way_partition";
  const detail::length size = detail::length_of<Policy>(name, items);
  const tuple to{detail::lower_selection<Policy>(name, first, items, size.bound),
                 detail::lower_selection<Policy>(name, second, items, size.bound),
                 detail::lower_selection<Policy>(name, rest, items, size.bound)};
  const auto job = detail::splitting(detail::lower_input(items), detail::no_stencil{}, size, to,
                                     detail::on<Policy>(is_first), detail::on<Policy>(is_second));
  return detail::each_at(detail::answer(name, policy, job, detail::leading_counts{}), first, second);
}

IMPEL_ALSO_INTO(partition)
IMPEL_ALSO_INTO(stable_partition)
IMPEL_ALSO_INTO(partition_copy)
IMPEL_ALSO_INTO(stable_partition_copy)
IMPEL_ALSO_INTO(three_way_partition)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
