"""Times Impel beside PyTorch and CuPy on the current GPU.

compare  calls back to back, at each size
host     how long a warm call holds the host
first    a process's first call, compiled and from the disk cache
warm     only fills Impel's and CuPy's disk caches, with a process for each call
"""

import argparse
import concurrent.futures
import contextlib
import functools
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import cupy
import torch

import impel

Work: TypeAlias = Callable[[], Any]
Calls: TypeAlias = dict[str, Work]
"""By name. A library that has no such call leaves it out."""

NAMES = ["sum", "cumsum", "sort", "argsort", "topk", "searchsorted", "unique", "histogram"]

say = functools.partial(print, flush=True)


def impel_calls(x: Any, ordered: Any, k: int) -> Calls:
    calls: Calls = {
        "sum": lambda: impel.sum(x, -1),
        "cumsum": lambda: impel.cumsum(x, -1),
        "sort": lambda: impel.sort(x),
        "argsort": lambda: impel.argsort(x),
        "topk": lambda: impel.topk(x, k),
        "searchsorted": lambda: impel.searchsorted(ordered, x),
    }
    if x.ndim > 1:
        return calls | {"histogram": lambda: impel.histogram(x, 16, (0, 1), axis=-1)}
    return calls | {"unique": lambda: impel.unique(x), "histogram": lambda: impel.histogram(x, 2048, (0, 1))}


def torch_calls(x: Any, ordered: Any, k: int) -> Calls:
    calls: Calls = {
        "sum": lambda: x.sum(-1),
        "cumsum": lambda: x.cumsum(-1),
        "sort": lambda: x.sort(),
        "argsort": lambda: x.argsort(),
        "topk": lambda: x.topk(k),
        "searchsorted": lambda: torch.searchsorted(ordered, x),
    }
    if x.ndim > 1:
        firsts, cells = torch.arange(len(x), device="cuda")[:, None] * 16, 16 * len(x)
        return calls | {"histogram": lambda: torch.bincount(((x * 16).long() + firsts).ravel(), None, cells)}
    return calls | {"unique": lambda: x.unique(), "histogram": lambda: torch.histc(x, 2048, 0, 1)}


def cupy_calls(x: Any, ordered: Any, k: int) -> Calls:
    def topk() -> tuple[Any, Any]:
        indices = cupy.argpartition(x, -k, axis=-1)[..., -k:]
        values = cupy.take_along_axis(x, indices, -1)
        order = cupy.argsort(values, axis=-1)[..., ::-1]
        return cupy.take_along_axis(values, order, -1), cupy.take_along_axis(indices, order, -1)

    calls: Calls = {
        "sum": lambda: x.sum(-1),
        "cumsum": lambda: x.cumsum(-1),
        "sort": lambda: cupy.sort(x),
        "argsort": lambda: cupy.argsort(x),
        "topk": topk,
    }
    if x.ndim > 1:
        return calls
    return calls | {
        "sum": lambda: x.sum(),
        "searchsorted": lambda: cupy.searchsorted(ordered, x),
        "unique": lambda: cupy.unique(x),
        "histogram": lambda: cupy.histogram(x, 2048, (0, 1)),
    }


def rows(names: list[str], powers: list[int]) -> Iterator[tuple[str, dict[str, Work]]]:
    """A label and each library's work, for floats in rows of several lengths. One row is a whole input."""
    for power in powers:
        size = 2**power
        for length in sorted({min(32, size), min(4096, size), size}):
            x = torch.rand((size,) if length == size else (size // length, length), device="cuda")
            ordered, k = (
                torch.rand_like(x).sort().values if "searchsorted" in names else x,
                min(50, length // 4),
            )
            in_cupy = cupy.from_dlpack(x), cupy.from_dlpack(ordered), k
            libraries = {
                "impel": impel_calls(x, ordered, k),
                "impel on cupy": impel_calls(*in_cupy),
                "torch": torch_calls(x, ordered, k),
                "cupy": cupy_calls(*in_cupy),
            }
            for name in filter(libraries["impel"].__contains__, names):
                works = {library: calls[name] for library, calls in libraries.items() if name in calls}
                yield f"{name:13}{f'2^{power}':>7}{length:11}", works
                cupy.get_default_memory_pool().free_all_blocks()
                torch.cuda.empty_cache()
                if power >= 24:
                    time.sleep(0.1)  # for a while after memory is freed, every kernel runs slower


def heading(*columns: str) -> str:
    return f"{'call':13}{'items':>7}{'row':>11}" + "".join(f"{each:>15}" for each in columns)


def batch(work: Work, calls: int, waits: bool = True) -> float:
    """The microseconds for each of some calls back to back, on the host's clock."""
    torch.cuda.synchronize()
    start = time.perf_counter()
    for _ in range(calls):
        work()
    if waits:
        torch.cuda.synchronize()
    return (time.perf_counter() - start) / calls * 1e6


def microseconds(work: Work) -> float:
    """The median of five batches, or one time for a call that takes 20 ms or more."""
    work()
    if (once := batch(work, 1)) >= 20_000:
        return once
    return statistics.median(batch(work, max(1, min(200, int(5000 / once)))) for _ in range(5))


def compare(names: list[str], powers: list[int]) -> None:
    libraries, gains = ["impel", "torch", "cupy"], []
    say(heading(*libraries, "speed-up"))
    for label, works in rows(names, powers):
        ours, *peers = times = [
            microseconds(works[each]) if each in works else math.inf for each in libraries
        ]
        gains.append(min(peers) / ours)
        say(label + "".join(f"{each:15.1f}" for each in times) + f"{gains[-1]:15.2f}")
    say(f"geometric mean {statistics.geometric_mean(gains):.2f}, worst {min(gains):.2f}")


def host_times(names: list[str]) -> None:
    """The batches are too short to fill the queue of launches, and the first ones warm up."""
    libraries = ["impel", "impel on cupy", "torch"]
    say(heading(*libraries), " (host time)")
    for label, works in rows(names, [10]):
        times = (
            statistics.median(batch(works[each], 100, waits=False) for _ in range(15)) for each in libraries
        )
        say(label + "".join(f"{each:15.1f}" for each in times))


FIRST_CALL = """
import impel, sys, time, torch
x = torch.rand(1 << 20, device="cuda")
impel.synchronize(x)
print("ready", flush=True)
input()
start = time.perf_counter()
getattr(impel, sys.argv[1])(x)
print(time.perf_counter() - start, flush=True)
sys.stdin.read()
"""


def first_seconds(names: list[str], cache: str, at_once: int) -> list[float]:
    """The processes start and end together, outside the times of the calls."""

    def call(process: Any) -> float:
        print(file=process.stdin, flush=True)
        return float(process.stdout.readline())

    with contextlib.ExitStack() as stack:
        processes: list[Any] = []
        for name in names:
            command = [sys.executable, "-c", FIRST_CALL, name]
            environment = os.environ | {"IMPEL_CACHE_DIR": f"{cache}/{name}"}
            pipe = subprocess.PIPE
            processes.append(
                stack.enter_context(
                    subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True)
                )
            )
        for process in processes:
            process.stdout.readline()
        with concurrent.futures.ThreadPoolExecutor(at_once) as pool:
            return list(pool.map(call, processes))


def first_calls(names: list[str]) -> None:
    names = [name for name in names if name in ("sum", "cumsum", "sort", "histogram")]
    with tempfile.TemporaryDirectory() as cache:
        compiled = first_seconds(names, cache, at_once=max(1, len(os.sched_getaffinity(0)) // 4))
        cached = first_seconds(names, cache, at_once=1)
    for name, slow, quick in zip(names, compiled, cached, strict=True):
        say(f"the first {name} takes {slow:.2f} s, or {quick * 1e3:.0f} ms from the disk cache")


def warm(names: list[str], powers: list[int]) -> None:
    if len(names) > 1:
        command = [sys.executable, __file__, "warm", "--sizes", *map(str, powers), "--calls"]
        processes = [subprocess.Popen([*command, name]) for name in names]
        for process in processes:
            process.wait()
        return
    start = time.perf_counter()
    # The processes share the GPU's memory. What finds none compiles in a later run.
    with contextlib.suppress(MemoryError, torch.OutOfMemoryError):
        for _, works in rows(names, sorted(powers)):
            for library in works.keys() & {"impel", "cupy"}:
                works[library]()
    say(f"{names[0]} warmed up in {time.perf_counter() - start:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="part", help="by default host, compare and first")
    parser.add_argument("--calls", nargs="+", choices=NAMES, default=NAMES)
    parser.add_argument("--sizes", nargs="+", type=int, default=[10, 16, 22, 28], help="base-2 logarithms")
    options = parser.parse_args()
    parts: dict[str, Callable[[], None]] = {
        "compare": lambda: compare(options.calls, options.sizes),
        "host": lambda: host_times(options.calls),
        "first": lambda: first_calls(options.calls),
        "warm": lambda: warm(options.calls, options.sizes),
    }
    if unknown := set(options.parts) - parts.keys():
        parser.error(f"there is no part {unknown.pop()}")
    if options.parts != ["warm"]:
        say(f"{torch.cuda.get_device_name()}, times in microseconds")
    for part in options.parts or ["host", "compare", "first"]:
        parts[part]()


if __name__ == "__main__":
    main()
