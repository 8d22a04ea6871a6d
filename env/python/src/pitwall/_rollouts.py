"""Copies of races to search in."""

import dataclasses
import os
import weakref
from typing import Any, Self

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from ._decisions import Decisions, Inspectable, Source
from ._engine import Arrays, arrays_on
from ._options import Name, whole
from ._pages import Pages
from ._process import Process
from ._selfplay import Outcomes, decisions_of, outcomes_of


class Rollouts(Inspectable):
    """A batch of copies of races, in which all that the seat on turn cannot see is redrawn: hands, decks and dice.

    The caller decides for every seat that has a driver, or only for that seat if ``rivals`` names a driver for the
    others. Legends and automas move by themselves. A race that ends stays in its row. The batch lives in the engine
    of its source, whose reward it pays, and by default in whose encoding. ``copy`` is as in SelfPlayEnv. ``legal`` and ``tags``
    are only as wide as the longest list of legal actions.
    """

    PAUSE = -1
    """In place of an action, it leaves a row as it is."""

    def __init__(
        self, num_envs: int, *, rivals: Name | None = None, encoding: str = "", threads: int = 0, copy: bool = True
    ) -> None:
        self.num_envs, self._encoding, self._copy = whole("num_envs", num_envs, 1, 2**16), encoding, copy
        self._opening = {"races": self.num_envs, "threads": whole("threads", threads, 0, 1024), "driver": os.fspath(rivals or "")}
        self._filled: Source | None = None
        self._batch: _Batch | None = None

    def fill(self, source: Any, seed: int | ArrayLike, rows: int | ArrayLike = 0) -> Decisions:
        """Copies a row of an environment, of other rollouts or of the Decisions that an agent was given.

        One seed redraws every copy differently. Given a seed for each, copies of a race with equal seeds get the
        same cards and dice, which is how to compare actions. ``rows`` may likewise name a row for each copy.
        """
        source = getattr(source, "unwrapped", source)
        if not isinstance(source, Inspectable) or source is self:
            raise TypeError(f"rollouts are filled from an environment, other rollouts or Decisions, not from {source!r}")
        origin = source._source()
        encoding = self._encoding or origin.encoding
        if self._batch is None or (self._batch.process, self._batch.encoding) != (origin.engine.process, encoding):
            self.close()
            self._batch = _Batch(origin, encoding, self._opening)
        redraws = {"seed": whole("seed", seed)} if np.ndim(seed) == 0 else {"seeds": self._for_each("seed", seed)}
        sources = {"row": whole("row", rows, 0, 2**31)} if np.ndim(rows) == 0 else {"sources": self._for_each("row", rows)}
        origin.ask("fill", rollouts=self._batch.number, **sources, **redraws)
        self._filled = Source(origin.engine, self._batch.number, encoding)
        return self._decisions(self._batch.arrays)

    def _for_each(self, name: str, values: ArrayLike) -> list[int]:
        given = np.asarray(values)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu" or given.min() < 0:
            raise ValueError(f"expected one {name} or {self.num_envs}, whole and from 0, not {values!r}")
        return list(given.tolist())

    def _source(self) -> Source:
        if self._filled is None or self._batch is None or self._batch.process is not self._filled.engine.process:
            raise ResetNeeded("call fill first")
        return self._filled

    def _decisions(self, arrays: Arrays) -> Decisions:
        starts: NDArray[np.bool_] = np.zeros(self.num_envs, np.bool_)
        width = max(1, int(arrays.counts.max()))
        arrays = dataclasses.replace(arrays, legal=arrays.legal[:, :width], tags=arrays.tags[:, :width])
        return decisions_of(arrays, starts, copy=self._copy)._linked(self._source())

    def step(self, actions: ArrayLike) -> tuple[Decisions, Outcomes]:
        """A row whose race is over ignores its action, pays nothing more, and keeps its flag and places.

        A masked action is a MaskedActionError, and changes nothing.
        """
        source, chosen = self._source(), np.asarray(actions)
        assert self._batch is not None
        if chosen.shape != (self.num_envs,) or chosen.dtype.kind not in "iu":
            raise ValueError(f"expected {self.num_envs} whole number(s) as actions, not {chosen.dtype} of shape {chosen.shape}")
        arrays = self._batch.arrays
        if chosen.min() < self.PAUSE or chosen.max() >= arrays.mask.shape[1]:
            raise ValueError(f"an action is from 0 to {arrays.mask.shape[1] - 1}, or Rollouts.PAUSE")
        self._batch.process.settle()
        arrays.actions[:] = chosen
        source.ask("step rollouts")
        self._filled = Source(source.engine, source.batch, source.encoding)
        return self._decisions(arrays), outcomes_of(arrays)

    def close(self) -> None:
        self._batch = self._filled = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_batch": None, "_filled": None}


class _Batch:
    """The engine's side of some rollouts. Once this is gone, the engine frees that when it next opens one."""

    def __init__(self, origin: Source, encoding: str, opening: dict[str, Any]) -> None:
        self.process: Process = origin.engine.process
        self.encoding = encoding
        unused = [self.process.unused.pop() for _ in range(len(self.process.unused))]
        about = origin.engine.ask("open rollouts", encoding=encoding, unused=unused, **opening)
        self.number: int = about["batch"]
        weakref.finalize(self, self.process.unused.append, self.number)
        memory = self.process.share(about["bytes"], self.number)
        self.arrays = arrays_on(Pages(memory, about["arrays"]), 0, origin.engine.seats)
