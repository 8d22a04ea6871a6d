"""The benchmark: fixed seeds, circuits and scripted opponents. A released suite never changes."""

import contextlib
import json
import os
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._binary import run_json
from ._engine import Engine
from ._options import Name, listed, whole
from ._selfplay import Decisions, decisions_of

CARS = 6
T = TypeVar("T")


@dataclass(frozen=True)
class _Match:
    opponent: str
    circuits: tuple[str, ...]


@dataclass(frozen=True)
class _Suite:
    seed: int
    races: int
    matches: dict[str, dict[str, _Match]]


_HEAT = ("usa", "france", "great-britain", "italy")
_SUITES = {
    "v1": _Suite(
        seed=1000,
        races=2400,
        matches={
            "heat": {
                **{name: _Match(name, _HEAT) for name in ("cautious", "legend", "legend+2", "racer")},
                "generated": _Match("racer", ("random:9001-9020",)),
            },
            "formula": {
                **{name: _Match(name, ("classic",)) for name in ("cautious", "racer", "solver")},
                "generated": _Match("racer", ("random:9001-9020",)),
            },
        },
    )
}


@dataclass(frozen=True)
class Score:
    """How one seat fared against five."""

    races: int
    win_rate: float
    win_rate_ci: tuple[float, float]
    """At 95%, with a deal, raced from every seat, as one sample."""
    mean_place: float
    forfeits: int = 0
    """The races that the driver, a program, gave up."""
    rival_forfeits: int = 0


def evaluate(
    policy: Callable[[Decisions], ArrayLike] | Name,
    game: str = "heat",
    *,
    suite: str = "v1",
    matches: str | list[str] | None = None,
    races: int | None = None,
    encoding: str = "",
) -> dict[str, Score]:
    """Scores a policy, or one of Pitwall's drivers by name, in each match of a suite.

    The policy gets a batch of decisions, and returns a legal action for each. ``matches`` picks some by name, and
    ``races`` changes their length, for a score that is no longer the suite's.
    """
    chosen = _known("suite", suite, _SUITES)
    all_matches = _known("game", game, chosen.matches)
    picked = {name: _known("match", name, all_matches) for name in listed(matches or list(all_matches))}
    count = whole("races", chosen.races if races is None else races, 1, CARS * 2**16)
    scores = {}
    for name, match in picked.items():
        command = ["eval", "--game", game, "--against", match.opponent, "--seed", str(chosen.seed), "--races", str(count)]
        command += [f"--circuit={circuit}" for circuit in match.circuits]
        if callable(policy):
            engine = Engine(
                {"game": game, "circuit": match.circuits, "encoding": encoding}, -(-count // CARS), 0, linger=True, strict=True
            )
            with contextlib.closing(engine):
                places = _race(policy, engine, match.opponent, chosen.seed)[:count]
            found = run_json(*command, "--driver=random", "--totals", json.dumps(_totals(places)))
        else:
            found = run_json(*command, "--driver", os.fspath(policy))
        scores[name] = Score(
            **{field.name: found[field.name] for field in fields(Score)} | {"win_rate_ci": tuple(found["win_rate_ci"])}
        )
    return scores


def _totals(places: NDArray[np.int64]) -> dict[str, int]:
    """Go's agents.Totals. Neither side can forfeit: a suite's opponents are scripted, and a policy's errors are raised."""
    deals = np.arange(places.size) // CARS
    wins, races = np.bincount(deals[places == 1], minlength=deals[-1] + 1), np.bincount(deals)
    sums = {
        "races": races,
        "wins": wins,
        "places": places,
        "squared_wins": wins**2,
        "wins_by_races": wins * races,
        "squared_races": races**2,
    }
    return {key: int(terms.sum()) for key, terms in sums.items()} | {"deals": races.size}


def _race(policy: Callable[[Decisions], ArrayLike], engine: Engine, opponent: str, seed: int) -> NDArray[np.int64]:
    """The policy's place in each race of pitwall eval, which has every deal from every seat."""
    places = np.zeros((engine.races, CARS), np.int64)
    for seat in range(CARS):
        engine.seat_rivals([opponent], seat)
        arrays = engine.reset(seed, match=True)
        while (rows := np.flatnonzero(places[:, seat] == 0)).size:
            chosen = np.asarray(policy(decisions_of(arrays, rows)))
            if chosen.shape != rows.shape or chosen.dtype.kind not in "iu":
                raise ValueError(f"the policy must return {rows.size} whole numbers, not {chosen.dtype} of shape {chosen.shape}")
            actions = arrays.legal[:, 0].astype(np.int64)  # for the rows that have gone on to a race that does not count
            actions[rows] = chosen
            arrays = engine.step(actions)
            over = rows[(arrays.terminated | arrays.truncated)[rows]]
            places[over, seat] = arrays.standings["place"][over, seat]
    return places.ravel()


def _known(kind: str, name: str, among: dict[str, T]) -> T:
    if name not in among:
        raise ValueError(f"unknown {kind} {name!r}: choose from {', '.join(among)}")
    return among[name]
