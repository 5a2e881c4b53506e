"""Calls that apply a function to each item."""

import ast
import operator
import re
from typing import Any

import numpy as np

from . import _core
from ._call import Call, broadcast
from ._libraries import CPU
from ._types import BOOL, FLOAT16, NAMES, Array, common_type, number_as, operation, type_of

_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_COMPARISON = re.compile(r"\s*x\s*([<>]=?|[=!]=)\s*([-+]?(?:0|[1-9]\d*)(?:\.\d*)?(?:[eE][-+]?\d+)?)\s*")


def select(x: Array, where: Array, *, out: Array = None) -> Array:
    """The items, in order, for which a C++ condition on `x` holds, or a mask is true. It waits.

    With `out`, which must have room for them, it returns the part of `out` that it has filled.
    """
    call = Call(x)
    if isinstance(where, str) and call.on[0] == CPU and (match := _COMPARISON.fullmatch(where)):
        # The CPU compiles nothing, but the array's own library can compare it with a number.
        where = _COMPARISONS[match[1]](
            x if hasattr(x, "shape") else np.asarray(x), ast.literal_eval(match[2])
        )
    items = call.packed(call.first)
    array, kept = call.empty((items.size,), items.type)
    if isinstance(where, str):
        return call.leading(array, kept, _core.select(call.on, items, where, kept), out)
    mask = call.input(where, "where")
    if mask.type != BOOL:
        raise TypeError(f"a mask must have the dtype bool, not {NAMES[mask.type]}")
    if mask.shape != items.shape:
        raise ValueError(f"the mask must have the shape {items.shape}, not {mask.shape}")
    return call.leading(array, kept, _core.select_flagged(call.on, items, call.packed(mask), kept), out)


def transform(x: Array, y: Array = None, *, op: str, dtype: Any = None, out: Array = None) -> Array:
    """`op` of each item `x`, or of the items `a` and `b` of two arrays, which are broadcast and promoted."""
    call = Call(x)
    items, others = call.first, None
    if type(y) in (int, float):
        # As in NumPy, a Python number takes the array's dtype, unless only the number is a float.
        keeps_type = items.type >= FLOAT16 or (type(y) is int and items.type != BOOL)
        _, others = call.empty((), items.type if keeps_type else type_of(type(y).__name__))
        _core.fill(call.on, number_as(y, others.type), others)
    elif y is not None:
        others = call.input(y, "y")
    if others is not None:
        shape, kind = np.broadcast_shapes(items.shape, others.shape), common_type(items.type, others.type)
        items, others = (
            call.packed(broadcast(items, shape), kind),
            call.packed(broadcast(others, shape), kind),
        )
    kind = type_of(dtype) if dtype is not None else items.type if out is None else call.out_view(out).type
    array, result = call.output(out, items.shape, kind)
    _core.transform(call.on, call.packed(items), others, operation(op), result)
    return call.finish(array, out)
