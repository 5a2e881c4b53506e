// Stable sorts by the bits of the keys.
#pragma once

#include <cub/detail/sorts.cuh>

CUB_NAMESPACE_BEGIN
namespace detail {

template <class Less, template <class> class Arrays, class Key, class Values, class... Bits>
void radix_sort(const call_policy& on, const Arrays<Key>& keys, const Values& values, int64_t size,
                const Bits&... bits) {
  native::sort_terms terms;
  if constexpr (::impel::same<Arrays<Key>, DoubleBuffer<Key>>) {
    terms.has_spares = true;
    terms.spare_keys = keys.Alternate();
    terms.spare_values = values.Alternate();
  }
  const auto sort_by = [&](const auto& order) {
    detail::sort_arrays(on, keys, values, size, native::whole_input{{1, size}}, order, terms);
  };
  if constexpr (native::integer<Key> && sizeof(Key) <= 2 && ::impel::same<Values, Arrays<NullType>>) {
    // These are counted when all their bits are wanted, which takes other memory than moving them.
    if (native::sizing_scratch) {
      size_t& used = on.allocator.loan->used;
      sort_by(key_order<Less, Key>());
      const size_t to_count = std::exchange(used, 0);
      sort_by(key_order<Less, Key>(0, 1));
      used = native::most(used, to_count);
      return;
    }
  }
  sort_by(detail::key_order<Less, Key>(bits...));
}

}  // namespace detail

/// libcu++ asks this before it sorts by radix.
template <class It, class Less, class Key = detail::it_value_t<It>>
inline constexpr bool __can_use_radix_sort =  // NOLINT(bugprone-reserved-identifier)
    detail::native::number<Key> &&
    ::impel::one_of<detail::lib::remove_cvref_t<Less>, ::cuda::std::less<>, ::cuda::std::less<Key>,
                    ::cuda::std::greater<>, ::cuda::std::greater<Key>>;

struct DeviceRadixSort {
  IMPEL_CUB_ARRAY_SORTS(, radix_sort, (detail::any_count Count),
                        (Count size, int begin_bit = 0, int end_bit = 8 * sizeof(Key)), size, begin_bit,
                        end_bit)
  IMPEL_CUB_ARRAY_SORTS(, radix_sort, (detail::any_count Count, detail::decomposes<Key> Decomposer),
                        (Count size, Decomposer decomposer), size, decomposer)
  IMPEL_CUB_ARRAY_SORTS(, radix_sort, (detail::any_count Count, detail::decomposes<Key> Decomposer),
                        (Count size, Decomposer decomposer, int begin_bit, int end_bit), size, decomposer,
                        begin_bit, end_bit)
};

CUB_NAMESPACE_END
