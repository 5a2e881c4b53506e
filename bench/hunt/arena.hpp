// Lays out a trial's arrays, runs its sides, and compares their results.
#pragma once

#include "draw.hpp"

namespace bench::hunt {

struct outcome {
  row times;      ///< of the trial's interface on Impel, and on CCCL
  double native;  ///< the same work by Impel's own call
  int64_t moved;  ///< the bytes that the floor counts
};

class arena {
 public:
  explicit arena(const stopwatch& clock);

  outcome measure(const trial& t);

 private:
  struct outputs {
    std::shared_ptr<char> items, words;
    char answer[answer_bytes];
  };

  call prepare(const trial& t);
  void sort(const trial& t, void* from, void* to, int size) const;
  double time(const trial& t, side make, call c, outputs& to);
  bool same_results(const trial& t, const call& c) const;

  const stopwatch& clock_;
  std::shared_ptr<char> in_, other_, words_, spare_, device_answer_, host_answer_;
  std::shared_ptr<const int> offsets_;
  outputs ours_, theirs_;
};

}  // namespace bench::hunt
