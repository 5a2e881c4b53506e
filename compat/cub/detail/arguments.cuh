// CUB's counts, offsets and operators in the form that native calls take.
#pragma once

#include <cub/thread/thread_operators.cuh>
#include <impel/algorithm/dispatch.hpp>
#include <impel/algorithm/functions.hpp>

#if __has_include(<cuda/argument>)
#include <cuda/argument>
#endif

CUB_NAMESPACE_BEGIN
namespace detail {

using ::impel::int64_t;

using call_policy = ::impel::device_policy<native::allocator_ref>;
inline constexpr const char* call_name = "cub";

// These tell overloads apart.
template <class T>
concept any_iterator = ::impel::indexable_iterator<T>;
template <class T>
concept any_count = lib::is_convertible_v<T, int64_t>;
template <class T>
concept any_function = !any_iterator<T> && !lib::is_arithmetic_v<T>;
template <class Function, class It>
concept compares_items = native::device_lambda<Function> ||
                         requires(Function& function, const it_value_t<It>& x) { function(x, x); };

template <class Function, class It>
concept takes_const_item = !native::device_lambda<Function> &&
                           requires(Function& function, const it_value_t<It>& x) { function(x); };

/// Unlike `impel::first_n`, it never moves or subtracts the iterator, which CUB does not ask for.
template <class It>
struct first_items {
  struct extent {
    int64_t size;
    IMPEL_HOST_DEVICE int64_t operator-(const It&) const { return size; }
  };

  It first;
  int64_t size;

  IMPEL_CALLS_ANYWHERE
  IMPEL_HOST_DEVICE It begin() const { return first; }
  IMPEL_HOST_DEVICE extent end() const { return {size}; }
};

template <class It, class Count>
first_items<It> items_of(const It& first, const Count& size) {
  return {first, native::checked_count(call_name, static_cast<int64_t>(size))};
}

/// A count that may be any number above `limit`, such as the greatest of its type.
template <class Count>
int64_t capped_count(const Count& count, int64_t limit) {
  return count > 0 && static_cast<uint64_t>(count) > static_cast<uint64_t>(limit)
             ? limit
             : native::checked_count(call_name, static_cast<int64_t>(count));
}

/// The items of a discard iterator take any value.
template <class T>
concept typeless = lib::is_void_v<T> || lib::is_convertible_v<native::nothing, T>;

/// The item type of an output, or `Otherwise` where it has none.
template <class Out, class Otherwise>
using output_item_t = lib::conditional_t<typeless<it_value_t<Out>>, Otherwise, it_value_t<Out>>;

/// What a wrapper from `cuda::args` holds, or any other argument itself.
template <class Argument>
auto unwrapped(const Argument& given) {
  if constexpr (requires { __unwrap(given); }) {
    return __unwrap(given);
  } else {
    return given;
  }
}

/// A `cuda::args::deferred`, whose value is in device memory.
template <class Argument>
concept deferred = requires(const Argument& given) { __unwrap(given)[0]; };

/// The begins or the ends of segments. In CUB, one that does not end after it begins is empty, wherever it
/// is.
template <class Begins, class Ends, bool OfEnds>
struct segment_bound {
  using value_type = lib::common_type_t<native::value_t<Begins>, native::value_t<Ends>>;

  Begins begins;
  Ends ends;
  int64_t limit;
  bool adjacent;  ///< the two are one array of offsets, which takes the faster routes as it is

  IMPEL_DEVICE segment_bound operator+(int64_t n) const { return {begins + n, ends + n, limit, adjacent}; }
  IMPEL_DEVICE value_type operator[](int64_t i) const {
    if (adjacent) return OfEnds ? value_type(ends[i]) : value_type(begins[i]);
    const value_type begin = begins[i], end = ends[i];
    if (end <= begin) return static_cast<value_type>(native::clamp<int64_t>(begin, 0, limit));
    return OfEnds ? end : begin;
  }
};

template <class Begins, class Ends>
auto segments_of(int64_t count, const Begins& given_begins, const Ends& given_ends,
                 int64_t limit = native::max_items) {
  auto begins = native::lower_input(given_begins);
  auto ends = native::lower_input(given_ends);
  using B = decltype(begins);
  using E = decltype(ends);
  bool adjacent = false;
  if constexpr (lib::is_pointer_v<B> && ::impel::same<B, E>)
    adjacent = !native::sizing_scratch && begins + 1 == ends;
  return native::listed_segments<segment_bound<B, E, false>, segment_bound<B, E, true>, false>{
      native::checked_count(call_name, count),
      {begins, ends, limit, adjacent},
      {begins, ends, limit, adjacent},
      limit};
}

template <class Keys, class Less>
auto comparator_of(const Less& less) {
  return detail::native_op<it_value_t<Keys>>(less);
}

template <class Predicate>
struct testing_a_copy {
  mutable Predicate predicate;

  template <class Item>
  IMPEL_DEVICE bool operator()(Item item) const {
    return static_cast<bool>(predicate(item));
  }
};

/// In CUB, a predicate may take its item by a reference that is not const.
template <class In, class Predicate>
auto predicate_of(const Predicate& predicate) {
  if constexpr (takes_const_item<Predicate, In>) {
    return predicate;
  } else {
    return testing_a_copy<Predicate>{predicate};
  }
}

template <class Op, class Start, class Item>
constexpr auto find_accumulator() {
  if constexpr (native::hides_result<Op>) {
    return lib::type_identity<Start>{};
  } else {
    return lib::decay<decltype(lib::declval<Op&>()(lib::declval<Start>(), lib::declval<Item>()))>{};
  }
}

/// CUB accumulates in the type that the operator gives for the start value and an item.
template <class Op, class Start, class Item = Start>
using accumulator_for = typename decltype(find_accumulator<Op, Start, Item>())::type;

/// A caller's operator, with the accumulator that it must be used in.
template <class Acc, class Op>
struct accumulating {
  mutable Op op;

  IMPEL_DEVICE Acc operator()(const Acc& a, const Acc& b) const { return static_cast<Acc>(op(a, b)); }
};

template <class Acc, template <class> class Op>
Op<Acc> naming(Op<void>) {
  return {};
}

/// `op` for a native call, which then accumulates in `Acc`.
template <class Acc, class Op>
auto in_accumulator(const Op& op) {
  if constexpr (native::library_op<decltype(detail::native_op<Acc>(op))>) {
    return detail::naming<Acc>(detail::native_op<Acc>(op));
  } else {
    return accumulating<Acc, Op>{op};
  }
}

/// The same for a job, which names its accumulator itself.
template <class Acc, class Op>
auto job_op(const Op& op) {
  const auto named = detail::in_accumulator<Acc>(op);
  return native::op_parts<lib::remove_const_t<decltype(named)>>::plain(named);
}

}  // namespace detail
CUB_NAMESPACE_END

template <class Acc, class Op>
struct impel::detail::op_parts<CUB_NS_QUALIFIER::detail::accumulating<Acc, Op>> {
  using named_type = Acc;

  IMPEL_CALLS_ANYWHERE
  template <class Given>
  IMPEL_HOST_DEVICE static Given plain(const Given& op) {
    return op;
  }
};
