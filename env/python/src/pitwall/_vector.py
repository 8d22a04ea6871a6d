"""Gymnasium's VectorEnv."""

from collections.abc import Sequence
from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._agents import Drivers, entrants
from ._engine import Arrays, Engine
from ._observer import METADATA, Form, Observer, RenderMode, checked_render_mode, render_all, results
from ._options import RaceOptions, race_numbers, whole
from ._races import Races


class VectorEnv(Races, gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many RaceEnv, stepped by one call into Go, on so many threads or, for 0, on all cores.

    ``max_episode_steps`` truncates a race as Gymnasium's TimeLimit does, with no place.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        opponents: Drivers = "racer",
        observation: Form = "features",
        strict: bool = False,
        render_mode: RenderMode | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 0,
        max_episode_steps: int | None = None,
        **options: Unpack[RaceOptions],
    ) -> None:
        self.render_mode, self._mode = checked_render_mode(render_mode), AutoresetMode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self._mode}
        limit = 0 if max_episode_steps in (None, -1) else whole("max_episode_steps", max_episode_steps, 1, 2**31 - 1)
        # A race that is cut short still has legal actions, so it must stay in its row until they are read.
        self._lingers = self._mode != AutoresetMode.SAME_STEP or limit > 0
        self._engine = Engine(options, num_envs, threads, linger=self._lingers, strict=strict, max_steps=limit)
        self._engine.seat_rivals(entrants(opponents))
        self._engine.lends = True
        self._observer = Observer(self._engine, observation)
        self.num_envs, self.encoding = self._engine.races, self._engine.encoding
        self._everywhere = np.ones(self.num_envs, np.bool_)
        self.single_observation_space = self._observer.space
        self.single_action_space = gymnasium.spaces.Discrete(len(self.encoding.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """One seed gives row i race i of its series, so two seeds share no race. A list seeds each row as RaceEnv does.

        ``options["race"]`` has a race's number for each row, or is one number: that of row 0 under one seed,
        and of every row under a list of seeds.
        """
        chosen, race = (options or {}).get("reset_mask"), (options or {}).get("race")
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
            numbers = seeds if race is None else race_numbers(race, self.num_envs, stride=0)
            return self._seen(self._engine.reset_rows([(row, seeds[row], numbers[row]) for row in rows]))
        super().reset(seed=int(seed) if isinstance(seed, np.integer) else seed)
        series = self._draw() if seed is None else seed
        if race is not None:
            numbers = race_numbers(race, self.num_envs, stride=1)
            return self._seen(self._engine.reset_rows([(row, series, numbers[row]) for row in rows]))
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
        rewards, terminated, truncated = arrays.rewards[:, 0].copy(), arrays.terminated.copy(), arrays.truncated.copy()
        over, ending = terminated | truncated, {}
        if over.any():
            ending = self._ending(arrays, over)
            if self._mode == AutoresetMode.SAME_STEP:
                ending = self._final(arrays, over, ending) | {"masked_action": np.zeros(self.num_envs, np.bool_)}
                if self._lingers:
                    arrays = self._engine.next_races()
        observations, info = self._seen(arrays)
        return observations, rewards, terminated, truncated, info | ending

    def _ending(self, arrays: Arrays, over: NDArray[np.bool_]) -> dict[str, Any]:
        rows = over.nonzero()[0]
        found = results(arrays, rows, 0)
        if not found["place"].all():  # a race that was cut short has no places
            rows = rows[found["place"] > 0]
            if not rows.size:
                return {}
            found = results(arrays, rows, 0)
        placed, entries = np.zeros(self.num_envs, np.bool_), {}
        placed[rows] = True
        for key, values in found.items():
            entries[key] = column = np.zeros(self.num_envs, values.dtype)
            column[rows] = values
        return _present(placed, **entries)

    def _final(self, arrays: Arrays, over: NDArray[np.bool_], ending: dict[str, Any]) -> dict[str, Any]:
        """The last observation and info of the races that give way in this step."""
        last, mask = np.full(self.num_envs, None, object), np.zeros(arrays.mask.shape, np.int8)
        for row in np.flatnonzero(over).tolist():
            if self._lingers:
                last[row], mask[row] = self._observer.one(arrays, row), arrays.mask[row]
            else:
                last[row] = self._observer.idle(arrays.final_features[row])
        info = _present(over, action_mask=mask, masked_action=arrays.disqualified.copy()) | ending
        return _present(over, final_obs=last, final_info=info)

    def _seen(self, arrays: Arrays) -> tuple[Any, dict[str, Any]]:
        mask = self._engine.lend("mask").view(np.int8)
        info = _present(self._everywhere, action_mask=mask, masked_action=arrays.disqualified.copy())
        if self.render_mode == "human":
            self.render()
        return self._observer.batch(arrays, self._engine.lend("features")), info

    def action_masks(self) -> NDArray[np.bool_]:
        """A row of legal actions for each race. One that is over has none."""
        return self._engine.arrays.mask.copy()

    def restore(self, state: bytes) -> tuple[Any, dict[str, Any]]:
        """Resets to what an environment with the same options saved."""
        return self._seen(self._engine.load(state))

    def determinize(self, seat: ArrayLike, seed: int) -> tuple[Any, dict[str, Any]]:
        """Redraws, in each race differently, all that a seat cannot see. The learner's seat is 0."""
        return self._seen(self._engine.determinize(seat, seed))

    def render(self) -> tuple[Any, ...] | None:
        return render_all(self._engine, self.render_mode)

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_engine"):  # Gymnasium also closes one whose options were refused
            self._engine.close()


def _present(rows: NDArray[np.bool_], **entries: Any) -> dict[str, Any]:
    """Entries of info, each with the key that says which rows have it."""
    return entries | {f"_{key}": rows.copy() for key in entries}
