// What the CPU's sorts have in common. Each sorts `size` records at `from`, with as many at `other` to spare,
// and leaves them there if it `moves`.
#pragma once

#include <impel/core/sort_jobs.hpp>
#include <impel/core/steps.hpp>
#include <impel/cpu/engine.hpp>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

/// Up to this many records are sorted by insertion.
inline constexpr int64_t few_records = 16;

/// `count` nearly equal parts of `size` records.
struct parts {
  int64_t size, count;

  template <back_end System>
  static parts of(int64_t size, int64_t least_size = 8192) {
    return {size, System == back_end::serial
                      ? 1
                      : detail::floor_pow2(static_cast<int>(detail::least<int64_t>(size / least_size, 128)))};
  }
  int64_t begin(int64_t part) const { return size / count * part + detail::least(part, size % count); }
  detail::span operator[](int64_t part) const { return {begin(part), begin(part + 1)}; }
};

template <back_end System, class From, class To>
void copy_records(From from, To to, int64_t size) {
  const auto cut = parts::of<System>(size);
  parallel_for<System>(cut.count, [&](int64_t part) {
    for (auto [i, end] = cut[part]; i < end; ++i) detail::store(to, i, detail::read(from, i));
  });
}

template <class Order, class From, class To>
void insertion_sort(const Order& order, From from, To to, int64_t size) {
  for (int64_t i = 0; i < size; ++i) {
    const detail::value_t<From> next = detail::read(from, i);
    int64_t place = i;
    for (; place > 0 && order.before(order.rank(next), order.rank(detail::read(to, place - 1))); --place)
      detail::store(to, place, detail::read(to, place - 1));
    detail::store(to, place, next);
  }
}

/// Orders tuples by their first member.
template <class Order>
struct first_member_order {
  static constexpr bool radix = Order::radix;
  using rank_type = typename Order::rank_type;
  Order order;

  IMPEL_CALLS_ANYWHERE
  template <class Record>
  IMPEL_HOST_DEVICE decltype(auto) rank(const Record& record) const {
    return order.rank(impel::get<0>(record));
  }
  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE bool before(const rank_type& a, const rank_type& b) const { return order.before(a, b); }
};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
