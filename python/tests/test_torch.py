"""The ways to PyTorch's memory: DLPack's table and the private allocators, and those that replace them."""

import sys
import types
from typing import Any

import pytest

import impel
from impel._libraries import CPU, Torch, library_of
from impel._types import FLOAT32, NAMES


@pytest.fixture(params=["cpu", "cuda"])
def device(request: pytest.FixtureRequest) -> str:
    if request.param == "cuda" and not pytest.importorskip("torch").cuda.is_available():
        pytest.skip("there is no GPU")
    return request.param


@pytest.fixture
def torch() -> Any:
    return pytest.importorskip("torch")


@pytest.mark.parametrize("private", [True, False])
def test_results_are_ordinary_tensors(
    torch: Any, device: str, private: bool, monkeypatch: pytest.MonkeyPatch
) -> None:
    class Unseen(torch.Tensor):
        """The extension looks for the allocator once for each type."""

    if not private:
        monkeypatch.setattr(library_of(torch.Tensor), "empty_on_cpu", None)
        monkeypatch.setattr(library_of(torch.Tensor), "quick_empty", None)
    for shape in [(5,), (2, 3, 4), (2, 0, 4)]:
        x = torch.ones(shape, device=device, requires_grad=True)
        found, expected = impel.cumsum(x.as_subclass(Unseen), -1), x.detach().cumsum(-1)
        torch.testing.assert_close(found, expected, check_stride=True)
        assert type(found) is torch.Tensor and not found.requires_grad
        found.resize_(100)  # which a tensor from DLPack refuses


@pytest.mark.parametrize("table", [True, False])
def test_negated_tensors(torch: Any, device: str, table: bool, monkeypatch: pytest.MonkeyPatch) -> None:
    class Unseen(torch.Tensor):
        """The extension looks for the table once for each type."""

    if not table:
        monkeypatch.setattr(library_of(torch.Tensor), "exchange_table", None)
    x = torch.ones(3, device=device).as_subclass(Unseen)
    assert impel.sum(x).item() == 3
    assert impel.sum(x._neg_view()).item() == -3
    with pytest.raises(ValueError, match="written"):
        impel.cumsum(x, out=x._neg_view())


def test_too_many_axes(torch: Any) -> None:
    with pytest.raises(ValueError, match="64 axes"):
        impel.sum(torch.empty((1,) * 65))


def test_the_private_allocators_may_be_missing(monkeypatch: pytest.MonkeyPatch) -> None:
    def allocator(name: str) -> Any:
        return lambda *_, device=None, **__: types.SimpleNamespace(data_ptr=lambda: (name, device))

    def allocated_on(device: int) -> Any:
        return Torch().empty((2,), (1,), FLOAT32, types.SimpleNamespace(device=device), device)[1]

    guards = types.SimpleNamespace(_empty_strided_cpu=allocator("cpu"), _empty_strided_cuda=allocator("gpu"))
    torch = types.SimpleNamespace(
        **dict.fromkeys(NAMES),
        Tensor=types.SimpleNamespace(is_neg=None),
        cuda=types.SimpleNamespace(current_device=lambda: 1),
        empty_strided=allocator("public"),
        _C=types.SimpleNamespace(_dynamo=types.SimpleNamespace(guards=guards)),
    )
    monkeypatch.setitem(sys.modules, "torch", torch)
    assert [allocated_on(each) for each in (CPU, 0)] == [("cpu", None), ("public", 0)]
    assert Torch().quick_empty is guards._empty_strided_cuda
    torch._C = None
    assert Torch().quick_empty is None
    assert [allocated_on(each) for each in (CPU, 1)] == [("public", CPU), ("public", 1)]
