"""Calls that apply a function to each item."""

import ast
import operator
import re
from typing import Any

import numpy as np

from . import _core
from ._libraries import CPU
from ._types import Array, operation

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
    if isinstance(where, str) and _core.device_of(x) == CPU and (match := _COMPARISON.fullmatch(where)):
        # The CPU compiles nothing, but the array's own library can compare it with a number.
        where = _COMPARISONS[match[1]](
            x if hasattr(x, "shape") else np.asarray(x), ast.literal_eval(match[2])
        )
    return _core.select(x, where, out)


def transform(x: Array, y: Array = None, *, op: str, dtype: Any = None, out: Array = None) -> Array:
    """`op` of each item `x`, or of the items `a` and `b` of two arrays, which are broadcast and promoted."""
    return _core.transform(x, y, operation(op), dtype, out)
