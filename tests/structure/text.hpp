// Reads files and searches them.
#pragma once

#include <filesystem>
#include <fstream>
#include <regex>
#include <string>
#include <vector>

namespace test {

inline std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

/// What the pattern's first group, or else the whole pattern, matches at each place in `text`.
inline std::vector<std::string> find_all(const std::string& text, const std::string& pattern) {
  const std::regex compiled(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), compiled, compiled.mark_count() > 0 ? 1 : 0),
          {}};
}

}  // namespace test
