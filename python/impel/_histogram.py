"""Histograms."""

import numbers
import operator
from typing import Any

from . import _core
from ._types import Array


def histogram(
    x: Array,
    bins: Array = 10,
    range: tuple[float, float] | None = None,
    *,
    weights: Array = None,
    axis: int | None = None,
    out: Array = None,
) -> tuple[Array, Array]:
    """As `numpy.histogram`: the counts and the edges. `bins` is their number, or the edges.

    With `axis` and a number of bins, each row along it gets its own counts, on the last axis of the result.
    """
    if not isinstance(bins, (int, numbers.Integral)):  # the first test is the quicker
        if isinstance(bins, str):
            raise TypeError("bins must be a number or edges")
        if axis is not None:
            raise ValueError("with axis, bins must be a number")
        return _core.histogram(x, bins, weights, out)
    if (count := operator.index(bins)) < 1:
        raise ValueError("there must be at least one bin")
    if range is None:
        return _core.histogram_even(x, count, None, 0, weights, axis, out)
    if len(range) != 2:
        raise ValueError("range must be two numbers")
    low, high = range
    plain = type(low) in (int, float) and type(high) in (int, float)
    range_bytes = 0 if plain else max(_float_bytes(low), _float_bytes(high))
    return _core.histogram_even(x, count, (float(low), float(high)), range_bytes, weights, axis, out)


def _float_bytes(end: object) -> int:
    """The size of a float that holds an array library's number. Others leave the choice to the samples."""
    dtype: Any = getattr(end, "dtype", None)
    return 0 if dtype is None else int(dtype.itemsize) * (2 if "int" in str(dtype) else 1)
