// A plain C++ file can own GPU memory, in a program that also has a part built for the CPU.
#include <cstdio>
#include <impel/vector.hpp>

static_assert(IMPEL_DEVICE_IS_CUDA);

std::string describe_cpu_part();

int main() {
  std::printf("%zu items; %s\n", impel::device_vector<int>().size(), describe_cpu_part().c_str());
}
