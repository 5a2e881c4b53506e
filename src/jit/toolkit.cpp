#include <dlfcn.h>
#include <sys/stat.h>

#include <cstdlib>
#include <jit/toolkit.hpp>
#include <stdexcept>
#include <vector>

namespace impel::jit {
namespace {

std::vector<std::string> candidates() {
  if (const char* chosen = std::getenv("IMPEL_CUDA_HOME")) return {chosen};
  std::vector<std::string> roots;
  // In a Python environment, NVIDIA's wheels lie beside Impel's folder.
  if (Dl_info self; dladdr(reinterpret_cast<void*>(&find_toolkit), &self) != 0) {
    const std::string path = self.dli_fname;
    roots.push_back(path.substr(0, path.rfind('/') + 1) + "../nvidia/cu13");
  }
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) {
    if (const char* root = std::getenv(variable)) roots.emplace_back(root);
  }
  roots.insert(roots.end(), {IMPEL_BUILD_TOOLKIT, "/usr/local/cuda"});
  return roots;
}

/// Appends a file's size and time, if it exists.
bool add_stamp(std::string& stamp, const std::string& path) {
  struct stat file{};
  if (stat(path.c_str(), &file) != 0) return false;
  stamp += std::to_string(file.st_size) + "@" + std::to_string(file.st_mtime) + " ";
  return true;
}

toolkit search() {
  std::string tried;
  for (const std::string& root : candidates()) {
    for (const char* folder : {"/lib64", "/lib"}) {
      toolkit found{root + folder + "/libnvrtc.so.13", root + "/include", ""};
      if (add_stamp(found.stamp, found.nvrtc) && add_stamp(found.stamp, found.include + "/cuda_fp16.h") &&
          add_stamp(found.stamp, found.include + "/cccl/cuda/std/__cccl/version.h"))
        return found;
    }
    tried += " " + root;
  }
  throw std::runtime_error(
      "a GPU needs CUDA 13's NVRTC and headers. Install impel[cuda], or set IMPEL_CUDA_HOME to a toolkit. "
      "They are not in:" +
      tried);
}

}  // namespace

const toolkit& find_toolkit() {
  static const toolkit found = search();
  return found;
}

}  // namespace impel::jit
