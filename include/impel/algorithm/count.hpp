// Counts and inner products.
#pragma once

#include <impel/algorithm/fold.hpp>
#include <impel/algorithm/functions.hpp>

namespace impel::detail::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <class Policy, class Range, class Predicate>
IMPEL_HOST_DEVICE auto count_where(const char* name, const Policy& policy, Range& items,
                                   const Predicate& predicate) {
  using input = source<decltype(lower_input(items)), negated<negated<Predicate>>>;
  using job = reduce_job<int64_t, input, plus<>, unseeded<int64_t>, whole_input>;
  return detail::answer(name, policy,
                        job{{lower_input(items), {{predicate}}}, {}, {0}, whole<Policy>(name, items)});
}

/// Impel's own operator, still computing in the type that `multiplies<T>` names.
IMPEL_CALLS_ANYWHERE
template <class Op>
IMPEL_HOST_DEVICE auto in_named_type(const Op& op) {
  if constexpr (same<typename op_parts<Op>::named_type, void>) {
    return op_parts<Op>::plain(op);
  } else {
    return operation<typename plain_op_t<Op>::rule, typename op_parts<Op>::named_type>{};
  }
}

}  // namespace impel::detail::inline IMPEL_BUILD_NAMESPACE

namespace impel::inline IMPEL_BUILD_NAMESPACE {

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, class Predicate>
IMPEL_HOST_DEVICE auto count_if(const Policy& policy, Range&& items, Predicate predicate) {
  return detail::count_where("impel::count_if", policy, items, detail::on<Policy>(predicate));
}

IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, class T>
IMPEL_HOST_DEVICE auto count(const Policy& policy, Range&& items, const T& value) {
  return detail::count_where("impel::count", policy, items, detail::equals<Policy>(value));
}

/// Folds `init` and each `product(items[i], others[i])` with `sum`.
IMPEL_CALLS_ANYWHERE
template <execution_policy Policy, countable_for<Policy> Range, items_for<Policy> Others, class Init,
          class Sum = plus<>, class Product = multiplies<>>
IMPEL_HOST_DEVICE auto inner_product(const Policy& policy, Range&& items, Others&& others, Init init,
                                     Sum sum = {}, Product product = {}) {
  constexpr const char* name = "impel::inner_product";
  const detail::whole_input all = detail::whole<Policy>(name, items);
  const zip_iterator pairs(detail::lower_input(items), detail::lower_other<Policy>(name, others, all.size));
  const zip_function function{detail::on<Policy>(detail::in_named_type(product))};
  using pair = detail::value_t<decltype(pairs)>;
  using value = typename std::conditional_t<detail::device_lambda<Product>, std::type_identity<Init>,
                                            detail::result_for<zip_function<Product>, pair>>::type;
  using accumulator = detail::accumulator_t<value, Sum, Init>;
  using input = detail::source<std::remove_const_t<decltype(pairs)>, std::remove_const_t<decltype(function)>>;
  using job = detail::reduce_job<accumulator, input, detail::plain_op_t<Sum>, detail::seeded<accumulator>,
                                 detail::whole_input>;
  return detail::answer(
      name, policy,
      job{{pairs, function}, detail::op_parts<Sum>::plain(sum), {detail::convert<accumulator>(init)}, all});
}

IMPEL_ALSO_INTO(count_if)
IMPEL_ALSO_INTO(count)
IMPEL_ALSO_INTO(inner_product)

}  // namespace impel::inline IMPEL_BUILD_NAMESPACE
