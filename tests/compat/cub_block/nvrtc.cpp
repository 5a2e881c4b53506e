// CUB's block and warp classes compile at run time, and keep their items in registers.
#include <ptx/nvrtc.hpp>

namespace {

TEST(Nvrtc, CompilesEveryBlockAndWarpClass) {
  std::string source;
  for (const std::string name :
       {"adjacent_difference", "discontinuity", "exchange", "histogram", "load", "merge_sort", "radix_rank",
        "radix_sort", "raking_layout", "reduce", "run_length_decode", "scan", "shuffle", "store"}) {
    source += "#include <cub/block/block_" + name + ".cuh>\n";
  }
  for (const std::string name :
       {"exchange", "load", "merge_sort", "reduce", "reduce_batched", "scan", "store"}) {
    source += "#include <cub/warp/warp_" + name + ".cuh>\n";
  }
  const compilation result = compile(source + R"(
    using namespace cub;
    __global__ void blocks(int* data, int count) {
      int items[2], ranks[2], total;
      BlockLoad<int, 64, 2, BLOCK_LOAD_WARP_TRANSPOSE>().Load(data, items, count, 0);
      BlockRadixSort<int, 64, 2, NullType, 4, true, BLOCK_SCAN_RAKING, cudaSharedMemBankSizeFourByte>().Sort(items);
      BlockScan<int, 64>().ExclusiveSum(items, items, total);
      BlockMergeSort<int, 64, 2>().Sort(items, cuda::std::greater<>{});
      BlockRadixRank<64, 3, false>().RankKeys(items, ranks, BFEDigitExtractor<int>(0, 3));
      BlockExchange<int, 64, 2>().ScatterToStriped(items, ranks);
      BlockDiscontinuity<int, 64>().FlagHeads(ranks, items, cuda::std::not_equal_to<>{});
      BlockRunLengthDecode<int, 64, 2, 2>(items, ranks, total).RunLengthDecode(items);
      BlockAdjacentDifference<int, 64>().SubtractLeft(items, items, cuda::std::minus<>{});
      BlockHistogram<int, 64, 2, 10>().Histogram(ranks, data + count);
      BlockShuffle<int, 64>().Up(items, items);
      items[0] += BlockReduce<int, 64>().Reduce(total, cuda::maximum<>{});
      BlockStore<int, 64, 2, BLOCK_STORE_TRANSPOSE>().Store(data, items, count);
    }

    __global__ void warps(float* data) {
      __shared__ WarpExchange<float, 2>::TempStorage exchange;
      __shared__ WarpMergeSort<float, 2>::TempStorage sort;
      __shared__ WarpReduce<float, 8>::TempStorage reduce;
      __shared__ WarpReduceBatched<float, 2>::TempStorage batched;
      __shared__ WarpScan<float>::TempStorage scan;
      float items[2];
      WarpLoad<float, 2, WARP_LOAD_VECTORIZE>().Load(data, items);
      WarpExchange<float, 2>(exchange).BlockedToStriped(items, items);
      WarpMergeSort<float, 2>(sort).Sort(items, cuda::std::less<>{});
      items[1] = WarpReduceBatched<float, 2>(batched).Sum(items);
      WarpScan<float>(scan).ExclusiveSum(WarpReduce<float, 8>(reduce).Sum(items), items[0]);
      items[0] += ThreadLoad<LOAD_CG>(data);
      WarpStore<float, 2>().Store(data, items);
    })",
                                     "80", {"-I" COMPAT_FOLDER});
  EXPECT_EQ(result.log, "");
  EXPECT_TRUE(result.ptx.contains("redux.sync.max"));
  EXPECT_TRUE(result.ptx.contains("ld.global.cg"));
  EXPECT_FALSE(result.ptx.contains(".local"));
}

}  // namespace
