"""Awkward arrays, and the comparison of results."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pytest

from libraries import BFLOAT16, Library

INTEGERS = ["int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"]
FLOATS = ["float16", "bfloat16", "float32", "float64"]
DTYPES = ["bool", *INTEGERS, *FLOATS]
SHAPES = [(0,), (1,), (33,), (20_011,), (0, 3), (3, 0), (7, 1), (65, 31), (3, 2049), (4, 5, 6)]


def widened(x: Any) -> Any:
    """NumPy's sorts and searches do not know bfloat16's NaN."""
    return x.astype(np.float32) if x.dtype == BFLOAT16 else x


def items(rng: np.random.Generator, shape: tuple[int, ...], dtype: str, special: bool = True) -> Any:
    """Many ties. Floats are quarters, whose sums are exact in any order. `special` adds NaN and its kin."""
    if dtype == "bool":
        return rng.random(shape) < 0.5
    if dtype in INTEGERS:
        limits = np.iinfo(dtype)
        pool = np.append(
            rng.integers(limits.min, limits.max, 200, dtype), np.array([limits.min, limits.max, 0], dtype)
        )
    else:
        pool = np.arange(-40, 41) / 4
        if special:
            pool = np.append(pool, [np.nan, -np.nan, np.inf, -np.inf, -0.0])
    return rng.choice(pool.astype(dtype), shape)


def arrays(rng: np.random.Generator, dtype: str, special: bool = True) -> Iterator[Any]:
    """Each shape packed, transposed, and read-only with negative strides."""
    for shape in SHAPES:
        yield items(rng, shape, dtype, special)
        yield items(rng, shape[::-1], dtype, special).T
        backwards = items(rng, (*shape[:-1], 2 * shape[-1]), dtype, special)[..., ::-2]
        backwards.flags.writeable = False
        yield backwards


def axes_of(x: Any) -> list[int | None]:
    return [None, *range(-1, x.ndim - 1)]


def offsets_in(rng: np.random.Generator, size: int, dtype: str = "int64") -> Any:
    """With empty segments, and items outside all."""
    return np.sort(rng.integers(0, size + 1, 30).repeat(rng.integers(1, 3, 30))).astype(dtype)


def expect(library: Library, result: Any, expected: Any) -> None:
    if isinstance(expected, tuple):
        for pair in zip(result, expected, strict=True):
            expect(library, *pair)
        return
    assert isinstance(result, library.array_type)
    found, expected = library.get(result), np.asarray(expected)
    assert found.dtype == expected.dtype
    np.testing.assert_array_equal(widened(found), widened(expected), strict=True)


def run(library: Library, function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """Calls with the library's copies of the NumPy arrays."""

    def put(x: Any) -> Any:
        if isinstance(x, np.ndarray) and x.dtype == BFLOAT16 and not library.has_bfloat16:
            pytest.skip("the library has no bfloat16")
        return library.put(x) if isinstance(x, np.ndarray) else x

    return function(*map(put, arguments), **{name: put(x) for name, x in options.items()})
