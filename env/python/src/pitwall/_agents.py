"""Python callables as drivers."""

import base64
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._decisions import Decisions, Source, checked_actions, padded
from ._options import Name, listed

Policy = Callable[[Decisions], ArrayLike]


@dataclass(frozen=True)
class Agent:
    """A policy with a name for results, and the encoding that it reads. Wherever this goes, so does a bare policy.

    The encoding is by default that of the policy's ``encoding`` attribute, or of its object's, or else the races' own.
    """

    policy: Policy
    name: str = ""
    encoding: str = ""


@dataclass(frozen=True)
class Pinned:
    """The checkpoint that ships with some SHA-256, whatever it is called in this release."""

    name: str
    digest: str


Driver = Name | Policy | Agent
Drivers = Driver | Sequence[Driver]
Entrant = str | Agent | Pinned


def entrant(driver: Driver | Pinned) -> Entrant:
    if isinstance(driver, Pinned):
        return driver
    if isinstance(driver, str | os.PathLike):
        return listed([driver])[0]
    agent = driver if isinstance(driver, Agent) else Agent(driver)
    policy = getattr(agent.policy, "act", agent.policy)  # a pitwall.torch.Policy
    if not callable(policy):
        raise TypeError(f"a driver is a name, a path or a callable that takes Decisions, not {policy!r}")
    encoding = agent.encoding or getattr(policy, "encoding", "") or getattr(getattr(policy, "__self__", None), "encoding", "")
    name = agent.name or str(getattr(policy, "__qualname__", type(policy).__name__))
    return Agent(policy, name, str(getattr(encoding, "name", encoding)))


def entrants(drivers: Drivers) -> list[Entrant]:
    """A string may hold several names."""
    if isinstance(drivers, str):
        return list(listed(drivers))
    return [entrant(driver) for driver in (drivers if isinstance(drivers, Sequence | np.ndarray) else [drivers])]


def name_of(driver: Entrant) -> str:
    return driver if isinstance(driver, str) else driver.name


def for_host(drivers: Sequence[Entrant]) -> list[dict[str, Any]]:
    """An agent's number is that of its first place in the list, from 1, so that its seats share batches."""
    return [
        {"name": d.name, "agent": drivers.index(d) + 1, "encoding": d.encoding}
        if isinstance(d, Agent)
        else {"name": name_of(d), "digest": d.digest if isinstance(d, Pinned) else ""}
        for d in drivers
    ]


_PARTS = {"seats": "i4", "rows": "i4", "starts": "?", "features": "f4", "counts": "i4", "legal": "i2", "tags": "u1"}


def answer(agent: Entrant, call: Mapping[str, Any], source: Source) -> list[int]:
    """Puts a call from the engine to its agent."""
    assert isinstance(agent, Agent)
    parts = {name: np.frombuffer(bytearray(base64.b64decode(call[name])), dtype) for name, dtype in _PARTS.items()}
    decisions = padded(parts, call["actions"], call["width"])._linked(source)
    mask = decisions.mask.copy()  # the policy may write to its own
    return checked_actions(agent.policy(decisions), mask)
