// Impel's C interface, in the shared library `impel`. Every function is thread-safe. See docs/c-api.md.
#ifndef IMPEL_H
#define IMPEL_H

#include <stddef.h>
#include <stdint.h>
#ifndef __cplusplus
#include <stdbool.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using): this is C

typedef enum impel_status {
  IMPEL_OK,
  IMPEL_INVALID_ARGUMENT,  ///< a size, a pointer, the segments or the bins
  IMPEL_INVALID_TYPE,      ///< an element type, or an operator that does not suit it
  IMPEL_OUT_OF_MEMORY,
  IMPEL_COMPILE_ERROR,  ///< the message has the compiler's
  IMPEL_SYSTEM_ERROR    ///< CUDA reported an error, or NVRTC is missing
} impel_status;

typedef enum impel_type {
  IMPEL_BOOL,
  IMPEL_INT8,
  IMPEL_INT16,
  IMPEL_INT32,
  IMPEL_INT64,
  IMPEL_UINT8,
  IMPEL_UINT16,
  IMPEL_UINT32,
  IMPEL_UINT64,
  IMPEL_FLOAT16,
  IMPEL_BFLOAT16,
  IMPEL_FLOAT32,
  IMPEL_FLOAT64
} impel_type;

/// The minimum and the maximum are NaN if an operand is.
typedef enum impel_builtin {
  IMPEL_PLUS,
  IMPEL_MULTIPLIES,
  IMPEL_MINIMUM,
  IMPEL_MAXIMUM,
  IMPEL_BIT_AND,
  IMPEL_BIT_OR,
  IMPEL_BIT_XOR
} impel_builtin;

typedef enum impel_order { IMPEL_ASCENDING, IMPEL_DESCENDING } impel_order;
typedef enum impel_side { IMPEL_LEFT, IMPEL_RIGHT } impel_side;

enum { IMPEL_CPU = -1 };

/// A source of scratch memory on a GPU, in the order of `stream`. To fail, `allocate` returns null.
typedef struct impel_allocator {
  void* context;
  void* (*allocate)(void* context, size_t bytes, void* stream);
  void (*deallocate)(void* context, void* memory, size_t bytes, void* stream);
} impel_allocator;

/// Where a call runs, which is also where all its arrays are.
typedef struct impel_policy {
  int device;                        ///< a CUDA device's ordinal, or `IMPEL_CPU`
  void* stream;                      ///< a `cudaStream_t` of that device
  bool wait;                         ///< return only when the work is done, as a call on the CPU always does
  const impel_allocator* allocator;  ///< or null, for Impel's own pool
} impel_policy;

/// `size` items side by side.
typedef struct impel_array {
  void* data;
  int64_t size;
  impel_type type;
} impel_array;

/// Items with a stride, counted in items, for each dimension.
typedef struct impel_strided {
  void* data;
  const int64_t* strides;
  impel_type type;
} impel_strided;

/// `count` segments. Where a call takes a pointer to them, null means one segment of all items.
typedef struct impel_segments {
  int64_t count;
  int64_t size;            ///< of each, if there are no offsets
  const void* offsets;     ///< `count + 1` of them, or null
  impel_type offset_type;  ///< `IMPEL_INT32` or `IMPEL_INT64`
} impel_segments;

/// `source`, unless it is null, and else `builtin`. Source is a C++ expression, or statements with a
/// `return`, in `a` and `b` or in `x`. It runs only on a GPU.
typedef struct impel_operator {
  impel_builtin builtin;
  const char* source;
} impel_operator;

// NOLINTEND(modernize-use-using)

#pragma GCC visibility push(default)

const char* impel_version(void);
/// Why the calling thread's last failed call failed. The text lasts until its next failure.
const char* impel_last_error(void);
/// Waits for the stream. Like any call that waits, it fails if an earlier one there had bad offsets or bins.
impel_status impel_synchronize(impel_policy policy);

impel_status impel_allocate(int device, int64_t bytes, void** memory);
impel_status impel_free(int device, void* memory);

// Reductions and scans convert the items to the output's type. `init` points to a value of that type in host
// memory. It may be null for an inclusive scan, and for a built-in operator, which starts from its identity.

impel_status impel_reduce(impel_policy policy, impel_array items, const impel_segments* segments,
                          impel_operator op, const void* init, impel_array out);
impel_status impel_inclusive_scan(impel_policy policy, impel_array items, const impel_segments* segments,
                                  impel_operator op, const void* init, impel_array out);
impel_status impel_exclusive_scan(impel_policy policy, impel_array items, const impel_segments* segments,
                                  impel_operator op, const void* init, impel_array out);

// A run is a stretch of equal keys, where all NaNs are equal. An output whose length depends on the data
// needs room for all items, and `count` gets that length. It is in host memory if the call waits, else on the
// device.

/// An inclusive scan of each run's values.
impel_status impel_scan_by_key(impel_policy policy, impel_array keys, impel_array values, impel_operator op,
                               impel_array out);
/// Each run's first key, and the fold of its values.
impel_status impel_reduce_by_key(impel_policy policy, impel_array keys, impel_array values, impel_operator op,
                                 impel_array keys_out, impel_array totals, int64_t* count);
/// Each run's first key, and its length unless `lengths` is null.
impel_status impel_unique(impel_policy policy, impel_array keys, impel_array keys_out,
                          const impel_array* lengths, int64_t* count);
/// Each run's first key and first value.
impel_status impel_unique_by_key(impel_policy policy, impel_array keys, impel_array values,
                                 impel_array keys_out, impel_array values_out, int64_t* count);
/// The items for which `predicate`, which is source in `x`, holds.
impel_status impel_select(impel_policy policy, impel_array items, const char* predicate, impel_array out,
                          int64_t* count);
impel_status impel_select_flagged(impel_policy policy, impel_array items, impel_array flags, impel_array out,
                                  int64_t* count);

// Sorts put NaNs last in both orders. Indices are `IMPEL_INT64`, and count from the start of their segment.

impel_status impel_sort(impel_policy policy, impel_array keys, const impel_segments* segments,
                        impel_order order, impel_array out);
impel_status impel_argsort(impel_policy policy, impel_array keys, const impel_segments* segments,
                           impel_order order, impel_array indices);
impel_status impel_sort_by_key(impel_policy policy, impel_array keys, impel_array values,
                               const impel_segments* segments, impel_order order, impel_array keys_out,
                               impel_array values_out);
/// The first `k` keys of each segment in that order, where a NaN is greater than any number.
impel_status impel_top_k(impel_policy policy, impel_array keys, const impel_segments* segments, int64_t k,
                         impel_order order, impel_array keys_out, impel_array indices);

/// For each needle, the first or last place in `sorted` where it could go. Both are cut into `rows` rows.
impel_status impel_search(impel_policy policy, impel_array sorted, impel_array needles, int64_t rows,
                          impel_side side, impel_array indices);

// A bin runs from one edge up to the next, and the last includes its end. Without `weights`, counts are
// `IMPEL_INT64`.

impel_status impel_histogram(impel_policy policy, impel_array samples, const impel_array* weights,
                             impel_array edges, impel_array counts);
/// Writes evenly spaced `edges` from `range[0]` to `range[1]`, or for null from the least sample to the
/// greatest, and then a histogram for each of `rows` rows. `range` is in host memory.
impel_status impel_histogram_even(impel_policy policy, impel_array samples, const impel_array* weights,
                                  int64_t rows, const double* range, impel_array edges, impel_array counts);

/// `op` of each item, or of each item and its match in `others` unless that is null.
impel_status impel_transform(impel_policy policy, impel_array items, const impel_array* others,
                             impel_operator op, impel_array out);
/// `value` has the type of `out`, and is in host memory.
impel_status impel_fill(impel_policy policy, const void* value, impel_array out);
/// Copies and converts between arrays of one shape, which must not overlap.
impel_status impel_copy(impel_policy policy, int dimensions, const int64_t* shape, impel_strided from,
                        impel_strided to);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
