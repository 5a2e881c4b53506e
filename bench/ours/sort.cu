#include <impel/sort.hpp>

#include "../measure.hpp"
#include "../sorts.hpp"
#include "../types.cuh"

namespace bench::ours {
namespace {

/// Scratch memory that is allocated beforehand, like the peer's.
struct reserved {
  std::shared_ptr<char> memory;
  size_t used = 0;

  char* allocate(size_t bytes) { return memory.get() + std::exchange(used, used + bytes); }
  static void deallocate(char*, size_t) {}
};

template <class Key, class Policy>
void sort_under(const Policy& policy, const sort_problem& how, const problem& given) {
  const sort_arrays<Key> a(given);
  const auto keys = impel::first_n(a.keys, a.items);
  const impel::by_bits order{0, how.bits};
  if (how.algorithm == sorting::keys) return impel::sort_copy(policy, keys, a.keys_out, order);
  if constexpr (std::is_same_v<Key, float>) {
    if (how.algorithm == sorting::top_k) return void(impel::top_k(policy, keys, how.k, a.keys_out));
    impel::segmented_top_k(policy, keys, impel::segments::fixed(given.segment_size), how.k, a.keys_out);
  } else if constexpr (sizeof(Key) >= 4) {
    if (how.algorithm == sorting::pairs)
      return impel::sort_by_key_copy(policy, keys, how.values, a.keys_out, a.values_out, order);
    if (how.algorithm == sorting::by_comparison)
      return impel::sort_copy(policy, keys, a.keys_out, opaque_less{});
    if constexpr (sizeof(Key) == 4) {
      const auto segments = impel::segments::offsets(impel::first_n(given.begins, given.segments + 1));
      impel::segmented_sort_by_key_copy(policy, keys, how.values, segments, a.keys_out, a.values_out);
    }
  }
}

}  // namespace

run sort(const sort_problem& how, const problem& given) {
  return with_type<type::i8, type::i16, type::i32, type::i64, type::f32>(given.item, [&]<class T>(T) -> run {
    // The pool keeps enough for small sorts.
    const size_t bytes = given.items * (sizeof(T) + (how.algorithm == sorting::top_k_of_rows ? 12 : 4));
    if (bytes <= 128 << 20 || how.algorithm == sorting::top_k)
      return
          [=](cudaStream_t stream) { sort_under<sort_key_t<T>>(impel::par_nosync.on(stream), how, given); };
    return [=, memory = device_bytes(bytes + bytes / 20 + (8 << 20))](cudaStream_t stream) {
      sort_under<sort_key_t<T>>(impel::par_nosync(reserved{memory}).on(stream), how, given);
    };
  });
}

}  // namespace bench::ours
