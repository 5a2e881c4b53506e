"""Seeded property tests: each call on each library gives what NumPy gives."""

import itertools
from typing import Any

import numpy as np
import pytest
from numpy.random import Generator

import impel
from cases import DTYPES, FLOATS, INTEGERS, arrays, axes_of, expect, items, offsets_in, run, widened
from libraries import Library

pytestmark = [pytest.mark.parametrize("dtype", DTYPES), pytest.mark.filterwarnings("ignore::RuntimeWarning")]


def in_float(function: Any, x: Any, *arguments: Any, **options: Any) -> Any:
    """Impel accumulates half types in float."""
    if x.dtype.name not in ("float16", "bfloat16"):
        return function(x, *arguments, **options)
    return function(x.astype(np.float32), *arguments, **options).astype(x.dtype)


def order_of(x: Any, axis: int | None, descending: bool, nan_first: bool = False) -> Any:
    x = widened(x)
    if not descending:
        return np.argsort(x, axis, stable=True)
    if x.dtype.kind != "f":
        return np.argsort(~x, axis, stable=True)
    return np.lexsort((-x, ~np.isnan(x)), axis) if nan_first else np.argsort(-x, axis, stable=True)


def test_reductions(library: Library, rng: Generator, dtype: str) -> None:
    for x in itertools.chain(arrays(rng, dtype), arrays(rng, dtype, special=False)):
        for axis in [*axes_of(x), (), *([(2, 0)] if x.ndim == 3 else [])]:
            keep = bool(rng.integers(2))
            expect(
                library,
                run(library, impel.sum, x, axis, keepdims=keep),
                in_float(np.sum, x, axis, keepdims=keep),
            )
            for ours, theirs in [(impel.min, np.min), (impel.max, np.max)]:
                start = None if x.size else 1
                expect(
                    library,
                    run(library, ours, x, axis, initial=start),
                    in_float(theirs, x, axis, initial=start),
                )


def test_other_operators_and_types(library: Library, rng: Generator, dtype: str) -> None:
    x = items(rng, (40, 3), dtype)
    expect(library, run(library, impel.prod, x, -1), in_float(np.prod, x, -1))
    expect(library, run(library, impel.cumprod, x, -1), in_float(np.cumprod, x, -1))
    expect(
        library,
        run(library, impel.reduce, x, op="a * b", init=1, axis=1),
        in_float(np.prod, x, 1).astype(dtype),
    )
    expect(
        library, run(library, impel.scan, x, op="max(a, b)", axis=0), in_float(np.maximum.accumulate, x, 0)
    )
    if dtype not in FLOATS:
        for op in [np.bitwise_and, np.bitwise_or, np.bitwise_xor, np.add]:
            expect(library, run(library, impel.reduce, x, op.__name__, axis=1), op.reduce(x, 1, dtype))
    small = rng.integers(0, 9, (5, 9))
    for other in DTYPES:
        expect(
            library,
            run(library, impel.sum, small.astype(dtype), 1, other),
            small.astype(dtype).astype(other).sum(1, other),
        )


def test_scans(library: Library, rng: Generator, dtype: str) -> None:
    for x in arrays(rng, dtype, special=False):
        for axis in axes_of(x):
            expect(library, run(library, impel.cumsum, x, axis), in_float(np.cumsum, x, axis))
    x = items(rng, (9, 700), dtype)
    lowest = in_float(np.minimum.accumulate, np.insert(x, 0, 1, 1), 1)
    expect(library, run(library, impel.scan, x, "minimum", 1, axis=1), lowest[:, 1:])
    expect(library, run(library, impel.scan, x, "minimum", 1, exclusive=True, axis=1), lowest[:, :-1])


def test_sorts(library: Library, rng: Generator, dtype: str) -> None:
    for x, descending in itertools.product(arrays(rng, dtype), [False, True]):
        for axis in axes_of(x):
            order = order_of(x, axis, descending)
            keys = np.take_along_axis(x.ravel() if axis is None else x, order, axis)
            values = items(rng, x.shape, str(rng.choice(DTYPES[:10])))
            expect(library, run(library, impel.argsort, x, axis, descending=descending), order)
            result = run(library, impel.sort, x, axis, descending=descending)
            expect(library, result, keys)
            assert library.get(result).tobytes() == keys.tobytes()
            moved = np.take_along_axis(values.ravel() if axis is None else values, order, axis)
            expect(
                library,
                run(library, impel.sort_by_key, x, values, axis, descending=descending),
                (keys, moved),
            )


def test_topk(library: Library, rng: Generator, dtype: str) -> None:
    for x, largest in itertools.product(arrays(rng, dtype), [False, True]):
        for axis in range(x.ndim):
            for k in {0, min(50, x.shape[axis]), x.shape[axis]}:
                order = order_of(x, axis, largest, nan_first=True).take(range(k), axis)
                expect(
                    library,
                    run(library, impel.topk, x, k, axis, largest),
                    (np.take_along_axis(x, order, axis), order),
                )


def test_offsets(library: Library, rng: Generator, dtype: str) -> None:
    for size, kind in [(0, "int64"), (40, "uint8"), (3000, "int32"), (50_000, "int64")]:
        x, offsets = items(rng, (size,), dtype, special=False), offsets_in(rng, size, kind)
        parts = [slice(int(begin), int(end)) for begin, end in itertools.pairwise(offsets)]
        sums = np.array([in_float(np.sum, x[part]) for part in parts])
        scanned, keys, order = x.astype(sums.dtype), x.copy(), np.full(size, -1)
        best, where = np.zeros((len(parts), 3), dtype), np.full((len(parts), 3), -1)
        for i, part in enumerate(parts):
            scanned[part], order[part] = in_float(np.cumsum, x[part]), order_of(x[part], 0, False)
            keys[part] = x[part][order[part]]
            top = order_of(x[part], 0, True)[:3]
            best[i, : len(top)], where[i, : len(top)] = x[part][top], top
        for function, expected in [
            (impel.sum, sums),
            (impel.cumsum, scanned),
            (impel.sort, keys),
            (impel.argsort, order),
        ]:
            expect(library, run(library, function, x, offsets=offsets), expected)
        expect(library, run(library, impel.topk, x, 3, offsets=offsets), (best, where))


def test_unique(library: Library, rng: Generator, dtype: str) -> None:
    for x in arrays(rng, dtype):
        values, *rest = np.unique(widened(x), True, True, True)
        expect(library, run(library, impel.unique, x), values.astype(dtype))
        expect(library, run(library, impel.unique, x, True, True, True), (values.astype(dtype), *rest))


def test_runs(library: Library, rng: Generator, dtype: str) -> None:
    for size in [0, 1, 3000]:
        keys = items(rng, (size,), dtype).repeat(rng.integers(1, 9, size))
        values = items(rng, keys.shape, "int32")
        ranks = np.unique(widened(keys), return_inverse=True)[1]
        heads = np.flatnonzero(np.diff(ranks, prepend=-1))
        totals = np.add.reduceat(values, heads, dtype="int32")
        expect(library, run(library, impel.reduce_by_key, keys, values), (keys[heads], totals))
        highest = np.concatenate([np.maximum.accumulate(each) for each in np.split(values, heads)])
        expect(library, run(library, impel.scan_by_key, keys, values, "maximum"), highest)


def test_searchsorted(library: Library, rng: Generator, dtype: str) -> None:
    for side, size in itertools.product(["left", "right"], [0, 1, 1000]):
        rows = np.sort(widened(items(rng, (3, size), dtype))).astype(dtype)
        for other in [dtype, "int8", "float64"]:
            needles = items(rng, (3, 500), other)
            expected = np.array([np.searchsorted(widened(row), widened(needles), side) for row in rows])
            expect(library, run(library, impel.searchsorted, rows[0], needles, side), expected[0])
            expect(
                library, run(library, impel.searchsorted, rows, needles, side), expected[[0, 1, 2], [0, 1, 2]]
            )
        expect(
            library,
            run(library, impel.searchsorted, rows[0], 2.5, side),
            np.searchsorted(widened(rows[0]), 2.5, side),
        )


def test_histogram(library: Library, rng: Generator, dtype: str) -> None:
    def check(x: Any, bins: Any, ends: Any = None, weights: Any = None) -> None:
        samples = x.view(np.uint8) if dtype == "bool" else widened(x)
        edges = np.histogram_bin_edges(samples, bins, ends)
        expected = np.histogram(samples, edges, weights=weights)
        expect(library, run(library, impel.histogram, x, bins, ends, weights=weights), expected)

    for x in arrays(rng, dtype):
        check(x, 7, (-3, 9.5))
        check(x, np.array([-np.inf, -2, 0, 0, 1, 1]), weights=items(rng, x.shape, "float64", special=False))
        check(x, np.sort(items(rng, (9,), dtype if dtype in INTEGERS else "int8")))
    for x in arrays(rng, dtype, special=False):
        check(x >> 20 if "int64" in dtype else x, 10)  # NumPy refuses bins that a double cannot tell apart
        check(x, 5, (0, 10), items(rng, x.shape, "float32", special=False))
    # Samples on the rounded edges, and beside them.
    for bins, ends in [(10, (0, 1)), (3, (0.1, 0.7)), (100, (-1, 1)), (17, (100, 103)), (1, (5, 5))]:
        edges = np.linspace(*ends, bins + 1).astype(dtype)
        x = (
            edges
            if dtype not in FLOATS
            else np.concatenate([np.nextafter(edges, edges + i) for i in (-1, 0, 1)])
        )
        check(x.astype(dtype), bins, ends)
        check(edges, min(bins, 17))
        check(x.astype(dtype), bins, np.array(ends, np.float64))  # these ends widen the edges
    x = items(rng, (300, 4), dtype)
    columns = np.array([np.histogram(widened(each) * 1, 6, (-3, 9))[0] for each in x.T])
    expect(library, run(library, impel.histogram, x, 6, (-3, 9), axis=0)[0], columns)


def test_select_and_transform(library: Library, rng: Generator, dtype: str) -> None:
    for x in arrays(rng, dtype):
        mask = items(rng, x.shape, "bool")
        expect(library, run(library, impel.select, x, mask), x[mask])
        if dtype not in ("uint16", "uint32", "uint64"):  # which PyTorch cannot compare
            expect(library, run(library, impel.select, x, where="x > 0"), x[x > 0])
        row = items(rng, x.shape[-1:], dtype)
        expect(library, run(library, impel.transform, x, row, op="a + b"), x + row)
        expect(library, run(library, impel.transform, row, x, op="minimum"), np.minimum(row, x))
    for number in [3, 0.5] if dtype != "bfloat16" else [3]:
        expect(library, run(library, impel.transform, x, number, op="a * b"), x * number)
