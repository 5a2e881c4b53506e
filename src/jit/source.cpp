#include <cxxabi.h>

#include <cctype>
#include <cstdlib>
#include <impel/core/systems.hpp>
#include <jit/compiler.hpp>
#include <jit/source.hpp>
#include <map>
#include <memory>
#include <new>
#include <set>

#define IMPEL_QUOTE(token) #token
#define IMPEL_QUOTE_VALUE(macro) IMPEL_QUOTE(macro)

namespace impel::jit {
namespace {

/// The word that starts at `at`, which may be empty.
std::string_view word_at(std::string_view text, size_t at) {
  size_t end = at;
  while (end < text.size() && (std::isalnum(static_cast<unsigned char>(text[end])) || text[end] == '_'))
    ++end;
  return text.substr(at, end - at);
}

/// The headers that declare each class at namespace scope, where a line starts with its keyword.
std::multimap<std::string_view, std::string_view> index_classes() {
  std::multimap<std::string_view, std::string_view> headers;
  for (const header& each : embedded_headers()) {
    const std::string_view text = each.text;
    for (const std::string_view keyword : {"\nstruct ", "\nclass "}) {
      for (size_t at = 0; (at = text.find(keyword, at)) != std::string_view::npos;)
        headers.emplace(word_at(text, at += keyword.size()), each.name);
    }
  }
  return headers;
}

/// Includes only what a kernel names, because reading all headers would slow every compilation.
std::string includes_for(std::string_view name, std::string_view supplied) {
  static const auto& classes = *new auto(index_classes());
  std::set<std::string_view> needed;
  for (size_t at = 0; (at = name.find("::", at)) != std::string_view::npos;) {
    const auto [first, last] = classes.equal_range(word_at(name, at += 2));
    for (auto each = first; each != last; ++each) needed.insert(each->second);
  }
  if (name.contains("__half") || supplied.contains("__half")) needed.insert("cuda_fp16.h");
  if (name.contains("__nv_bfloat16") || supplied.contains("__nv_bfloat16")) needed.insert("cuda_bf16.h");

  std::string lines;
  for (const std::string_view each : needed) lines.append("#include <").append(each).append(">\n");
  return lines;
}

void replace_all(std::string& text, std::string_view old, std::string_view with) {
  for (size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size())
    text.replace(at, old.size(), with);
}

std::string name_of(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> plain(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  if (!plain) throw std::bad_alloc();
  std::string name = plain.get();
  // NVRTC has a build namespace of its own, and its 64-bit integers are not `long`.
  replace_all(name, IMPEL_QUOTE_VALUE(IMPEL_BUILD_NAMESPACE) "::", "");
  replace_all(name, "unsigned long", "impel::uint64_t");
  replace_all(name, " long", " impel::int64_t");
  replace_all(name, "<long", "<impel::int64_t");
  return name;
}

}  // namespace

bool is_supplied(const kernel_type& type) { return std::string_view(type.info.name()).contains("supplied"); }

std::string source_of(const kernel_type& type, std::string_view supplied) {
  using std::to_string;
  const std::string name = name_of(type.info);
  return includes_for(name, supplied) + std::string(supplied) + "using kernel = " + name + ";\n" +
         "static_assert(sizeof(kernel) == " + to_string(type.bytes) +
         " && sizeof(kernel::shared) == " + to_string(type.shared_bytes) +
         " && kernel::threads == " + to_string(type.threads) + ", \"The host saw another kernel\");\n";
}

}  // namespace impel::jit
