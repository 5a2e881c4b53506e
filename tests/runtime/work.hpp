// Calls for the runtime's tests to make: sums of one type, and one that uses any amount of scratch memory.
#pragma once

#include <impel/execution.hpp>
#include <impel/reduce.hpp>
#include <numeric>
#include <support/streams.hpp>

namespace test {

using impel::device_vector;
using impel::par;
using impel::par_nosync;
namespace segments = impel::segments;
namespace tuning = impel::gpu::tuning;

/// So many items that their sum takes several blocks, which meet in scratch memory.
inline int64_t several_blocks() { return 3 * tuning::single_block_bytes / int{sizeof(int)} + 1; }

struct summands {
  explicit summands(int64_t count, uint64_t seed = 1) : host(random_items<int>(count, seed)), items(host) {}

  int sum(int64_t begin, int64_t end) const {
    return std::accumulate(host.begin() + begin, host.begin() + end, 0, impel::plus{});
  }
  int sum() const { return sum(0, std::ssize(host)); }

  std::vector<int> host;
  device_vector<int> items;
};

/// Each block writes a far-apart byte of scratch. The last to arrive adds them up.
struct add_through_scratch {
  static constexpr int blocks = 4;
  impel::gpu::scratch room;
  size_t bytes;
  int* out;

  IMPEL_DEVICE char& place(int block) const { return room.bytes[(bytes - 1) * block / (blocks - 1)]; }

  IMPEL_DEVICE void operator()(no_shared_memory&) const {
    place(impel::simt::block_index()) = static_cast<char>(1 << impel::simt::block_index());
    if (impel::simt::arrives_last(room.tickets, blocks)) *out = place(0) + place(1) + place(2) + place(3);
  }
};

inline constexpr int scratch_sum = 15;
inline constexpr size_t beyond_workspace = impel::gpu::workspace::scratch_bytes + 1;

/// Writes `scratch_sum` to `out`, by way of the last of `tickets` tickets. Returns the scratch memory it had.
template <class Allocator>
impel::gpu::scratch use_scratch(impel::device_policy<Allocator> policy, int* out, size_t bytes,
                                size_t tickets = 1) {
  impel::detail::allocator_ref allocator;
  if constexpr (!impel::same<Allocator, impel::pooled>) allocator = allocator.to(policy.allocator);
  impel::gpu::call call("use_scratch", policy.stream, policy.blocking, allocator);
  const impel::gpu::scratch room = call.reserve(tickets, bytes);
  const add_through_scratch body{{room.tickets + tickets - 1, room.bytes}, bytes, out};
  call.launch(kernel<1, no_shared_memory, add_through_scratch>{body}, body.blocks);
  call.finish();
  return room;
}

}  // namespace test
