// Runs a test's own kernel, on the emulator or on a GPU.
#pragma once

#include <impel/gpu/runtime/call.hpp>
#include <support/data.hpp>

namespace test {

struct no_shared_memory {};

template <int Threads, class Shared, class Body>
struct kernel {
  using shared = Shared;
  static constexpr int threads = Threads;
  static constexpr int resident_blocks = 1;

  Body body;
  IMPEL_DEVICE void operator()(shared& storage) const { body(storage); }
};

template <int Threads, class Shared = no_shared_memory, class Body>
void run_kernel(Body body, int blocks = 1) {
  impel::gpu::call call("test", nullptr, true);
  call.launch(kernel<Threads, Shared, Body>{body}, blocks);
  call.finish();
}

/// Runs `check` once on a GPU, and on the emulator once for each generation that takes different paths.
template <class Check>
void on_each_arch(Check check) {
#ifdef IMPEL_EMULATOR
  for (const int arch : {75, 80, 100, 90}) {
    SCOPED_TRACE(testing::Message() << "sm_" << arch);
    emulator::config.arch = arch;
    check();
  }
#else
  check();
#endif
}

}  // namespace test
