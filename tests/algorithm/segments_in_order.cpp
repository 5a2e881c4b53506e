// Segmented reductions with a caller's operator, which must see only real items, in order.
#include <algorithm/segment_cases.hpp>
#include <support/types.hpp>

namespace {

using namespace test;

TEST(SegmentsInOrder, MultiplyMatrices) {
  segment_checker<matrix, matrix, impel::multiplies<>> products{
      tabulate(many<matrix>, matrix::numbered), matrix::numbered(5), {}};
  products.expect_fixed_sizes();
  products.expect_offsets();
  products.expect_bounds();
}

template <class T>
struct SegmentsInOrderOf : testing::Test {};
using awkward = testing::Types<stretch<uint8_t>, stretch<uint32_t, 1>, stretch<uint64_t, 38>>;
TYPED_TEST_SUITE(SegmentsInOrderOf, awkward);

TYPED_TEST(SegmentsInOrderOf, ShowTheOperatorOnlyRealNeighbours) {
  impel::device_vector<int> strayed(1);
  int strayed_on_host = 0;
  segment_checker<TypeParam, TypeParam, join> joins{tabulate(many<TypeParam>, TypeParam::numbered),
                                                    TypeParam::start(),
                                                    {strayed.data()},
                                                    {&strayed_on_host}};
  joins.expect_fixed_sizes();
  joins.expect_offsets();
  EXPECT_EQ(strayed.to_host()[0], 0);
}

}  // namespace
