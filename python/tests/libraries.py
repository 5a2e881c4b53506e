"""The array libraries that the tests run on, each as a way there from NumPy and a way back."""

import dataclasses
import os
from collections.abc import Callable
from typing import Any

import ml_dtypes
import numpy as np
import pytest

BFLOAT16 = np.dtype(ml_dtypes.bfloat16)
EMULATED = "IMPEL_EMULATED_KERNELS" in os.environ


@dataclasses.dataclass
class Library:
    put: Callable[[Any], Any]
    get: Callable[[Any], Any]
    array_type: Any
    has_bfloat16: bool = True


def _torch(device: str) -> Library:
    torch = pytest.importorskip("torch")
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("there is no GPU")

    def put(x: Any) -> Any:
        if x.dtype == BFLOAT16:
            return put(x.view(np.int16)).view(torch.bfloat16)
        return torch.from_numpy(x.copy("K")).to(device)

    def get(x: Any) -> Any:
        return get(x.view(torch.int16)).view(BFLOAT16) if x.dtype == torch.bfloat16 else x.cpu().numpy()

    return Library(put, get, torch.Tensor)


def _cupy() -> Library:
    if EMULATED:
        import emulated_cupy  # noqa: F401
    cupy = pytest.importorskip("cupy")
    if not cupy.is_available():
        pytest.skip("there is no GPU")
    return Library(cupy.asarray, cupy.asnumpy, cupy.ndarray, has_bfloat16=EMULATED)


def _jax() -> Library:
    jax = pytest.importorskip("jax")
    jax.config.update("jax_enable_x64", True)
    return Library(jax.numpy.asarray, np.asarray, jax.Array)


LIBRARIES: dict[str, Callable[[], Library]] = {
    "numpy": lambda: Library(lambda x: x, np.asarray, (np.ndarray, np.generic)),
    "torch_cpu": lambda: _torch("cpu"),
    "torch_gpu": lambda: _torch("cuda"),
    "cupy": _cupy,
    "jax": _jax,
}
