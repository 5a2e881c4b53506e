"""Histograms."""

import numbers
import operator

from . import _core
from ._call import Call, move_last
from ._types import BFLOAT16, BOOL, FLOAT16, FLOAT32, FLOAT64, INT64, Array

_EDGE_TYPES = {FLOAT16: FLOAT16, BFLOAT16: FLOAT32, FLOAT32: FLOAT32}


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
    if isinstance(bins, str):
        raise TypeError("bins must be a number or edges")
    call = Call(x)
    masses = None if weights is None else call.input(weights, "weights")
    if masses is not None and masses.shape != call.first.shape:
        raise ValueError(f"weights must have the shape {call.first.shape}, not {masses.shape}")
    kind = INT64 if masses is None or masses.type == BOOL else masses.type
    samples, parts, _, moved = call.rows(axis, None)
    assert isinstance(parts, tuple)
    if masses is not None:
        masses = call.packed(masses if moved is None else move_last(masses, (moved,)))

    if isinstance(bins, numbers.Integral):
        if (count := operator.index(bins)) < 1:
            raise ValueError("there must be at least one bin")
        if range is not None and len(range) != 2:
            raise ValueError("range must be two numbers")
        edges_array, edges = call.empty((count + 1,), _EDGE_TYPES.get(samples.type, FLOAT64))
        shape = () if axis is None else samples.shape[:-1]
        array, counts = call.output(out, (*shape, count), kind)
        ends = () if range is None else (float(range[0]), float(range[1]))
        _core.histogram_even(call.on, samples, masses, parts[0], ends, edges, counts)
    else:
        given = call.input(bins, "bins")
        if len(given.shape) != 1 or given.size < 2:
            raise ValueError("the edges must have one axis, and two items or more")
        if axis is not None:
            raise ValueError("with axis, bins must be a number")
        edges_array, edges = call.empty(given.shape, given.type)
        _core.copy(call.on, given, edges)
        array, counts = call.output(out, (given.size - 1,), kind)
        _core.histogram(call.on, samples, masses, edges, counts)
    return call.finish(array, out), call.finish(edges_array)
