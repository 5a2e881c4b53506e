"""Outputs, unusual inputs and errors, on NumPy."""

import concurrent.futures
import sys
import threading
import time
from collections.abc import Callable

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import impel

X = np.arange(6, dtype=np.float32)
X.flags.writeable = False


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (TypeError, "not supported", lambda: impel.sum(X.astype(np.complex64))),
        (TypeError, "not supported", lambda: impel.sort(np.array(["a"]))),
        (TypeError, "not supported", lambda: impel.sum(X, dtype=complex)),
        (TypeError, "bitwise", lambda: impel.reduce(X, "a & b")),
        (TypeError, "integers", lambda: impel.sum(X, offsets=X)),
        (TypeError, "float32", lambda: impel.sort(X, out=np.empty(6))),
        (TypeError, "an array", lambda: impel.sort(X, out=[0] * 6)),
        (TypeError, "an array, not float32", lambda: impel.sum(X, out=X[0])),
        (TypeError, "number or edges", lambda: impel.histogram(X, "auto")),
        (TypeError, "bool", lambda: impel.select(X, X)),
        (ValueError, "a segment", lambda: impel.sum(X, offsets=[0, 4, 2])),
        (ValueError, "a segment", lambda: impel.cumsum(X, offsets=[0, 7])),
        (ValueError, "a segment", lambda: impel.sort(X, offsets=[-1, 2])),
        (ValueError, "one more", lambda: impel.sum(X, offsets=np.zeros(0, int))),
        (ValueError, "one axis", lambda: impel.sum(X.reshape(2, 3), offsets=[0, 1])),
        (ValueError, "shape", lambda: impel.cumsum(X, out=np.empty(5))),
        (ValueError, "shape", lambda: impel.select(X, "x > 1", out=np.empty(3, np.float32))),
        (ValueError, "written", lambda: impel.sort(X, out=X)),
        (
            ValueError,
            "written",
            lambda: impel.sort(X, out=np.lib.stride_tricks.as_strided(X.copy(), strides=(0,))),
        ),
        (ValueError, "one axis", lambda: impel.sum(X, 1, offsets=[0, 1])),
        (ValueError, r"one shape, not \(6,\) and \(5,\)", lambda: impel.sort_by_key(X, X[1:])),
        (ValueError, "one length", lambda: impel.scan_by_key(X, X[1:])),
        (ValueError, "mask must have the shape", lambda: impel.select(X, [True])),
        (ValueError, "cannot search", lambda: impel.searchsorted(X[0], X)),
        (ValueError, "cannot search", lambda: impel.searchsorted(X.reshape(2, 3), X[:2])),
        (ValueError, "cannot search", lambda: impel.searchsorted(X.reshape(2, 3), X.reshape(3, 2))),
        (ValueError, "broadcast", lambda: impel.transform(X, X[1:], op="add")),
        (ValueError, "weights must have", lambda: impel.histogram(X, weights=X[1:])),
        (ValueError, "two items", lambda: impel.histogram(X, [1])),
        (ValueError, "must be a number", lambda: impel.histogram(X, [1, 2], axis=0)),
        (ValueError, "repeated axis", lambda: impel.sum(X, (0, -1))),
        (ValueError, "no items", lambda: impel.min(X[:0])),
        (ValueError, "out of range", lambda: impel.topk(X, 7)),
        (ValueError, "needs a GPU", lambda: impel.reduce(X, "a + 2 * b", 0)),
        (ValueError, "needs a GPU", lambda: impel.select(X, "x * x > 2")),
        (ValueError, "range", lambda: impel.histogram(X, 3, (1, 0))),
        (ValueError, "not finite", lambda: impel.histogram(np.array([0, np.nan]))),
        (ValueError, "not finite", lambda: impel.histogram(np.array([0, np.inf]))),
        (ValueError, "decrease", lambda: impel.histogram(X, [0, 2, 1])),
        (ValueError, "NaN", lambda: impel.histogram(X, [0, np.nan])),
        (np.exceptions.AxisError, "axis", lambda: impel.sum(X, 1)),
        (np.exceptions.AxisError, "axis", lambda: impel.sort(X, -2)),
        (OverflowError, "int8", lambda: impel.reduce(X.astype(np.int8), init=300)),
    ],
)
def test_refusals(error: type[Exception], words: str, call: Callable[[], object]) -> None:
    with pytest.raises(error, match=words):
        call()


def test_out_may_be_strided_or_overlap_the_input() -> None:
    x = np.array([5, 3, 4, 1, 2, 0])
    assert impel.sort(x, out=x) is x
    assert_array_equal(x, range(6))
    impel.cumsum(x[:5], out=x[1:])
    assert_array_equal(x, [0, 0, 1, 3, 6, 10])
    impel.sum(x.reshape(3, 2), 1, out=x[::-2])
    assert_array_equal(x, [0, 16, 1, 4, 6, 0])
    assert_array_equal(impel.select(x, "x > 1", out=x), [16, 4, 6])
    assert_array_equal(x, [16, 4, 6, 4, 6, 0])


def test_out_may_overlap_another_input() -> None:
    needles = np.array([4, 1, 3])
    assert_array_equal(impel.searchsorted(np.arange(0, 10, 2), needles, out=needles), [2, 1, 2])


def test_topk_into_outputs_along_the_first_axis() -> None:
    out = np.empty((1, 3), np.float32), np.empty((1, 3), np.int64)
    found = impel.topk(X.reshape(2, 3), 1, np.int8(0), out=out)
    assert found.values is out[0] and found.indices is out[1]
    assert_array_equal(out, [[[3, 4, 5]], [[1, 1, 1]]])


def test_a_short_result_does_not_keep_a_long_buffer() -> None:
    for count, owns in [(2, True), (5, False), (6, True)]:
        found = impel.unique(np.minimum(X, count - 1))
        assert_array_equal(found, X[:count])
        assert found.flags.owndata == owns


def test_histograms_of_rows() -> None:
    counts, edges = impel.histogram(np.empty((0, 3)), 4, (0, 1), axis=1)
    assert counts.shape == (0, 4)
    assert_array_equal(edges, np.linspace(0, 1, 5))
    x = X.reshape(3, 2)
    counts, edges = impel.histogram(x, np.int8(2), weights=x, axis=0)
    assert_array_equal(counts, [[2, 4], [1, 8]])
    assert_array_equal(edges, [0, 2.5, 5])


def test_a_wider_out_is_the_accumulator() -> None:
    assert impel.sum(np.full(3, 60000, np.float16), out=np.empty((), np.float32)) == 180000


def test_arrays_that_dlpack_cannot_describe() -> None:
    records = np.zeros(6, [("flag", "u1"), ("x", "f4")])
    records["x"] = X
    unaligned = np.frombuffer(b"\0" + X.tobytes(), np.float32, offset=1)
    for x in [records["x"], X.astype(">f4"), unaligned, X.tolist()]:
        assert impel.sum(x) == 15
    assert impel.sum(np.float32(2)) == 2
    assert impel.sum(np.broadcast_to(X, (4, 6))) == 60


def test_many_axes() -> None:
    x = np.arange(2**10).reshape((2,) * 10).T
    assert_array_equal(impel.cumsum(x), np.cumsum(x))
    x = X.reshape(2, *(1,) * 62, 3)
    for axis in [None, 0, 63, (63, 5)]:
        assert_array_equal(impel.sum(x, axis), x.sum(axis), strict=True)


def test_counts_beyond_32_bits() -> None:
    assert impel.sum(np.zeros(2**32 + 1, np.uint8), initial=1) == 1


def test_references_are_given_back() -> None:
    x = X.copy()
    before = sys.getrefcount(x)
    impel.unique(x), impel.histogram(x), impel.sort(x, out=x)
    assert sys.getrefcount(x) == before
    for result in [impel.sort(x), impel.cumsum(x.reshape(2, 3), 0), impel.unique(x)]:
        fresh = np.empty(1)
        assert sys.getrefcount(result) == sys.getrefcount(fresh) + 1  # the list has one


def test_threads_run_beside_a_call() -> None:
    x = np.random.default_rng(0).random(1 << 22)
    done = threading.Event()
    ticks = 0
    with concurrent.futures.ThreadPoolExecutor() as pool:
        future = pool.submit(impel.argsort, x)
        future.add_done_callback(lambda _: done.set())
        while not done.is_set():
            time.sleep(0.001)
            ticks += 1
    assert ticks > 5
    assert_array_equal(future.result(), np.argsort(x, stable=True))


def test_sorts_take_a_kind():
    assert impel.argsort(np.array([2, 1, 1]), kind="stable").tolist() == [1, 2, 0]
    assert impel.sort(np.array([2, 1]), -1, "quicksort").tolist() == [1, 2]
