"""Histograms."""

import numbers
import operator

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
    if range is not None and len(range) != 2:
        raise ValueError("range must be two numbers")
    ends = None if range is None else (float(range[0]), float(range[1]))
    return _core.histogram_even(x, count, ends, weights, axis, out)
