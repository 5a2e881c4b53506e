// CUB's rules for the start value and the accumulator of a scan.
#pragma once

#include <cub/detail/call.cuh>
#include <impel/core/jobs.hpp>

CUB_NAMESPACE_BEGIN
namespace detail {

using native::exclusive_from;
using native::inclusive_from;

/// A start value that is in device memory.
template <class Acc, class Source>
struct read_later {
  Source source;

  IMPEL_DEVICE operator Acc() const { return native::convert<Acc>(native::read(source, 0)); }
};

template <class Init>
inline constexpr bool is_future = false;
template <class T, class It>
inline constexpr bool is_future<FutureValue<T, It>> = true;

/// A sum of integers that an array then cuts short may as well wrap in that width, which is quicker.
template <class Acc, class Op, class Item, class Out>
constexpr auto narrowest() {
  using lowered = decltype(native::lower(lib::declval<const Out&>()));
  using result = lib::remove_pointer_t<lowered>;
  if constexpr (native::integer<Acc> && native::integer<Item> && native::integer<result>) {
    constexpr bool adds = ::impel::same<decltype(detail::job_op<Acc>(lib::declval<Op>())), ::impel::plus<>>;
    return lib::conditional<adds && sizeof(result) < sizeof(Acc), result, Acc>{};
  } else {
    return lib::type_identity<Acc>{};
  }
}

/// `Mode` is `inclusive_from` or `exclusive_from`. `Init` is `NullType` where there is none.
template <template <class> class Mode, class Out, class In, class Op, class Init,
          class Tails = native::no_tails>
auto scan_job_of(const In& in, int64_t size, const Op& op, const Init& init, const Tails& tails = {}) {
  using item = it_value_t<In>;
  const auto job = [&]<class Acc, class Start>(lib::type_identity<Acc>, const Start& start) {
    using used = typename decltype(narrowest<Acc, Op, item, Out>())::type;
    return native::scan_job<used, decltype(native::lower_input(in)), Tails, decltype(detail::job_op<Acc>(op)),
                            Start>{native::lower_input(in), tails, {size}, detail::job_op<Acc>(op), start};
  };
  if constexpr (::impel::same<Init, NullType>) {
    return job(lib::type_identity<accumulator_for<Op, item>>{}, native::inclusive{});
  } else if constexpr (deferred<Init>) {
    return detail::scan_job_of<Mode, Out>(in, size, op, FutureValue(detail::unwrapped(init)), tails);
  } else if constexpr (is_future<Init>) {
    using acc = accumulator_for<Op, typename Init::value_type, item>;
    using start = read_later<acc, decltype(native::lower_input(init.iterator))>;
    return job(lib::type_identity<acc>{}, Mode<start>{{native::lower_input(init.iterator)}});
  } else {
    using acc = accumulator_for<Op, Init, item>;
    return job(lib::type_identity<acc>{}, Mode<acc>{native::convert<acc>(init)});
  }
}

}  // namespace detail
CUB_NAMESPACE_END
