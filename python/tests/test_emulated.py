"""What only the emulator can show without a GPU: streams, waits, graphs and the cache of kernels."""

import ctypes
import os
import subprocess
import sys
import types
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import impel
from impel._libraries import library_of
from impel._types import NAMES
from libraries import EMULATED

if not EMULATED:
    pytest.skip("scripts/test-python runs these on the emulator", allow_module_level=True)

from emulated_cupy import asnumpy, cuda_runtime, empty, ndarray, stream


def test_a_call_is_one_launch_on_the_current_stream_and_no_wait() -> None:
    x, total = ndarray(np.ones(50_000, np.float32)), ndarray(np.zeros((), np.float32))
    waits, launches = cuda_runtime.emulated_waits(), cuda_runtime.emulated_launches()
    impel.sum(x, out=total)
    assert (cuda_runtime.emulated_waits(), cuda_runtime.emulated_launches()) == (waits, launches + 1)
    assert total.memory == 0
    assert asnumpy(total) == 50_000


def test_a_histogram_writes_its_edges_in_the_launch_that_counts() -> None:
    x, launches = np.arange(1000, dtype=np.float32), cuda_runtime.emulated_launches()
    found = impel.histogram(ndarray(x), 2048, (0, 1000))
    assert cuda_runtime.emulated_launches() == launches + 1
    for ours, theirs in zip(found, np.histogram(x, 2048, (0, 1000)), strict=True):
        assert (asnumpy(ours) == theirs).all()


@pytest.mark.parametrize("quick", [False, True])
def test_a_result_is_on_the_device_of_its_input(quick: bool, monkeypatch: pytest.MonkeyPatch) -> None:
    class Unseen(ndarray):
        """The extension looks for the allocator once for each type."""

    def quick_empty(shape: tuple[int, ...], _: tuple[int, ...], dtype: str) -> Any:
        made: Any = empty(shape, dtype)
        made.data_ptr = lambda: made.data.ptr
        return made

    if quick:
        monkeypatch.setattr(library_of(ndarray), "quick_empty", quick_empty)
        monkeypatch.setattr(library_of(ndarray), "dtypes", tuple(NAMES))
    other = ctypes.c_void_p()
    cuda_runtime.cudaSetDevice(1)
    cuda_runtime.cudaStreamCreateWithFlags(ctypes.byref(other), 1)
    cuda_runtime.cudaSetDevice(0)
    streams = [types.SimpleNamespace(ptr=each.value) for each in (stream, other)]
    monkeypatch.setattr(sys.modules["cupy"].cuda, "get_current_stream", streams.__getitem__)
    for ordinal, each in enumerate((stream, other)):
        total = impel.sum(Unseen(np.ones(5000, np.float32), ordinal))
        cuda_runtime.cudaStreamSynchronize(each)
        assert (total.ordinal, total.memory) == (ordinal, 5000)
        assert hasattr(total, "data_ptr") == (quick and ordinal == 0)


def test_an_input_of_another_library_is_told_the_stream() -> None:
    class Foreign:
        def __dlpack_device__(self) -> tuple[int, int]:
            return (2, 0)

        def __dlpack__(self, **options: Any) -> Any:
            told.append(options["stream"])
            return x.__dlpack__(**options)

    told: list[int] = []
    x = ndarray(np.arange(3, dtype=np.float32))
    assert asnumpy(impel.searchsorted(x, Foreign())).tolist() == [0, 1, 2]
    assert told == [stream.value]


def test_calls_replay_in_a_graph() -> None:
    x = ndarray(np.zeros(20_000, np.float32))
    graph, ready = ctypes.c_void_p(), ctypes.c_void_p()
    cuda_runtime.cudaStreamBeginCapture(stream, 0)
    keys, total, (counts, _) = impel.sort(x), impel.sum(x), impel.histogram(x, 2048, (0, 1))
    with pytest.raises(ValueError, match="cannot be captured"):
        impel.synchronize(x)
    cuda_runtime.cudaStreamEndCapture(stream, ctypes.byref(graph))
    cuda_runtime.cudaGraphInstantiate(ctypes.byref(ready), graph, ctypes.c_uint64(0))
    x.memory[:] = np.arange(20_000) % 5 / 4
    cuda_runtime.cudaGraphLaunch(ready, stream)
    assert asnumpy(total) == 10_000
    assert (keys.memory == np.sort(x.memory)).all()
    assert (counts.memory == np.histogram(x.memory, 2048, (0, 1))[0]).all()


def test_a_large_sort_borrows_from_the_library(monkeypatch: pytest.MonkeyPatch) -> None:
    def lend(shape: tuple[int, ...], dtype: object) -> ndarray:
        if not sizes:
            sizes.append(0)
            raise MemoryError("the library's own error")
        sizes.append(shape[0])
        return empty(shape, dtype)

    sizes: list[int] = []
    x = np.random.default_rng(0).random(20_000, np.float32)
    out = empty(x.shape, "float32")
    monkeypatch.setattr("impel._libraries.Library.large_sort", x.size)
    monkeypatch.setattr(sys.modules["cupy"], "empty", lend)
    with pytest.raises(MemoryError, match="own error"):
        impel.sort(ndarray(x), out=out)
    assert (asnumpy(impel.sort(ndarray(x), out=out)) == np.sort(x)).all()
    assert sum(sizes) > x.nbytes


def test_another_library_on_another_device() -> None:
    class Foreign:
        def __dlpack_device__(self) -> tuple[int, int]:
            return (2, 1)

        __dlpack__ = ndarray(np.ones(5000, np.float32), ordinal=1).__dlpack__

    total = impel.sum(Foreign())
    assert total.__dlpack_device__() == (2, 1)
    out = ndarray(np.zeros((), np.float32), ordinal=1)
    assert impel.sum(Foreign(), out=out).memory == 5000  # it has waited
    device = ctypes.c_int(-1)
    cuda_runtime.cudaGetDevice(ctypes.byref(device))
    assert device.value == 0


def run_at_once(cache: Path, processes: int = 1, **environment: str) -> list[str]:
    """Launches one small kernel in new processes. Returns the last line that each printed."""
    program = (
        "import impel, numpy, emulated_cupy as cupy; x = cupy.ndarray(numpy.ones((32, 2), 'f4'));"
        "print(cupy.asnumpy(impel.sum(x, 1))[0], 'libnvrtc' in open('/proc/self/maps').read())"
    )
    environment = os.environ | environment | {"IMPEL_CACHE_DIR": str(cache)}
    options = {
        "stdout": subprocess.PIPE,
        "stderr": subprocess.STDOUT,
        "cwd": Path(__file__).parent,
        "text": True,
    }
    started = [
        subprocess.Popen([sys.executable, "-c", program], env=environment, **options)
        for _ in range(processes)
    ]
    return [each.communicate()[0].splitlines()[-1] for each in started]


def test_the_disk_cache(tmp_path: Path) -> None:
    compiled, cached = ["2.0 True"], ["2.0 False"]
    cache = tmp_path / "new" / "folder"
    assert set(run_at_once(cache, 2)) <= {*compiled, *cached}
    (entry,) = cache.iterdir()
    assert run_at_once(cache) == cached

    damaged = bytearray(entry.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    entry.write_bytes(damaged)
    assert run_at_once(cache) == compiled
    assert run_at_once(cache) == cached
    assert run_at_once(entry / "cannot be written") == compiled
    assert "set IMPEL_CUDA_HOME" in run_at_once(cache, IMPEL_CUDA_HOME=str(tmp_path))[0]
