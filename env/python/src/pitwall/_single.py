"""One race at a time."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from ._engine import Arrays, Engine
from ._options import RaceOptions


class Single(Engine):
    """An engine of one row, which counts through a series."""

    def __init__(self, options: RaceOptions, *, strict: bool) -> None:
        super().__init__(options, 1, 1, linger=True, strict=strict)
        self._next: tuple[int, int] | None = None

    def start(self, seed: int | None, options: Mapping[str, Any] | None, rng: np.random.Generator) -> Arrays:
        if seed is None and self._next is None:
            seed = int(rng.integers(2**63))
        # Starting from the seed's own number spreads different seeds over the circuits.
        seed, race = self._next if seed is None and self._next else (seed or 0, seed or 0)
        race = (options or {}).get("race", race)
        arrays = self.reset_rows([(0, seed, race)])
        self._next = int(seed), (int(race) + 1) % 2**64
        return arrays

    def play(self, action: Any) -> Arrays:
        if self.started and self.over:
            raise ResetNeeded("the race is over: call reset")
        if np.size(action) != 1:
            raise ValueError(f"an action is one whole number, not {action!r}")
        return self.step(np.reshape(action, 1))

    @property
    def over(self) -> bool:
        arrays = self.arrays
        return bool(arrays.terminated[0] or arrays.truncated[0])

    def load(self, state: bytes) -> Arrays:
        arrays, saved = super().load(state), json.loads(state)
        self._next = int(saved["seed"]), (saved["rows"][0]["number"] + 1) % 2**64
        return arrays
