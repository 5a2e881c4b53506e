"""What Impel needs of each array library: its arrays' memory, its current stream, and new arrays."""

import functools
import sys
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from . import _core
from ._core import View
from ._types import BFLOAT16, NAMES, Array

Shape: TypeAlias = tuple[int, ...]

CPU = -1
NO_STREAM = -1
LEGACY_STREAM = 1
_DLPACK_GPUS = (2, 13)


def _borrow(array: Array, stream: int | None) -> View:
    try:
        return _core.from_capsule(array.__dlpack__(stream=stream, max_version=(1, 0)))
    except TypeError:
        return _core.from_capsule(array.__dlpack__(stream=stream))


@functools.cache
def _numpy_dtype(kind: int) -> np.dtype[Any]:
    return np.dtype(NAMES[kind])


class Library:
    """Any library with DLPack. It has no current stream, so Impel waits before it hands over a result."""

    waits = True

    converts = True
    """Whether results go through `hand_over`."""

    large_sort = 1 << 22
    """From this many items on, a sort borrows its scratch memory, unless the library waits."""

    exchange_table: object = None
    """DLPack's C functions, which replace `stream`, and `view` unless the array `is_negated`."""
    is_negated: Callable[[Array], bool] | None = None

    quick_empty: Callable[[Shape, Shape, Any], Array] | None = None
    """Replaces `empty` on the `current_gpu`. It takes one of `dtypes`, and its result has `data_ptr`."""
    current_gpu: Any = None
    dtypes: tuple[Any, ...] = ()

    def view(self, array: Array, stream: int | None = None) -> View:
        """The array's memory, ready for work on `stream`, or for None on the library's own."""
        on_gpu = array.__dlpack_device__()[0] in _DLPACK_GPUS
        return _borrow(array, (stream or LEGACY_STREAM) if on_gpu else None)

    def stream(self, device: int) -> int:
        return LEGACY_STREAM

    def empty(self, shape: Shape, strides: Shape, kind: int, like: Array, device: int) -> tuple[Array, int]:
        """A contiguous array, which has those strides, and its address."""
        made = _core.allocate(shape, kind, device)
        return made, made.address

    def upload(self, values: Array, like: Array) -> Array:
        """A NumPy array, on the GPU of `like`."""
        return like.__array_namespace__().asarray(values, device=like.device)

    def hand_over(self, made: Array, like: Array) -> Array:
        """What the caller gets for an array from `empty`."""
        return like.__array_namespace__().from_dlpack(made) if hasattr(like, "__array_namespace__") else made


class Jax(Library):
    def view(self, array: Array, stream: int | None = None) -> View:
        return super().view(array, stream).frozen()


class NumPy(Library):
    """It also takes numbers and sequences."""

    waits = False

    def view(self, array: Array, stream: int | None = None) -> View:
        array = np.asarray(array)
        try:
            if array.flags.aligned:
                return _core.from_capsule(array.__dlpack__(max_version=(1, 0)))
        except BufferError:
            pass
        if array.dtype.name == "bfloat16":
            return self.view(array.view(np.uint16)).retyped(BFLOAT16)
        if array.dtype.name not in NAMES:
            raise TypeError(f"the dtype {array.dtype} is not supported")
        # DLPack cannot describe other byte orders, or strides that are no whole items.
        return self.view(np.array(array, array.dtype.name, order="C")).frozen()

    def empty(self, shape: Shape, strides: Shape, kind: int, like: Array, device: int) -> tuple[Array, int]:
        made = np.empty(shape, _numpy_dtype(kind))
        return made, self.view(made).address

    def hand_over(self, made: Array, like: Array) -> Array:
        return made if made.ndim else made[()]


class Torch(Library):
    waits = converts = False

    def __init__(self) -> None:
        self.torch = torch = sys.modules["torch"]
        self.dtypes = tuple(getattr(torch, name) for name in NAMES)
        self.exchange_table = getattr(torch.Tensor, "__dlpack_c_exchange_api__", None)
        self.is_negated = torch.Tensor.is_neg
        # Code from `torch.compile` allocates with these, in a quarter of the time of `torch.empty`.
        # They are private, so each may be missing.
        guards = getattr(getattr(torch._C, "_dynamo", None), "guards", None)
        self.empty_on_cpu = getattr(guards, "_empty_strided_cpu", None)
        self.quick_empty = getattr(guards, "_empty_strided_cuda", None)
        self.current_gpu = getattr(torch._C, "_cuda_getDevice", torch.cuda.current_device)

    def view(self, array: Array, stream: int | None = None) -> View:
        if array.is_neg():
            return self.view(array.resolve_neg(), stream).frozen()
        if not array.is_cuda:
            return _borrow(array.detach(), None)
        with self.torch.cuda.device_of(array):
            return _borrow(array.detach(), NO_STREAM if stream is None else stream or LEGACY_STREAM)

    def stream(self, device: int) -> int:
        return int(self.torch.cuda.current_stream(device).cuda_stream)

    def empty(self, shape: Shape, strides: Shape, kind: int, like: Array, device: int) -> tuple[Array, int]:
        if device == CPU and self.empty_on_cpu:
            made = self.empty_on_cpu(shape, strides, self.dtypes[kind])
        else:
            made = self.torch.empty_strided(shape, strides, dtype=self.dtypes[kind], device=like.device)
        return made, made.data_ptr()

    def upload(self, values: Array, like: Array) -> Array:
        return self.torch.tensor(values, device=like.device)


class CuPy(Library):
    waits = converts = False

    def __init__(self) -> None:
        self.cupy: Any = sys.modules["cupy"]
        self.current_gpu = self.cupy.cuda.runtime.getDevice

    def view(self, array: Array, stream: int | None = None) -> View:
        return _borrow(array, NO_STREAM if stream is None else stream or LEGACY_STREAM)

    def stream(self, device: int) -> int:
        return int(self.cupy.cuda.get_current_stream(device).ptr)

    def empty(self, shape: Shape, strides: Shape, kind: int, like: Array, device: int) -> tuple[Array, int]:
        if device == self.current_gpu():
            made = self.cupy.empty(shape, _numpy_dtype(kind))
        else:
            with like.device:
                made = self.cupy.empty(shape, _numpy_dtype(kind))
        return made, made.data.ptr

    def upload(self, values: Array, like: Array) -> Array:
        with like.device:
            return self.cupy.asarray(values)


_BY_PACKAGE = {"numpy": NumPy, "torch": Torch, "cupy": CuPy, "jax": Jax, "jaxlib": Jax}


@functools.cache
def _instance(library: type[Library]) -> Library:
    return library()


def library_of(array_type: Any) -> Library:
    for base in array_type.__mro__:
        if library := _BY_PACKAGE.get(base.__module__.partition(".")[0]):
            return _instance(library)
    return _instance(Library if hasattr(array_type, "__dlpack__") else NumPy)


def synchronize(x: Array) -> None:
    """Waits for the current stream of x's device. Raises ValueError for bad offsets or bins there."""
    _core.synchronize(x)
