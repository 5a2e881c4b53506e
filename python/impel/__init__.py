"""Parallel primitives for PyTorch, CuPy, JAX and NumPy arrays, with NumPy's names and conventions."""

from ._core import CompileError
from ._core import version as __version__
from ._folds import cumprod, cumsum, max, min, prod, reduce, reduce_by_key, scan, scan_by_key, sum
from ._histogram import histogram
from ._libraries import synchronize
from ._maps import select, transform
from ._orders import TopK, argsort, searchsorted, sort, sort_by_key, topk, unique

__all__ = [
    "CompileError",
    "TopK",
    "__version__",
    "argsort",
    "cumprod",
    "cumsum",
    "histogram",
    "max",
    "min",
    "prod",
    "reduce",
    "reduce_by_key",
    "scan",
    "scan_by_key",
    "searchsorted",
    "select",
    "sort",
    "sort_by_key",
    "sum",
    "synchronize",
    "topk",
    "transform",
    "unique",
]
