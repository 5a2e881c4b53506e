// Unlike other arguments, a generator goes by reference.
#pragma once

#include <thrust/detail/algorithms.h>
#include <thrust/random.h>
#include <impel/shuffle.hpp>

IMPEL_THRUST_BEGIN

namespace detail::calls {

struct shuffle {
  IMPEL_ANYWHERE static void run(const auto& on, const auto& first, const auto& last, auto generator) {
    impel::shuffle(on, detail::range(first, last), generator);
  }
};

struct shuffle_copy {
  IMPEL_ANYWHERE static void run(const auto& on, const auto& first, const auto& last, const auto& output,
                                 auto generator) {
    impel::shuffle_copy(on, detail::range(first, last), output, generator);
  }
};

}  // namespace detail::calls

namespace system::detail::generic {

IMPEL_CALLS_ANYWHERE
template <class Derived, class It, class Generator>
IMPEL_HOST_DEVICE void shuffle(thrust::execution_policy<Derived>& policy, It first, It last,
                               Generator&& generator) {
  thrust::detail::dispatch<thrust::detail::calls::shuffle>(thrust::detail::own(policy), first, last,
                                                           thrust::detail::drawing_from(generator));
}

IMPEL_CALLS_ANYWHERE
template <class Derived, class It, class Output, class Generator>
IMPEL_HOST_DEVICE void shuffle_copy(thrust::execution_policy<Derived>& policy, It first, It last,
                                    Output output, Generator&& generator) {
  thrust::detail::dispatch<thrust::detail::calls::shuffle_copy>(
      thrust::detail::own(policy), first, last, output, thrust::detail::drawing_from(generator));
}

}  // namespace system::detail::generic

IMPEL_CALLS_ANYWHERE
template <class Derived, class It, class Generator>
IMPEL_HOST_DEVICE void shuffle(const detail::execution_policy_base<Derived>& policy, It first, It last,
                               Generator&& generator) {
  using system::detail::generic::shuffle;
  shuffle(detail::own(policy), first, last, generator);
}

IMPEL_CALLS_ANYWHERE
template <class Derived, class It, class Output, class Generator>
IMPEL_HOST_DEVICE void shuffle_copy(const detail::execution_policy_base<Derived>& policy, It first, It last,
                                    Output output, Generator&& generator) {
  using system::detail::generic::shuffle_copy;
  shuffle_copy(detail::own(policy), first, last, output, generator);
}

IMPEL_CALLS_ANYWHERE
template <detail::is_iterator It, class Generator>
IMPEL_HOST_DEVICE void shuffle(It first, It last, Generator&& generator) {
  thrust::shuffle(detail::or_device<iterator_system_t<It>>{}, first, last, generator);
}

IMPEL_CALLS_ANYWHERE
template <detail::is_iterator It, class Output, class Generator>
IMPEL_HOST_DEVICE void shuffle_copy(It first, It last, Output output, Generator&& generator) {
  thrust::shuffle_copy(detail::or_device<detail::common_system_t<It, Output>>{}, first, last, output,
                       generator);
}

IMPEL_THRUST_END
