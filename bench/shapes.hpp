// The sizes and segment lengths that rows draw on.
#pragma once

#include <cmath>

#include "suite.hpp"

namespace bench {

inline std::string spell(int64_t count) {
  const bool power = count > 512 && (count & (count - 1)) == 0;
  return power ? "2^" + std::to_string(std::lround(std::log2(count))) : std::to_string(count);
}

/// Between two powers of two, each of those in between being as likely.
inline int64_t any_size(suite& rows, double low, double high) {
  return std::llround(std::exp2(std::uniform_real_distribution(low, high)(rows.random)));
}

/// Targets against the floor hold where memory, not latency, sets the time.
inline double if_large(int64_t bytes, double of_floor) { return bytes >= 200'000'000 ? of_floor : 0; }

struct distribution {
  std::string name;
  std::function<int64_t(double uniform, double progress)> length;

  std::vector<int> offsets(int64_t items, std::mt19937_64& random) const {
    std::vector<int> all{0};
    while (all.back() < items) {
      const double uniform = 1 - std::generate_canonical<double, 53>(random);
      const int64_t next = all.back() + length(uniform, all.back() / static_cast<double>(items));
      all.push_back(static_cast<int>(std::min(next, items)));
    }
    return all;
  }
};

inline distribution with_mean(int64_t mean) {
  return {"mean " + spell(mean), [=](double uniform, double) {
            return std::llround(-std::log(uniform) * static_cast<double>(mean));
          }};
}

inline distribution all_of(int64_t size) {
  return {"all " + spell(size), [=](double, double) { return size; }};
}

// NOLINTBEGIN(bugprone-throwing-static-initialization)
inline const distribution power_law{"power law",
                                    [](double uniform, double) { return static_cast<int64_t>(1 / uniform); }};
inline const distribution mostly_empty{"90% empty", [](double uniform, double) {
                                         return uniform < 0.1 ? static_cast<int64_t>(800 * uniform) : 0;
                                       }};
inline const distribution two_halves{"short, then long", [](double uniform, double progress) {
                                       return static_cast<int64_t>(uniform * (progress < 0.5 ? 8 : 1e5));
                                     }};
// NOLINTEND(bugprone-throwing-static-initialization)

template <class T>
std::shared_ptr<const T> upload(const T* from, int64_t size) {
  const auto memory = device_bytes(size * sizeof(T));
  check(cudaMemcpy(memory.get(), static_cast<const void*>(from), size * sizeof(T), cudaMemcpyDefault));
  return std::reinterpret_pointer_cast<const T>(memory);
}

}  // namespace bench
