// Compiles device code with NVRTC, which needs no GPU.
#pragma once

#include <gtest/gtest.h>
#include <nvrtc.h>

#include <string>
#include <vector>

struct compilation {
  bool succeeded = false;
  std::string log;
  std::string ptx;
};

/// Compiles to PTX for an architecture such as "90a".
inline compilation compile(const std::string& source, const std::string& architecture,
                           std::vector<const char*> options = {}) {
  const std::string target = "-arch=compute_" + architecture;
  options.insert(options.end(), {"-std=c++20", target.c_str(), INCLUDE_OPTIONS});
  nvrtcProgram program = nullptr;
  EXPECT_EQ(nvrtcCreateProgram(&program, source.c_str(), "test.cu", 0, nullptr, nullptr), NVRTC_SUCCESS);
  const auto fetch = [&](auto get_size, auto get) {
    size_t size = 1;
    get_size(program, &size);
    std::string text(size, '\0');
    get(program, text.data());
    return std::string(text.c_str());
  };

  compilation result;
  result.succeeded =
      nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data()) == NVRTC_SUCCESS;
  result.log = fetch(nvrtcGetProgramLogSize, nvrtcGetProgramLog);
  if (result.succeeded) result.ptx = fetch(nvrtcGetPTXSize, nvrtcGetPTX);
  nvrtcDestroyProgram(&program);
  return result;
}

struct refusal {
  std::string statement;
  std::string message;
};

/// Puts each statement on a line of its own in one kernel, and expects a diagnostic there with the message.
inline void expect_refusals(const std::string& kernel, const std::string& architecture,
                            const std::vector<refusal>& refusals) {
  std::string source = kernel + " {\n#line 1000\n";
  for (const auto& [statement, message] : refusals) source += statement + ";\n";
  const std::string log = compile(source + "}", architecture).log;

  // The diagnostics come in the order of their lines, which they give at the start or, in a template, at the
  // end.
  size_t from = 0;
  for (int line = 1000; const auto& [statement, message] : refusals) {
    const size_t found = log.find(message, from);
    ASSERT_NE(found, std::string::npos) << statement << " on sm_" << architecture << ":\n"
                                        << log.substr(from);
    const size_t start = log.rfind("\n\n", found) + 1;
    from = log.find("\n\n", found);
    EXPECT_TRUE(log.substr(start, from - start).contains(std::to_string(line++)))
        << statement << '\n'
        << log.substr(start, from - start);
  }
}
