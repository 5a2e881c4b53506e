// Pools. All keep their records in host memory, so each can hold memory that the host cannot reach.
#pragma once

#include <thrust/detail/system_memory.h>
#include <thrust/mr/pool_options.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

IMPEL_THRUST_BEGIN

namespace detail {

struct no_mutex {
  void lock() {}
  void unlock() {}
};

template <class Upstream, class Bookkeeper, class Mutex>
class pool : public mr::memory_resource<typename Upstream::pointer>, mr::validator<Upstream, Bookkeeper> {
 public:
  using pointer = typename Upstream::pointer;

  static mr::pool_options get_default_options() {
    return {.min_blocks_per_chunk = 16,
            .min_bytes_per_chunk = size_t{1} << 10,
            .max_blocks_per_chunk = size_t{1} << 20,
            .max_bytes_per_chunk = size_t{1} << 30,
            .smallest_block_size = THRUST_MR_DEFAULT_ALIGNMENT,
            .largest_block_size = size_t{1} << 20,
            .alignment = THRUST_MR_DEFAULT_ALIGNMENT,
            .cache_oversized = true,
            .cached_size_cutoff_factor = 16,
            .cached_alignment_cutoff_factor = 16};
  }

  pool(Upstream* upstream, Bookkeeper* bookkeeper, const mr::pool_options& options = get_default_options())
      : upstream_(upstream),
        options_(options),
        records_(bookkeeper),
        pieces_(records_),
        cached_(records_),
        sizes_(records_) {
    impel::detail::require(options.validate(), name, "the options contradict each other");
  }
  pool(const mr::pool_options& options = get_default_options())
      : pool(mr::get_global_resource<Upstream>(), mr::get_global_resource<Bookkeeper>(), options) {}
  pool(const pool&) = delete;
  pool& operator=(const pool&) = delete;
  ~pool() override { release(); }

  /// Gives all memory back, also what is still in use.
  void release() {
    const std::scoped_lock lock(mutex_);
    while (!pieces_.empty()) give_back(pieces_.begin()->second);
    cached_.clear();
    sizes_.clear();
  }

  [[nodiscard]] pointer do_allocate(size_t bytes, size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) override {
    const std::scoped_lock lock(mutex_);
    bytes = impel::detail::most(bytes, options_.smallest_block_size);
    return pointer(
        static_cast<void*>(oversized(bytes, alignment) ? take_whole(bytes, alignment) : take_block(bytes)));
  }

  void do_deallocate(pointer memory, size_t bytes, size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) override {
    const std::scoped_lock lock(mutex_);
    char* const address = static_cast<char*>(thrust::raw_pointer_cast(memory));
    if (!oversized(bytes, alignment)) return blocks_for(bytes).unused.push_back(address);
    const piece& whole = pieces_.at(address);
    if (!options_.cache_oversized) return give_back(whole);
    cached_.emplace(whole.bytes, whole);
  }

 private:
  static constexpr const char* name = "thrust::mr pool";

  /// Reaches the bookkeeper through raw pointers.
  template <class T>
  struct records : mr::allocator<T, Bookkeeper> {
    using base = mr::allocator<T, Bookkeeper>;
    using base::base;
    using pointer = T*;
    using const_pointer = const T*;
    using void_pointer = void*;
    template <class Other>
    struct rebind {
      using other = records<Other>;
    };

    T* allocate(size_t count) { return thrust::raw_pointer_cast(base::allocate(count)); }
    void deallocate(T* items, size_t count) { base::deallocate(typename base::pointer(items), count); }
  };

  /// One allocation from upstream.
  struct piece {
    pointer memory;
    size_t bytes, alignment;

    char* address() const { return static_cast<char*>(thrust::raw_pointer_cast(memory)); }
  };

  struct blocks {
    explicit blocks(const records<char>& source) : unused(source) {}

    std::vector<char*, records<char*>> unused;
    size_t count = 0;  ///< used or not
  };

  template <class Key, class Value>
  using entries = records<std::pair<const Key, Value>>;

  bool oversized(size_t bytes, size_t alignment) const {
    return bytes > options_.largest_block_size || alignment > options_.alignment;
  }

  size_t block_size(size_t bytes) const {
    return std::bit_ceil(impel::detail::most(bytes, options_.smallest_block_size));
  }

  blocks& blocks_for(size_t bytes) { return sizes_.try_emplace(block_size(bytes), records_).first->second; }

  char* take_block(size_t bytes) {
    const size_t size = block_size(bytes);
    blocks& all = blocks_for(size);
    if (all.unused.empty()) {
      const size_t least =
          std::max({options_.min_blocks_per_chunk, options_.min_bytes_per_chunk / size, size_t{1}});
      const size_t most = std::min(options_.max_blocks_per_chunk, options_.max_bytes_per_chunk / size);
      const size_t count = std::max(least, std::min(all.count / 2, most));
      all.unused.reserve(all.count + count);  // so that freeing cannot fail
      char* const chunk = take_upstream(count * size, options_.alignment);
      for (size_t i = count; i-- > 0;) all.unused.push_back(chunk + i * size);
      all.count += count;
    }
    char* const block = all.unused.back();
    all.unused.pop_back();
    return block;
  }

  char* take_whole(size_t bytes, size_t alignment) {
    for (auto it = cached_.lower_bound(bytes);
         it != cached_.end() && it->first / bytes < options_.cached_size_cutoff_factor; ++it) {
      const piece found = it->second;
      if (found.alignment >= alignment &&
          found.alignment / alignment < options_.cached_alignment_cutoff_factor)
        return cached_.erase(it), found.address();
    }
    return take_upstream(bytes, alignment);
  }

  /// If upstream is full, the cache makes room.
  char* take_upstream(size_t bytes, size_t alignment) {
    piece made{pointer(), bytes, alignment};
    try {
      made.memory = upstream_->do_allocate(bytes, alignment);
    } catch (const std::bad_alloc&) {
      if (cached_.empty()) throw;
      for (const auto& [size, unused] : cached_) give_back(unused);
      cached_.clear();
      made.memory = upstream_->do_allocate(bytes, alignment);
    }
    pieces_.emplace(made.address(), made);
    return made.address();
  }

  void give_back(piece unused) {
    pieces_.erase(unused.address());
    upstream_->do_deallocate(unused.memory, unused.bytes, unused.alignment);
  }

  Upstream* upstream_;
  mr::pool_options options_;
  records<char> records_;
  std::map<char*, piece, std::less<>, entries<char*, piece>> pieces_;
  std::multimap<size_t, piece, std::less<>, entries<size_t, piece>> cached_;  ///< by size
  std::map<size_t, blocks, std::less<>, entries<size_t, blocks>> sizes_;
  Mutex mutex_;
};

template <class Upstream, class Mutex>
struct pool_on_heap : pool<Upstream, mr::new_delete_resource, Mutex> {
  pool_on_heap(Upstream* upstream, const mr::pool_options& options = pool_on_heap::get_default_options())
      : pool_on_heap::pool(upstream, mr::get_global_resource<mr::new_delete_resource>(), options) {}
  pool_on_heap(const mr::pool_options& options = pool_on_heap::get_default_options())
      : pool_on_heap::pool(options) {}
};

}  // namespace detail

namespace mr {

template <class Upstream>
struct unsynchronized_pool_resource final : detail::pool_on_heap<Upstream, detail::no_mutex> {
  using unsynchronized_pool_resource::pool_on_heap::pool_on_heap;
};

template <class Upstream>
struct synchronized_pool_resource : detail::pool_on_heap<Upstream, std::mutex> {
  using synchronized_pool_resource::pool_on_heap::pool_on_heap;
};

template <class Upstream, class Bookkeeper>
struct disjoint_unsynchronized_pool_resource final : detail::pool<Upstream, Bookkeeper, detail::no_mutex> {
  using disjoint_unsynchronized_pool_resource::pool::pool;
};

template <class Upstream, class Bookkeeper>
struct disjoint_synchronized_pool_resource : detail::pool<Upstream, Bookkeeper, std::mutex> {
  using disjoint_synchronized_pool_resource::pool::pool;
};

/// The calling thread's pool. Only its first call's arguments count.
template <class Upstream, class = void>
unsynchronized_pool_resource<Upstream>& tls_pool(Upstream* upstream = nullptr) {
  thread_local unsynchronized_pool_resource<Upstream> pool(upstream);
  return pool;
}

template <class Upstream, class Bookkeeper>
disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper>& tls_disjoint_pool(
    Upstream* upstream = nullptr, Bookkeeper* bookkeeper = nullptr) {
  thread_local disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper> pool(upstream, bookkeeper);
  return pool;
}

}  // namespace mr

IMPEL_THRUST_END
