"""Sorts, and the calls that build on an order."""

import operator
from typing import Any, Literal, NamedTuple

from . import _core
from ._types import Array


class TopK(NamedTuple):
    values: Array
    indices: Array


def sort(
    x: Array,
    axis: int | None = -1,
    kind: str | None = None,
    *,
    descending: bool = False,
    stable: bool | None = None,
    out: Array = None,
    offsets: Array = None,
) -> Array:
    """As `numpy.sort`, and stable for every `kind`. NaNs come last in both directions."""
    return _core.sort(x, axis, bool(descending), out, offsets)


def argsort(
    x: Array,
    axis: int | None = -1,
    kind: str | None = None,
    *,
    descending: bool = False,
    stable: bool | None = None,
    out: Array = None,
    offsets: Array = None,
) -> Array:
    """As `numpy.argsort`, and stable. Indices count from their segment's start, and are -1 outside all."""
    return _core.argsort(x, axis, bool(descending), out, offsets)


def sort_by_key(
    keys: Array, values: Array, axis: int | None = -1, *, descending: bool = False, offsets: Array = None
) -> tuple[Array, Array]:
    """The keys as `sort` gives them, and each value at its key's place."""
    return _core.sort_by_key(keys, values, axis, bool(descending), offsets)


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
    values, indices = (None, None) if out is None else out
    along = dim if axis is None else axis
    both = _core.top_k(x, operator.index(k), along, bool(largest), values, indices, offsets)
    return tuple.__new__(TopK, both)


def unique(
    x: Array, return_index: bool = False, return_inverse: bool = False, return_counts: bool = False
) -> Any:
    """As `numpy.unique` of all items, where NaNs count as one. It waits."""
    results = _core.unique(x, bool(return_index), bool(return_inverse), bool(return_counts))
    return tuple(results) if len(results) > 1 else results[0]


def searchsorted(a: Array, v: Array, side: Literal["left", "right"] = "left", *, out: Array = None) -> Array:
    """As `numpy.searchsorted`. If `a` has more axes, each of its rows is searched for that row of `v`."""
    if side not in ("left", "right"):
        raise ValueError(f"side must be 'left' or 'right', not {side!r}")
    return _core.search(a, v, side == "right", out)
