"""Reductions and scans."""

import math
from typing import Any, TypeAlias

from numpy.lib.array_utils import normalize_axis_tuple

from . import _core
from ._call import Call, move_last
from ._core import View
from ._types import MAXIMUM, MINIMUM, MULTIPLIES, PLUS, SUM_TYPES, Array, number_as, operation, type_of

Axes: TypeAlias = int | tuple[int, ...] | None


def _result_type(call: Call, items: View, dtype: Any, out: Array, widens: bool) -> int:
    if dtype is not None:
        return type_of(dtype)
    if out is not None:
        return call.out_view(out).type
    return SUM_TYPES[items.type] if widens else items.type


def _reduce(
    x: Array,
    op: int | str,
    init: Any,
    axis: Axes,
    dtype: Any,
    out: Array,
    keepdims: bool,
    offsets: Array,
    widens: bool,
) -> Array:
    call = Call(x)
    items = call.first
    sizes = items.shape
    parts: _core.Segments
    if offsets is not None:
        parts = call.offsets(offsets, axis)
        shape: tuple[int, ...] = (parts.size - 1,)
    elif axis is None:
        parts, shape = (1, items.size), (1,) * len(sizes) if keepdims else ()
    elif type(axis) is int and axis in (-1, len(sizes) - 1) and sizes:
        parts, shape = (math.prod(sizes[:-1]), sizes[-1]), sizes[:-1] + (1,) * keepdims
    else:
        axes = tuple(sorted(normalize_axis_tuple(axis, len(sizes))))
        items = move_last(items, axes)
        shape = tuple(1 if i in axes else size for i, size in enumerate(sizes) if keepdims or i not in axes)
        parts = (math.prod(shape), math.prod(sizes[i] for i in axes))
    if op in (MINIMUM, MAXIMUM) and init is None and isinstance(parts, tuple) and parts[1] == 0:
        raise ValueError("a minimum or a maximum of no items needs a start value")

    kind = _result_type(call, items, dtype, out, widens)
    array, result = call.output(out, shape, kind)
    _core.reduce(call.on, call.packed(items), parts, op, number_as(init, kind), result)
    return call.finish(array, out)


def _scan(
    x: Array,
    op: int | str,
    axis: int | None,
    dtype: Any,
    out: Array,
    offsets: Array,
    widens: bool,
    exclusive: bool = False,
    init: Any = None,
) -> Array:
    call = Call(x)
    items, parts, shape, moved = call.rows(axis, offsets)
    kind = _result_type(call, items, dtype, out, widens)
    array, result = call.output(out, shape, kind, moved)
    if offsets is not None:
        _core.copy(call.on, items, result)  # for the items outside the segments
    _core.scan(call.on, items, parts, op, number_as(init, kind), bool(exclusive), result)
    return call.finish(array, out)


def sum(
    x: Array,
    axis: Axes = None,
    dtype: Any = None,
    out: Array = None,
    keepdims: bool = False,
    initial: Any = None,
    *,
    offsets: Array = None,
) -> Array:
    """As `numpy.sum`. With `offsets`, the sum of each segment."""
    return _reduce(x, PLUS, initial, axis, dtype, out, keepdims, offsets, widens=True)


def prod(
    x: Array,
    axis: Axes = None,
    dtype: Any = None,
    out: Array = None,
    keepdims: bool = False,
    initial: Any = None,
    *,
    offsets: Array = None,
) -> Array:
    """As `numpy.prod`. With `offsets`, the product of each segment."""
    return _reduce(x, MULTIPLIES, initial, axis, dtype, out, keepdims, offsets, widens=True)


def min(
    x: Array,
    axis: Axes = None,
    out: Array = None,
    keepdims: bool = False,
    initial: Any = None,
    *,
    offsets: Array = None,
) -> Array:
    """As `numpy.min`. With `offsets`, an empty segment gives the dtype's greatest value."""
    return _reduce(x, MINIMUM, initial, axis, None, out, keepdims, offsets, widens=False)


def max(
    x: Array,
    axis: Axes = None,
    out: Array = None,
    keepdims: bool = False,
    initial: Any = None,
    *,
    offsets: Array = None,
) -> Array:
    """As `numpy.max`. With `offsets`, an empty segment gives the dtype's least value."""
    return _reduce(x, MAXIMUM, initial, axis, None, out, keepdims, offsets, widens=False)


def reduce(
    x: Array,
    op: str = "a + b",
    init: Any = None,
    *,
    axis: Axes = None,
    dtype: Any = None,
    out: Array = None,
    keepdims: bool = False,
    offsets: Array = None,
) -> Array:
    """Folds `init` and the items in order, with an associative operator in `a` and `b`."""
    return _reduce(x, operation(op), init, axis, dtype, out, keepdims, offsets, widens=False)


def cumsum(
    x: Array, axis: int | None = None, dtype: Any = None, out: Array = None, *, offsets: Array = None
) -> Array:
    """As `numpy.cumsum`. With `offsets`, the sum starts anew in each segment."""
    return _scan(x, PLUS, axis, dtype, out, offsets, widens=True)


def cumprod(
    x: Array, axis: int | None = None, dtype: Any = None, out: Array = None, *, offsets: Array = None
) -> Array:
    """As `numpy.cumprod`. With `offsets`, the product starts anew in each segment."""
    return _scan(x, MULTIPLIES, axis, dtype, out, offsets, widens=True)


def scan(
    x: Array,
    op: str = "a + b",
    init: Any = None,
    *,
    exclusive: bool = False,
    axis: int | None = None,
    dtype: Any = None,
    out: Array = None,
    offsets: Array = None,
) -> Array:
    """For each item, the fold of `init`, the items before it and, unless `exclusive`, the item itself."""
    return _scan(x, operation(op), axis, dtype, out, offsets, False, exclusive, init)


def _runs(call: Call, values: Array) -> tuple[View, View]:
    keys, items = call.first, call.input(values, "values")
    if len(keys.shape) != 1 or items.shape != keys.shape:
        raise ValueError(
            f"keys and values must have one axis of one length, not {keys.shape} and {items.shape}"
        )
    return call.packed(keys), call.packed(items)


def reduce_by_key(keys: Array, values: Array, op: str = "a + b", *, dtype: Any = None) -> tuple[Array, Array]:
    """The first key of each run of equal neighbours, and the fold of its values. It waits."""
    call = Call(keys)
    runs, items = _runs(call, values)
    firsts = call.empty(runs.shape, runs.type)
    totals = call.empty(runs.shape, _result_type(call, items, dtype, None, widens=False))
    count = _core.reduce_by_key(call.on, runs, items, operation(op), firsts[1], totals[1])
    return call.leading(*firsts, count), call.leading(*totals, count)


def scan_by_key(
    keys: Array, values: Array, op: str = "a + b", *, dtype: Any = None, out: Array = None
) -> Array:
    """An inclusive scan of the values that starts anew with each run of equal keys."""
    call = Call(keys)
    runs, items = _runs(call, values)
    array, result = call.output(out, runs.shape, _result_type(call, items, dtype, out, widens=False))
    _core.scan_by_key(call.on, runs, items, operation(op), result)
    return call.finish(array, out)
