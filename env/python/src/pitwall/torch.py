"""Pitwall's policy network as a PyTorch module, which reads and writes checkpoints."""

import base64
import contextlib
import hashlib
import itertools
import json
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self, Unpack

import numpy as np
import safetensors.torch
import torch
from numpy.typing import NDArray

from ._decisions import Decisions
from ._engine import Engine
from ._options import Encoding, Name, RaceOptions

__all__ = ["Output", "Policy"]

_FORMAT = "pitwall-checkpoint"
_VERSION, _BLOCKS_VERSION = "1", "2"  # a reader of version 1 would play a network without its residual blocks
_NORM_EPSILON = 1e-5
_ESTIMATES = 2  # the value, and the log-odds of winning
_MASKED = -1e9
_PROBES = 256  # random rows on which a module must agree with its checkpoint


class Output(NamedTuple):
    logits: torch.Tensor
    """For each entry of a row's ``legal``. Beyond its count they are -1e9."""
    value: torch.Tensor
    win: torch.Tensor
    """The log-odds of winning the race."""


class Policy(torch.nn.Module):
    """Dense ReLU layers, any residual blocks, and a head with an output for each tag.

    An action's logit is the sum of its tags' outputs. A block adds ``outer(relu(inner(rms_norm(x))))`` to ``x``.
    """

    _firsts: torch.Tensor

    def __init__(self, encoding: Encoding, hidden: Sequence[int] = (128, 128), blocks: int = 0, auxiliary: int = 0) -> None:
        super().__init__()
        if not 1 <= len(hidden) <= 8 or not all(1 <= width <= 1024 for width in hidden):
            raise ValueError(f"a policy has 1 to 8 layers of up to 1,024, not {list(hidden)}")
        if not 0 <= blocks <= 16:
            raise ValueError(f"a policy has 0 to 16 residual blocks, not {blocks}")
        if not 0 <= auxiliary <= 6:
            raise ValueError(f"a policy has 0 to 6 auxiliary outputs, not {auxiliary}")
        self.encoding = encoding
        self.auxiliary = auxiliary
        """How many of the head's last outputs are for auxiliary targets. They play no part in a decision."""
        self.recipe = ""
        """The YAML that trained it. Search and fine-tuning read its reward; without one they assume the default."""
        self.steps = 0
        widths, tags = [len(encoding.features), *hidden], [len(column) for column in encoding.tags]
        self._network = {"inputs": widths[0], "hidden": widths[1:], "tags": tags}
        self._network |= {key: count for key, count in (("blocks", blocks), ("auxiliary", auxiliary)) if count}
        self.hidden = torch.nn.ModuleList(torch.nn.Linear(*sizes) for sizes in itertools.pairwise(widths))
        self.blocks = torch.nn.ModuleList(
            torch.nn.ModuleDict({name: torch.nn.Linear(widths[-1], widths[-1]) for name in ("inner", "outer")})
            for _ in range(blocks)
        )
        self.head = torch.nn.Linear(widths[-1], _ESTIMATES + sum(tags) + auxiliary)
        torch.nn.init.normal_(self.head.weight, std=0.001)
        torch.nn.init.zeros_(self.head.bias)
        self.register_buffer("_firsts", torch.tensor([0, *itertools.accumulate(tags[:-1])]) + _ESTIMATES - 1, persistent=False)

    def forward(self, features: torch.Tensor, tags: torch.Tensor, counts: torch.Tensor) -> Output:
        """Takes a batch of those parts of Decisions."""
        if features.shape[1] != len(self.encoding.features):
            raise ValueError(f"these features are of another encoding: ask for encoding={self.encoding.name!r}")
        for layer in self.hidden:
            features = layer(features).relu()
        for block in self.blocks:
            inner, outer = block.children()
            features = features + outer(inner(_rms_norm(features)).relu())
        outputs = self.head(features)
        terms = outputs.gather(1, (tags + self._firsts).flatten(1)).view(tags.shape)
        beyond = torch.arange(tags.shape[1], device=tags.device) >= counts.view(-1, 1)
        return Output((terms * (tags != 0)).sum(2).masked_fill(beyond, _MASKED), outputs[:, 0], outputs[:, 1])

    @torch.no_grad()
    def act(self, decisions: Decisions | Mapping[str, NDArray[Any]]) -> NDArray[np.int16]:
        """The likeliest action of each row, as the same checkpoint plays in Go.

        It takes Decisions, or a ``tagged`` observation: a batch, or one, for which it returns one action.
        """
        seen = decisions.tagged if isinstance(decisions, Decisions) else decisions
        if not isinstance(seen, Mapping) or "tags" not in seen:
            raise TypeError('a policy reads the tags of actions: make the environment with observation="tagged"')
        legal, counts = np.atleast_2d(seen["legal"]), np.ravel(seen["count"])
        parts = np.atleast_2d(seen["features"]), seen["tags"].reshape(*legal.shape, -1)[:, : max(1, int(counts.max()))], counts
        logits = self(*(torch.as_tensor(part, device=self._firsts.device) for part in parts)).logits
        actions: NDArray[np.int16] = legal[np.arange(len(logits)), logits.argmax(1).cpu().numpy()]
        return actions if seen["legal"].ndim == 2 else actions[0]

    @classmethod
    def load(cls, driver: Name, **options: Unpack[RaceOptions]) -> Self:
        """Reads a checkpoint, a run folder's latest, or the ``champion`` for the races that the options describe."""
        if driver == "champion":
            with contextlib.closing(Engine(options, 1, 1, linger=False, strict=False)) as engine:
                data = base64.b64decode(engine.ask("weights", driver=driver))
        else:
            path = Path(driver)
            data = (path / "latest.safetensors" if path.is_dir() else path).read_bytes()
        metadata, tensors = _decode(os.fspath(driver), data)
        with contextlib.closing(
            Engine({"game": metadata["game"], "encoding": metadata["encoding"]}, 1, 1, linger=False, strict=False)
        ) as engine:
            network = json.loads(metadata["network"])
            policy = cls(engine.encoding, network["hidden"], network.get("blocks", 0), network.get("auxiliary", 0))
        policy.load_state_dict(tensors)
        policy.recipe, policy.steps = metadata["recipe"], int(metadata["steps"])
        return policy

    def save(self, path: Name, *, force: bool = False) -> None:
        """Writes a checkpoint that every pitwall command takes as a driver. Only ``force`` replaces a file.

        A checkpoint holds weights and no code, so a module that computes anything but ``Policy.forward`` is a ValueError.
        """
        target = Path(path)
        if target.exists() and not force:
            raise FileExistsError(f"{target} exists already: replace it with force=True, or pick another name")
        plain = self._as_stored()
        tensors = {name: t.to("cpu", torch.float32).contiguous() for name, t in plain.state_dict().items()}
        metadata = {"format": _FORMAT, "version": _BLOCKS_VERSION if plain.blocks or plain.auxiliary else _VERSION}
        metadata |= {"game": self.encoding.game, "encoding": self.encoding.name, "network": json.dumps(plain._network)}
        metadata |= {"recipe": self.recipe, "steps": str(self.steps)}
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                file.write(safetensors.torch.save(tensors, metadata | {"checksum": _checksum(metadata, tensors)}))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)

    @torch.no_grad()
    def _as_stored(self) -> "Policy":
        """A plain Policy with these weights, as a checkpoint would play them. Raises if this module plays otherwise."""
        layers = {f"hidden.{i}": layer for i, layer in enumerate(self.hidden)} | {"head": self.head}
        layers |= {f"blocks.{i}.{name}": layer for i, block in enumerate(self.blocks) for name, layer in block.named_children()}
        if getattr(self.forward, "__func__", None) is not Policy.forward:
            raise _unstorable(f"{type(self).__name__} has a forward of its own")
        for name, layer in layers.items():
            if getattr(layer.forward, "__func__", None) is not torch.nn.Linear.forward or layer.bias is None:
                raise _unstorable(f"its layer {name} is not a plain Linear with a bias")
        tensors = {f"{name}.{part}": getattr(layer, part) for name, layer in layers.items() for part in ("weight", "bias")}
        if not all(t.isfinite().all() for t in tensors.values()):
            raise ValueError("a weight is not a finite number")

        with torch.random.fork_rng(devices=[]):  # saving must not move the caller's RNG
            hidden = [len(tensors[f"hidden.{i}.bias"]) for i in range(len(self.hidden))]
            plain = Policy(self.encoding, hidden, len(self.blocks), self.auxiliary)
            features = torch.randn(_PROBES, len(self.encoding.features))
            tags = torch.stack([torch.randint(len(column) + 1, (_PROBES, 8)) for column in self.encoding.tags], 2)
        for name, wanted in plain.state_dict().items():
            if name not in tensors:
                raise _unstorable(f"it has no {name}")
            if tensors[name].shape != wanted.shape:
                raise _unstorable(f"{name} has the shape {list(tensors[name].shape)}, not {list(wanted.shape)}")
        like = self.head.weight
        plain.to(like).load_state_dict(tensors)

        # A hook may only watch, as loggers' do, so hooks are judged by what comes out.
        probe = features.to(like), tags.to(like.device, torch.uint8), torch.full((_PROBES,), 8, device=like.device)
        for got, wanted in zip(self(*probe), plain(*probe), strict=True):
            if not (got - wanted).abs().max() <= 1e-4 * wanted.abs().max():
                raise _unstorable("a hook or an override changes its outputs")
        return plain


def _rms_norm(x: torch.Tensor) -> torch.Tensor:
    return x * (x.square().mean(1, keepdim=True) + _NORM_EPSILON).rsqrt()


def _unstorable(cause: str) -> ValueError:
    return ValueError(
        f"a checkpoint would not play as this module does: {cause}. "
        "Keep it with torch.save, and race it with pitwall.evaluate or through the driver protocol"
    )


def _decode(name: str, data: bytes) -> tuple[dict[str, str], dict[str, torch.Tensor]]:
    try:
        tensors = safetensors.torch.load(data)
    except safetensors.SafetensorError as error:
        raise ValueError(f"{name} cannot be read: {error}") from None
    metadata = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")]).get("__metadata__", {})
    if metadata.get("format") != _FORMAT or metadata.get("version") not in (_VERSION, _BLOCKS_VERSION):
        raise ValueError(f"{name} cannot be read: it is not a {_FORMAT} of version {_VERSION} or {_BLOCKS_VERSION}")
    if metadata.pop("checksum", None) != _checksum(metadata, tensors):
        raise ValueError(f"{name} cannot be read: it is damaged, and its checksum does not match")
    return metadata, tensors


def _checksum(metadata: Mapping[str, str], tensors: Mapping[str, torch.Tensor]) -> str:
    digest = hashlib.sha256()
    for key in sorted(metadata):
        digest.update(f"{key}\0{metadata[key]}\0".encode())
    for name in sorted(tensors):
        digest.update(name.encode() + b"\0" + tensors[name].numpy().tobytes())
    return "sha256:" + digest.hexdigest()
