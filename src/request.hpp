// One call of the C interface: its checks, its device, its temporary arrays and its wait.
#pragma once

#include <arrays.hpp>
#include <functional>
#include <impel/algorithm/segments.hpp>
#include <impel/cpu/call.hpp>
#include <initializer_list>
#include <optional>

namespace impel::c {

struct type_error : std::runtime_error {
  using runtime_error::runtime_error;
};

void require(bool condition, const char* cause);
void require_type(bool condition, const char* cause);

/// Makes a device current while it lives.
class on_device {
 public:
  explicit on_device(int device);
  ~on_device();
  on_device(const on_device&) = delete;
  on_device& operator=(const on_device&) = delete;

 private:
  int before_ = IMPEL_CPU;
};

class request {
 public:
  explicit request(const impel_policy& policy);

  /// Calls `visit` with the policy. Calls on a GPU do not wait until `finish`.
  template <class Visit>
  void run(const Visit& visit) const {
    on_gpu() ? visit(gpu()) : visit(host);
  }
  bool on_gpu() const { return policy_.device != IMPEL_CPU; }
  device_policy<detail::allocator_ref> gpu() const;
  /// For another call of the C interface that is part of this one.
  impel_policy part() const { return {policy_.device, policy_.stream, false, policy_.allocator}; }

  impel_array temporary(impel_type type, int64_t size);
  /// Where an engine writes the answer that is for `count`.
  int64_t* place_for(int64_t* count);
  /// What an engine raises if it finds bad bins.
  gpu::fault_flag fault();
  void finish();

 private:
  gpu::call& gpu_call();

  impel_policy policy_;
  on_device device_;
  std::optional<gpu::call> gpu_call_;
  cpu::call<back_end::serial> cpu_call_{"impel"};
  int64_t *count_ = nullptr, *answer_ = nullptr;
  uint64_t cpu_fault_ = 0;
};

/// Runs `body`, and turns its exception into a status and a message.
impel_status guard(const char* name, std::function_ref<void()> body) noexcept;
impel_status serve(const char* name, const impel_policy& policy,
                   std::function_ref<void(request&)> body) noexcept;

/// Throws what a call of the C interface returned.
void forward(impel_status status);

/// Refuses an array that cannot be one.
void check(const impel_array& array);
/// Also refuses an output that has fewer than `size` places, or overlaps any of `others`. With `in_place`, it
/// may be the first of them.
void check_output(const impel_array& out, int64_t size, std::initializer_list<impel_array> others,
                  bool in_place = false);

inline void check_like(const impel_array& out, const impel_array& items) {
  require_type(out.type == items.type, "an output must have the type of its input");
}
inline void check_indices(const impel_array& out) {
  require_type(out.type == IMPEL_INT64, "indices and counts must be signed integers of 64 bits");
}

/// The caller's segments, checked as far as the host can.
struct segmentation {
  impel_segments given;
  bool whole;

  segmentation(const impel_segments* segments, const impel_array& items);

  impel_array offsets() const;

  /// Calls `visit` with their description. The CPU takes them all as offsets, which halves its code.
  template <class Policy, class Visit>
  void describe(const Policy&, const Visit& visit) const {
    if constexpr (Policy::runs_on == back_end::cuda) {
      if (!given.offsets) return visit(segments::fixed(given.size, given.count));
    }
    const any_offsets first{{}, given.offsets, given.offset_type == IMPEL_INT32, given.size};
    visit(segments::offsets(detail::iterator_range<any_offsets>{first, first + (given.count + 1)}));
  }
};

/// Copies the items of `from` to the start of `to`, in its type.
void convert(const request& call, const impel_array& from, const impel_array& to);

}  // namespace impel::c
