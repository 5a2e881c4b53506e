// The rows of histograms, merges, searches, batched copies and shuffles, and their targets.
#include <support/key_patterns.hpp>

#include "placing.hpp"
#include "shapes.hpp"
#include "types.cuh"

namespace bench {
namespace {

enum class spread { uniform, skewed, equal, rising };
constexpr const char* spread_names[] = {"uniform", "skewed", "equal", "sorted"};

/// Values from 0 up to `limit`. Floats are multiples of 1/8, which the peer bins exactly.
template <class T>
__global__ void fill(T* items, int64_t count, spread how, double limit, uint64_t seed) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const double fraction = static_cast<double>(test::scrambled(seed + i) >> 11) / 0x1p53;
  const double value = how == spread::uniform  ? fraction * limit
                       : how == spread::skewed ? pow(limit, fraction) - 1
                       : how == spread::equal
                           ? 1
                           : (static_cast<double>(i) + fraction) / static_cast<double>(count) * limit;
  if (i < count) items[i] = static_cast<T>(floor(8 * value) / 8);
}

class placing_rows {
 public:
  explicit placing_rows(suite& rows) : rows_(rows) {}

  void histogram(placing algorithm, type item, int64_t items, int bins, spread how) {
    const bool even = algorithm == placing::even_bins;
    const std::string name = std::string(even ? "histogram " : "histogram-edges ") +
                             type_names[static_cast<int>(item)] + " " + spell(items) + " in " + spell(bins) +
                             " " + spread_names[static_cast<int>(how)];
    if (!rows_.wants(name)) return;
    draw(first_.get(), item, items, how, even ? bins : 100.0 * bins);
    draw(second_.get(), type::i32, bins + 1, spread::rising, 100.0 * bins);
    const int64_t moved = items * bytes_of(item);
    add(name, {algorithm, bins, second()}, item, items, 4 * bins, moved,
        {even && bins <= 32'768 ? if_large(moved, 1.25) : 0,
         even && items == large && bins == 1 << 20 ? 8.0 : 0});
  }

  /// Sets have about one key in four in common.
  void of_two(const char* group, placing algorithm, int64_t items, int64_t others,
              spread how = spread::rising) {
    const std::string name = std::string(group) + " " + spell(items) + " and " + spell(others) + " " +
                             spread_names[static_cast<int>(how)];
    if (!rows_.wants(name)) return;
    const double limit = 4.0 * static_cast<double>(std::max(items, others));
    draw(first_.get(), type::i32, items, spread::rising, limit);
    draw(second_.get(), type::i32, others, how, limit);
    const int64_t read = (algorithm == placing::merge_pairs ? 8 : 4) * (items + others);
    const bool searches = algorithm == placing::search, merges = algorithm <= placing::merge_pairs;
    const int64_t written = searches                             ? 4 * others
                            : algorithm == placing::intersection ? std::min(items, others)
                                                                 : read;
    const double speedup = searches ? 3.0 * (others >= 1 << 24 && how == spread::uniform)
                           : merges ? 0
                                    : if_large(read, 1.8);
    add(name, {algorithm, static_cast<int>(others), second(), how == spread::rising}, type::i32, items, read,
        read + written, {merges ? if_large(read, 1.08) : 0, speedup});
  }

  /// Buffers lie back to back on both sides, 3 bytes further on in the input unless they are `aligned`.
  void batch(int64_t bytes, const distribution& lengths, bool aligned, goal wanted) {
    std::mt19937_64 random(rows_.random());
    const std::string name = "batch " + spell(bytes) + " " + lengths.name + (aligned ? " aligned" : "");
    if (!rows_.wants(name)) return;
    const std::vector<int> starts = lengths.offsets(bytes, random);
    const int count = static_cast<int>(starts.size()) - 1;
    std::vector<uint32_t> sizes(count);
    std::vector<const void*> sources(count);
    for (int i = 0; i < count; ++i)
      sizes[i] = starts[i + 1] - starts[i], sources[i] = first_.get() + starts[i] + 3 * !aligned;
    fill_randomly(first_.get(), type::i8, bytes + 3, random());
    const std::vector<int64_t> offsets(starts.begin(), starts.end());
    add(name,
        {placing::batch, count, upload(sizes.data(), count).get(), false, upload(sources.data(), count).get(),
         upload(offsets.data(), count).get()},
        type::i8, bytes, bytes, 2 * bytes + 20 * count, wanted);
  }

  /// The two sides draw different permutations.
  void shuffle(int64_t items) {
    add("shuffle " + spell(items), {placing::shuffle, 0, nullptr}, type::i32, items, 0, 8 * items, {});
  }

 private:
  const uint32_t* second() const { return reinterpret_cast<const uint32_t*>(second_.get()); }

  void draw(void* to, type item, int64_t count, spread how, double limit) {
    check(with_type<type::i8, type::i32, type::f32>(item, [&]<class T>(T) {
      fill<<<count / 256 + 1, 256>>>(static_cast<T*>(to), count, how, limit, rows_.random());
      return cudaDeviceSynchronize();
    }));
  }

  void add(const std::string& name, const placing_problem& how, type item, int64_t items, int64_t out_bytes,
           int64_t moved, goal wanted) {
    rows_.compare(name, std::bind_front(ours::place, how), std::bind_front(peer::place, how),
                  {item, op::sum, items, first_.get()}, out_bytes, moved, wanted);
  }

  suite& rows_;
  std::shared_ptr<char> first_ = device_bytes(8 * large), second_ = device_bytes(4 * large);
};

}  // namespace

void add_placing_rows(suite& rows) {
  placing_rows add(rows);
  for (const int64_t items :
       {int64_t{1} << 12, int64_t{1} << 16, int64_t{1} << 20, any_size(rows, 21, 27), large}) {
    for (const spread how : {spread::uniform, spread::skewed, spread::equal}) {
      if (items < large && how != spread::uniform) continue;
      for (const int bins : {256, 2048, 32'768, 1 << 17, 1 << 20})
        add.histogram(placing::even_bins, type::i32, items, bins, how);
      add.histogram(placing::even_bins, type::i8, items, 127, how);
      add.histogram(placing::even_bins, type::f32, items, 2048, how);
      add.histogram(placing::edges, type::i32, items, 1000, how);
    }
    const int64_t half = items / 2;
    for (const int64_t others : {half, half / 100}) {
      add.of_two("merge", placing::merge, half, others);
      add.of_two("merge pairs", placing::merge_pairs, half, others);
      add.of_two("set intersection", placing::intersection, half, others);
      add.of_two("set union", placing::set_union, half, others);
    }
    for (const spread how : {spread::uniform, spread::rising}) {
      add.of_two("search", placing::search, half, half, how);
      add.of_two("search", placing::search, half, half / 100, how);
      add.of_two("search", placing::search, half / 100, half, how);
    }
    add.shuffle(items);
  }
  for (const int64_t bytes : {int64_t{1} << 16, int64_t{1} << 22, large}) {
    for (const distribution& each : {with_mean(16), with_mean(200), with_mean(4096), power_law})
      add.batch(bytes, each, false, {.speedup = 1.5});
  }
  for (const bool aligned : {false, true}) {
    for (const int64_t size : {1 << 16, 1 << 26}) add.batch(4 * large, all_of(size), aligned, {1.05});
  }
}

}  // namespace bench
