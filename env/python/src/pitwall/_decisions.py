"""Batches of decisions, and the questions that can be asked about them."""

import os
import weakref
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from ._errors import MaskedActionError
from ._options import Name, whole

if TYPE_CHECKING:
    from ._engine import Engine

OWN_RACES, AGENTS_CALL = 0, -1


@dataclass(frozen=True)
class Source:
    """Some races in an engine: its own, those that an agent is being asked about, or a numbered batch of rollouts."""

    engine: "Engine"
    batch: int
    encoding: str

    def ask(self, op: str, **fields: Any) -> Any:
        if self.batch == OWN_RACES:
            self.engine.need_reset()
        return self.engine.ask(op, batch=self.batch, **fields)


class Inspectable:
    """What every environment, and a batch of decisions, can tell of its races."""

    def _source(self) -> Source:
        raise NotImplementedError

    def view(self, row: int = 0, seat: int | None = None) -> dict[str, Any]:
        """All that a seat can see, by default the one on turn, as the driver protocol's ``view``, with its ``legal``."""
        found = self._source().ask("view", row=whole("row", row, 0, 2**31), seat=checked_seat(seat))
        return dict(found["view"], legal=found["legal"])

    def advice(self, driver: Name, seed: int = 0) -> NDArray[np.int16]:
        """What one of Pitwall's drivers would do in each race, or 0 where nobody is on turn. It changes no race."""
        return np.array(self._source().ask("advice", driver=os.fspath(driver), seed=whole("seed", seed)), np.int16)


def checked_seat(seat: int | None) -> int | None:
    return None if seat is None else whole("seat", seat, 0, 2**31)


@dataclass(frozen=True)
class Decisions(Inspectable):
    """What the seat on turn faces, with a row for each race. ``view`` and ``advice`` work until those races move on."""

    seats: NDArray[np.int32]
    features: NDArray[np.float32]
    mask: NDArray[np.bool_]
    legal: NDArray[np.int16]
    """The first ``counts`` entries of a row are its legal actions, rising. The rest are 0."""
    tags: NDArray[np.uint8]
    """Eight tags for each entry of ``legal``."""
    counts: NDArray[np.int32]
    rows: NDArray[np.int32] = field(default_factory=lambda: np.empty(0, np.int32))
    """A small number that a race keeps, and no other in progress has. Index a recurrent state by it and the seat."""
    starts: NDArray[np.bool_] = field(default_factory=lambda: np.empty(0, np.bool_))
    """The seat's first decision since its race began or was restored: clear that state."""

    _link: ClassVar[weakref.ref[Source] | None] = None

    @property
    def tagged(self) -> dict[str, NDArray[Any]]:
        """The same as a batch of ``tagged`` observations."""
        return {"features": self.features, "legal": self.legal, "tags": self.tags, "count": self.counts[:, None]}

    def _linked(self, source: Source) -> Self:
        """The source's owner lets go of it when the races move on."""
        vars(self)["_link"] = weakref.ref(source)
        return self

    def _source(self) -> Source:
        if (source := self._link() if self._link else None) is None:
            raise ValueError("the races of these decisions have moved on, or are in another process")
        return source

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_link"}


def padded(parts: Mapping[str, NDArray[Any]], actions: int, width: int) -> Decisions:
    """Decisions from their parts, of which ``legal`` and ``tags`` have the rows' entries end to end."""
    counts = parts["counts"].astype(np.int32)
    rows = np.arange(len(counts)).repeat(counts)
    entries = np.arange(len(rows)) - (counts.cumsum() - counts)[rows]
    legal, tags = np.zeros((len(counts), width), np.int16), np.zeros((len(counts), width, 8), np.uint8)
    mask = np.zeros((len(counts), actions), np.bool_)
    legal[rows, entries], tags[rows, entries], mask[rows, parts["legal"]] = parts["legal"], parts["tags"].reshape(-1, 8), True
    features = parts["features"].reshape(len(counts), -1)
    return Decisions(parts["seats"], features, mask, legal, tags, counts, parts["rows"], parts["starts"])


def checked_actions(answer: Any, mask: NDArray[np.bool_]) -> list[int]:
    """A policy's answer, if it has a legal action for each row of the mask."""
    chosen = np.asarray(answer)
    if chosen.shape != (len(mask),) or chosen.dtype.kind not in "iu":
        raise ValueError(f"the policy must return {len(mask)} whole numbers, not {chosen.dtype} of shape {chosen.shape}")
    allowed = (chosen >= 0) & (chosen < mask.shape[1])
    allowed[allowed] = mask[allowed.nonzero()[0], chosen[allowed]]
    if not allowed.all():
        row = int(allowed.argmin())
        raise MaskedActionError(f"the policy chose the illegal action {chosen[row]} in row {row}: pick from decisions.legal")
    return [int(action) for action in chosen.tolist()]
