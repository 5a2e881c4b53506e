// Misuse that the compiler can see finds no overload that can be called. Building this file is the test.
#include <impel/map.hpp>
#include <impel/reduce.hpp>
#include <impel/vector.hpp>
#include <list>

namespace misuse {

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

// The overloads that name mistakes lose to valid calls that look like those.
template <class Policy, class From, class To>
concept copies = requires(Policy policy, const From from, const To to) {
  impel::copy(policy, from, to);
  impel::copy(policy, from.begin(), from.end(), to);
};

template <class Value>
concept fills = requires(host policy, std::vector<Value> items, Value value) {
  impel::fill(policy, items, value);
  impel::fill_n(policy, items.begin(), 1, value);
};

struct point {
  int x;

  int operator[](int64_t) const { return x; }
  auto operator+(const auto& other) const { return point{x + other.x}; }
};

static_assert(copies<gpu, std::vector<int>, impel::device_ptr<int>>);
static_assert(fills<std::list<int>> && fills<impel::device_ptr<int>> && fills<point>);

// They lose to a caller's own function too, where argument-dependent lookup finds both.
struct any_range {
  any_range(const auto&) {}
};
int reverse(any_range);

template <class Range>
concept reverses = requires(Range items) { reverse(items) + 1; };

static_assert(reverses<device_vector<int>>);

}  // namespace misuse
