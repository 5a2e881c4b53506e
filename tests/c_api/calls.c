// The C interface from C, on the CPU: what Python's tests cannot reach, and the refusals.
#include <impel.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>

#define EXPECT(condition) \
  ((condition) ? (void)0 : (printf("line %d: %s\n%s\n", __LINE__, #condition, impel_last_error()), exit(1)))
#define EXPECT_OK(call) EXPECT((call) == IMPEL_OK)
#define EXPECT_REFUSAL(call, status, words) EXPECT((call) == (status) && strstr(impel_last_error(), words))
#define EXPECT_ITEMS(array, ...) EXPECT(memcmp(array, (typeof (*(array))[]){__VA_ARGS__}, sizeof(array)) == 0)
#define ARRAY(array, type) ((impel_array){array, sizeof(array) / sizeof *(array), type})

static const impel_policy cpu = {.device = IMPEL_CPU};
static const impel_operator plus = {.builtin = IMPEL_PLUS};

static void folds(void) {
  int8_t items[] = {100, 100, 100, -1, 5};
  int32_t offsets[] = {0, 3, 3, 5};
  const impel_segments rows = {.count = 3, .offsets = offsets, .offset_type = IMPEL_INT32};
  int64_t sums[3], init = 1;
  EXPECT_OK(impel_reduce(cpu, ARRAY(items, IMPEL_INT8), &rows, plus, &init, ARRAY(sums, IMPEL_INT64)));
  EXPECT_ITEMS(sums, 301, 1, 5);

  const impel_array all = ARRAY(items, IMPEL_INT8);
  EXPECT_OK(
      impel_exclusive_scan(cpu, all, nullptr, (impel_operator){.builtin = IMPEL_MINIMUM}, nullptr, all));
  EXPECT_ITEMS(items, 127, 100, 100, 100, -1);
}

static void sorts_in_place(void) {
  float keys[] = {9, NAN, 1, 2, 0};
  uint8_t values[] = {0, 1, 2, 3, 4};
  int64_t offsets[] = {1, 4};
  const impel_segments middle = {.count = 1, .offsets = offsets, .offset_type = IMPEL_INT64};
  const impel_array k = ARRAY(keys, IMPEL_FLOAT32), v = ARRAY(values, IMPEL_UINT8);
  EXPECT_OK(impel_sort_by_key(cpu, k, v, &middle, IMPEL_DESCENDING, k, v));
  EXPECT_ITEMS(keys, 9, 2, 1, NAN, 0);  // NOLINT(bugprone-suspicious-memory-comparison): bits stay intact
  EXPECT_ITEMS(values, 0, 3, 2, 1, 4);
}

static void refusals(void) {
  int32_t items[] = {1, 2, 3, 4}, out[] = {7, 7, 7}, offsets[] = {0, 3, 2};
  const impel_array in = ARRAY(items, IMPEL_INT32), to = ARRAY(out, IMPEL_INT32);
  const impel_segments falling = {.count = 2, .offsets = offsets, .offset_type = IMPEL_INT32};
  const impel_segments too_long = {.count = 3, .size = 2};
  const impel_array head = {items, 3, IMPEL_INT32}, tail = {items + 1, 3, IMPEL_INT32};
  const impel_array missing = {nullptr, 1, IMPEL_INT32}, odd = {(char*)items + 1, 1, IMPEL_INT32};
  const impel_operator source = {.source = "a + b"};

  EXPECT_REFUSAL(impel_reduce(cpu, in, &falling, plus, nullptr, to), IMPEL_INVALID_ARGUMENT,
                 "impel_reduce: a segment");
  EXPECT_REFUSAL(impel_reduce(cpu, in, &too_long, plus, nullptr, to), IMPEL_INVALID_ARGUMENT, "pass the end");
  EXPECT_REFUSAL(impel_reduce(cpu, missing, nullptr, plus, nullptr, to), IMPEL_INVALID_ARGUMENT, "no data");
  EXPECT_REFUSAL(impel_reduce(cpu, odd, nullptr, plus, nullptr, to), IMPEL_INVALID_ARGUMENT, "aligned");
  EXPECT_REFUSAL(impel_reduce(cpu, in, nullptr, source, items, to), IMPEL_INVALID_ARGUMENT, "needs a GPU");
  EXPECT_REFUSAL(impel_sort(cpu, in, nullptr, IMPEL_ASCENDING, to), IMPEL_INVALID_ARGUMENT, "too short");
  EXPECT_REFUSAL(impel_sort(cpu, head, nullptr, IMPEL_ASCENDING, tail), IMPEL_INVALID_ARGUMENT, "overlaps");
  EXPECT_REFUSAL(impel_argsort(cpu, head, nullptr, IMPEL_ASCENDING, to), IMPEL_INVALID_TYPE, "64 bits");
  EXPECT_REFUSAL(impel_unique(cpu, head, to, nullptr, nullptr), IMPEL_INVALID_ARGUMENT, "count");
  EXPECT_REFUSAL(impel_fill(cpu, items, (impel_array){out, 1, 13}), IMPEL_INVALID_TYPE, "type");
  EXPECT_REFUSAL(impel_synchronize((impel_policy){.device = 1000}), IMPEL_SYSTEM_ERROR,
                 "impel_synchronize: ");
  void* memory = nullptr;
  EXPECT_REFUSAL(impel_allocate(IMPEL_CPU, INT64_MAX, &memory), IMPEL_OUT_OF_MEMORY, "impel_allocate");
  EXPECT_ITEMS(items, 1, 2, 3, 4);
  EXPECT_ITEMS(out, 7, 7, 7);
}

static int repeat(void*) {
  for (int i = 0; i < 200; ++i) folds(), sorts_in_place(), refusals();
  return 0;
}

int main(void) {
  thrd_t threads[8];
  for (int i = 0; i < 8; ++i) EXPECT(thrd_create(&threads[i], repeat, nullptr) == thrd_success);
  for (int i = 0; i < 8; ++i) EXPECT(thrd_join(threads[i], nullptr) == thrd_success);
  EXPECT(*impel_last_error() == '\0');  // each thread has its own
  printf("impel %s: the C interface passed\n", impel_version());
}
