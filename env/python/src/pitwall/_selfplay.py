"""Every seat of many races."""

from dataclasses import dataclass
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._agents import Drivers, entrants
from ._decisions import Decisions
from ._engine import Arrays, Engine
from ._observer import RenderMode, checked_render_mode, render, render_all
from ._options import RaceOptions
from ._races import Races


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


def decisions_of(arrays: Arrays, starts: NDArray[np.bool_], *, copy: bool) -> Decisions:
    parts: list[Any] = [arrays.seats, arrays.features, arrays.mask, arrays.legal, arrays.tags, arrays.counts]
    parts = [*(part.copy() if copy else part for part in parts), np.arange(len(starts), dtype=np.int32), starts]
    return Decisions(*parts)


def outcomes_of(a: Arrays) -> Outcomes:
    over, places = np.flatnonzero(a.terminated | a.truncated), np.zeros(a.standings.shape, np.int64)
    places[over] = a.standings["place"][over]
    forfeits = np.zeros(a.forfeits.shape, np.bool_)
    forfeits[over] = a.forfeits[over]
    return Outcomes(a.rewards.copy(), a.terminated.copy(), a.truncated.copy(), places, a.disqualified.copy(), forfeits)


def seat_last(engine: Engine, opponents: Drivers) -> int:
    """Gives the last seats to some drivers, one each, and returns how many are left."""
    rivals = entrants(opponents)
    own = max(engine.cars) - len(rivals)
    if own < 1:
        raise ValueError(f"{len(rivals)} opponents leave no seat of {max(engine.cars)}")
    engine.seat([""] * own + rivals)
    return own


class SelfPlayEnv(Races):
    """Many races in which the caller decides for every seat but the last, which ``opponents`` may take, one each.

    A race that ends gives way to the next in the same step: the outcome is the old one's, and the decision the new one's.
    Without ``copy``, decisions are views that the next step overwrites. Do not write to those.
    """

    def __init__(
        self,
        num_envs: int,
        *,
        opponents: Drivers = (),
        strict: bool = False,
        render_mode: RenderMode | None = None,
        threads: int = 0,
        copy: bool = True,
        **options: Unpack[RaceOptions],
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._engine, self._copy = Engine(options, num_envs, threads, linger=False, strict=strict), copy
        seat_last(self._engine, opponents)
        self.num_envs, self.encoding = self._engine.races, self._engine.encoding
        self._has_acted = np.zeros((self.num_envs, self._engine.seats), np.bool_)

    def reset(self, seed: int) -> Decisions:
        """Starts the races of Go's Vec with this seed."""
        return self._afresh(self._engine.reset(seed))

    def step(self, actions: ArrayLike) -> tuple[Decisions, Outcomes]:
        self._engine.need_reset()
        actors = self._engine.arrays.seats.copy()
        arrays = self._engine.step(actions)
        self._has_acted[np.arange(self.num_envs), actors] = True
        self._has_acted[arrays.terminated | arrays.truncated] = False
        return self._decisions(arrays), outcomes_of(arrays)

    def restore(self, state: bytes) -> Decisions:
        """Resets to what an environment with the same options saved."""
        return self._afresh(self._engine.load(state))

    def determinize(self, seat: ArrayLike, seed: int) -> Decisions:
        """Redraws, in each race differently, all that a seat cannot see. ``decisions.seats`` gives each its own seat."""
        return self._decisions(self._engine.determinize(seat, seed))

    def _afresh(self, arrays: Arrays) -> Decisions:
        self._has_acted[:] = False
        return self._decisions(arrays)

    def _decisions(self, arrays: Arrays) -> Decisions:
        if self.render_mode == "human":
            self.render()
        self._present = self._source()
        starts = ~self._has_acted[np.arange(self.num_envs), arrays.seats]
        return decisions_of(arrays, starts, copy=self._copy)._linked(self._present)

    def render(self, row: int | None = None) -> Any:
        """One race as the seat on turn sees it, or a tuple of all."""
        return render_all(self._engine, self.render_mode) if row is None else render(self._engine, self.render_mode, row)

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
