// The part of the standard library that kernel headers may use, as `impel::lib`. NVRTC has no `std`, so there
// it is the toolkit's; elsewhere `std` serves, and compiles faster.
#pragma once

#include <impel/core/config.hpp>

#ifdef __CUDACC_RTC__
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#else
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#endif

namespace impel {

#ifdef __CUDACC_RTC__
namespace lib = ::cuda::std;
#else
namespace lib = ::std;
#endif

using lib::int16_t;
using lib::int32_t;
using lib::int64_t;
using lib::int8_t;
using lib::size_t;
using lib::uint16_t;
using lib::uint32_t;
using lib::uint64_t;
using lib::uint8_t;
using lib::uintptr_t;

}  // namespace impel
