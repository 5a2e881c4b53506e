"""Times Impel beside PyTorch and CuPy on the current GPU: python bench/python.py [--largest 28]"""

import argparse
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
Row: TypeAlias = tuple[str, Work, Work | None, Work | None]
"""A name, and the calls of Impel, PyTorch and CuPy."""


def microseconds(work: Work) -> float:
    """The median time of a call among others back to back, on the host's clock."""

    def batch(calls: int) -> float:
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(calls):
            work()
        torch.cuda.synchronize()
        return (time.perf_counter() - start) / calls * 1e6

    work()
    calls = max(1, min(200, int(5000 / batch(1))))
    return statistics.median(batch(calls) for _ in range(5))


def cupy_topk(x: Any, k: int) -> tuple[Any, Any]:
    indices = cupy.argpartition(x, -k, axis=-1)[..., -k:]
    values = cupy.take_along_axis(x, indices, -1)
    order = cupy.argsort(values, axis=-1)[..., ::-1]
    return cupy.take_along_axis(values, order, -1), cupy.take_along_axis(indices, order, -1)


def rows_for(size: int, length: int) -> Iterator[Row]:
    """Floats in rows of `length`. One row is a whole input, and a peer with no such call is None."""
    whole = length == size
    x = torch.rand((size,) if whole else (size // length, length), device="cuda")
    ordered = impel.sort(torch.rand_like(x))
    c, c_ordered, k = cupy.from_dlpack(x), cupy.from_dlpack(ordered), min(50, length // 4)
    yield "sum", lambda: impel.sum(x, -1), lambda: x.sum(-1), lambda: c.sum(None if whole else -1)
    yield "cumsum", lambda: impel.cumsum(x, -1), lambda: x.cumsum(-1), lambda: c.cumsum(-1)
    yield "sort", lambda: impel.sort(x), lambda: x.sort(), lambda: cupy.sort(c)
    yield "argsort", lambda: impel.argsort(x), lambda: x.argsort(), lambda: cupy.argsort(c)
    yield "topk", lambda: impel.topk(x, k), lambda: x.topk(k), lambda: cupy_topk(c, k)
    yield (
        "searchsorted",
        lambda: impel.searchsorted(ordered, x),
        lambda: torch.searchsorted(ordered, x),
        (lambda: cupy.searchsorted(c_ordered, c)) if whole else None,
    )
    if whole:
        yield "unique", lambda: impel.unique(x), lambda: x.unique(), lambda: cupy.unique(c)
        yield (
            "histogram",
            lambda: impel.histogram(x, 2048, (0, 1)),
            lambda: torch.histc(x, 2048, 0, 1),
            lambda: cupy.histogram(c, 2048, (0, 1)),
        )
    else:
        first_bins = torch.arange(len(x), device="cuda")[:, None] * 16
        yield (
            "histogram",
            lambda: impel.histogram(x, 16, (0, 1), axis=-1),
            lambda: torch.bincount(((x * 16).long() + first_bins).ravel(), minlength=16 * len(x)),
            None,
        )


def compare(largest: int) -> None:
    print(f"{'call':13}{'items':>7}{'row':>11}{'impel':>11}{'torch':>11}{'cupy':>11}{'speed-up':>10}")
    gains = []
    for power in range(10, largest + 1, 6):
        for length in sorted({32, min(4096, 2**power), 2**power}):
            for name, *calls in rows_for(2**power, length):
                ours, *peers = (microseconds(call) if call else math.inf for call in calls)
                gains.append(min(peers) / ours)
                print(
                    f"{name:13}{f'2^{power}':>7}{length:11}{ours:11.1f}{peers[0]:11.1f}{peers[1]:11.1f}{gains[-1]:10.2f}"
                )
                cupy.get_default_memory_pool().free_all_blocks()
                torch.cuda.empty_cache()
    print(f"geometric mean {statistics.geometric_mean(gains):.2f}, worst {min(gains):.2f}")


def host_time() -> None:
    x = torch.rand(1024, device="cuda")
    impel.sum(x)
    torch.cuda.synchronize()
    start = time.perf_counter()
    for _ in range(500):
        impel.sum(x)
    print(f"a warm sum holds the host for {(time.perf_counter() - start) / 500 * 1e6:.1f} microseconds")


def first_calls() -> None:
    program = (
        "import impel, sys, time, torch; x = torch.rand(1 << 20, device='cuda'); impel.synchronize(x);"
        "start = time.perf_counter(); getattr(impel, sys.argv[1])(x); print(time.perf_counter() - start)"
    )
    for name in ["sum", "cumsum", "sort", "histogram"]:
        with tempfile.TemporaryDirectory() as cache:
            command, environment = (
                [sys.executable, "-c", program, name],
                os.environ | {"IMPEL_CACHE_DIR": cache},
            )
            cold, cached = (float(subprocess.check_output(command, env=environment)) for _ in range(2))
        print(f"the first {name} takes {cold:.2f} s, or {cached * 1e3:.0f} ms from the disk cache")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--largest", type=int, default=28, help="the base-2 logarithm of the most items")
    largest = parser.parse_args().largest
    print(f"{torch.cuda.get_device_name()}, times in microseconds")
    compare(largest)
    host_time()
    first_calls()
