// Finds NVRTC, and the headers that go with it.
#pragma once

#include <string>

namespace impel::jit {

struct toolkit {
  std::string nvrtc;
  std::string include;
  std::string stamp;  ///< tells versions apart without loading NVRTC
};

/// Throws if there is none.
const toolkit& find_toolkit();

}  // namespace impel::jit
