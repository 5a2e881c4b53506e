// A caller's functions must not take the place of Impel's own, whatever they are called.
#include <impel/reduce.hpp>
#include <impel/vector.hpp>
#include <support/data.hpp>

namespace geometry {

struct length {
  int metres;
  friend length operator+(length a, length b) { return {a.metres + b.metres}; }
  friend bool operator<(length a, length b) { return a.metres < b.metres; }
};

template <class To, class From>
To convert(const From&) = delete;
template <class A, class B>
bool overlap(const A&, int64_t, const B&, int64_t) = delete;
template <class T>
void lower(T&) = delete;
template <class T>
void size_of(T&) = delete;
template <class Output, class T>
void store(const Output&, int64_t, const T&) = delete;
bool is_nan(const length&) = delete;

}  // namespace geometry

TEST(Lookup, IgnoresTheNamespaceOfTheItems) {
  const std::vector<geometry::length> items{{4}, {1}, {2}, {8}};
  std::vector<geometry::length> sums(2);
  impel::segmented_reduce(impel::host, items, impel::segments::fixed(2), sums);
  EXPECT_EQ(sums[1].metres, 10);
  EXPECT_EQ(impel::argmin(impel::host, items).index, 1);
}
