// What each folder of the library may include and name.
#include <gtest/gtest.h>

#include <map>
#include <set>
#include <structure/text.hpp>

namespace {

using namespace test;

struct header {
  std::string path;    ///< from include/impel
  std::string folder;  ///< empty for a public header
  std::string code;    ///< without comments
};

std::string folder_of(const std::string& path) {
  return path.contains('/') ? path.substr(0, path.find('/')) : "";
}

std::vector<header> library() {
  std::vector<header> headers;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(LIBRARY_FOLDER)) {
    if (!entry.is_regular_file()) continue;
    const std::string path = entry.path().lexically_relative(LIBRARY_FOLDER).generic_string();
    headers.push_back({path, folder_of(path), std::regex_replace(read_file(entry), std::regex("//.*"), "")});
  }
  EXPECT_GT(headers.size(), 50u);
  return headers;
}

TEST(Layers, IncludesPointOnlyDown) {
  const std::map<std::string, int> height = {{"core", 0}, {"ptx", 1},  {"random", 1},    {"memory", 2},
                                             {"simt", 3}, {"warp", 4}, {"block", 5},     {"iterator", 6},
                                             {"gpu", 7},  {"cpu", 7},  {"algorithm", 8}, {"container", 9},
                                             {"", 10}};
  for (const auto& [path, folder, code] : library()) {
    ASSERT_TRUE(height.contains(folder)) << path << " is in no layer";
    for (const std::string& included : find_all(code, "#\\s*include\\s*<impel/(.*)>")) {
      EXPECT_TRUE(folder_of(included) == folder || height.at(folder_of(included)) < height.at(folder))
          << path << " includes " << included;
    }
    EXPECT_EQ(find_all(code, "#\\s*include\\s*\".*"), std::vector<std::string>{}) << path;
  }
}

TEST(Layers, OnlyTheLowestTalkToTheMachine) {
  const std::string machine =
      R"(\b(asm|__asm__|__CUDA_ARCH\w*|threadIdx|blockIdx|blockDim|gridDim|atomic[A-Z]\w*|__[a-z]\w*(?=\s*\())\b)";
  const std::set<std::string> of_the_compiler = {"__builtin_memcpy", "__attribute__", "__has_include",
                                                 "__nv_is_extended_device_lambda_closure_type",
                                                 "__nv_is_extended_device_lambda_with_preserved_return_type"};
  // The core tells the compiler's passes and builds apart, and stops a kernel that misuses `seq`.
  // `__unwrap` is a member of libcu++'s iterators.
  const std::map<std::string, std::string> of_one_file = {{"core/config.hpp", "__CUDA_ARCH__"},
                                                          {"core/systems.hpp", "__CUDA_ARCH_LIST__"},
                                                          {"core/error.hpp", "__trap"},
                                                          {"iterator/lower.hpp", "__unwrap"}};
  size_t uses = 0;
  for (const auto& [path, folder, code] : library()) {
    for (const std::string& name : find_all(code, machine)) {
      ++uses;
      EXPECT_TRUE(folder == "ptx" || folder == "memory" || folder == "simt" ||
                  of_the_compiler.contains(name) ||
                  (of_one_file.contains(path) && of_one_file.at(path) == name))
          << path << " uses " << name;
    }
  }
  EXPECT_GT(uses, 50u);
}

TEST(Layers, OfCcclOnlyAFewStandardHeadersAreIncluded) {
  const std::regex allowed("cuda/std/(cstddef|cstdint|__(type_traits|utility)/\\w+\\.h)");
  for (const auto& [path, folder, code] : library()) {
    for (const std::string& included : find_all(code, "#\\s*include\\s*<((?:thrust|cub|cuda|nv)/.*)>"))
      EXPECT_TRUE(std::regex_match(included, allowed)) << path << " includes " << included;
  }
}

}  // namespace
