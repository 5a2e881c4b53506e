"""What Impel needs of each array library: its arrays' memory, its current stream, and new arrays."""

import functools
import sys
from typing import Any

import numpy as np

from . import _core
from ._core import View
from ._types import BFLOAT16, NAMES, Array

CPU = -1
NO_STREAM = -1
LEGACY_STREAM = 1
_DLPACK_GPUS = (2, 13)


def _borrow(array: Array, stream: int | None) -> View:
    try:
        return _core.from_capsule(array.__dlpack__(stream=stream, max_version=(1, 0)))
    except TypeError:
        return _core.from_capsule(array.__dlpack__(stream=stream))


class Library:
    """Any library with DLPack. It has no current stream, so Impel waits before it hands over a result."""

    waits = True

    def view(self, array: Array, stream: int | None = None) -> View:
        """The array's memory, ready for work on `stream`, or for None on the library's own."""
        on_gpu = array.__dlpack_device__()[0] in _DLPACK_GPUS
        return _borrow(array, (stream or LEGACY_STREAM) if on_gpu else None)

    def stream(self, device: int) -> int:
        return LEGACY_STREAM

    def empty(self, shape: tuple[int, ...], kind: int, like: Array, device: int) -> tuple[Array, View]:
        made = _core.allocate(shape, kind, device)
        return made, made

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

    def empty(self, shape: tuple[int, ...], kind: int, like: Array, device: int) -> tuple[Array, View]:
        made = np.empty(shape, NAMES[kind])
        return made, self.view(made)

    def hand_over(self, made: Array, like: Array) -> Array:
        return made if made.ndim else made[()]


class Torch(Library):
    waits = False

    def __init__(self) -> None:
        self.torch: Any = sys.modules["torch"]
        self.dtypes = [getattr(self.torch, name) for name in NAMES]
        # This table of C functions is several microseconds faster than `__dlpack__`.
        table = getattr(self.torch.Tensor, "__dlpack_c_exchange_api__", None)
        self.table = table if table is not None and _core.can_exchange(table) else None

    def view(self, array: Array, stream: int | None = None) -> View:
        if array.is_neg():
            return self.view(array.resolve_neg(), stream).frozen()
        if stream is not None and array.is_cuda:
            return super().view(array.detach(), stream)
        if self.table is not None:
            return _core.from_exchange(self.table, array)
        return _borrow(array.detach(), NO_STREAM if array.is_cuda else None)

    def stream(self, device: int) -> int:
        if self.table is not None:
            return _core.exchange_stream(self.table, device)
        return int(self.torch.cuda.current_stream(device).cuda_stream)

    def empty(self, shape: tuple[int, ...], kind: int, like: Array, device: int) -> tuple[Array, View]:
        made = self.torch.empty(shape, dtype=self.dtypes[kind], device=like.device)
        return made, self.view(made)

    def upload(self, values: Array, like: Array) -> Array:
        return self.torch.tensor(values, device=like.device)

    def hand_over(self, made: Array, like: Array) -> Array:
        return made


class CuPy(Library):
    waits = False

    def __init__(self) -> None:
        self.cupy: Any = sys.modules["cupy"]

    def view(self, array: Array, stream: int | None = None) -> View:
        return _borrow(array, NO_STREAM if stream is None else stream or LEGACY_STREAM)

    def stream(self, device: int) -> int:
        return int(self.cupy.cuda.get_current_stream(device).ptr)

    def empty(self, shape: tuple[int, ...], kind: int, like: Array, device: int) -> tuple[Array, View]:
        with like.device:
            made = self.cupy.empty(shape, NAMES[kind])
        return made, self.view(made)

    def upload(self, values: Array, like: Array) -> Array:
        with like.device:
            return self.cupy.asarray(values)

    def hand_over(self, made: Array, like: Array) -> Array:
        return made


_BY_PACKAGE = {"numpy": NumPy, "torch": Torch, "cupy": CuPy, "jax": Jax, "jaxlib": Jax}


@functools.cache
def _instance(library: type[Library]) -> Library:
    return library()


@functools.cache
def library_of(array_type: Any) -> Library:
    for base in array_type.__mro__:
        if library := _BY_PACKAGE.get(base.__module__.partition(".")[0]):
            return _instance(library)
    return _instance(Library if hasattr(array_type, "__dlpack__") else NumPy)
