"""Element types and operators, by their numbers in the C interface."""

import functools
import operator
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = Any
"""An array of NumPy, PyTorch, CuPy, JAX, or any other library with DLPack and the array API."""

INTEGERS = ("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")
NAMES = ("bool", *INTEGERS, "float16", "bfloat16", "float32", "float64")
BOOL, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, FLOAT16, BFLOAT16, FLOAT32, FLOAT64 = range(
    13
)
PLUS, MULTIPLIES, MINIMUM, MAXIMUM, BIT_AND, BIT_OR, BIT_XOR = range(7)

_SPELLINGS = (
    ("add", "a+b"),
    ("multiply", "a*b"),
    ("minimum", "min(a,b)"),
    ("maximum", "max(a,b)"),
    ("bitwise_and", "a&b"),
    ("bitwise_or", "a|b"),
    ("bitwise_xor", "a^b"),
)
_BUILT_IN = {spelling: code for code, both in enumerate(_SPELLINGS) for spelling in both}


def operation(op: str) -> int | str:
    """A built-in operator's number, or else the source."""
    if not isinstance(op, str):
        raise TypeError(f"op must be a name or C++ source, not {type(op).__name__}")
    return _BUILT_IN.get(op.replace(" ", ""), op)


@functools.cache
def type_of(dtype: Any) -> int:
    """The number of a name, or of any library's dtype."""
    name = str(dtype).removeprefix("torch.")
    if name not in NAMES:
        name = np.dtype(dtype).name
    if name not in NAMES:
        raise TypeError(f"the dtype {name} is not supported")
    return NAMES.index(name)


@functools.cache
def common_type(first: int, second: int) -> int:
    if first == second:
        return first
    return type_of(
        np.result_type(*(NAMES[FLOAT32 if each == BFLOAT16 else each] for each in (first, second)))
    )


def number_as(value: Any, kind: int) -> float | None:
    """Refuses a start value that an integer type would change."""
    if value is None:
        return None
    if kind >= FLOAT16:
        return float(value)
    if kind == BOOL:
        return int(bool(value))
    limits = np.iinfo(NAMES[kind])
    if not limits.min <= (whole := operator.index(value)) <= limits.max:
        raise OverflowError(f"{whole} is out of bounds for {NAMES[kind]}")
    return whole
