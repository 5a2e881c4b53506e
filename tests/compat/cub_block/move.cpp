// The classes that load, store, exchange and shuffle tiles.
#include <compat/cub_block/harness.hpp>
#include <cub/block/block_load.cuh>
#include <cub/block/block_raking_layout.cuh>
#include <cub/block/block_shuffle.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_exchange.cuh>
#include <cub/warp/warp_load.cuh>
#include <cub/warp/warp_store.cuh>

namespace {

using namespace cub_test;

// A name that block_load.cuh brings in.
static_assert(sizeof(cub::CacheModifiedInputIterator<cub::LOAD_LDG, int>) == sizeof(int*));

/// The position of item `i` in thread order, where each `lanes` threads hold their part striped.
int striped(int i, int n, int lanes) { return i / (n * lanes) * n * lanes + i % n * lanes + i / n % lanes; }

/// Each of 64 / `Size` teams copies its own tile.
template <class T, int N, int Size, class Loader, class Storer>
struct copies {
  union shared_by_team {
    typename Loader::TempStorage load;
    typename Storer::TempStorage store;
  };
  using shared = shared_by_team[64 / Size];
  static constexpr int tile = Size * N, valid = tile / 2 + 1;
  alignas(16) T in[64 * N], whole[64 * N], padded[64 * N], out[64 * N], some[64 * N];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    const int first = t / Size * tile;
    const auto loader = [&] { return sync_threads(), Loader(storage[t / Size].load); };
    const auto storer = [&] { return sync_threads(), Storer(storage[t / Size].store); };
    T items[N];
    loader().Load(in + first, own<N>(whole, t));
    loader().Load(in + first, own<N>(padded, t), valid, 99);
    loader().Load(in + first, items);
    storer().Store(out + first, items);
    loader().Load(in + first, items, valid);
    storer().Store(some + first, items, valid);
  }
};

template <class T, int N, int Size, class Loader, class Storer, int Y = 1>
void expect_copies(bool stays_striped) {
  copies<T, N, Size, Loader, Storer> c{};
  randomize(c.in);
  run_block<64 / Y, Y>(c);
  const auto source = [&](int i) { return stays_striped ? striped(i, N, Size) : i; };
  EXPECT_ITEMS(c.whole, c.in[source(i)]);
  EXPECT_ITEMS(c.padded, source(i) % c.tile < c.valid ? c.in[source(i)] : T(99));
  EXPECT_ITEMS(c.out, c.in[i]);
  EXPECT_ITEMS(c.some, i % c.tile < c.valid ? c.in[i] : T{});
}

template <class T, int N, int Algorithm, int Y = 1>
void expect_block_copies() {
  SCOPED_TRACE(Algorithm);
  expect_copies<T, N, 64, cub::BlockLoad<T, 64 / Y, N, cub::BlockLoadAlgorithm(Algorithm), Y>,
                cub::BlockStore<T, 64 / Y, N, cub::BlockStoreAlgorithm(Algorithm), Y>, Y>(
      Algorithm == cub::BLOCK_LOAD_STRIPED);
}

template <class T, int N, int Algorithm, int Width>
void expect_warp_copies() {
  SCOPED_TRACE(Algorithm);
  expect_copies<T, N, Width, cub::WarpLoad<T, N, cub::WarpLoadAlgorithm(Algorithm), Width>,
                cub::WarpStore<T, N, cub::WarpStoreAlgorithm(Algorithm), Width>>(Algorithm ==
                                                                                 cub::WARP_LOAD_STRIPED);
}

TEST(BlockLoadAndStore, CopyWithEachAlgorithm) {
  expect_block_copies<text, 3, cub::BLOCK_LOAD_DIRECT>();
  expect_block_copies<int, 3, cub::BLOCK_LOAD_STRIPED, 4>();
  expect_block_copies<short, 4, cub::BLOCK_LOAD_VECTORIZE>();
  expect_block_copies<text, 2, cub::BLOCK_LOAD_TRANSPOSE, 8>();
  expect_block_copies<char, 8, cub::BLOCK_LOAD_WARP_TRANSPOSE>();
  expect_block_copies<int, 3, cub::BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED>();
}

TEST(WarpLoadAndStore, CopyATileForEachLogicalWarp) {
  expect_warp_copies<int, 4, cub::WARP_LOAD_VECTORIZE, 32>();
  expect_warp_copies<int, 2, cub::WARP_LOAD_STRIPED, 4>();
  expect_warp_copies<int, 3, cub::WARP_LOAD_TRANSPOSE, 8>();
}

/// Has no default constructor, and its assignment reads what it replaces.
struct keyed {
  int key = 0, value;

  IMPEL_HOST_DEVICE explicit keyed(int given) : value(given) {}
  keyed(const keyed&) = default;
  IMPEL_HOST_DEVICE keyed& operator=(const keyed& other) {
    value = other.value + key;
    return *this;
  }
};

struct copies_of_objects {
  using loader = cub::BlockLoad<keyed, 64, 2, cub::BLOCK_LOAD_TRANSPOSE>;
  using storer = cub::BlockStore<keyed, 64, 2, cub::BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED>;
  struct shared {
    loader::TempStorage load;
    storer::TempStorage store;
  };
  cub::Uninitialized<keyed[128]> in, out;

  IMPEL_DEVICE void operator()(shared& storage, int) {
    keyed items[] = {keyed(0), keyed(0)};
    loader(storage.load).Load(in.Alias(), items, 100);
    storer(storage.store).Store(out.Alias(), items, 100);
  }
};

TEST(BlockLoadAndStore, TransposeItemsWithNoDefaultConstructor) {
  copies_of_objects c{};
  for (int i = 0; i < 128; ++i) c.in.Alias()[i].value = i;
  run_block<64>(c);
  for (int i = 0; i < 128; ++i) EXPECT_EQ(c.out.Alias()[i].value, i < 100 ? i : 0);
}

struct converting_loads {
  using loader = cub::BlockLoad<keyed, 32, 2, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using shared = loader::TempStorage;
  int in[64], sums[32];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    keyed items[] = {keyed(0), keyed(0)}, direct[] = {keyed(0)};
    loader(storage).Load(in, items);
    cub::LoadDirectWarpStriped(t, in, direct);
    sums[t] = items[1].value + direct[0].value;
  }
};

TEST(BlockLoad, ConvertsExplicitlyWhenWarpStriped) {
  converting_loads c{};
  randomize(c.in);
  run_block<32>(c);
  EXPECT_ITEMS(c.sums, c.in[2 * i + 1] + c.in[i]);
}

struct direct_copies {
  using shared = cub::NullType;
  int in[128], blocked[128], vectors[128], striped[128], warp_striped[128], out[4][128];

  IMPEL_DEVICE void operator()(shared&, int thread) {
    const int t = 63 - thread;  // the caller names the rank
    cub::LoadDirectBlocked(t, in, own<2>(blocked, t), 101, -1);
    cub::LoadDirectBlockedVectorized(t, in, own<2>(vectors, t));
    cub::LoadDirectStriped<64>(t, in, own<2>(striped, t), 101);
    cub::LoadDirectWarpStriped(t, in, own<2>(warp_striped, t));
    cub::StoreDirectBlocked(t, out[0], own<2>(blocked, t), 101);
    cub::StoreDirectStriped<64>(t, out[1], own<2>(striped, t));
    cub::StoreDirectWarpStriped(t, out[2], own<2>(warp_striped, t), 101);
    cub::StoreDirectBlockedVectorized(t, out[3], own<2>(vectors, t));
  }
};

TEST(LoadDirect, UsesTheGivenRank) {
  direct_copies c{};
  randomize(c.in, 1, 1000);
  run_block<64>(c);
  EXPECT_ITEMS(c.blocked, i < 101 ? c.in[i] : -1);
  EXPECT_ITEMS(c.striped, striped(i, 2, 64) < 101 ? c.in[striped(i, 2, 64)] : 0);
  EXPECT_ITEMS(c.warp_striped, c.in[striped(i, 2, 32)]);
  for (int k = 0; k < 4; ++k) EXPECT_ITEMS(c.out[k], i < 101 || k == 3 ? c.in[i] : 0);
}

template <int N, bool Sliced>
struct block_exchanges {
  using exchange = cub::BlockExchange<short, 32, N, Sliced, 3>;
  using shared = typename exchange::TempStorage;
  static constexpr int size = 96 * N;
  short in[size], back[2][size], flagged[size];
  int to_striped[size], to_warp_striped[size], reversed[2][size];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    const auto block = [&] { return sync_threads(), exchange(storage); };
    int ranks[N];
    bool kept[N];
    block().BlockedToStriped(own<N>(in, t), own<N>(to_striped, t));
    block().BlockedToWarpStriped(own<N>(in, t), own<N>(to_warp_striped, t));
    for (int i = 0; i < N; ++i) {
      ranks[i] = size - 1 - t * N - i;
      kept[i] = ranks[i] < 96;
      back[0][t * N + i] = static_cast<short>(to_striped[t * N + i]);
      back[1][t * N + i] = static_cast<short>(to_warp_striped[t * N + i]);
    }
    block().StripedToBlocked(own<N>(back[0], t));
    block().WarpStripedToBlocked(own<N>(back[1], t));
    block().ScatterToBlocked(own<N>(in, t), own<N>(reversed[0], t), ranks);
    block().ScatterToStriped(own<N>(in, t), own<N>(reversed[1], t), ranks);
    if constexpr (!Sliced) block().ScatterToStripedFlagged(own<N>(in, t), own<N>(flagged, t), ranks, kept);
  }
};

template <int N, bool Sliced>
void expect_block_exchanges() {
  block_exchanges<N, Sliced> c{};
  randomize(c.in, 0, 9999);
  run_block<32, 3>(c);
  EXPECT_ITEMS(c.to_striped, c.in[striped(i, N, 96)]);
  EXPECT_ITEMS(c.to_warp_striped, c.in[striped(i, N, 32)]);
  for (const auto& found : c.back) EXPECT_ITEMS(found, c.in[i]);
  EXPECT_ITEMS(c.reversed[0], c.in[c.size - 1 - i]);
  EXPECT_ITEMS(c.reversed[1], c.in[c.size - 1 - striped(i, N, 96)]);
  for (int t = 0; !Sliced && t < 96; ++t) EXPECT_EQ(c.flagged[t * N], c.in[c.size - 1 - t]);
}

TEST(BlockExchange, RearrangesAtOnceAndInSlices) {
  expect_block_exchanges<8, false>();
  expect_block_exchanges<3, true>();
}

struct warp_exchanges {
  using by_memory = cub::WarpExchange<int, 4, 4>;
  using by_shuffle = cub::WarpExchange<int, 4, 4, cub::WARP_EXCHANGE_SHUFFLE>;
  struct shared {
    by_memory::TempStorage memory[8];
    by_shuffle::TempStorage none;
  };
  int in[128], turned[2][128], reversed[128];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    int ranks[4];
    for (int i = 0; i < 4; ++i) ranks[i] = 15 - t % 4 * 4 - i;
    by_memory(storage.memory[t / 4]).BlockedToStriped(own<4>(in, t), own<4>(turned[0], t));
    by_shuffle(storage.none).StripedToBlocked(own<4>(in, t), own<4>(turned[1], t));
    sync_threads();
    by_memory(storage.memory[t / 4]).ScatterToStriped(own<4>(in, t), own<4>(reversed, t), ranks);
  }
};

TEST(WarpExchange, RearrangesWithMemoryOrShuffles) {
  warp_exchanges c{};
  randomize(c.in, 0, 9999);
  run_block<32>(c);
  for (const auto& found : c.turned) EXPECT_ITEMS(found, c.in[striped(i, 4, 4)]);
  EXPECT_ITEMS(c.reversed, c.in[striped(i, 4, 4) ^ 15]);
}

struct block_shuffles {
  using shuffle = cub::BlockShuffle<int, 10, 2, 2>;
  using shared = shuffle::TempStorage;
  int in[80], offset[40], rotated[40], up[80], down[80], last[40], first[40];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    const auto block = [&] { return sync_threads(), shuffle(storage); };
    block().Offset(in[t], offset[t], -3);
    block().Rotate(in[t], rotated[t], 7);
    block().Up(own<2>(in, t), own<2>(up, t), last[t]);
    block().Down(own<2>(in, t), own<2>(down, t), first[t]);
  }
};

TEST(BlockShuffle, LeavesOutputsWithNoSourceAlone) {
  block_shuffles c{};
  randomize(c.in, 1, 9999);
  run_block<10, 2, 2>(c);
  EXPECT_ITEMS(c.offset, i < 3 ? 0 : c.in[i - 3]);
  EXPECT_ITEMS(c.rotated, c.in[(i + 7) % 40]);
  EXPECT_ITEMS(c.up, i == 0 ? 0 : c.in[i - 1]);
  EXPECT_ITEMS(c.down, i == 79 ? 0 : c.in[i + 1]);
  EXPECT_ITEMS(c.last, c.in[79]);
  EXPECT_ITEMS(c.first, c.in[0]);
}

struct raking {
  using layout = cub::BlockRakingLayout<int, 128>;
  using shared = layout::TempStorage;
  int seen[128];

  IMPEL_DEVICE void operator()(shared& storage, int t) {
    *layout::PlacementPtr(storage, t) = t;
    sync_threads();
    seen[t] = layout::RakingPtr(storage, t / layout::SEGMENT_LENGTH)[t % layout::SEGMENT_LENGTH];
  }
};

TEST(BlockRakingLayout, GivesEachRakingThreadARun) {
  static_assert(raking::layout::RAKING_THREADS == 32 && raking::layout::GRID_ELEMENTS == 160);
  raking c{};
  run_block<128>(c);
  EXPECT_ITEMS(c.seen, i);
}

}  // namespace
