"""One call: from the caller's arrays to contiguous views, and back."""

import math
from typing import TypeAlias

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from . import _core
from ._core import View
from ._libraries import CPU, library_of
from ._types import INT8, INT32, INT64, NAMES, UINT8, UINT64, Array

Shape: TypeAlias = tuple[int, ...]

LARGE_SORT = 1 << 22


def move_last(view: View, axes: Shape) -> View:
    """The view with these axes at the end."""
    shape, strides = view.shape, view.strides
    order = [axis for axis in range(len(shape)) if axis not in axes] + list(axes)
    return view.restrided(tuple(shape[i] for i in order), tuple(strides[i] for i in order))


def broadcast(view: View, shape: Shape) -> View:
    strides = tuple(0 if size == 1 else stride for size, stride in zip(view.shape, view.strides, strict=True))
    return view.restrided(shape, (0,) * (len(shape) - len(strides)) + strides)


def _place(device: int) -> str:
    return "the CPU" if device == CPU else f"GPU {device}"


class Call:
    """The first array decides the library, the device and the stream."""

    __slots__ = ("copies", "first", "inputs", "library", "like", "on")

    def __init__(self, array: Array) -> None:
        self.library = library = library_of(type(array))  # type: ignore[arg-type]
        self.like = array
        self.first = first = library.view(array)
        device = first.device
        self.on = (device, 0 if device == CPU else library.stream(device), None)
        self.inputs = [first]
        self.copies: list[tuple[View, View]] = []

    def _view(self, array: Array, name: str) -> View:
        library = library_of(type(array))  # type: ignore[arg-type]
        device, stream, _ = self.on
        view = library.view(array, None if library is self.library or device == CPU else stream)
        if view.device != device:
            raise ValueError(
                f"{name} is on {_place(view.device)}, but the first array is on {_place(device)}"
            )
        return view

    def input(self, array: Array, name: str) -> View:
        """Another input. Numbers and sequences are brought to the device."""
        if self.on[0] != CPU and (isinstance(array, np.generic) or not hasattr(array, "__dlpack__")):
            array = self.library.upload(np.asarray(array), self.like)
        self.inputs.append(view := self._view(array, name))
        return view

    def empty(self, shape: Shape, kind: int) -> tuple[Array, View]:
        return self.library.empty(shape, kind, self.like, self.on[0])

    def on_with_scratch(self) -> "_core.Policy":
        """For a sort. Impel's pool shrinks at each wait, so a large one borrows from the library's cache."""
        if self.first.size < LARGE_SORT or self.library.waits:
            return self.on
        return self.on[0], self.on[1], lambda size: self.empty((size,), UINT8)[1]

    def packed(self, view: View, kind: int | None = None) -> View:
        """The view if it is contiguous and of that type, or else such a copy."""
        if view.is_packed and (kind is None or kind == view.type):
            return view
        _, copy = self.empty(view.shape, view.type if kind is None else kind)
        _core.copy(self.on, view, copy)
        return copy

    def output(self, out: Array, shape: Shape, kind: int, axis: int | None = None) -> tuple[Array, View]:
        """A result's array, and where to compute it: contiguous, with `axis` last, apart from inputs."""
        if out is None:
            array, view = self.empty(shape, kind)
            if axis is None:
                return array, view
        else:
            array, view = out, self._checked(out, shape, kind)
        if axis is not None:
            view = move_last(view, (axis,))
        if view.is_packed and not any(map(view.may_overlap, self.inputs)):
            return array, view
        _, work = self.empty(view.shape, kind)
        self.copies.append((work, view))
        return array, work

    def out_view(self, out: Array) -> View:
        if not hasattr(out, "__dlpack__"):
            raise TypeError(f"out must be an array, not {type(out).__name__}")
        return self._view(out, "out")

    def _checked(self, out: Array, shape: Shape, kind: int) -> View:
        view = self.out_view(out)
        if view.type != kind:
            raise TypeError(f"out must have the dtype {NAMES[kind]}, not {NAMES[view.type]}")
        if view.shape != shape:
            raise ValueError(f"out must have the shape {shape}, not {view.shape}")
        repeats = any(size > 1 and stride == 0 for size, stride in zip(shape, view.strides, strict=True))
        if view.read_only or (repeats and view.size > 0):
            raise ValueError("out cannot be written in place")
        return view

    def offsets(self, offsets: Array, axis: object) -> View:
        if len(self.first.shape) != 1 or axis not in (None, 0, -1):
            raise ValueError("offsets need an array with one axis")
        view = self.input(offsets, "offsets")
        if len(view.shape) != 1 or view.size == 0:
            raise ValueError("offsets must have one axis, and one more item than there are segments")
        if not INT8 <= view.type <= UINT64:
            raise TypeError(f"offsets must be integers, not {NAMES[view.type]}")
        return self.packed(view, INT32 if view.type == INT32 else INT64)

    def rows(self, axis: int | None, offsets: Array) -> "tuple[View, _core.Segments, Shape, int | None]":
        """For a call along an axis: items, segments, the result's shape, and the axis if not last."""
        first = self.first
        if offsets is not None:
            return self.packed(first), self.offsets(offsets, axis), first.shape, None
        if axis is None:
            return self.packed(first), (1, first.size), (first.size,), None
        shape = first.shape
        axis = normalize_axis_index(axis, len(shape))
        rows = (math.prod(shape[:axis] + shape[axis + 1 :]), shape[axis])
        if axis == len(shape) - 1:
            return self.packed(first), rows, shape, None
        return self.packed(move_last(first, (axis,))), rows, shape, axis

    def leading(self, array: Array, view: View, count: int, out: Array = None) -> Array:
        """The first `count` items of a buffer, as a result."""
        if out is not None:
            room = self.out_view(out)
            self._checked(out, (max(count, room.size),), view.type)
            _core.copy(self.on, view.restrided((count,), (1,)), room.restrided((count,), room.strides))
            return self.finish(out, out)[:count]
        # A slice would keep all of the buffer alive.
        if self.library.waits or count < view.size // 2:
            array, exact = self.empty((count,), view.type)
            _core.copy(self.on, view.restrided((count,), (1,)), exact)
            return self.finish(array)
        return array[:count]

    def finish(self, array: Array, out: Array = None) -> Array:
        """Completes the call, and gives the caller's form of one of its results."""
        while self.copies:
            _core.copy(self.on, *self.copies.pop())
        if self.library.waits:
            _core.synchronize(self.on)
        return self.library.hand_over(array, self.like) if out is None else out


def synchronize(x: Array) -> None:
    """Waits for the current stream of x's device. Raises ValueError for bad offsets or bins there."""
    _core.synchronize(Call(x).on)
