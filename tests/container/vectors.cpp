// The three vectors against std::vector, and the pointers and references of device memory.
#include <algorithm>
#include <deque>
#include <list>
#include <numeric>
#include <span>
#include <sstream>
#include <support/data.hpp>
#include <support/types.hpp>
#include <utility>

namespace {

using namespace test;
using impel::device_ptr;
using impel::device_vector;
using impel::host_vector;
using impel::universal_vector;

/// Makes the same seeded edits to a `Vector` and to a std::vector.
template <class Vector, class Make>
void expect_edits_to_match(Make make) {
  using T = typename Vector::value_type;
  std::mt19937 random(7);
  const auto up_to = [&](size_t most) { return random() % (most + 1); };
  Vector found;
  std::vector<T> expected;
  for (int step = 0; step < 1500; ++step) {
    const size_t at = up_to(expected.size()), count = up_to(step % 7 == 0 ? 60 : 4), edit = up_to(12);
    const size_t span = std::min(count, expected.size() - at);
    const T value = make(random());
    const std::vector<T> more = tabulate(count, [&](int64_t) { return make(random()); });
    const auto apply = [&](auto& v) -> ptrdiff_t {
      auto result = v.begin() + at;
      switch (edit) {
        case 0: return v.push_back(value), 0;
        case 1: return v.empty() ? 0 : (v.pop_back(), 1);
        case 2: return v.resize(at + count, value), 0;
        case 3: return count % 2 ? v.assign(count, value) : v.assign(more.begin(), more.end()), 0;
        case 4: return count % 2 ? v.reserve(at + 3 * count) : v.shrink_to_fit(), 0;
        case 5: return span == 0 ? 0 : (v.push_back(v[at]), 1);
        case 6: result = v.insert(result, value); break;
        case 7: result = v.insert(result, count, value); break;
        case 8: result = v.insert(result, more.begin(), more.end()); break;
        case 9: result = v.insert(result, {value, make(count)}); break;
        case 10: result = span == 0 ? result : v.insert(result, count, v.back()); break;
        case 11: result = span == 0 ? result : v.erase(result); break;
        default: result = v.erase(result, result + span);
      }
      return result - v.begin();
    };
    ASSERT_EQ(apply(found), apply(expected)) << "edit " << edit << " at step " << step;
    ASSERT_TRUE(found.to_host() == expected) << "edit " << edit << " at step " << step;
    ASSERT_GE(found.capacity(), found.size());
  }
}

TEST(Edits, MatchThoseOfStdVector) {
  // The values take each way of filling: equal bytes, equal words, and neither.
  expect_edits_to_match<device_vector<int>>([](size_t x) { return x % 3 == 0 ? -1 : int(x); });
  expect_edits_to_match<universal_vector<stretch<uint8_t, 1>>>(stretch<uint8_t, 1>::numbered);
  expect_edits_to_match<host_vector<int>>([](size_t x) { return int(x); });
}

template <class Vector>
struct Vectors : testing::Test {};
using kinds = testing::Types<device_vector<int>, universal_vector<int>, host_vector<int>>;
TYPED_TEST_SUITE(Vectors, kinds);

TYPED_TEST(Vectors, ConvertFromEachOther) {
  const std::vector<int> items{3, 1, 4};
  const device_vector<int> device = items;
  const universal_vector<int> universal = device;
  const host_vector<int> host = universal;
  const auto expect_to_take = [&](const auto& source) {
    TypeParam v = source;
    EXPECT_TRUE(v == items && source == v);
    v.insert(v.begin() + 1, source.rbegin(), source.rend());
    EXPECT_EQ(v.to_host(), (std::vector{3, 4, 1, 3, 1, 4}));
    v = source;
    EXPECT_EQ(static_cast<std::vector<int>>(v), items);
  };
  expect_to_take(device), expect_to_take(universal), expect_to_take(host), expect_to_take(items);
  EXPECT_EQ(TypeParam(device_vector<double>{3.5, 1, 4}).to_host(), items);
}

TYPED_TEST(Vectors, TakeEveryKindOfIterator) {
  std::istringstream text("1 2 3");
  TypeParam v(std::istream_iterator<int>(text), std::istream_iterator<int>{});
  v.insert_range(v.begin(), std::list<short>{8, 9});
  const generated<times> tens{{10}};
  v.insert(v.end() - 1, tens + 1, tens + 3);
  EXPECT_EQ(v.to_host(), (std::vector{8, 9, 1, 2, 10, 20, 3}));
}

TYPED_TEST(Vectors, CanCopyTheirOwnItems) {
  TypeParam v{1, 2, 3, 4};
  v.reserve(20);
  v.insert(v.begin() + 1, v.begin(), v.end());
  EXPECT_EQ(v.to_host(), (std::vector{1, 1, 2, 3, 4, 2, 3, 4}));
  v.assign(v.begin() + 1, v.end() - 2);
  v.assign(v.rbegin(), v.rend());
  v.append_range(v);
  EXPECT_EQ(v.to_host(), (std::vector{2, 4, 3, 2, 1, 2, 4, 3, 2, 1}));
  EXPECT_EQ(erase(v, v[0]), 4u);
  EXPECT_EQ(erase_if(v, [](int x) { return x < 4; }), 4u);
  EXPECT_EQ(v.to_host(), (std::vector{4, 4}));
}

TYPED_TEST(Vectors, GrowGeometricallyAndKeepReservedMemory) {
  TypeParam v;
  int moves = 0;
  for (int i = 0; i < 256; ++i) moves += v.size() == v.capacity(), v.emplace_back(i);
  EXPECT_EQ(moves, 9);
  const int* memory = v.data();
  v.resize(2), v.resize(3), v.resize(200, impel::no_init), v.resize(4);
  EXPECT_EQ(v.to_host(), (std::vector{0, 1, 0, 3}));
  EXPECT_EQ(v.data(), memory);
  v.clear(), v.shrink_to_fit();
  EXPECT_EQ(v.data(), nullptr);
}

TYPED_TEST(Vectors, CompareInDictionaryOrder) {
  const TypeParam v{1, 2};
  EXPECT_TRUE((v < TypeParam{1, 3} && v < TypeParam{1, 2, 0} && v > TypeParam{0, 9, 9} && v >= v));
  EXPECT_TRUE((v != TypeParam{1, 3} && v != TypeParam{1} && std::vector{1, 1} < v));
}

TYPED_TEST(Vectors, RefuseBadPositionsAndSizes) {
  TypeParam v{1, 2}, none;
  v.reserve(9);
  EXPECT_THROW(v.at(2), std::out_of_range);
  EXPECT_THROW(none.pop_back(), std::out_of_range);
  EXPECT_THROW(none.front(), std::out_of_range);
  EXPECT_THROW(v.erase(v.end()), std::out_of_range);
  EXPECT_THROW(v.insert(v.end() + 1, 5), std::out_of_range);
  EXPECT_THROW(v.insert(v.end(), size_t(-1), 5), std::length_error);
  EXPECT_THROW(v.reserve(v.max_size() + 1), std::length_error);
  EXPECT_REFUSED(v.erase(v.end(), v.begin()), "_vector: a range ends before it begins");
  EXPECT_REFUSED(v.assign(v.end(), v.begin()), "_vector: a range ends before it begins");
  EXPECT_EQ(v.to_host(), (std::vector{1, 2}));
}

TEST(DeviceVector, StartsEmptyOrZeroed) {
  const device_vector<int> none;
  EXPECT_TRUE(none.empty());
  EXPECT_EQ(none.begin(), none.end());
  EXPECT_TRUE(none.to_host().empty());
  EXPECT_TRUE(device_vector<int>(0, 7).empty());
  EXPECT_EQ(device_vector<double>(5).to_host(), std::vector<double>(5));
}

TEST(DeviceVector, FillsAnyCountOfAnyType) {
  using odd = stretch<uint8_t, 1>;
  for (const size_t count : {1, 21'845, 21'846, 21'847, 43'692, 43'693, 200'001}) {
    EXPECT_TRUE(device_vector<odd>(count, odd(1, 2)).to_host() == std::vector(count, odd(1, 2))) << count;
  }
  using large = stretch<uint64_t, 38>;
  EXPECT_TRUE(device_vector<large>(999, large(3, 4)).to_host() == std::vector(999, large(3, 4)));
  EXPECT_EQ(device_vector<bool>(3, true).to_host(), std::vector(3, true));
}

TEST(DeviceVector, CopiesAnyRange) {
  const std::vector<int> items = {3, 1, 4, 1, 5};
  const int array[] = {3, 1, 4, 1, 5};
  EXPECT_EQ((device_vector<int>{3, 1, 4, 1, 5}.to_host()), items);
  const device_vector deduced(2, 1.5);
  EXPECT_EQ(deduced.to_host(), std::vector(2, 1.5));
  EXPECT_EQ(device_vector<int>(array).to_host(), items);
  EXPECT_EQ(device_vector<int>(std::span(items)).to_host(), items);
  EXPECT_EQ(device_vector<int>(std::deque(items.begin(), items.end())).to_host(), items);
  const std::vector<bool> bits = {true, false, true};
  EXPECT_EQ(device_vector<bool>(bits).to_host(), bits);
}

TEST(DeviceVector, ACopyIsIndependent) {
  device_vector<int> original{1, 2}, assigned(7);
  const device_vector<int> made(original);
  assigned = original;
  original[0] = 9;
  EXPECT_EQ(made.to_host(), (std::vector{1, 2}));
  EXPECT_EQ(assigned.to_host(), (std::vector{1, 2}));
  assigned = std::as_const(assigned);
  EXPECT_EQ(assigned.to_host(), (std::vector{1, 2}));
}

TEST(DeviceVector, AMoveKeepsTheMemory) {
  device_vector<int> first{1, 2}, last(7);
  const int* memory = first.data();
  device_vector<int> second(std::move(first));
  last = std::move(second);
  EXPECT_EQ(last.data(), memory);
  EXPECT_EQ(last.size(), 2u);
  EXPECT_TRUE(first.empty() && second.empty());  // NOLINT(bugprone-use-after-move)
}

TEST(DeviceVector, TheHostReadsAndWritesSingleItems) {
  device_vector<int> items{1, 2, 3, 4};
  items[0] = items[3];
  *(items.end() - 1) = 7;
  items.begin()[1] = std::as_const(items)[2];
  EXPECT_EQ(std::vector<int>(items.begin(), items.end()), (std::vector{4, 3, 3, 7}));
  EXPECT_EQ(std::find(items.begin(), items.end(), 7) - items.begin(), 3);
  const device_vector<int>::const_iterator constant = items.begin();
  EXPECT_TRUE(constant == items.begin() && constant < items.end());
}

TEST(DeviceVector, RefusesImpossibleSizes) {
  EXPECT_THROW(device_vector<int>(size_t(-1), 0), std::length_error);
  EXPECT_THROW(device_vector<int>(size_t{1} << 62, 0), std::length_error);
  EXPECT_THROW(device_vector<int>(size_t{1} << 50, 0), std::bad_alloc);
  EXPECT_EQ(device_vector<int>(1, 5).to_host()[0], 5);
}

static_assert(std::random_access_iterator<device_ptr<const int>> && std::permutable<device_ptr<int>>);
static_assert(std::contiguous_iterator<host_vector<int>::iterator>);
static_assert(!std::is_convertible_v<device_ptr<const int>, device_ptr<int>> &&
              !std::is_convertible_v<device_ptr<void>, device_ptr<int>> &&
              !std::is_constructible_v<device_ptr<int>, device_ptr<float>>);

TEST(DevicePtr, ConvertsAsARawPointerDoes) {
  device_vector<int> items{1, 2};
  const device_ptr<int> second = &items[1];
  const device_ptr<void> untyped = second;
  const device_ptr<const void> constant = untyped;
  EXPECT_EQ(impel::raw_pointer_cast(constant), items.data() + 1);
  EXPECT_EQ(static_cast<device_ptr<int>>(untyped), impel::device_pointer_cast(items.data()) + 1);
  EXPECT_EQ(&impel::raw_reference_cast(items[1]), second.get());
  EXPECT_TRUE(untyped && untyped != nullptr && !device_ptr<int>() && device_ptr<int>(nullptr) == nullptr);
  std::ostringstream found, expected;
  found << second << ' ' << *second;
  expected << second.get() << " 2";
  EXPECT_EQ(found.str(), expected.str());
}

TEST(DevicePtr, WorksWithStandardAlgorithms) {
  std::vector<int> expected = random_items<int>(50);
  device_vector<int> found = expected;
  const auto shuffle = [](auto& v) {
    std::sort(v.begin(), v.begin() + 30);
    std::ranges::sort(v.begin() + 20, v.end(), std::greater{});
    std::reverse(v.begin() + 3, v.end());
    std::rotate(v.begin(), v.begin() + 7, v.end());
    std::iota(v.rbegin(), v.rbegin() + 4, 1);
    std::copy_n(v.cbegin(), 5, v.begin() + 9);
  };
  shuffle(expected), shuffle(found);
  EXPECT_EQ(found.to_host(), expected);
}

TEST(DeviceReference, UpdatesAsAPlainOneDoes) {
  std::vector<int> expected{7, 3, 0};
  device_vector<int> found = expected;
  const auto update = [](auto& v) {
    std::vector<int> seen{v[0] += v[1], v[0] -= 1, v[0] *= 2.5, v[0] /= 2, v[0] %= 7, v[0] <<= 4, v[0] |= 7,
                          v[0] &= 29,   v[0] ^= 6, v[0] >>= 1,  v[1]++,    ++v[1],    v[2]--,     --v[2]};
    using std::swap;
    swap(v[0], v[2]), swap(v[1], seen[0]);
    return seen;
  };
  EXPECT_EQ(update(found), update(expected));
  EXPECT_EQ(found.to_host(), expected);
}

TEST(DeviceReference, UsesTheOperatorsOfAClass) {
  using pair = std::pair<int, int>;
  device_vector<pair> pairs{{1, 2}, {1, 3}};
  EXPECT_TRUE(pairs[0] < pairs[1] && pairs[1] >= pairs[0] && pairs[0] != std::as_const(pairs)[1]);
  EXPECT_TRUE(pairs[0] == pair(1, 2) && pair(1, 3) == pairs[1] && pair(2, 0) > pairs[1]);
  pairs.emplace(pairs.begin(), 5, 6);
  EXPECT_TRUE(pairs.front() == pair(5, 6));
}

}  // namespace
