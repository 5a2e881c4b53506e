"""Each family of kernels through NVRTC, on a GPU or the emulator. Each new kernel costs seconds."""

import itertools

import numpy as np
import pytest
from numpy.random import Generator

import impel
from cases import expect, items, offsets_in, run
from libraries import Library


def test_sums(gpu: Library, rng: Generator) -> None:
    x, offsets = items(rng, (60_000,), "float32", special=False), offsets_in(rng, 60_000, "int32")
    expect(gpu, run(gpu, impel.sum, x), x.sum())
    expect(gpu, run(gpu, impel.sum, x.reshape(32, -1), 0), x.reshape(32, -1).sum(0))
    sums = np.array([x[begin:end].sum() for begin, end in itertools.pairwise(offsets)])
    expect(gpu, run(gpu, impel.sum, x, offsets=offsets), sums)


def test_a_maximum_keeps_nan(gpu: Library, rng: Generator) -> None:
    x = -rng.random((3, 5000))
    x[1, 77] = np.nan
    expect(gpu, run(gpu, impel.max, x, 1), x.max(1))


def test_scans(gpu: Library, rng: Generator) -> None:
    x = items(rng, (3, 9000), "int8")
    expect(gpu, run(gpu, impel.cumsum, x), x.cumsum())
    expected = np.concatenate([each.cumsum() for each in np.split(x[0], [7, 7, 5000])])
    expect(gpu, run(gpu, impel.cumsum, x[0], offsets=[0, 7, 7, 5000, 9000]), expected)


def test_operators_as_source(gpu: Library, rng: Generator) -> None:
    x = items(rng, (2, 5000), "float16", special=False)
    before = np.insert(x, 0, 7, 1)[:, :-1]
    expect(gpu, run(gpu, impel.scan, x, "if (false) return a; return b;", 7, exclusive=True, axis=1), before)
    expect(gpu, run(gpu, impel.select, x, "x > 0 && x < 2"), x[(x > 0) & (x < 2)])
    for op, expected in [("a - b", x[0] - x[1]), ("b - a", x[1] - x[0])]:
        expect(gpu, run(gpu, impel.transform, x[0], x[1], op=op, dtype="float64"), expected.astype("float64"))


def test_an_operator_that_does_not_compile(gpu: Library) -> None:
    with pytest.raises(impel.CompileError, match=r'operator\(1\): error: identifier "y" is undefined'):
        run(gpu, impel.transform, np.ones(3), op="x + y")


def test_runs(gpu: Library, rng: Generator) -> None:
    keys = np.sort(items(rng, (9000,), "float32"))
    values = items(rng, keys.shape, "int16")
    firsts, heads = np.unique(keys, return_index=True)
    expect(
        gpu,
        run(gpu, impel.reduce_by_key, keys, values, dtype="int64"),
        (firsts, np.add.reduceat(values, heads)),
    )


def test_sorts(gpu: Library, rng: Generator) -> None:
    x = items(rng, (20_000,), "float32")
    expect(gpu, run(gpu, impel.unique, x, False, True), np.unique(x, return_inverse=True))
    order = np.lexsort((-x, ~np.isnan(x)))[:50]
    expect(gpu, run(gpu, impel.topk, x, 50), (x[order], order))


def test_a_nan_passes_a_tight_bound(gpu: Library) -> None:
    x = np.ones(100_000, np.float32)
    x[np.arange(0, len(x), 4096)[:, None] + np.arange(3)] = 5
    places = np.array([57_899, 86_571, 0])
    x[places[:2]] = np.nan
    expect(gpu, run(gpu, impel.topk, x, 3), (x[places], places))


def test_histograms(gpu: Library, rng: Generator) -> None:
    x = rng.random(30_000, np.float32)
    expect(gpu, run(gpu, impel.histogram, x, 2048, (0, 1)), np.histogram(x, 2048, (0, 1)))
    expect(gpu, run(gpu, impel.histogram, x, 9000), np.histogram(x, 9000))
    rows, weights = x.reshape(3, -1), items(rng, (3, 10_000), "float64", special=False)
    sums = np.array(
        [np.histogram(row, 7, (0, 1), weights=each)[0] for row, each in zip(rows, weights, strict=True)]
    )
    expect(
        gpu,
        run(gpu, impel.histogram, rows, 7, (0, 1), weights=weights, axis=1),
        (sums, np.histogram_bin_edges(x, 7, (0, 1))),
    )
    edges = [0.0, 0.3, float(x.max())]
    expect(gpu, run(gpu, impel.histogram, x, edges), np.histogram(x, edges))
    with pytest.raises(ValueError, match="edges"):
        impel.synchronize(run(gpu, impel.histogram, x, edges[::-1])[0])


def test_bad_offsets_show_at_the_next_wait(gpu: Library) -> None:
    sums = run(gpu, impel.sum, np.ones(9, np.float32), offsets=np.array([0, 5, 2, 99]))
    with pytest.raises(ValueError, match="offsets"):
        impel.synchronize(sums)
    impel.synchronize(sums)


def test_numbers_are_brought_to_the_device(gpu: Library) -> None:
    x = np.arange(9, dtype=np.float32)
    expect(gpu, run(gpu, impel.searchsorted, x, np.float32(2.5)), np.int64(3))


def test_devices_must_match(gpu: Library) -> None:
    x = np.ones(3)
    with pytest.raises(ValueError, match="v is on the CPU, but the first array is on GPU 0"):
        impel.searchsorted(gpu.put(x), x)
    with pytest.raises(ValueError, match="v is on GPU 0, but the first array is on the CPU"):
        impel.searchsorted(x, gpu.put(x))


def test_torch_streams_and_graphs() -> None:
    torch = pytest.importorskip("torch")
    if not torch.cuda.is_available():
        pytest.skip("there is no GPU")
    with torch.cuda.stream(torch.cuda.Stream()):
        x = torch.zeros(1 << 20, device="cuda")
        impel.cumsum(impel.sort(x))
        torch.cuda._sleep(10**8)
        assert impel.sum(x.add_(1)).item() == len(x)
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        y = impel.cumsum(impel.sort(x))
    x.fill_(2)
    graph.replay()
    assert y[-1].item() == 2 * len(x)
