"""Stable-Baselines3's VecEnv, with the masks that sb3-contrib asks for, and a policy for its MaskablePPO."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvObs, VecEnvStepReturn

from ._agents import Drivers, entrants
from ._engine import Engine
from ._observer import METADATA, Form, Observer, RenderMode, checked_render_mode, render, result
from ._options import RaceOptions, race_numbers
from ._races import Races

if TYPE_CHECKING:
    from ._tag_policy import TagPolicy

__all__ = ["TagPolicy", "VecEnv"]


def __getattr__(name: str) -> Any:
    """Only TagPolicy needs sb3-contrib."""
    if name != "TagPolicy":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ._tag_policy import TagPolicy

    return TagPolicy


class VecEnv(Races, vec_env.VecEnv):
    """Many RaceEnv, stepped by one call into Go. It reports episodes itself, as if each race had a Monitor."""

    def __init__(
        self,
        num_envs: int,
        *,
        opponents: Drivers = "racer",
        observation: Form = "features",
        strict: bool = False,
        render_mode: RenderMode | None = None,
        threads: int = 0,
        **options: Unpack[RaceOptions],
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._engine = Engine(options, num_envs, threads, linger=False, strict=strict)
        self._engine.seat_rivals(entrants(opponents))
        self._observer, self.encoding = Observer(self._engine, observation), self._engine.encoding
        self._rng, self._born = np.random.default_rng(), time.time()
        self._returns, self._lengths = np.zeros(num_envs), np.zeros(num_envs, np.int64)
        super().__init__(num_envs, self._observer.space, gymnasium.spaces.Discrete(len(self.encoding.actions)))
        self.metadata = dict(METADATA)

    def set_options(self, options: list[dict[str, Any]] | dict[str, Any] | None = None) -> None:
        """``race`` says where the next reset starts: for each row in a list of dicts, or else as in VectorEnv."""
        if isinstance(options, dict) and options.get("race") is not None:
            options = [options | {"race": number} for number in race_numbers(options["race"], self.num_envs, stride=1)]
        super().set_options(options)

    def reset(self) -> VecEnvObs:
        seed, races = self._seeds[0], [options.get("race") for options in self._options]
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._reset_seeds()
        self._reset_options()
        self._returns[:], self._lengths[:] = 0, 0
        series = int(self._rng.integers(2**63)) if seed is None else seed
        if all(race is None for race in races):
            arrays = self._engine.reset(series)
        else:
            numbers = race_numbers([row if race is None else race for row, race in enumerate(races)], self.num_envs, stride=1)
            arrays = self._engine.reset_rows([(row, series, number) for row, number in enumerate(numbers)])
        observations: VecEnvObs = self._observer.batch(arrays)
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        arrays = self._engine.step(self._actions)
        rewards, over = arrays.rewards[:, 0].copy(), arrays.terminated | arrays.truncated
        self._returns += rewards
        self._lengths += 1
        infos: list[dict[str, Any]] = [{"masked_action": masked} for masked in arrays.disqualified.tolist()]
        for row in np.flatnonzero(over).tolist():
            infos[row] |= result(arrays, row, 0) | {
                "terminal_observation": self._observer.idle(arrays.final_features[row]),
                "TimeLimit.truncated": bool(arrays.truncated[row]),
                "episode": {"r": float(self._returns[row]), "l": int(self._lengths[row]), "t": time.time() - self._born},
            }
        self._returns[over], self._lengths[over] = 0, 0
        return self._observer.batch(arrays), rewards, over, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """A row of legal actions for each race."""
        return self._engine.arrays.mask.copy()

    def env_method(self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **method_kwargs: Any) -> list[Any]:
        if method_name == "render":
            return [render(self._engine, self.render_mode, row) for row in self._get_indices(indices)]
        if method_name != "action_masks":
            raise AttributeError(f"a race has no method {method_name!r}")
        masks = self.action_masks()
        return list(masks if indices is None else masks[list(self._get_indices(indices))])

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """The races share every attribute."""
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if len(set(self._get_indices(indices))) != self.num_envs:
            raise ValueError("the races share every attribute, so it must be set for all")
        setattr(self, attr_name, value)

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [issubclass(Monitor, wrapper_class) for _ in self._get_indices(indices)]

    def render(self, mode: str | None = None) -> Any:
        """The races' text one after another, or their images tiled."""
        if self.render_mode == "ansi" and mode in (None, "ansi"):
            return "\n".join(self.env_method("render"))
        return super().render(mode)

    def get_images(self) -> Sequence[NDArray[np.uint8]]:
        return [self._engine.image(row) for row in range(self.num_envs)]

    def close(self) -> None:
        self._engine.close()
