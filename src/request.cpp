#include <jit/compiler.hpp>
#include <request.hpp>
#include <string_view>

namespace impel::c {
namespace {

constexpr const char* name = "impel";

/// A failure of a call that was part of another.
struct forwarded {
  impel_status status;
};

std::string& last_error() {
  thread_local std::string message;
  return message;
}

impel_status fail(impel_status status, const char* call, std::string_view cause) noexcept {
  // The name of the call that the user made takes the place of the inner one.
  if (cause.starts_with(name) && cause.contains(": ")) cause.remove_prefix(cause.find(": ") + 2);
  try {
    last_error() = std::string(call).append(": ").append(cause);
  } catch (const std::bad_alloc&) {
    last_error().clear();
  }
  return status;
}

}  // namespace

void require(bool condition, const char* cause) { detail::require(condition, name, cause); }

void require_type(bool condition, const char* cause) {
  if (!condition) throw type_error(cause);
}

on_device::on_device(int device) {
  if (device == IMPEL_CPU) return;
  require(device >= 0, "the device is neither a GPU's ordinal nor IMPEL_CPU");
  const int current = gpu::current_device(name);
  if (current == device) return;
  // Going back to a device that the thread never used would start a context there.
  static const auto get_context = gpu::driver_function<int(void**)>(name, "cuCtxGetCurrent");
  void* context = nullptr;
  get_context(&context);
  const gpu::beside_captures guard;
  detail::check(cudaSetDevice(device), name);
  if (context) before_ = current;
}

on_device::~on_device() {
  if (before_ != IMPEL_CPU) gpu::ignore(cudaSetDevice(before_));
}

request::request(const impel_policy& policy) : policy_(policy), device_(policy.device) {
  jit::definitions().clear();
  if (on_gpu() && policy.wait) gpu_call();  // which refuses to wait in a capture, before any work
}

device_policy<detail::allocator_ref> request::gpu() const {
  device_policy<detail::allocator_ref> made{false, static_cast<cudaStream_t>(policy_.stream), {}};
  if (!policy_.allocator) return made;
  require(policy_.allocator->allocate && policy_.allocator->deallocate, "the allocator lacks a function");
  made.allocator = {const_cast<impel_allocator*>(policy_.allocator),
                    [](void* self, size_t bytes, cudaStream_t stream) {
                      const auto& given = *static_cast<const impel_allocator*>(self);
                      return given.allocate(given.context, bytes, stream);
                    },
                    [](void* self, void* memory, size_t bytes, cudaStream_t stream) {
                      const auto& given = *static_cast<const impel_allocator*>(self);
                      given.deallocate(given.context, memory, bytes, stream);
                    }};
  return made;
}

gpu::call& request::gpu_call() {
  return gpu_call_ ? *gpu_call_ : gpu_call_.emplace(name, gpu().stream, policy_.wait, gpu().allocator);
}

impel_array request::temporary(impel_type type, int64_t size) {
  const size_t bytes = detail::most<int64_t>(size, 1) * width_of(type);
  return {on_gpu() ? gpu_call().buffer(bytes) : cpu_call_.buffer(bytes), size, type};
}

int64_t* request::place_for(int64_t* count) {
  require(count != nullptr, "there is no place for the count");
  if (!on_gpu() || !policy_.wait) return count;
  count_ = count;
  return answer_ = gpu_call().result<int64_t>();
}

gpu::fault_flag request::fault() {
  return on_gpu() ? gpu_call().fault("the samples' range is not finite") : gpu::fault_flag{&cpu_fault_, 1};
}

void request::finish() {
  require(cpu_fault_ == 0, "the samples' range is not finite");
  if (!on_gpu() || !policy_.wait) return;
  gpu_call().finish();
  require(
      !gpu_call().take_faults(),
      "in this call or one before it, offsets decreased or left the input, or the bins' edges decreased or "
      "were not finite");
  if (count_) *count_ = *answer_;
}

impel_status guard(const char* call, std::function_ref<void()> body) noexcept {
  try {
    return body(), IMPEL_OK;
  } catch (const forwarded& inner) {
    return fail(inner.status, call, last_error());
  } catch (const std::invalid_argument& error) {
    return fail(IMPEL_INVALID_ARGUMENT, call, error.what());
  } catch (const type_error& error) {
    return fail(IMPEL_INVALID_TYPE, call, error.what());
  } catch (const std::bad_alloc& error) {
    return fail(IMPEL_OUT_OF_MEMORY, call, error.what());
  } catch (const jit::compile_error& error) {
    return fail(IMPEL_COMPILE_ERROR, call, error.what());
  } catch (const std::exception& error) {
    return fail(IMPEL_SYSTEM_ERROR, call, error.what());
  }
}

impel_status serve(const char* call, const impel_policy& policy,
                   std::function_ref<void(request&)> body) noexcept {
  return guard(call, [&] {
    request made(policy);
    body(made);
    made.finish();
  });
}

void forward(impel_status status) {
  if (status != IMPEL_OK) throw forwarded{status};  // NOLINT(bugprone-std-exception-baseclass)
}

void check(const impel_array& array) {
  require_type(static_cast<unsigned>(array.type) <= IMPEL_FLOAT64, "an array's type is none of impel_type");
  require(0 <= array.size && array.size <= detail::max_int64 / 8, "an array's size is negative or too large");
  require(array.data || array.size == 0, "an array has items but no data");
  require(reinterpret_cast<uintptr_t>(array.data) % width_of(array.type) == 0,
          "an array is not aligned to the size of its items");
}

void check_output(const impel_array& out, int64_t size, std::initializer_list<impel_array> others,
                  bool in_place) {
  check(out);
  require(out.size >= size, "an output is too short");
  for (const impel_array& other : others) {
    check(other);
    const bool is_it = std::exchange(in_place, false) && other.data == out.data &&
                       width_of(other.type) == width_of(out.type);
    require(is_it || !detail::overlap(static_cast<char*>(out.data), size * width_of(out.type),
                                      static_cast<char*>(other.data), other.size * width_of(other.type)),
            "an output overlaps another array");
  }
}

segmentation::segmentation(const impel_segments* segments, const impel_array& items)
    : given(segments ? *segments : impel_segments{1, items.size, nullptr, IMPEL_INT64}) {
  check(items);
  require(0 <= given.count && given.count < detail::max_int64,
          "the count of segments is negative or too large");
  if (given.offsets) {
    require_type(given.offset_type == IMPEL_INT32 || given.offset_type == IMPEL_INT64,
                 "offsets must be signed integers of 32 or 64 bits");
    check(offsets());
  } else {
    detail::resolve<host_policy>(name, segments::fixed(given.size, given.count), items.size, true);
  }
  whole = !given.offsets && given.count == 1 && given.size == items.size;
}

impel_array segmentation::offsets() const {
  if (!given.offsets) return {};
  return {const_cast<void*>(given.offsets), given.count + 1, given.offset_type};
}

void convert(const request& call, const impel_array& from, const impel_array& to) {
  const int64_t stride = 1;
  forward(
      impel_copy(call.part(), 1, &from.size, {from.data, &stride, from.type}, {to.data, &stride, to.type}));
}

}  // namespace impel::c

using namespace impel::c;

#define IMPEL_QUOTE(major, minor, patch) #major "." #minor "." #patch
#define IMPEL_QUOTE_VALUES(...) IMPEL_QUOTE(__VA_ARGS__)

const char* impel_version() {
  return IMPEL_QUOTE_VALUES(IMPEL_VERSION_MAJOR, IMPEL_VERSION_MINOR, IMPEL_VERSION_PATCH);
}

const char* impel_last_error() { return last_error().c_str(); }

impel_status impel_synchronize(impel_policy policy) {
  policy.wait = true;
  return serve(__func__, policy, [](request&) {});
}

impel_status impel_allocate(int device, int64_t bytes, void** memory) {
  return guard(__func__, [&] {
    require(bytes >= 0 && memory, "the size is negative, or there is no place for the pointer");
    const on_device scope(device);
    if (device != IMPEL_CPU) return impel::detail::check_allocation(cudaMalloc(memory, bytes), name, bytes);
    if (posix_memalign(memory, 256, bytes) != 0) throw std::bad_alloc();
  });
}

impel_status impel_free(int device, void* memory) {
  return guard(__func__, [&] {
    const on_device scope(device);
    device == IMPEL_CPU ? std::free(memory) : impel::detail::check(cudaFree(memory), name);
  });
}
