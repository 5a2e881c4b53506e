#include <dlfcn.h>
#include <nvrtc.h>

#include <cstring>
#include <jit/compiler.hpp>
#include <jit/disk_cache.hpp>
#include <jit/toolkit.hpp>
#include <memory>
#include <vector>

namespace impel::jit {
namespace {

/// NVRTC is loaded on first use, so that the CPU and the disk cache do without it.
void* nvrtc_function(const char* name) {
  static void* const library = [] {
    void* const handle = dlopen(find_toolkit().nvrtc.c_str(), RTLD_NOW | RTLD_LOCAL);
    return handle ? handle : throw std::runtime_error(dlerror());
  }();
  void* const function = dlsym(library, name);
  return function ? function : throw std::runtime_error(std::string("NVRTC lacks ") + name);
}

#define IMPEL_NVRTC(name) reinterpret_cast<decltype(&(name))>(nvrtc_function(#name))

void check(nvrtcResult code) {
  if (code != NVRTC_SUCCESS) throw std::runtime_error(IMPEL_NVRTC(nvrtcGetErrorString)(code));
}

std::string fetch(nvrtcProgram program, auto get_size, auto get) {
  size_t size = 0;
  check(get_size(program, &size));
  std::string bytes(size, '\0');
  check(get(program, bytes.data()));
  return bytes;
}

binary compile(const std::string& source, const std::vector<std::string>& options) {
  std::vector<const char*> names = {"stddef.h", "stdint.h"};  // as far as impel.h needs them
  std::vector<const char*> texts = {"", "#include <impel/core/std.hpp>\nusing impel::int64_t;"};
  for (const auto& [name, text] : embedded_headers()) names.push_back(name), texts.push_back(text);
  nvrtcProgram program = nullptr;
  check(IMPEL_NVRTC(nvrtcCreateProgram)(&program, source.c_str(), "kernel.cu", static_cast<int>(names.size()),
                                        texts.data(), names.data()));
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program,
                                                                            IMPEL_NVRTC(nvrtcDestroyProgram));
  constexpr const char* entry = "&impel::simt::entry<kernel>";
  check(IMPEL_NVRTC(nvrtcAddNameExpression)(program, entry));

  std::vector<const char*> words(options.size());
  for (size_t i = 0; i < options.size(); ++i) words[i] = options[i].c_str();
  const nvrtcResult code =
      IMPEL_NVRTC(nvrtcCompileProgram)(program, static_cast<int>(words.size()), words.data());
  if (code != NVRTC_SUCCESS) {
    throw compile_error(std::string(IMPEL_NVRTC(nvrtcGetErrorString)(code)) + "\n" +
                        fetch(program, IMPEL_NVRTC(nvrtcGetProgramLogSize), IMPEL_NVRTC(nvrtcGetProgramLog)));
  }
  const char* symbol = nullptr;
  check(IMPEL_NVRTC(nvrtcGetLoweredName)(program, entry, &symbol));
  return {symbol, fetch(program, IMPEL_NVRTC(nvrtcGetCUBINSize), IMPEL_NVRTC(nvrtcGetCUBIN))};
}

/// Changes with Impel's headers and with the toolkit.
const std::string& versions() {
  static const std::string all = [] {
    uint64_t hash = hash_of("");
    for (const header& each : embedded_headers()) hash = hash_of(each.text, hash);
    return std::to_string(hash) + " " + find_toolkit().stamp;
  }();
  return all;
}

}  // namespace

binary build(const std::string& source, int architecture) {
  const std::string include = "-I" + find_toolkit().include;
  // Plans are plain functions, which `-default-device` lets a kernel's headers hold.
  const std::vector<std::string> options = {"-std=c++20",
                                            "-arch=sm_" + std::to_string(architecture),
                                            "-default-device",
                                            "-device-int128",
                                            "-w",
                                            include,
                                            include + "/cccl"};
  std::string key = versions();
  for (const std::string& option : options) key += " " + option;
  key += "\n" + source;

  if (auto found = read_entry(key)) return *std::move(found);
  binary made = compile(source, options);
  write_entry(key, made);
  return made;
}

}  // namespace impel::jit
