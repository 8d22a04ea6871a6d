"""PettingZoo's AEC and parallel environments."""

import copy
from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv

from ._agents import Drivers
from ._engine import Arrays
from ._observer import METADATA, Form, Observer, RenderMode, checked_render_mode, render, result
from ._options import RaceOptions
from ._races import Races
from ._selfplay import seat_last
from ._single import Single

__all__ = ["RaceAEC", "RaceParallel", "env", "parallel_env"]


class RaceAEC(Races, AECEnv):
    """One race with an agent, ``driver_0`` and so on, for each seat but the last, which ``opponents`` may take, one each.

    Every agent stays until the race is over, since no place is certain before. A masked action ends the race
    for all: its agent loses as in RaceEnv, and the others are ranked as they stand.
    """

    metadata = METADATA | {"name": "pitwall_v2", "is_parallelizable": False}
    _engine: Single

    def __init__(
        self,
        *,
        opponents: Drivers = (),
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
        scales = np.tile(np.array(self.encoding.scales, np.float32), max(self._engine.cars))
        self.state_space = gymnasium.spaces.Box(-128 * scales, 127 * scales)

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
        self._take_in(arrays)

    def _take_in(self, arrays: Arrays) -> None:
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
        self._take_in(arrays)
        self._accumulate_rewards()

    def observe(self, agent: str) -> Any:
        self._engine.need_reset()
        seat, arrays = self.possible_agents.index(agent), self._engine.arrays
        if seat == arrays.seats[0]:
            return self._observer.one(arrays)
        return self._observer.idle(self._features(seat))

    def _features(self, seat: int) -> NDArray[np.float32]:
        return np.array(self._engine.ask("observe", seat=seat), np.float32)

    def state(self) -> NDArray[np.float32]:
        """For a centralised critic: the features of every seat end to end, and so every hand. An empty seat's are 0."""
        self._engine.need_reset()
        state = np.zeros((max(self._engine.cars), len(self.encoding.features)), np.float32)
        for seat in range(self._engine.ask("cars")):
            state[seat] = self._features(seat)
        return state.ravel()

    def restore(self, state: bytes) -> None:
        """Resets to what an environment with the same options saved. Rewards that were paid but not yet read are lost."""
        self._begin(self._engine.load(state))

    def determinize(self, seat: int, seed: int) -> None:
        """Redraws all that a seat cannot see, future draws and dice included."""
        self._engine.determinize(seat, seed)

    def render(self) -> Any:
        return render(self._engine, self.render_mode)

    def close(self) -> None:
        self._engine.close()


class RaceParallel(Races, ParallelEnv):
    """RaceAEC for libraries that step all agents at once. It takes the same options.

    One seat decides at a time. The others have one legal action, ``wait``, which follows the game's own in the
    action space, and whatever they send is ignored. ``info["on_turn"]`` says whose action counts.
    """

    metadata = METADATA | {"name": "pitwall_parallel_v1"}
    _engine: Single

    def __init__(
        self,
        *,
        opponents: Drivers = (),
        observation: Form = "pettingzoo",
        strict: bool = False,
        render_mode: RenderMode | None = None,
        **options: Unpack[RaceOptions],
    ) -> None:
        turns = self._turns = RaceAEC(
            opponents=opponents, observation=observation, strict=strict, render_mode=render_mode, **options
        )
        self._engine, self.encoding, self.render_mode = turns._engine, turns.encoding, turns.render_mode
        self.possible_agents, self.state_space, self.wait = turns.possible_agents, turns.state_space, len(turns.encoding.actions)
        self._observer = Observer(self._engine, observation, can_wait=True)
        self.observation_spaces = {agent: copy.deepcopy(self._observer.space) for agent in self.possible_agents}
        self.action_spaces: dict[str, gymnasium.Space[Any]] = {
            agent: gymnasium.spaces.Discrete(self.wait + 1) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[dict[str, Any], dict[str, Any]]:
        """As in RaceEnv."""
        self._turns.reset(seed, options)
        return self._seen()

    def step(self, actions: dict[str, Any]) -> tuple[dict[str, Any], ...]:
        self._engine.need_reset()
        turns = self._turns
        if self._engine.over:
            raise ResetNeeded("the race is over: call reset")
        if turns.agent_selection not in actions:
            raise ValueError(f"{turns.agent_selection} is on turn, and has no action")
        action = actions[turns.agent_selection]
        # Waiting is masked on turn, so it fares as any other masked action does.
        turns.step(self._engine.arrays.mask[0].argmin() if np.array_equal(action, self.wait) else action)
        observations, infos = self._seen()
        return observations, dict(turns.rewards), dict(turns.terminations), dict(turns.truncations), infos

    def _seen(self) -> tuple[dict[str, Any], dict[str, Any]]:
        turns, over = self._turns, self._engine.over
        self.agents = [] if over else list(turns.agents)
        on_turn = None if over else turns.agent_selection
        observations = {agent: self._observer.with_wait(turns.observe(agent), waits=agent != on_turn) for agent in turns.agents}
        return observations, {agent: turns.infos[agent] | {"on_turn": agent == on_turn} for agent in turns.agents}

    def state(self) -> NDArray[np.float32]:
        return self._turns.state()

    def restore(self, state: bytes) -> tuple[dict[str, Any], dict[str, Any]]:
        """Resets to what an environment with the same options saved."""
        self._turns.restore(state)
        return self._seen()

    def determinize(self, seat: int, seed: int) -> tuple[dict[str, Any], dict[str, Any]]:
        """Redraws all that a seat cannot see, future draws and dice included."""
        self._turns.determinize(seat, seed)
        return self._seen()

    def render(self) -> Any:
        return self._turns.render()

    def close(self) -> None:
        self._turns.close()


env, parallel_env = RaceAEC, RaceParallel
