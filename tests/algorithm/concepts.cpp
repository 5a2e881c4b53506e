// Misuse that the compiler can see finds no overload. Building this file is the test.
#include <impel/reduce.hpp>
#include <impel/vector.hpp>
#include <list>

namespace {

using impel::device_vector;
using gpu = impel::device_policy<>;
using host = impel::host_policy;

template <class Policy, class Range>
concept reduces = requires(Policy policy, Range items) { impel::reduce(policy, items); };

template <class Policy, class Range, class Output>
concept reduces_into =
    requires(Policy policy, Range items, Output out) { impel::reduce_into(policy, items, out); };

template <class Offsets>
concept cuts = requires(gpu policy, device_vector<int> items, Offsets offsets) {
  impel::segmented_reduce(policy, items, impel::segments::offsets(offsets), items);
};

template <class Allocator>
concept allocates = requires(gpu policy, Allocator allocator) { policy(allocator); };

static_assert(reduces<gpu, device_vector<int>> && reduces<host, std::vector<int>>);
static_assert(!reduces<gpu, std::vector<int>> && !reduces<host, device_vector<int>>);
static_assert(!reduces<host, std::list<int>> && !reduces<host, int*> && !reduces<int, std::vector<int>>);
static_assert(reduces_into<gpu, device_vector<int>, int*>);
static_assert(!reduces_into<gpu, device_vector<int>, std::vector<int>::iterator>);
static_assert(cuts<device_vector<uint16_t>> && !cuts<device_vector<float>> && !cuts<std::vector<int>>);
static_assert(allocates<std::allocator<char>> && !allocates<int>);

}  // namespace
