"""Reductions and scans."""

from typing import Any, TypeAlias

from . import _core
from ._types import MAXIMUM, MINIMUM, MULTIPLIES, PLUS, Array, operation

Axes: TypeAlias = int | tuple[int, ...] | None

# Whether a fold widens integers to 64 bits.
_WIDENS, _KEEPS_TYPE = True, False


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
    return _core.reduce(x, PLUS, _WIDENS, initial, axis, dtype, out, bool(keepdims), offsets)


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
    return _core.reduce(x, MULTIPLIES, _WIDENS, initial, axis, dtype, out, bool(keepdims), offsets)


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
    return _core.reduce(x, MINIMUM, _KEEPS_TYPE, initial, axis, None, out, bool(keepdims), offsets)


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
    return _core.reduce(x, MAXIMUM, _KEEPS_TYPE, initial, axis, None, out, bool(keepdims), offsets)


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
    return _core.reduce(x, operation(op), _KEEPS_TYPE, init, axis, dtype, out, bool(keepdims), offsets)


def cumsum(
    x: Array, axis: int | None = None, dtype: Any = None, out: Array = None, *, offsets: Array = None
) -> Array:
    """As `numpy.cumsum`. With `offsets`, the sum starts anew in each segment."""
    return _core.scan(x, PLUS, _WIDENS, None, False, axis, dtype, out, offsets)


def cumprod(
    x: Array, axis: int | None = None, dtype: Any = None, out: Array = None, *, offsets: Array = None
) -> Array:
    """As `numpy.cumprod`. With `offsets`, the product starts anew in each segment."""
    return _core.scan(x, MULTIPLIES, _WIDENS, None, False, axis, dtype, out, offsets)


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
    return _core.scan(x, operation(op), _KEEPS_TYPE, init, bool(exclusive), axis, dtype, out, offsets)


def reduce_by_key(keys: Array, values: Array, op: str = "a + b", *, dtype: Any = None) -> tuple[Array, Array]:
    """The first key of each run of equal neighbours, and the fold of its values. It waits."""
    return _core.reduce_by_key(keys, values, operation(op), dtype)


def scan_by_key(
    keys: Array, values: Array, op: str = "a + b", *, dtype: Any = None, out: Array = None
) -> Array:
    """An inclusive scan of the values that starts anew with each run of equal keys."""
    return _core.scan_by_key(keys, values, operation(op), dtype, out)
