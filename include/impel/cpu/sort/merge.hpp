// The CPU's comparison sort. Whatever the comparator does, no record is lost.
#pragma once

#include <impel/cpu/sort/steps.hpp>

namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE {

template <class Order>
class merge_sorter {
 public:
  explicit merge_sorter(const Order& order) : order_(order) {}

  /// Sorting only the `wanted` places is not stable.
  template <back_end System, class From, class Other>
  void sort(From from, Other other, int64_t size, bool moves,
            detail::span wanted = {0, detail::max_int64}) const {
    const detail::span all = moves ? detail::span{0, size} : narrow(from, size, wanted);
    from = from + all.begin, other = other + all.begin;
    const auto cut = parts::of<System>(all.size(), 1024);
    bool moved = moves != (detail::ceil_log2(cut.count) % 2 == 1);
    parallel_for<System>(cut.count, [&](int64_t part) {
      sort_serially(from + cut.begin(part), other + cut.begin(part), cut[part].size(), moved);
    });
    for (int64_t width = 1; width < cut.count; width *= 2, moved = !moved)
      moved ? merge_round<System>(other, from, cut, width) : merge_round<System>(from, other, cut, width);
  }

 private:
  template <class A, class B>
  bool before(const A& a, const B& b) const {
    return order_.before(order_.rank(a), order_.rank(b));
  }

  /// Partitions around medians of three, and returns a range that holds the wanted places.
  template <class From>
  detail::span narrow(From from, int64_t size, detail::span wanted) const {
    const auto swap = [&](int64_t a, int64_t b) { detail::swap_items(from, a, b); };
    detail::span all{0, size};
    for (int tries = 64; tries > 0 && all.size() / 2 > detail::most(wanted.size(), few_records); --tries) {
      for (int i = 0; i < 3; ++i) swap(all.begin + i, all.begin + all.size() / 4 * (i + 1));
      insertion_sort(order_, from + all.begin, from + all.begin, 3);
      const detail::value_t<From> pivot = detail::read(from, all.begin + 1);
      int64_t low = all.begin, high = all.end;  // the records between them equal the pivot
      for (int64_t i = low; i < high;) {
        before(detail::read(from, i), pivot)   ? swap(i++, low++)
        : before(pivot, detail::read(from, i)) ? swap(i, --high)
                                               : void(++i);
      }
      const bool below = wanted.begin < low;
      const bool above = wanted.end > high;
      if (below && above) return all;
      all = below ? detail::span{all.begin, low} : detail::span{high, above ? all.end : high};
    }
    return all;
  }

  template <class From, class Other>
  void sort_serially(From from, Other other, int64_t size, bool moves) const {
    if constexpr (detail::integer<detail::value_t<From>>) {
      const auto finish = [&](auto to) { size == 3 ? sort_few<3>(from, to) : sort_few<4>(from, to); };
      if (size == 3 || size == 4) return moves ? finish(other) : finish(from);
    }
    if (size <= 2) {
      if (size == 0) return;
      const bool swaps = size == 2 && before(detail::read(from, 1), detail::read(from, 0));
      const detail::value_t<From> first = detail::read(from, swaps),
                                  last = detail::read(from, size - 1 - swaps);
      const auto put = [&](auto to) { detail::store(to, 0, first), detail::store(to, size - 1, last); };
      return moves ? put(other) : put(from);
    }
    const int64_t half = size / 2;
    sort_serially(from, other, half, !moves);
    sort_serially(from + half, other + half, size - half, !moves);
    moves ? merge(from, other, {0, half}, {half, size}) : merge(other, from, {0, half}, {half, size});
  }

  /// Neighbours trade places, at even and odd positions in turn. Only integers do so with no branch.
  template <int Size, class From, class To>
  void sort_few(From from, To to) const {
    detail::value_t<From> held[Size];
    for (int i = 0; i < Size; ++i) held[i] = detail::read(from, i);
    for (int round = 0; round < Size; ++round) {
      for (int i = round % 2; i + 1 < Size; i += 2) {
        const auto a = held[i], b = held[i + 1];
        const bool swaps = before(b, a);
        held[i] = swaps ? b : a, held[i + 1] = swaps ? a : b;
      }
    }
    for (int i = 0; i < Size; ++i) detail::store(to, i, held[i]);
  }

  /// No branch depends on a comparison, but the first, which spares sorted input the rest.
  template <class From, class To>
  void merge(From from, To to, detail::span left, detail::span right) const {
    int64_t place = 0;
    if (left.size() > 0 && right.size() > 0 &&
        before(detail::read(from, right.begin), detail::read(from, left.end - 1))) {
      // Working from both ends keeps two comparisons in flight. Only a faulty comparator makes them cross.
      detail::span inner_left = left, inner_right = right;
      const int64_t steps = detail::least(left.size(), right.size()), last = left.size() + right.size() - 1;
      for (int64_t i = 0; i < steps; ++i) {
        detail::store(to, i, take_first(from, inner_left, inner_right));
        detail::store(to, last - i, take_last(from, inner_left, inner_right));
      }
      if (inner_left.size() >= 0 && inner_right.size() >= 0)
        place = steps, left = inner_left, right = inner_right;
      while (left.size() > 0 && right.size() > 0) detail::store(to, place++, take_first(from, left, right));
    }
    for (; left.begin < left.end; ++left.begin) detail::store(to, place++, detail::read(from, left.begin));
    for (; right.begin < right.end; ++right.begin)
      detail::store(to, place++, detail::read(from, right.begin));
  }

  /// The record at `a`, or at `b` if `second` is 1, with no branch.
  template <class From>
  static decltype(auto) either(From from, int64_t second, int64_t a, int64_t b) {
    if constexpr (detail::integer<detail::value_t<From>>) {
      const detail::value_t<From> one = detail::read(from, a), other = detail::read(from, b);
      return detail::value_t<From>{second ? other : one};
    } else {
      return detail::read(from, a + (-second & (b - a)));
    }
  }

  template <class From>
  decltype(auto) take_first(From from, detail::span& left, detail::span& right) const {
    const int64_t a = left.begin, b = right.begin;
    const int64_t from_right = before(detail::read(from, b), detail::read(from, a));
    right.begin = b + from_right, left.begin = a + 1 - from_right;
    return either(from, from_right, a, b);
  }

  template <class From>
  decltype(auto) take_last(From from, detail::span& left, detail::span& right) const {
    const int64_t a = left.end - 1, b = right.end - 1;
    const int64_t from_left = before(detail::read(from, b), detail::read(from, a));
    left.end = a + 1 - from_left, right.end = b + from_left;
    return either(from, from_left, b, a);
  }

  /// Merges neighbouring runs of `width` parts. Each task writes one part.
  template <back_end System, class From, class To>
  void merge_round(From from, To to, parts cut, int64_t width) const {
    std::vector<detail::span> lefts, rights;
    for (int64_t first = 0; first < cut.count; first += 2 * width) {
      detail::span left{cut.begin(first), cut.begin(first + width)},
          right{left.end, cut.begin(first + 2 * width)};
      for (int64_t part = first; part < first + 2 * width; ++part) {
        const int64_t size = cut[part].size();
        const int64_t low =
            detail::taken_from_left(size, left.size(), right.size(), [&](int64_t r, int64_t l) {
              return before(detail::read(from, right.begin + r), detail::read(from, left.begin + l));
            });
        lefts.push_back({left.begin, left.begin + low}),
            rights.push_back({right.begin, right.begin + size - low});
        left.begin += low, right.begin += size - low;
      }
    }
    parallel_for<System>(cut.count,
                         [&](int64_t part) { merge(from, to + cut.begin(part), lefts[part], rights[part]); });
  }

  Order order_;
};

}  // namespace impel::cpu::inline IMPEL_BUILD_NAMESPACE
