#include <cub/device/device_find.cuh>
#include <cub/device/device_for.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cub/device/device_topk.cuh>
#include <cuda/execution>
#include <cuda/iterator>
#include <cuda/std/algorithm>
#include <cuda/stream>

#include "../workloads.hpp"
#include "prepared.cuh"

namespace bench::peer {
namespace {

template <class T>
std::shared_ptr<T> array_of(size_t size) {
  return std::reinterpret_pointer_cast<T>(device_bytes(size * sizeof(T)));
}

/// Runs the `calls` in order, and keeps alive the `arrays` that they use.
run in_turn(std::vector<run> calls, std::vector<std::shared_ptr<void>> arrays) {
  return [calls = std::move(calls), arrays = std::move(arrays)](cudaStream_t stream) {
    for (const run& call : calls) call(stream);
  };
}

template <class Function>
run for_each_index(int size, Function function) {
  return [=](cudaStream_t stream) { check(cub::DeviceFor::Bulk(size, function, stream)); };
}

template <class Key, class Value>
run sort(pairs<Key, Value> a, int bits) {
  return prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, a.keys, a.keys_out, a.values, a.values_out, a.size,
                                           0, bits, stream);
  });
}

/// Where each number from 0 to `last` begins among the sorted keys.
ways find_offsets(const int* keys, int size, int last, int* offsets) {
  const cuda::counting_iterator needles(0);
  const cuda::std::less<> less;
  return {prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
            return cub::DeviceFind::LowerBound(scratch, bytes, keys, size, needles, last + 1, offsets, less,
                                               stream);
          }),
          prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
            return cub::DeviceFind::LowerBoundSortedValues(scratch, bytes, keys, size, needles, last + 1,
                                                           offsets, less, stream);
          })};
}

auto row_begins(int length) { return cuda::strided_iterator(cuda::counting_iterator(0), length); }

struct row_of {
  int length;
  __host__ __device__ int operator()(int i) const { return i / length; }
};

/// All rows as one sort, with the row above the inverted bits of each positive key.
run sort_rows_as_one(pairs<float, int> a, int rows) {
  const auto memory = array_of<uint64_t>(2 * size_t(a.size));
  uint64_t *const wide = memory.get(), *const sorted = wide + a.size;
  const row_of row{a.size / rows};
  const auto widen = [=]
      __device__(int i) { wide[i] = uint64_t(row(i)) << 31 | (__float_as_int(a.keys[i]) ^ INT_MAX); };
  const auto narrow = [=]
      __device__(int i) { a.keys_out[i] = __int_as_float(static_cast<int>(~sorted[i] & INT_MAX)); };
  const pairs<uint64_t, uint32_t> widened{wide, reinterpret_cast<const uint32_t*>(a.values), sorted,
                                          reinterpret_cast<uint32_t*>(a.values_out), a.size};
  return in_turn({for_each_index(a.size, widen), sort(widened, 31 + cuda::std::bit_width(rows - 1U)),
                  for_each_index(a.size, narrow)},
                 {memory});
}

/// `call(scratch, bytes, row, stream)` for one row after another.
template <class Call>
run row_by_row(int rows, Call call) {
  return prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
    for (int row = 0; row < rows; ++row) check(call(scratch, bytes, row, stream));
    return cudaSuccess;
  });
}

ways sort_rows(pairs<float, int> a, int rows) {
  const int length = a.size / rows;
  return {sort_rows_as_one(a, rows),
          row_by_row(rows,
                     [=](void* scratch, size_t& bytes, int row, cudaStream_t stream) {
                       const int at = row * length;
                       return cub::DeviceRadixSort::SortPairsDescending(
                           scratch, bytes, a.keys + at, a.keys_out + at, a.values + at, a.values_out + at,
                           length, 0, 32, stream);
                     }),
          prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
            return cub::DeviceSegmentedRadixSort::SortPairsDescending(
                scratch, bytes, a.keys, a.keys_out, a.values, a.values_out, a.size, rows, row_begins(length),
                row_begins(length) + 1, 0, 32, stream);
          })};
}

struct has_amount {
  __device__ bool operator()(cuda::std::tuple<int64_t, int64_t> row) const {
    return cuda::std::get<1>(row) > 0;
  }
};

}  // namespace

steps bin_splats(const uint32_t* counts, uint32_t* offsets, int splats, pairs<uint64_t, uint32_t> touches,
                 int bits) {
  return {{prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
            return cub::DeviceScan::ExclusiveSum(scratch, bytes, counts, offsets, splats, stream);
          })},
          {sort(touches, bits)}};
}

steps route(pairs<int, int> requests, int bits, int* offsets, int experts) {
  return {{sort(requests, bits)}, find_offsets(requests.keys_out, requests.size, experts, offsets)};
}

// DeviceBatchedTopK takes no rows this long.
steps top_k(pairs<float, int> a, int rows, int k) {
  const int length = a.size / rows;
  ways all{row_by_row(rows, [=](void* scratch, size_t& bytes, int row, cudaStream_t stream) {
    namespace execution = cuda::execution;
    const cuda::std::execution::env loosest{
        cuda::stream_ref(stream),
        execution::require(execution::determinism::not_guaranteed, execution::output_ordering::unsorted)};
    return cub::DeviceTopK::MaxPairs(scratch, bytes, a.keys + row * length, a.keys_out + row * k,
                                     cuda::counting_iterator(0), a.values_out + row * k, length, k, loosest);
  })};

  const auto keys = array_of<float>(a.size);
  const auto values = array_of<int>(a.size);
  const pairs<float, int> whole{a.keys, a.values, keys.get(), values.get(), a.size};
  const run keep_first = for_each_index(rows * k, [=] __device__(int i) {
    a.keys_out[i] = whole.keys_out[i / k * length + i % k];
    a.values_out[i] = whole.values_out[i / k * length + i % k];
  });
  for (const run& way : sort_rows(whole, rows)) all.push_back(in_turn({way, keep_first}, {keys, values}));
  return {all};
}

steps top_p(pairs<float, int> a, int rows, float* sums, const float* draws, int* drawn) {
  const int length = a.size / rows;
  const ways scans{
      row_by_row(rows,
                 [=](void* scratch, size_t& bytes, int row, cudaStream_t stream) {
                   return cub::DeviceScan::InclusiveSum(scratch, bytes, a.keys_out + row * length,
                                                        sums + row * length, length, stream);
                 }),
      prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
        return cub::DeviceScan::InclusiveSumByKey(
            scratch, bytes, cuda::transform_iterator(cuda::counting_iterator(0), row_of{length}), a.keys_out,
            sums, a.size, cuda::std::equal_to{}, stream);
      }),
      prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
        return cub::DeviceSegmentedScan::InclusiveSegmentedSum(
            scratch, bytes, a.keys_out, sums, row_begins(length), row_begins(length) + 1, rows, stream);
      })};
  const run search = for_each_index(rows, [=] __device__(int row) {
    const float* first = sums + row * length;
    drawn[row] = a.values_out[cuda::std::upper_bound(first, first + length - 1, draws[row]) - sums];
  });
  return {sort_rows(a, rows), scans, {search}};
}

steps group(pairs<int64_t, int64_t> a, int64_t* group_count) {
  int* kept = nullptr;  // in host memory, which saves a copy
  check(cudaMallocHost(&kept, sizeof(int)));
  const std::shared_ptr<int> pinned(kept, cudaFreeHost);
  *kept = a.size;  // for the queries of scratch memory
  const auto memory = array_of<int64_t>(4 * size_t(a.size));
  int64_t *const keys = memory.get(), *const amounts = keys + a.size;
  int64_t *const sorted_keys = amounts + a.size, *const sorted_amounts = sorted_keys + a.size;

  const run filter = prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
    return cub::DeviceSelect::If(scratch, bytes, cuda::zip_iterator(a.keys, a.values),
                                 cuda::zip_iterator(keys, amounts), kept, a.size, has_amount{}, stream);
  });
  const run wait = [](cudaStream_t stream) { check(cudaStreamSynchronize(stream)); };
  const run order = prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, sorted_keys, amounts, sorted_amounts, *kept,
                                           0, 64, stream);
  });
  const run add = prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
    return cub::DeviceReduce::ReduceByKey(scratch, bytes, sorted_keys, a.keys_out, sorted_amounts,
                                          a.values_out, group_count, cuda::std::plus{}, *kept, stream);
  });
  return {{in_turn({filter, wait, order, add}, {pinned, memory})}};
}

steps walk(pairs<int, int> a, int scale, const int* offsets, const float* weights, float* sums,
           int* turned_offsets) {
  const int vertices = 1 << scale;
  const cuda::permutation_iterator gathered(weights, a.keys);
  const run by_segments = prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
    return cub::DeviceSegmentedReduce::Sum(scratch, bytes, gathered, sums, vertices, offsets, offsets + 1,
                                           stream);
  });

  // By key, the work is shared evenly. Vertices with no edges then have no run.
  const auto ids_memory = array_of<int>(vertices + 1);
  const auto totals_memory = array_of<float>(vertices);
  int *const ids = ids_memory.get(), *const runs = ids + vertices;
  float* const totals = totals_memory.get();
  const run clear = [=](cudaStream_t stream) {
    check(cudaMemsetAsync(sums, 0, vertices * sizeof(float), stream));
  };
  const run add = prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
    return cub::DeviceReduce::ReduceByKey(scratch, bytes, a.values, ids, gathered, totals, runs,
                                          cuda::std::plus{}, a.size, stream);
  });
  const run spread = for_each_index(vertices, [=] __device__(int i) {
    if (i < *runs) sums[ids[i]] = totals[i];
  });
  return {{by_segments, in_turn({clear, add, spread}, {ids_memory, totals_memory})},
          {sort(a, scale)},
          find_offsets(a.keys_out, a.size, vertices, turned_offsets)};
}

// CUB's radix sort takes no zipped values, so it sorts indices.
steps build(tree arrays) {
  const auto a = arrays.boxes;
  const auto memory = array_of<int>(2 * size_t(a.size));
  int *const indices = memory.get(), *const order = indices + a.size;
  const workloads::morton_code code{arrays.scene};

  const run bound = prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
    return cub::DeviceReduce::Reduce(scratch, bytes, a.keys, arrays.scene, a.size, workloads::enclose{},
                                     workloads::no_box, stream);
  });
  const run encode = for_each_index(a.size, [=] __device__(int i) {
    const workloads::box item = a.keys[i];
    arrays.codes[i] = code(item), indices[i] = i;
  });
  const run sort_codes = sort(pairs<int, int>{arrays.codes, indices, arrays.sorted_codes, order, a.size},
                              workloads::morton_code::bits);
  const run gather = for_each_index(a.size, [=] __device__(int i) {
    const int from = order[i], id = a.values[from];
    a.keys_out[i] = a.keys[from], a.values_out[i] = id;
  });
  const run unique = prepared([=](void* scratch, size_t& bytes, cudaStream_t stream) {
    return cub::DeviceSelect::Unique(scratch, bytes, arrays.sorted_codes, arrays.leaves, arrays.leaf_count,
                                     a.size, stream);
  });
  return {{in_turn({bound, encode, sort_codes, gather, unique}, {memory})}};
}

}  // namespace bench::peer
