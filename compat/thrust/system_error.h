// The errors that Thrust's names throw.
#pragma once

#include <thrust/detail/config.h>
#include <impel/core/error.hpp>

#include <system_error>

IMPEL_THRUST_BEGIN

namespace system {

namespace errc {
using errc_t = std::errc;
using enum std::errc;
}  // namespace errc

using std::error_category;
using std::error_code;
using std::error_condition;
using std::generic_category;
using std::is_error_code_enum;
using std::is_error_condition_enum;
using std::make_error_code;
using std::make_error_condition;
using std::system_category;

class system_error : public std::system_error {
 public:
  using std::system_error::system_error;
};

namespace detail {
using std::bad_alloc;
}

#if IMPEL_HAS_CUDA_RUNTIME

inline const error_category& cuda_category() {
  static const struct : error_category {
    const char* name() const noexcept override { return "cuda"; }
    std::string message(int code) const override {
      const auto error = static_cast<cudaError_t>(code);
      return std::string(cudaGetErrorName(error)) + ": " + cudaGetErrorString(error);
    }
  } category{};
  return category;
}

#endif

}  // namespace system

namespace errc = system::errc;
using system::error_category;
using system::error_code;
using system::error_condition;
using system::generic_category;
using system::is_error_code_enum;
using system::is_error_condition_enum;
using system::make_error_code;
using system::make_error_condition;
using system::system_category;
using system::system_error;
#if IMPEL_HAS_CUDA_RUNTIME
using system::cuda_category;
#endif

namespace detail {

/// Runs `action`, and reports CUDA's errors as Thrust does. Running out of memory is a `bad_alloc` in both.
template <class Action>
decltype(auto) with_thrust_errors(Action action) {
#if IMPEL_HAS_CUDA_RUNTIME
  try {
    return action();
  } catch (const impel::cuda_error& error) {
    const std::string message = error.what();
    throw system_error(error.code(), cuda_category(), message.substr(0, message.find(": ")));
  }
#else
  return action();
#endif
}

}  // namespace detail

IMPEL_THRUST_END
