"""Policy.save writes only what a checkpoint plays as the module does."""

from collections.abc import Callable
from pathlib import Path

import pytest
import torch
from torch.nn import Linear, Sequential, Tanh

import pitwall
from pitwall._options import Encoding
from pitwall.torch import Output, Policy


@pytest.fixture(scope="module")
def encoding() -> Encoding:
    with pitwall.SelfPlayEnv(1) as env:
        return env.encoding


class Contrary(Policy):
    def forward(self, features: torch.Tensor, tags: torch.Tensor, counts: torch.Tensor) -> Output:
        return super().forward(-features, tags, counts)


class Wrapped(Policy):
    def __call__(self, features: torch.Tensor, *rest: torch.Tensor) -> Output:
        return self.forward(features.clamp(0, 1), *rest)


class Squashed(Linear):
    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return super().forward(x).tanh()


CHANGES: dict[str, tuple[Callable[[Policy], object], str]] = {
    "subclass": (lambda p: setattr(p, "__class__", Contrary), "Contrary has a forward of its own"),
    "patched forward": (lambda p: setattr(p, "forward", lambda *parts: Policy.forward(p, *parts)), "forward of its own"),
    "own call": (lambda p: setattr(p, "__class__", Wrapped), "changes its outputs"),
    "activation": (lambda p: p.hidden.insert(1, Tanh()), "hidden.1 is not a plain Linear"),
    "nested layer": (lambda p: setattr(p, "head", Sequential(Tanh(), p.head)), "head is not a plain Linear"),
    "layer subclass": (lambda p: p.hidden.append(Squashed(8, 8)), "hidden.2 is not a plain Linear"),
    "no bias": (lambda p: p.hidden.append(Linear(8, 8, bias=False)), "hidden.2 is not a plain Linear with a bias"),
    "other head": (lambda p: setattr(p, "head", Linear(8, 3)), r"head.weight has the shape \[3, 8\]"),
    "layer hook": (lambda p: p.hidden[0].register_forward_hook(lambda _m, _x, y: y.tanh()), "changes its outputs"),
    "input hook": (lambda p: p.register_forward_pre_hook(lambda _m, x: (x[0] * 2, *x[1:])), "changes its outputs"),
    "value hook": (lambda p: p.register_forward_hook(lambda _m, _x, y: y._replace(value=-y.value)), "changes its outputs"),
}


@pytest.mark.parametrize(("change", "cause"), CHANGES.values(), ids=CHANGES)
def test_a_module_that_plays_otherwise_is_refused(
    encoding: Encoding, tmp_path: Path, change: Callable[[Policy], object], cause: str
) -> None:
    torch.manual_seed(1)
    policy, path = Policy(encoding, [16, 8]), tmp_path / "mine.safetensors"
    path.write_text("the last good one")
    change(policy)
    with pytest.raises(ValueError, match=cause):
        policy.save(path, force=True)
    assert path.read_text() == "the last good one"


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.bfloat16])
def test_changes_that_play_alike_are_saved(encoding: Encoding, tmp_path: Path, dtype: torch.dtype) -> None:
    class WithCritic(Policy):
        def __init__(self) -> None:
            super().__init__(encoding, [16, 8])
            self.critic = Linear(8, 1)

    torch.manual_seed(1)
    policy = WithCritic()
    policy.hidden.append(torch.nn.utils.parametrizations.weight_norm(Linear(8, 8)))
    policy.to(dtype).register_forward_hook(lambda *_: None)
    rng = torch.get_rng_state()
    policy.save(tmp_path / "mine.safetensors")
    torch.testing.assert_close(torch.get_rng_state(), rng)
    loaded = Policy.load(tmp_path / "mine.safetensors")
    for got, want in zip([*loaded.hidden, loaded.head], [*policy.hidden, policy.head], strict=True):
        torch.testing.assert_close(got.weight, want.weight.float(), rtol=0, atol=0)
