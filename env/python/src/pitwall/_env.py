"""Gymnasium's Env."""

from typing import Any, Unpack

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._agents import Drivers, entrants
from ._engine import Arrays
from ._observer import METADATA, Form, Observer, RenderMode, checked_render_mode, render, result
from ._options import RaceOptions
from ._races import Races
from ._single import Single


class RaceEnv(Races, gymnasium.Env[Any, np.int64]):
    """One learner against some drivers or policies, which fill the other seats in turn.

    A masked action ends the race as a loss, with the worst return there is, and ``info["masked_action"]`` is true.
    With ``strict`` it raises MaskedActionError instead.
    """

    metadata = METADATA
    _engine: Single

    def __init__(
        self,
        *,
        opponents: Drivers = "racer",
        observation: Form = "features",
        strict: bool = False,
        render_mode: RenderMode | None = None,
        **options: Unpack[RaceOptions],
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._engine = Single(options, strict=strict)
        self._engine.seat_rivals(entrants(opponents))
        self._observer = Observer(self._engine, observation)
        self.encoding = self._engine.encoding
        self.observation_space = self._observer.space
        self.action_space = gymnasium.spaces.Discrete(len(self.encoding.actions))

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Starts race number ``seed`` of the seed's series, or ``options["race"]``. Without a seed, starts the next."""
        super().reset(seed=seed)
        return self._seen(self._engine.start(seed, options, self.np_random))

    def step(self, action: int | np.integer[Any]) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        arrays = self._engine.play(action)
        observation, info = self._seen(arrays)
        return observation, float(arrays.rewards[0, 0]), bool(arrays.terminated[0]), bool(arrays.truncated[0]), info

    def _seen(self, arrays: Arrays) -> tuple[Any, dict[str, Any]]:
        info = {"action_mask": arrays.mask[0].astype(np.int8), "masked_action": bool(arrays.disqualified[0])}
        if self.render_mode == "human":
            self.render()
        return self._observer.one(arrays), info | result(arrays, 0, 0) if self._engine.over else info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, as sb3-contrib asks for them."""
        return np.array(self._engine.arrays.mask[0])

    @property
    def action_mask(self) -> NDArray[np.int8]:
        """The same, as ``action_space.sample`` takes them."""
        return self.action_masks().astype(np.int8)

    def restore(self, state: bytes) -> tuple[Any, dict[str, Any]]:
        """Resets to what was saved. A save of other circuits, rules, cars, laps or opponents is a ValueError."""
        return self._seen(self._engine.load(state))

    def determinize(self, seat: int, seed: int) -> tuple[Any, dict[str, Any]]:
        """Redraws all that a seat cannot see, future draws and dice included. The learner's seat is 0."""
        return self._seen(self._engine.determinize(seat, seed))

    def render(self) -> Any:
        return render(self._engine, self.render_mode)

    def close(self) -> None:
        self._engine.close()
