"""snippets.py <c++> [<nvcc>]: compiles the C++ blocks of the manual, and runs those that are programs."""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from support import INCLUDE, PAGES, ROOT, report

KERNEL_PAGES = {"collectives.md", "memory.md", "ptx.md"}
FOR_FILE_SCOPE = re.compile(r"^(?:struct|__global__) .*?^};?$", re.MULTILINE | re.DOTALL)
INCLUDES = re.compile(r"^#include.*$", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    page: Path
    line: int
    code: str

    @property
    def is_program(self) -> bool:
        return "int main(" in self.code

    @property
    def needs_cuda(self) -> bool:
        return self.page.name in KERNEL_PAGES or bool(re.search(r"__\w+__|cuda|expect_async", self.code))

    def located(self, start: int, end: int) -> str:
        """Part of the code, whose errors point into the page."""
        line = self.line + self.code.count("\n", 0, start)
        return f'#line {line} "{self.page}"\n{INCLUDES.sub("", self.code[start:end])}\n'

    def wrapped(self, name: str) -> str:
        """Types and kernels come first in a block. The statements after them go into a function."""
        split = max((found.end() for found in FOR_FILE_SCOPE.finditer(self.code)), default=0)
        if self.is_program:
            split = len(self.code)
        kernel = self.page.name in KERNEL_PAGES
        context, marker = ("in_kernel", "__device__") if kernel else ("on_host", "")
        return (
            "".join(f"{line}\n" for line in INCLUDES.findall(self.code))
            + f"namespace {name} {{\n{self.located(0, split)}"
            + f"struct fragment : {context} {{ {marker} void run() {{\n"
            + f"{self.located(split, len(self.code))}}} }};\n}}\n"
        )


def blocks_of(page: Path) -> list[Block]:
    text = page.read_text()
    found = re.finditer(r"^```cpp\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return [Block(page, text.count("\n", 0, each.start(1)) + 1, each[1]) for each in found]


def together(blocks: list[Block]) -> str:
    return '#include "context.hpp"\n' + "".join(each.wrapped(f"block_{i}") for i, each in enumerate(blocks))


def main(cxx: str, nvcc: str | None, folder: Path) -> list[str]:
    blocks = [block for page in PAGES for block in blocks_of(page)]
    if not any(block.is_program for block in blocks):
        return ["The manual's first program was not found"]
    flags = ["-std=c++20", f"-I{INCLUDE}", f"-I{ROOT / 'tests'}", f"-I{Path(__file__).parent}"]

    def compiles(command: list[str], name: str, code: str) -> bool:
        (folder / name).write_text(code)
        return subprocess.run([*command, *flags, name], cwd=folder, check=False).returncode == 0

    faults = [
        f"{block.page}:{block.line}: the program fails"
        for block in blocks
        if block.is_program
        and not (compiles([cxx], "main.cpp", block.code) and subprocess.call(folder / "a.out") == 0)
    ]
    for_cpu = [block for block in blocks if not block.needs_cuda and not block.is_program]
    if not compiles([cxx, "-fsyntax-only"], "all.cpp", together(for_cpu)):
        faults.append("A block does not compile for the CPU")
    if nvcc:
        # Fragments may leave their results unused.
        options = [
            "-arch=sm_90",
            "-ptx",
            "-fdevice-syntax-only",
            "--extended-lambda",
            "-diag-suppress=177,550",
        ]
        if not compiles([nvcc, *options, "-Werror=all-warnings"], "all.cu", together(blocks)):
            faults.append("A block does not compile for the GPU")
    return faults


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        report(main(sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else None, Path(scratch)))
