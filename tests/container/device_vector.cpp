#include <algorithm>
#include <deque>
#include <span>
#include <support/data.hpp>
#include <support/types.hpp>
#include <utility>

#ifdef IMPEL_EMULATOR
#include <emulator/emulator.hpp>
#endif

namespace {

using namespace test;
using impel::device_vector;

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

#ifdef IMPEL_EMULATOR
TEST(DeviceVector, FreesItsMemory) {
  const size_t before = emulator::seen.bytes_in_use;
  {
    device_vector<char> items(1000);
    items = device_vector<char>(300);
    EXPECT_EQ(emulator::seen.bytes_in_use, before + 300);
  }
  EXPECT_EQ(emulator::seen.bytes_in_use, before);
}
#endif

}  // namespace
