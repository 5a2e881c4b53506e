// A plain C++ file can own GPU memory.
#include <cstdio>
#include <impel/vector.hpp>

static_assert(IMPEL_DEVICE_IS_CUDA);

int main() { std::printf("%zu items\n", impel::device_vector<int>().size()); }
