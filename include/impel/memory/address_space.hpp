// Which of the GPU's state spaces an address belongs to.
#pragma once

#include <impel/core/std.hpp>

namespace impel::device {

enum class address_space {
  global,
  shared,  ///< this block's shared memory
  constant,
  local,
  grid_constant,   ///< a `__grid_constant__` kernel parameter
  cluster_shared,  ///< the shared memory of any block in this cluster, this one included
};

#ifdef __CUDACC__

/// A null pointer is in no space.
[[nodiscard]] IMPEL_DEVICE bool is_address_from(const volatile void* pointer, address_space space) noexcept {
  const void* address = const_cast<const void*>(pointer);
  if (address == nullptr) return false;
  switch (space) {
    case address_space::global: return __isGlobal(address);
    case address_space::constant: return __isConstant(address);
    case address_space::local: return __isLocal(address);
    case address_space::grid_constant: return __isGridConstant(address);
    case address_space::cluster_shared:
#if __CUDA_ARCH__ >= 900  // Before that, every block is a cluster of its own.
      return __isClusterShared(address);
#endif
    case address_space::shared: return __isShared(address);
  }
  return false;
}

template <class T>
[[nodiscard]] IMPEL_DEVICE bool is_object_from(T& object, address_space space) noexcept {
  return device::is_address_from(__builtin_addressof(object), space);
}

#endif

}  // namespace impel::device
