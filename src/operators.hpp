// From the caller's operator and types to those that an algorithm is called with.
#pragma once

#include <device/supplied.hpp>
#include <request.hpp>

namespace impel::c {

/// Checks an operator on items of type `item`. On a GPU, it becomes the definition of `supplied`, with
/// `arity` parameters of type `operand`, or of `float` for a half type.
void supply(const request& call, const impel_operator& op, int arity, impel_type item, impel_type operand,
            impel_type output);

/// The arguments of a reduction or a scan.
class fold {
 public:
  /// Without `init`, `starts` asks for the operator's identity.
  fold(request& call, const impel_array& items, const impel_operator& op, const impel_array& out,
       bool starts = false, const void* init = nullptr);

  /// Calls `visit(policy, items, out, op, init)`, for types that the caller has checked.
  template <class Item, class Out, class Op, class Visit>
  void run_as(Op op, const Visit& visit) const {
    using total = std::conditional_t<detail::half_float<Out>, float, Out>;
    call_.run(
        [&](const auto& policy) { visit(policy, as<Item>(items_), as<Out>(out_), op, start<total>()); });
  }

  /// The same, where a sum gets the types that a C++ caller would have.
  template <class Visit>
  void run_with_fast_sums(const Visit& visit) const {
    if (is_sum_ && items_.type == out_.type) {
      if (out_.type == IMPEL_FLOAT16) return run_as<__half, __half>(plus{}, visit);
      if (out_.type == IMPEL_BFLOAT16) return run_as<__nv_bfloat16, __nv_bfloat16>(plus{}, visit);
      if (out_.type == IMPEL_FLOAT32) return run_as<float, float>(plus{}, visit);
      if (out_.type == IMPEL_FLOAT64) return run_as<double, double>(plus{}, visit);
      if (width_of(out_.type) == 4) return run_as<uint32_t, uint32_t>(plus{}, visit);
    }
    if (!is_sum_ || width_of(out_.type) < 8 || is_float(out_.type) || is_float(items_.type))
      return run(visit);
    with_number(items_.type, [&]<class T> {
      if constexpr (detail::integer<T>) {
        using item = std::conditional_t<sizeof(T) == 8, uint64_t, T>;
        run_as<item, std::conditional_t<std::is_signed_v<item>, int64_t, uint64_t>>(plus{}, visit);
      }
    });
  }

  /// The same with few types: numbers by their width on a GPU, and four wide types on the CPU.
  template <class Visit>
  void run(const Visit& visit) const {
    if (call_.on_gpu()) return run_supplied(visit);
    with_wide(out_.type, [&]<class T> {
      visit(host, read_as<T>(items_), write_from<T>(out_), builtin{op_.builtin}, start<T>());
    });
  }

 private:
  template <class T>
  T start() const {
    return load<T>(init_, out_.type);
  }

  template <class Visit>
  void run_supplied(const Visit& visit) const {
    supply(call_, op_, 2, items_.type, out_.type, out_.type);
    if (is_half(out_.type)) {
      return visit(call_.gpu(), transformed(as<uint16_t>(items_), supplied_load<uint32_t>{}),
                   transformed_output(as<uint16_t>(out_), supplied_store<uint16_t>{}),
                   supplied_operator<uint32_t>{}, detail::bits_as<uint32_t>(start<float>()));
    }
    with_bits(items_.type, [&]<class Bits> {
      if (items_.type == out_.type) {
        visit(call_.gpu(), as<Bits>(items_), as<Bits>(out_), supplied_operator<Bits>{},
              detail::from_bytes<Bits>(init_));
      } else if constexpr (sizeof(Bits) < 8) {
        visit(call_.gpu(), transformed(as<Bits>(items_), supplied_load<uint64_t>{}), as<uint64_t>(out_),
              supplied_operator<uint64_t>{}, detail::from_bytes<uint64_t>(init_));
      }
    });
  }

  const request& call_;
  impel_array items_;  ///< of the output's type, or narrower than an output of 8 bytes
  impel_operator op_;
  impel_array out_;
  bool is_sum_;
  alignas(8) unsigned char init_[8] = {};
};

}  // namespace impel::c
