"""headers.py <clang> <toolkit>: each public header compiles alone under clang, with no warning."""

import subprocess
import sys

from support import INCLUDE, clang_cuda, report

FOR_KERNELS = {"warp.hpp", "block.hpp", "ptx.hpp"}


def main(clang: str, toolkit: str) -> list[str]:
    as_cpp = [clang, "-std=c++20", f"-I{INCLUDE}", "-fsyntax-only", "-x", "c++"]
    as_cuda = clang_cuda(clang, toolkit)
    headers = sorted(header.name for header in (INCLUDE / "impel").glob("*.hpp"))
    # As CUDA, impel.hpp brings in what the other headers leave out of a C++ build.
    jobs = [(name, as_cuda if name in FOR_KERNELS else as_cpp) for name in headers] + [("impel.hpp", as_cuda)]

    def compiles(name: str, compiler: list[str]) -> bool:
        command = [*compiler, "-Wall", "-Wextra", "-Werror", "-"]
        return subprocess.run(command, input=f"#include <impel/{name}>\n", text=True).returncode == 0

    return [f"{name} does not compile cleanly" for name, compiler in jobs if not compiles(name, compiler)]


if __name__ == "__main__":
    report(main(sys.argv[1], sys.argv[2]))
