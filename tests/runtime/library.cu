// A user's shared library. It is built twice, with different architectures and values of SUM.
#include <impel/reduce.hpp>
#include <impel/vector.hpp>

int SUM(const impel::device_vector<int>& items) { return impel::reduce(impel::par, items); }
