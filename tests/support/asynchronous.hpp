// The test of "asynchronous means it", which every algorithm joins on both sides of each size threshold.
#pragma once

#include <impel/execution.hpp>
#include <support/arena.hpp>
#include <support/streams.hpp>

namespace test {

/// `call(policy, output)` must write `expected` to the `T* output`. Under `par_nosync`, with the pool and
/// with a caller's allocator, it must return while its stream is held, and work as a graph.
template <class T, class Call>
void expect_asynchronous(const std::vector<T>& expected, Call call, size_t scratch_bytes = 2 << 20) {
  impel::device_vector<T> output(expected);
  const stream own, other;
  const auto spoil = [&](cudaStream_t on) {
    check(cudaMemsetAsync(static_cast<void*>(output.data()), 0xEE, output.size() * sizeof(T), on));
  };
  const auto expect_result = [&](cudaStream_t on, const char* when) {
    EXPECT_EQ(impel::synchronize(impel::par.on(on)), impel::status::ok) << when;
    EXPECT_TRUE(all_equal(output.to_host(), expected)) << when;
  };

  const auto expect_of = [&](const std::function<void()>& enqueue) {
    // This also loads the kernels. After the trim, even the first scratch memory must come with no wait.
    spoil(own);
    enqueue();
    expect_result(own, "on a free stream");
    impel::trim();

    hold held(own);
    enqueue();
    spoil(own);
    enqueue();
    EXPECT_TRUE(held.release()) << "the call waited for its stream";
    expect_result(own, "on a held stream");

    const graph captured(own, enqueue);
    for (cudaStream_t on : {cudaStream_t{own}, cudaStream_t{other}}) {
      spoil(on);
      captured.replay(on);
      expect_result(on, "in a graph");
    }
    EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  };

  expect_of([&] { call(impel::par_nosync.on(own), output.data()); });
  SCOPED_TRACE("with an allocator");
  arena scratch(scratch_bytes);
  expect_of([&] { call(impel::par_nosync(scratch).on(own), output.data()); });
  EXPECT_EQ(impel::pool_bytes(), 0u);
}

}  // namespace test
