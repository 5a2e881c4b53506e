"""Stands in for CuPy where the emulator is the GPU. Work stays queued in its stream until the host waits."""

import contextlib
import ctypes
import sys
import types
from collections.abc import Iterator
from typing import Any

import ml_dtypes
import numpy as np

cuda_runtime = ctypes.CDLL(None)
ctypes.pythonapi.PyCapsule_GetPointer.restype = ctypes.c_void_p
ctypes.pythonapi.PyCapsule_GetPointer.argtypes = [ctypes.py_object, ctypes.c_char_p]

stream = ctypes.c_void_p()
cuda_runtime.cudaStreamCreateWithFlags(ctypes.byref(stream), 1)
_in_use: list[Any] = []
_devices = [0]
"""The last is the current one."""


class ndarray:
    __module__ = "cupy"

    def __init__(self, memory: Any, ordinal: int = 0) -> None:
        self.memory, self.ordinal = memory, ordinal
        _in_use.append(memory)

    @property
    def data(self) -> Any:
        return types.SimpleNamespace(ptr=self.memory.ctypes.data)

    @property
    @contextlib.contextmanager
    def device(self) -> Iterator[None]:
        _devices.append(self.ordinal)
        yield
        _devices.pop()

    def __getitem__(self, index: Any) -> "ndarray":
        return ndarray(self.memory[index], self.ordinal)

    def __dlpack__(self, stream: int, max_version: tuple[int, int]) -> Any:
        brain = self.memory.dtype == ml_dtypes.bfloat16
        capsule = (self.memory.view(np.uint16) if brain else self.memory).__dlpack__(max_version=max_version)
        tensor = ctypes.pythonapi.PyCapsule_GetPointer(capsule, b"dltensor_versioned") + 32
        (ctypes.c_int32 * 2).from_address(tensor + 8)[:] = (2, self.ordinal)
        if brain:
            ctypes.c_uint8.from_address(tensor + 20).value = 4
        return capsule


def asnumpy(array: ndarray) -> Any:
    cuda_runtime.cudaStreamSynchronize(stream)
    _in_use.clear()
    return array.memory


def empty(shape: tuple[int, ...], dtype: Any) -> ndarray:
    memory = np.empty(shape, dtype)
    memory.reshape(-1).view(np.uint8).fill(0xA5)
    return ndarray(memory, _devices[-1])


sys.modules["cupy"] = types.SimpleNamespace(
    ndarray=ndarray,
    asarray=ndarray,
    asnumpy=asnumpy,
    empty=empty,
    is_available=lambda: True,
    cuda=types.SimpleNamespace(
        get_current_stream=lambda _: types.SimpleNamespace(ptr=stream.value),
        runtime=types.SimpleNamespace(getDevice=lambda: _devices[-1]),
    ),
)
