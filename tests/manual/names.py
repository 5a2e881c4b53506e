"""names.py <clang> <toolkit>: every public name has an entry in a reference page."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from support import INCLUDE, PAGES, clang_cuda, prose_of, report

CODE = "\n".join(header.read_text() for header in INCLUDE.rglob("*.hpp"))
NOT_REFERENCE = re.compile(r"README|guide|architecture|performance|testing|migrating|python|c-api")
OWN_PAGE = {"warp": "collectives", "block": "collectives", "ptx": "ptx"}
INTERNAL_NAMESPACE = re.compile(r"detail|gpu|cpu|simt|lib|v\d+_\w+")
INTERNAL_MACRO = re.compile(
    r"IMPEL_(ALSO_\w+|NAME_\w+|PTX_\w+|JOIN\w*|\w+_NAMESPACE|\w*UNROLL\w*|HAS_\w+|PRAGMA|OUT_OF_LINE"
    r"|DEVICE_PASS|COMPILES_KERNELS|OFFSET_BITS|ARCH_LIST|STREAM_TAG|EMULATOR|JIT)"
)


def spellings(pattern: str) -> set[str]:
    """Expands `a[_b]` and `a_{b,c}`."""
    part = re.search(r"\[(\w*)\]|\{([\w,]+)\}", pattern)
    if not part:
        return {pattern}
    choices = part[2].split(",") if part[2] else ["", part[1]]
    before, after = pattern[: part.start()], pattern[part.end() :]
    return {spelling for choice in choices for spelling in spellings(before + choice + after)}


def names_in(page: Path) -> set[str]:
    # Braces with no comma are an initialiser.
    spans = [re.sub(r"\{\w+\}|-D", " ", span) for span in re.findall(r"`([^`]+)`", prose_of(page))]
    return {name for span in spans for each in spellings(span) for name in re.findall(r"\w+", each)}


def declared(compiler: list[str], source: Path, namespace: str) -> Iterator[tuple[str, str]]:
    """Asks clang what may follow `namespace::`, so that the names which macros make count too."""
    source.write_text(f"#include <impel/impel.hpp>\nvoid f() {{ {namespace}::\n")
    command = [*compiler, "-Xclang", f"-code-completion-at={source}:3:1", str(source)]
    listing = subprocess.check_output(command, text=True)
    found = dict(re.findall(r"^COMPLETION: (\w+) : (.*)", listing, re.MULTILINE))
    if not found:
        raise RuntimeError(f"clang lists nothing in {namespace}")
    for name, form in found.items():
        if INTERNAL_NAMESPACE.fullmatch(name):
            continue
        if form == name and re.search(rf"^namespace (\w+::)*{name} {{", CODE, re.MULTILINE):
            yield from declared(compiler, source, f"{namespace}::{name}")
        else:
            yield namespace, name


def macros() -> set[str]:
    named = set(re.findall(r"(?:#define |#ifn?def |defined\()(IMPEL_\w+)", CODE))
    return {name for name in named if f"#undef {name}\n" not in CODE and not INTERNAL_MACRO.fullmatch(name)}


def main(compiler: list[str], folder: Path) -> list[str]:
    pages = {page.stem: names_in(page) for page in PAGES if not NOT_REFERENCE.match(page.stem)}
    anywhere = set[str]().union(*pages.values())
    missing = sorted(macros() - anywhere)
    names = list(declared(compiler, folder / "names.cu", "impel"))
    if not {("impel", "fill_n"), ("impel::warp", "sort"), ("impel::ptx", "ld_nc")} <= set(names):
        return ["The list of public names is incomplete"]
    for namespace, name in names:
        inner = namespace.removeprefix("impel::")
        entries = pages[OWN_PAGE[inner]] if inner in OWN_PAGE else anywhere
        # One rule of the manual covers the `_into` forms, and another the types of PTX's tags.
        if not {name, name.removesuffix("_t" if inner == "ptx" else "_into")} & entries:
            missing.append(f"{namespace}::{name}")
    return [f"{name} has no entry in docs/" for name in missing]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        report(main(clang_cuda(sys.argv[1], sys.argv[2]), Path(scratch)))
