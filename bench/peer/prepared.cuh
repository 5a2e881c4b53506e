// Gives a CUB call its scratch memory ahead of the timing.
#pragma once

#include <cub/version.cuh>
#include <memory>

#include "../measure.hpp"
#include "../types.cuh"

static_assert(CUB_VERSION >= 300500, "The peer is the newest CCCL, not the toolkit's");

namespace bench::peer {

/// `call(scratch, bytes, stream)` is in CUB's two-call form.
template <class Call>
run prepared(Call call) {
  size_t bytes = 0;
  check(call(nullptr, bytes, nullptr));
  return [=, scratch = device_bytes(bytes)](cudaStream_t stream) mutable {
    check(call(scratch.get(), bytes, stream));
  };
}

}  // namespace bench::peer
