// Shows a call by its name in profilers.
#pragma once

#include <nvtx3/nvToolsExt.h>

namespace impel::gpu {

/// An NVTX range that lasts as long as this object, unless `name` is null.
class named_range {
 public:
  explicit named_range(const char* name) : open_(name != nullptr) {
    if (open_) nvtxRangePushA(name);
  }
  ~named_range() {
    if (open_) nvtxRangePop();
  }
  named_range(const named_range&) = delete;
  named_range& operator=(const named_range&) = delete;

 private:
  bool open_;
};

}  // namespace impel::gpu
