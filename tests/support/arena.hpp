// The worst scratch memory that a caller may supply: full of junk, unaligned, and no larger than asked.
#pragma once

#include <support/data.hpp>

namespace test {

/// It makes no CUDA call between its construction and its end, where it checks how it was used.
class arena {
 public:
  struct block {
    size_t offset;
    size_t bytes;
    impel::stream_handle stream;
    int returns = 0;
  };

  explicit arena(size_t capacity = 2 << 20) : memory_(capacity, junk) {}
  arena(const arena&) = delete;
  arena& operator=(const arena&) = delete;

  ~arena() {  // NOLINT(bugprone-exception-escape): after a failed copy, the test may as well end
    std::vector<unsigned char> bytes = memory_.to_host();
    for (const block& each : blocks) {
      EXPECT_EQ(each.returns, 1);
      std::memset(&bytes[each.offset], junk, each.bytes);
    }
    EXPECT_TRUE(bytes == std::vector(bytes.size(), junk)) << "a write went outside the scratch memory";
  }

  /// Each block starts one byte past a boundary, so aligning it uses up all the slack. Null if it is full.
  void* allocate(size_t bytes, impel::stream_handle stream) {
    const size_t used = blocks.empty() ? 0 : blocks.back().offset + blocks.back().bytes;
    const size_t offset = impel::detail::round_up(used, 256) + 257;
    if (offset + bytes > memory_.size()) return nullptr;
    blocks.push_back({offset, bytes, stream});
    return memory_.data() + offset;
  }

  void deallocate(void* memory, size_t bytes, impel::stream_handle stream) {
    for (block& each : blocks) {
      each.returns += memory_.data() + each.offset == memory && each.bytes == bytes && each.stream == stream;
    }
  }

  std::vector<block> blocks;

 private:
  static constexpr unsigned char junk = 0xC7;
  impel::device_vector<unsigned char> memory_;
};

}  // namespace test
