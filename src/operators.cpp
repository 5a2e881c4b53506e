#include <cstring>
#include <operators.hpp>
#include <string_view>

namespace impel::c {
namespace {

constexpr const char* type_names[] = {"bool",          "int8_t",   "int16_t",  "int32_t",  "int64_t",
                                      "uint8_t",       "uint16_t", "uint32_t", "uint64_t", "__half",
                                      "__nv_bfloat16", "float",    "double"};

void check(const request& call, const impel_operator& op, impel_type operand) {
  if (op.source)
    return require(call.on_gpu(), "an operator as source needs a GPU: the CPU has the built-in ones");
  require(static_cast<unsigned>(op.builtin) <= IMPEL_BIT_XOR, "the operator is none of impel_builtin");
  require_type(op.builtin < IMPEL_BIT_AND || !is_float(operand), "bitwise operators need integers");
}

template <class T>
T identity_of(impel_builtin op) {
  if (op == IMPEL_MINIMUM || op == IMPEL_MAXIMUM) {
    if constexpr (detail::number<T>) return detail::extreme<T>(op == IMPEL_MINIMUM);
  }
  return detail::convert<T>(op == IMPEL_BIT_AND ? -1 : int{op == IMPEL_MULTIPLIES || op == IMPEL_MINIMUM});
}

}  // namespace

void supply(const request& call, const impel_operator& op, int arity, impel_type item, impel_type operand,
            impel_type output) {
  check(call, op, operand);
  if (!call.on_gpu()) return;
  std::string& source = jit::definitions();
  const auto write = [&](const auto&... parts) { (source.append(parts), ...); };
  source.clear();
  write("namespace impel::c::supplied {\n  using item = ", type_names[item],
        ";\n  using operand = ", type_names[is_half(operand) ? IMPEL_FLOAT32 : operand],
        ";\n  using output = ", type_names[output], ";\n  IMPEL_DEVICE auto apply(",
        arity == 1 ? "operand x" : "operand a, operand b", ") {\n");
  if (!op.source) {
    write("return builtin{impel_builtin(", std::to_string(op.builtin), ")}(a, b)");
  } else {
    write(std::string_view(op.source).contains("return") ? "" : "return", "\n#line 1 \"operator\"\n",
          op.source);
  }
  write("\n;}\n}\n#include <device/supplied_bodies.hpp>\n");
}

fold::fold(request& call, const impel_array& items, const impel_operator& op, const impel_array& out,
           bool starts, const void* init)
    : call_(call), items_(items), op_(op), out_(out), is_sum_(!op.source && op.builtin == IMPEL_PLUS) {
  check(call, op, out.type);
  if (init) {
    std::memcpy(init_, init, width_of(out.type));
  } else if (starts) {
    require(!op.source, "an operator as source needs a start value");
    with_type(out.type, [&]<class T> { new (init_) T(identity_of<T>(op.builtin)); });
  }
  if (items.type == out.type || (width_of(items.type) < 8 && width_of(out.type) == 8)) return;
  items_ = call.temporary(out.type, items.size);
  convert(call, items, items_);
}

}  // namespace impel::c
