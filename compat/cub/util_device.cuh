// Questions about devices and kernels.
#pragma once

#include <cub/util_debug.cuh>
#include <cub/util_temporary_storage.cuh>
#include <cub/util_type.cuh>

#ifndef __CUDACC_RTC__
#include <initializer_list>

CUB_NAMESPACE_BEGIN

/// -1 after an error.
inline int CurrentDevice() {
  int device = -1;
  return CubDebug(cudaGetDevice(&device)) == cudaSuccess ? device : -1;
}

/// -1 after an error.
inline int DeviceCountUncached() {
  int count = -1;
  return CubDebug(cudaGetDeviceCount(&count)) == cudaSuccess ? count : -1;
}
inline int DeviceCount() { return DeviceCountUncached(); }
inline int DeviceCountCachedValue() { return DeviceCountUncached(); }

/// Makes a device the current one while it lives.
class [[maybe_unused]] SwitchDevice {
 public:
  SwitchDevice(int device) : before_(CurrentDevice()), switches_(device != before_) {
    if (switches_) CubDebug(cudaSetDevice(device));
  }
  ~SwitchDevice() {
    if (switches_) CubDebug(cudaSetDevice(before_));
  }
  SwitchDevice(const SwitchDevice&) = delete;
  SwitchDevice& operator=(const SwitchDevice&) = delete;

 private:
  int before_;
  bool switches_;
};

/// 900 for compute capability 9.0.
inline cudaError_t SmVersion(int& version, int device = CurrentDevice()) {
  int major = 0, minor = 0;
  cudaError_t code = cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
  if (code == cudaSuccess) code = cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
  if (code == cudaSuccess) version = 100 * major + 10 * minor;
  return CubDebug(code);
}
inline cudaError_t SmVersionUncached(int& version, int device = CurrentDevice()) {
  return SmVersion(version, device);
}

/// The newest architecture of this build that the device can run.
template <class = void>
cudaError_t PtxVersion(int& version, int device = CurrentDevice()) {
  int newest = 0;
  if (const cudaError_t code = SmVersion(newest, device)) return code;
  version = 0;
  for (const int built : {IMPEL_ARCH_LIST}) {
    if (version < built && built <= newest) version = built;
  }
  return version > 0 ? cudaSuccess : cudaErrorNoKernelImageForDevice;
}
template <class = void>
cudaError_t PtxVersionUncached(int& version, int device = CurrentDevice()) {
  return PtxVersion(version, device);
}

inline cudaError_t SyncStream(cudaStream_t stream) { return CubDebug(cudaStreamSynchronize(stream)); }

template <class Kernel>
cudaError_t MaxSmOccupancy(int& blocks, Kernel kernel, int threads, int dynamic_shared_bytes = 0) {
  return CubDebug(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      &blocks, reinterpret_cast<const void*>(kernel), threads, static_cast<size_t>(dynamic_shared_bytes)));
}

/// The most dynamic shared memory that a block of `kernel` can opt into. -1 after an error.
template <class Kernel>
cudaError_t MaxPotentialDynamicSmemBytes(int& bytes, Kernel kernel) noexcept {
  int most = 0;
  cudaFuncAttributes attributes{};
  cudaError_t code = cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, CurrentDevice());
  if (code == cudaSuccess) code = cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(kernel));
  bytes = code == cudaSuccess ? most - static_cast<int>(attributes.sharedSizeBytes) : -1;
  return CubDebug(code);
}

namespace detail {

/// Waits under CUB_DEBUG_SYNC, unless that would end a capture.
inline cudaError_t DebugSyncStream([[maybe_unused]] cudaStream_t stream) {
#ifdef CUB_DEBUG_SYNC
  cudaStreamCaptureStatus capture{};
  if (const cudaError_t code = CubDebug(cudaStreamIsCapturing(stream, &capture))) return code;
  if (capture == cudaStreamCaptureStatusNone) return SyncStream(stream);
#endif
  return cudaSuccess;
}

}  // namespace detail
CUB_NAMESPACE_END
#endif

CUB_NAMESPACE_BEGIN

/// The base of a `Policy` for architectures from `Version` on. The oldest names itself as `Older`.
template <int Version, class Policy, class Older>
struct ChainedPolicy {
 private:
  IMPEL_HOST_DEVICE static constexpr auto find_active() {
    if constexpr (::impel::same<Policy, Older> || CUB_PTX_ARCH >= Version) {
      return detail::lib::type_identity<Policy>{};
    } else {
      return detail::lib::type_identity<typename Older::ActivePolicy>{};
    }
  }

 public:
  using ActivePolicy = typename decltype(find_active())::type;

#ifndef __CUDACC_RTC__
  template <class Function>
  static cudaError_t Invoke([[maybe_unused]] int version, Function& function) {
    if constexpr (!::impel::same<Policy, Older>) {
      if (version < Version) return Older::Invoke(version, function);
    }
    return function.template Invoke<Policy>();
  }
#endif
};

CUB_NAMESPACE_END
