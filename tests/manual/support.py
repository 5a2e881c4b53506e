"""What the checks in this folder share."""

import re
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "include"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def clang_cuda(clang: str, toolkit: str) -> list[str]:
    """Reads a file as CUDA, device functions included. Only nvcc can assemble those."""
    language = ["-x", "cuda", "--cuda-host-only", f"--cuda-path={toolkit}", "-Wno-unknown-cuda-version"]
    return [clang, "-std=c++20", f"-I{INCLUDE}", "-fsyntax-only", *language]


def prose_of(page: Path) -> str:
    """The page without its blocks of code."""
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def report(faults: list[str]) -> NoReturn:
    sys.exit("\n".join(faults) or 0)
