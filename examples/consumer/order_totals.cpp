// Adds up the prices in each of three orders, and finds the dearest order.
#include <cstdio>
#include <impel/impel.hpp>

int main() try {
  const impel::device_vector<int> prices{3, 1, 4, 1, 5, 9};
  impel::device_vector<int> totals(3);
  impel::segmented_reduce(impel::par, prices, impel::segments::fixed(2), totals);

  const auto dearest = impel::argmax(impel::par, totals);
  std::printf("Order %d is the dearest, at %d\n", static_cast<int>(dearest.index), dearest.value);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
