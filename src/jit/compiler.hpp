// Turns source into machine code, from the disk cache or with NVRTC.
#pragma once

#include <span>
#include <stdexcept>
#include <string>

namespace impel::jit {

struct binary {
  std::string entry;  ///< the kernel's symbol
  std::string cubin;
};

struct compile_error : std::runtime_error {
  using runtime_error::runtime_error;
};

struct header {
  const char* name;
  const char* text;
};

/// Impel's headers, which the build puts into the library.
std::span<const header> embedded_headers();

/// `source` names the type `kernel`. An architecture is a number such as 90.
binary build(const std::string& source, int architecture);

}  // namespace impel::jit
