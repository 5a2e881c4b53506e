#include <thrust/device_vector.h>
#include <thrust/reduce.h>

#include <cstdio>

int main() {
  const thrust::device_vector<int> twos(1000, 2);
  std::printf("%d on system %d, with %d-bit offsets\n", thrust::reduce(twos.begin(), twos.end()),
              THRUST_DEVICE_SYSTEM, IMPEL_OFFSET_BITS);
}
