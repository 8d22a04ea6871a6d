"""PettingZoo's AEC environment."""

import copy
from typing import Any, Self, Unpack

import gymnasium
import numpy as np
from pettingzoo import AECEnv

from ._engine import Arrays
from ._observer import METADATA, Form, Observer, RenderMode, checked_render_mode, render, result
from ._options import Names, RaceOptions
from ._selfplay import seat_last
from ._single import Single

__all__ = ["RaceAEC", "env"]


class RaceAEC(AECEnv):
    """One race with an agent, ``driver_0`` and so on, for each seat but the last, which ``opponents`` may take, one each.

    Every agent stays until the race is over, since no place is certain before. A masked action ends the race
    for all: its agent loses as in RaceEnv, and the others are ranked as they stand.
    """

    metadata = METADATA | {"name": "pitwall_v2", "is_parallelizable": False}

    def __init__(
        self,
        *,
        opponents: Names = (),
        observation: Form = "pettingzoo",
        strict: bool = False,
        render_mode: RenderMode | None = None,
        **options: Unpack[RaceOptions],
    ) -> None:
        super().__init__()
        self.render_mode = checked_render_mode(render_mode)
        self._engine = Single(options, strict=strict)
        self.possible_agents = [f"driver_{seat}" for seat in range(seat_last(self._engine, opponents))]
        self._observer, self.encoding = Observer(self._engine, observation), self._engine.encoding
        self.observation_spaces = {agent: copy.deepcopy(self._observer.space) for agent in self.possible_agents}
        self.action_spaces: dict[str, gymnasium.Space[Any]] = {
            agent: gymnasium.spaces.Discrete(len(self.encoding.actions)) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """As in RaceEnv."""
        self._begin(self._engine.start(seed, options, np.random.default_rng()))

    def _begin(self, arrays: Arrays) -> None:
        self.agents = self.possible_agents[: self._engine.ask("cars")]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self.infos: dict[str, dict[str, Any]] = {agent: {"masked_action": False} for agent in self.agents}
        self._hear(arrays)

    def _hear(self, arrays: Arrays) -> None:
        self.agent_selection = self.possible_agents[arrays.seats[0]]
        self.rewards = dict(zip(self.agents, arrays.rewards[0].tolist(), strict=False))
        self.terminations = dict.fromkeys(self.agents, bool(arrays.terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(arrays.truncated[0]))
        if self._engine.over:
            culprit = self.agent_selection if arrays.disqualified[0] else None
            self.infos = {
                agent: {"masked_action": agent == culprit} | result(arrays, 0, seat) for seat, agent in enumerate(self.agents)
            }
        if self.render_mode == "human":
            self.render()

    def step(self, action: int | np.integer[Any] | None) -> None:
        self._engine.need_reset()
        actor = self.agent_selection
        if self._engine.over:
            self._was_dead_step(action)
            return
        arrays = self._engine.play(action)
        self._cumulative_rewards[actor] = 0.0
        self._hear(arrays)
        self._accumulate_rewards()

    def observe(self, agent: str) -> Any:
        self._engine.need_reset()
        seat, arrays = self.possible_agents.index(agent), self._engine.arrays
        if seat == arrays.seats[0]:
            return self._observer.one(arrays)
        return self._observer.idle(np.array(self._engine.ask("observe", seat=seat), np.float32))

    def save(self) -> bytes:
        """The race with all its luck to come, as versioned JSON. It leaves out rewards that were paid but not yet read."""
        return self._engine.save()

    def restore(self, state: bytes) -> None:
        """Resets to what an environment with the same options saved."""
        self._begin(self._engine.load(state))

    def clone(self) -> Self:
        """An independent copy."""
        return copy.deepcopy(self)

    def render(self) -> Any:
        return render(self._engine, self.render_mode)

    def close(self) -> None:
        self._engine.close()


env = RaceAEC
