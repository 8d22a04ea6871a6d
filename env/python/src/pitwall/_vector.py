"""Gymnasium's VectorEnv."""

import copy
from collections.abc import Sequence
from typing import Any, Self, Unpack

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._engine import Arrays, Engine
from ._observer import METADATA, Form, Observer, RenderMode, checked_render_mode, render
from ._options import Names, RaceOptions, listed


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many RaceEnv, stepped by one call into Go, on so many threads or, for 0, on all cores."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        opponents: Names = "racer",
        observation: Form = "features",
        strict: bool = False,
        render_mode: RenderMode | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 0,
        **options: Unpack[RaceOptions],
    ) -> None:
        self.render_mode, self._mode = checked_render_mode(render_mode), AutoresetMode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self._mode}
        self._engine = Engine(options, num_envs, threads, linger=self._mode != AutoresetMode.SAME_STEP, strict=strict)
        self._engine.seat_rivals(listed(opponents))
        self._engine.lends = True
        self._observer = Observer(self._engine, observation)
        self.num_envs, self.encoding = self._engine.races, self._engine.encoding
        self.single_observation_space = self._observer.space
        self.single_action_space = gymnasium.spaces.Discrete(len(self.encoding.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """One seed gives row i race i of its series, so two seeds share no race. A list seeds each row as RaceEnv does."""
        chosen = (options or {}).get("reset_mask")
        if chosen is not None:
            self._engine.need_reset()
            if np.shape(chosen) != (self.num_envs,) or np.asarray(chosen).dtype != np.bool_:
                raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        rows = range(self.num_envs) if chosen is None else np.flatnonzero(chosen).tolist()
        if isinstance(seed, Sequence | np.ndarray):
            if len(seed) != self.num_envs:
                raise ValueError(f"{len(seed)} seeds for {self.num_envs} environments")
            super().reset(seed=next((int(s) for s in seed if s is not None), None))
            seeds = [self._draw() if s is None else s for s in seed]
            return self._seen(self._engine.reset_rows([(row, seeds[row], seeds[row]) for row in rows]))
        super().reset(seed=int(seed) if isinstance(seed, np.integer) else seed)
        series = self._draw() if seed is None else seed
        if chosen is None:
            return self._seen(self._engine.reset(series))
        return self._seen(self._engine.reset_rows([(row, series, self._draw() if seed is None else row) for row in rows]))

    def _draw(self) -> int:
        return int(self.np_random.integers(2**63))

    def step(self, actions: ArrayLike) -> tuple[Any, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        if self._mode == AutoresetMode.DISABLED:
            waiting = np.flatnonzero(self._engine.arrays.terminated | self._engine.arrays.truncated)
            if waiting.size:
                raise ResetNeeded(f"race {waiting[0]} is over: reset it with options={{'reset_mask': ...}}")
        arrays = self._engine.step(actions)
        observations, info = self._seen(arrays)
        over = arrays.terminated | arrays.truncated
        if over.any():
            own = arrays.standings[:, 0]
            place = own["place"] * over
            results = _present(over, place=place, rounds=own["rounds"] * over, is_success=place == 1)
            if self._mode == AutoresetMode.SAME_STEP:
                last = np.full(self.num_envs, None, object)
                for row in np.flatnonzero(over):
                    last[row] = self._observer.idle(arrays.final_features[row])
                results = _present(over, final_obs=last, final_info=results)
            info |= results
        return observations, arrays.rewards[:, 0].copy(), arrays.terminated.copy(), arrays.truncated.copy(), info

    def _seen(self, arrays: Arrays) -> tuple[Any, dict[str, Any]]:
        mask = self._engine.lend("mask").view(np.int8)
        everywhere = np.ones(self.num_envs, np.bool_)
        info = _present(everywhere, action_mask=mask, masked_action=arrays.replaced.copy())
        if self.render_mode == "human":
            self.render()
        return self._observer.batch(arrays, self._engine.lend("features")), info

    def action_masks(self) -> NDArray[np.bool_]:
        """A row of legal actions for each race. One that is over has none."""
        return self._engine.arrays.mask.copy()

    def save(self) -> bytes:
        """Every race with all its luck to come, as versioned JSON."""
        return self._engine.save()

    def restore(self, state: bytes) -> tuple[Any, dict[str, Any]]:
        """Resets to what an environment with the same options saved."""
        return self._seen(self._engine.load(state))

    def clone(self) -> Self:
        """An independent copy."""
        return copy.deepcopy(self)

    def render(self) -> tuple[Any, ...] | None:
        frames = tuple(render(self._engine, self.render_mode, row) for row in range(self.num_envs))
        return None if self.render_mode in (None, "human") else frames

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_engine"):  # Gymnasium also closes one whose options were refused
            self._engine.close()


def _present(rows: NDArray[np.bool_], **entries: Any) -> dict[str, Any]:
    """Entries of info, each with the key that says which rows have it."""
    return entries | {f"_{key}": rows.copy() for key in entries}
