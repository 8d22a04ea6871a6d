"""Every seat of many races."""

import copy
from dataclasses import dataclass, fields
from typing import Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._engine import Arrays, Engine
from ._options import Names, RaceOptions, listed


@dataclass(frozen=True)
class Decisions:
    """What the seat on turn faces, with a row for each race."""

    seats: NDArray[np.int32]
    features: NDArray[np.float32]
    mask: NDArray[np.bool_]
    legal: NDArray[np.int16]
    """The first ``counts`` entries of a row are its legal actions, rising. The rest are 0."""
    tags: NDArray[np.uint8]
    """Eight tags for each entry of ``legal``."""
    counts: NDArray[np.int32]


@dataclass(frozen=True)
class Outcomes:
    """What a step led to, with a row for each race."""

    rewards: NDArray[np.float32]
    """By seat. A seat is paid when it is next on turn, and every seat when the race is over."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    places: NDArray[np.int64]
    """By seat, from 1, for a race that is over; otherwise 0."""
    masked_action: NDArray[np.bool_]
    """The seat on turn chose one, which has ended the race with that seat last."""
    forfeits: NDArray[np.bool_]
    """By seat, for a race that is over: its driver, a program among the opponents, gave up."""


def decisions_of(arrays: Arrays, rows: slice | NDArray[np.intp] = slice(None), *, copy: bool = True) -> Decisions:
    parts = {field.name: getattr(arrays, field.name)[rows] for field in fields(Decisions)}
    return Decisions(**{name: part.copy() if copy else part for name, part in parts.items()})


def seat_last(engine: Engine, opponents: Names) -> int:
    """Gives the last seats to some drivers, one each, and returns how many are left."""
    rivals = listed(opponents)
    own = max(engine.cars) - len(rivals)
    if own < 1:
        raise ValueError(f"{len(rivals)} opponents leave no seat of {max(engine.cars)}")
    engine.seat([""] * own + rivals)
    return own


class SelfPlayEnv:
    """Many races in which the caller decides for every seat but the last, which ``opponents`` may take, one each.

    A race that ends gives way to the next in the same step: the outcome is the old one's, and the decision the new one's.
    Without ``copy``, decisions are views that the next step overwrites. Do not write to those.
    """

    def __init__(
        self,
        num_envs: int,
        *,
        opponents: Names = (),
        strict: bool = False,
        threads: int = 0,
        copy: bool = True,
        **options: Unpack[RaceOptions],
    ) -> None:
        self._engine, self._copy = Engine(options, num_envs, threads, linger=False, strict=strict), copy
        seat_last(self._engine, opponents)
        self.num_envs, self.encoding = self._engine.races, self._engine.encoding

    def reset(self, seed: int) -> Decisions:
        """Starts the races of Go's Vec with this seed."""
        return decisions_of(self._engine.reset(seed), copy=self._copy)

    def step(self, actions: ArrayLike) -> tuple[Decisions, Outcomes]:
        a = self._engine.step(actions)
        over, places = np.flatnonzero(a.terminated | a.truncated), np.zeros(a.standings.shape, np.int64)
        places[over] = a.standings["place"][over]
        forfeits = np.zeros_like(a.forfeits)
        forfeits[over] = a.forfeits[over]
        outcomes = Outcomes(a.rewards.copy(), a.terminated.copy(), a.truncated.copy(), places, a.disqualified.copy(), forfeits)
        return decisions_of(a, copy=self._copy), outcomes

    def save(self) -> bytes:
        """Every race with all its luck to come, as versioned JSON."""
        return self._engine.save()

    def restore(self, state: bytes) -> Decisions:
        """Resets to what an environment with the same options saved."""
        return decisions_of(self._engine.load(state), copy=self._copy)

    def clone(self) -> Self:
        """An independent copy."""
        return copy.deepcopy(self)

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
