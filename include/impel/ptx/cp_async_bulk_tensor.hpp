// Bulk copies of one box of a tensor. `tensor_map` points to a `CUtensorMap`, `at` is the box's first item
// with the innermost dimension first, and the shared memory is aligned to 128 bytes. They complete as the
// plain bulk copies do.
#pragma once

#include <impel/ptx/cp_async_bulk.hpp>

namespace impel::ptx {
namespace detail {

template <int Rank>
concept tensor_rank = Rank >= 1 && Rank <= 5;

template <class Op>
concept tensor_reduction = arithmetic<Op> || bitwise<Op> || one_of<Op, op_inc_t, op_dec_t>;

/// Nothing, or a mask of the cluster's blocks.
template <class To, class... Mask>
concept optional_multicast = sizeof...(Mask) == 0 || (sizeof...(Mask) == 1 && one_of<To, space_cluster_t> &&
                                                      (lib::is_integral_v<Mask> && ...));

inline constexpr const char* dimensions[] = {".1d", ".2d", ".3d", ".4d", ".5d"};
inline constexpr const char* coordinates[] = {"c0", "c0, c1", "c0, c1, c2", "c0, c1, c2, c3",
                                              "c0, c1, c2, c3, c4"};

/// Runs `Opcode` with `Operands`, which can name `box`, `map`, `c0` to `c4`, `barrier` and `blocks`.
template <text Opcode, text Operands, int Count>
IMPEL_DEVICE void tensor_copy(uint32_t box, const void* map, const int32_t (&at)[Count], uint32_t barrier = 0,
                              uint16_t blocks = 0) {
  asm volatile(
      "{ .reg .b64 map; .reg .b32 box, barrier, c<5>; .reg .b16 blocks;\n"
      "  mov.b64 map, %2; mov.b32 box, %3; mov.b32 barrier, %4; mov.b16 blocks, %5;\n"
      "  mov.b32 c0, %6; mov.b32 c1, %7; mov.b32 c2, %8; mov.b32 c3, %9; mov.b32 c4, %10;\n"
      "  %0 %1; }"
      :
      : IMPEL_PTX_TEXT(Opcode), IMPEL_PTX_TEXT(Operands), "l"(map), "r"(box), "r"(barrier), "h"(blocks),
        "r"(at[0]), "r"(at[1 % Count]), "r"(at[2 % Count]), "r"(at[3 % Count]), "r"(at[4 % Count])
      : "memory");
}

template <int Rank, text Mode, text Group, class To, int Count, class... Mask>
IMPEL_DEVICE void load_tensor(To to, void* box, const void* map, const int32_t (&at)[Count],
                              uint64_t* barrier, Mask... blocks) {
  constexpr bool multicast = sizeof...(Mask) != 0;
  tensor_copy<join("cp.async.bulk.tensor", dimensions[Rank - 1], To{}, ".global", Mode,
                   ".mbarrier::complete_tx::bytes", multicast ? ".multicast::cluster" : "", Group),
              join("[box], [map, {", coordinates[Count - 1], "}], [barrier]", multicast ? ", blocks" : "")>(
      address(to, box), map, at, address(to, barrier), static_cast<uint16_t>(blocks)...);
}

template <text Opcode, int Rank, text Mode, int Count>
IMPEL_DEVICE void store_tensor(const void* map, const int32_t (&at)[Count], const void* box) {
  tensor_copy<join(Opcode, ".tensor", dimensions[Rank - 1], ".global.shared::cta", Mode, ".bulk_group"),
              join("[map, {", coordinates[Count - 1], "}], [box]")>(address(space_shared, box), map, at);
}

}  // namespace detail

/// Loads a box. A copy to `space_cluster` may end with a mask of the blocks to multicast to.
template <detail::shared_or_cluster To, int Rank, class... Mask>
  requires detail::tensor_rank<Rank> && detail::optional_multicast<To, Mask...>
IMPEL_DEVICE void cp_async_bulk_tensor(To to, space_global_t, void* destination, const void* tensor_map,
                                       const int32_t (&at)[Rank], uint64_t* barrier, Mask... blocks) {
  if constexpr (sizeof...(Mask) == 0) {
    IMPEL_PTX_NEEDS(90, "cp.async.bulk.tensor");
  } else {
    IMPEL_PTX_NEEDS_FAMILY_90("cp.async.bulk.tensor with multicast");
  }
  detail::load_tensor<Rank, ".tile", "">(to, destination, tensor_map, at, barrier, blocks...);
}
template <detail::shared_or_cluster To, dot_cta_group Group, int Rank, class... Mask>
  requires detail::tensor_rank<Rank> && detail::optional_multicast<To, Mask...>
IMPEL_DEVICE void cp_async_bulk_tensor(To to, space_global_t, cta_group_t<Group>, void* destination,
                                       const void* tensor_map, const int32_t (&at)[Rank], uint64_t* barrier,
                                       Mask... blocks) {
  IMPEL_PTX_NEEDS_FAMILY_100("cp.async.bulk.tensor with a cta_group");
  detail::load_tensor<Rank, ".tile", cta_group_t<Group>{}>(to, destination, tensor_map, at, barrier,
                                                           blocks...);
}

/// Stores a box.
template <int Rank>
  requires detail::tensor_rank<Rank>
IMPEL_DEVICE void cp_async_bulk_tensor(space_global_t, space_shared_t, const void* tensor_map,
                                       const int32_t (&at)[Rank], const void* source) {
  IMPEL_PTX_NEEDS(90, "cp.async.bulk.tensor");
  detail::store_tensor<"cp.async.bulk", Rank, ".tile">(tensor_map, at, source);
}

/// Atomically combines a box into the tensor, whose map gives the item type.
template <detail::tensor_reduction Op, int Rank>
  requires detail::tensor_rank<Rank>
IMPEL_DEVICE void cp_reduce_async_bulk_tensor(space_global_t, space_shared_t, Op, const void* tensor_map,
                                              const int32_t (&at)[Rank], const void* source) {
  IMPEL_PTX_NEEDS(90, "cp.reduce.async.bulk.tensor");
  detail::store_tensor<"cp.reduce.async.bulk", Rank, detail::join(Op{}, ".tile")>(tensor_map, at, source);
}

/// Loads four rows of a matrix. `at` holds the first column, then the four rows.
template <detail::shared_or_cluster To, class... Mask>
  requires detail::optional_multicast<To, Mask...>
IMPEL_DEVICE void cp_async_bulk_tensor_tile_gather4(To to, space_global_t, void* destination,
                                                    const void* tensor_map, const int32_t (&at)[5],
                                                    uint64_t* barrier, Mask... blocks) {
  if constexpr (detail::one_of<To, space_shared_t>) {
    IMPEL_PTX_NEEDS(100, "tile::gather4");
  } else {
    IMPEL_PTX_NEEDS_FAMILY_100("tile::gather4 to a cluster");
  }
  detail::load_tensor<2, ".tile::gather4", "">(to, destination, tensor_map, at, barrier, blocks...);
}
template <detail::shared_or_cluster To, dot_cta_group Group, class... Mask>
  requires detail::optional_multicast<To, Mask...>
IMPEL_DEVICE void cp_async_bulk_tensor_tile_gather4(To to, space_global_t, cta_group_t<Group>,
                                                    void* destination, const void* tensor_map,
                                                    const int32_t (&at)[5], uint64_t* barrier,
                                                    Mask... blocks) {
  IMPEL_PTX_NEEDS_FAMILY_100("tile::gather4 with a cta_group");
  detail::load_tensor<2, ".tile::gather4", cta_group_t<Group>{}>(to, destination, tensor_map, at, barrier,
                                                                 blocks...);
}

/// Stores four rows of a matrix.
template <int = 0>
IMPEL_DEVICE void cp_async_bulk_tensor_tile_scatter4(space_global_t, space_shared_t, const void* tensor_map,
                                                     const int32_t (&at)[5], const void* source) {
  IMPEL_PTX_NEEDS_FAMILY_100("tile::scatter4");
  detail::store_tensor<"cp.async.bulk", 2, ".tile::scatter4">(tensor_map, at, source);
}

}  // namespace impel::ptx
