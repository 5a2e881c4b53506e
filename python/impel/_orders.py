"""Sorts, and the calls that build on an order."""

import math
import operator
from typing import Any, Literal, NamedTuple

from . import _core
from ._call import Call, move_last
from ._types import INT64, Array, common_type


class TopK(NamedTuple):
    values: Array
    indices: Array


def sort(
    x: Array,
    axis: int | None = -1,
    *,
    descending: bool = False,
    stable: bool | None = None,
    out: Array = None,
    offsets: Array = None,
) -> Array:
    """As `numpy.sort`, and always stable. NaNs come last in both directions."""
    call = Call(x)
    keys, parts, shape, moved = call.rows(axis, offsets)
    array, result = call.output(out, shape, keys.type, moved)
    if offsets is not None:
        _core.copy(call.on, keys, result)  # for the items outside the segments
    _core.sort(call.on_with_scratch(), keys, parts, bool(descending), result)
    return call.finish(array, out)


def argsort(
    x: Array,
    axis: int | None = -1,
    *,
    descending: bool = False,
    stable: bool | None = None,
    out: Array = None,
    offsets: Array = None,
) -> Array:
    """As `numpy.argsort`, and stable. Indices count from their segment's start, and are -1 outside all."""
    call = Call(x)
    keys, parts, shape, moved = call.rows(axis, offsets)
    array, result = call.output(out, shape, INT64, moved)
    if offsets is not None:
        _core.fill(call.on, -1, result)
    _core.argsort(call.on_with_scratch(), keys, parts, bool(descending), result)
    return call.finish(array, out)


def sort_by_key(
    keys: Array, values: Array, axis: int | None = -1, *, descending: bool = False, offsets: Array = None
) -> tuple[Array, Array]:
    """The keys as `sort` gives them, and each value at its key's place."""
    call = Call(keys)
    items = call.input(values, "values")
    if items.shape != call.first.shape:
        raise ValueError(f"keys and values must have one shape, not {call.first.shape} and {items.shape}")
    rows, parts, shape, moved = call.rows(axis, offsets)
    items = call.packed(items if moved is None else move_last(items, (moved,)))
    keys_array, keys_out = call.output(None, shape, rows.type, moved)
    values_array, values_out = call.output(None, shape, items.type, moved)
    if offsets is not None:
        _core.copy(call.on, rows, keys_out)
        _core.copy(call.on, items, values_out)
    _core.sort_by_key(call.on_with_scratch(), rows, items, parts, bool(descending), keys_out, values_out)
    return call.finish(keys_array), call.finish(values_array)


def topk(
    x: Array,
    k: int,
    dim: int = -1,
    largest: bool = True,
    sorted: bool = True,
    *,
    axis: int | None = None,
    out: tuple[Array, Array] | None = None,
    offsets: Array = None,
) -> TopK:
    """As `torch.topk`, where NaN is the largest. Results are always sorted, and ties go to the lower index.

    With `offsets` there is a row for each segment, which a short one fills up with zeros at index -1.
    """
    call = Call(x)
    k = operator.index(k)
    keys, parts, shape, moved = call.rows(dim if axis is None else axis, offsets)
    if k < 0 or (isinstance(parts, tuple) and k > parts[1]):
        raise ValueError(f"k = {k} is out of range")
    if isinstance(parts, tuple):
        at = len(shape) - 1 if moved is None else moved
        shape = (*shape[:at], k, *shape[at + 1 :])
    else:
        shape = (parts.size - 1, k)
    values_out, indices_out = (None, None) if out is None else out
    values_array, values = call.output(values_out, shape, keys.type, moved)
    indices_array, indices = call.output(indices_out, shape, INT64, moved)
    if offsets is not None:
        _core.fill(call.on, 0, values)
        _core.fill(call.on, -1, indices)
    _core.top_k(call.on_with_scratch(), keys, parts, k, bool(largest), values, indices)
    return TopK(call.finish(values_array, values_out), call.finish(indices_array, indices_out))


def unique(
    x: Array, return_index: bool = False, return_inverse: bool = False, return_counts: bool = False
) -> Any:
    """As `numpy.unique` of all items, where NaNs count as one. It waits."""
    call = Call(x)
    items = call.packed(call.first)
    shape, whole = (items.size,), (1, items.size)
    _, keys = call.empty(shape, items.type)
    values = call.empty(shape, items.type)
    counts = call.empty(shape, INT64) if return_counts else None
    results = []

    _core.sort(call.on_with_scratch(), items, whole, False, keys)
    count = _core.unique(call.on, keys, values[1], counts[1] if counts else None)
    if return_index:
        (_, order), firsts = call.empty(shape, INT64), call.empty(shape, INT64)
        _core.argsort(call.on_with_scratch(), items, whole, False, order)
        _core.unique_by_key(call.on, keys, order, values[1], firsts[1])
        results.append(call.leading(*firsts, count))
    if return_inverse:
        array, inverse = call.empty(items.shape, INT64)
        _core.search(call.on, values[1].restrided((count,), (1,)), items, 1, False, inverse)
        results.append(call.finish(array))
    if counts:
        results.append(call.leading(*counts, count))
    found = call.leading(*values, count)
    return (found, *results) if results else found


def searchsorted(a: Array, v: Array, side: Literal["left", "right"] = "left", *, out: Array = None) -> Array:
    """As `numpy.searchsorted`. If `a` has more axes, each of its rows is searched for that row of `v`."""
    if side not in ("left", "right"):
        raise ValueError(f"side must be 'left' or 'right', not {side!r}")
    call = Call(a)
    items, needles = call.first, call.input(v, "v")
    rows = items.shape[:-1]
    if not items.shape or (rows and needles.shape[:-1] != rows):
        raise ValueError(f"cannot search the shape {items.shape} for the shape {needles.shape}")
    kind = common_type(items.type, needles.type)
    array, result = call.output(out, needles.shape, INT64)
    _core.search(
        call.on,
        call.packed(items, kind),
        call.packed(needles, kind),
        math.prod(rows),
        side == "right",
        result,
    )
    return call.finish(array, out)
