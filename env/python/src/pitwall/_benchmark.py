"""Matches and ratings."""

import contextlib
from collections.abc import Mapping
from typing import Any, TypeVar, Unpack

from ._agents import Agent, Driver, Drivers, Entrant, entrant, entrants, name_of
from ._engine import Engine
from ._options import GameOptions, RaceOptions, listed, whole
from ._scores import Rating, Score
from ._suites import SUITES, Match

T = TypeVar("T")
_MOST_RACES = 10**6
_LEAVE_RACES_AS_THEY_ARE = {"encoding", "reward"}


def evaluate(
    policy: Driver,
    game: str | None = None,
    *,
    suite: str | None = None,
    matches: str | list[str] | None = None,
    opponents: Drivers | None = None,
    races: int | None = None,
    seed: int | None = None,
    threads: int = 0,
    **options: Unpack[GameOptions],
) -> dict[str, Score]:
    """Scores a policy, or one of Pitwall's drivers by name, in each match of a suite, ``v1`` by default.

    The policy gets a batch of decisions, and returns a legal action for each. ``matches`` picks some matches or
    tracks by name. Other ``races`` or another ``seed`` give a score that is no longer the suite's.

    With ``opponents`` or an option that describes a race, it plays one match of your own instead, as ``pitwall eval``
    does, and names it after the opponents, ``racer`` by default.

    ``threads`` is 0 for all cores, or for one if a driver is a callable, so that its calls come in a fixed order.
    """
    driver = entrant(policy)
    own = [key for key, value in options.items() if value is not None and key not in _LEAVE_RACES_AS_THEY_ARE]
    shared: RaceOptions = {**options, "game": game or ""}
    if own or opponents is not None:
        if suite is not None or matches is not None:
            raise ValueError(f"a suite's matches are fixed, and take no {(own or ['opponents'])[0]}: leave out suite and matches")
        rivals = entrants("racer" if opponents is None else opponents)
        return _own_match(driver, rivals, shared, 2400 if races is None else races, 1 if seed is None else seed, threads)

    chosen = _known("suite", suite or "v1", SUITES)
    with contextlib.closing(_open([driver], shared)) as engine:
        shared["game"] = engine.encoding.game
    scores = {}
    for name, match in _pick(_known("game", shared["game"], chosen.matches), matches).items():
        with contextlib.closing(_open([driver], shared | match.options)) as engine:
            count, deals = chosen.races if races is None else races, chosen.seed if seed is None else seed
            scores[name] = Score._of(_play(engine, "match", [driver, *match.opponents], count, deals, threads))
    return scores


def _own_match(
    driver: Entrant, rivals: list[Entrant], options: RaceOptions, races: int, seed: int, threads: int
) -> dict[str, Score]:
    if not rivals and options.get("cars") is None:
        options["cars"] = 1
    with contextlib.closing(_open([driver, *rivals], options)) as engine:
        rivals = [] if engine.cars == [1] else rivals
        return {
            ", ".join(map(name_of, rivals)) or "alone": Score._of(_play(engine, "match", [driver, *rivals], races, seed, threads))
        }


def rate(
    drivers: Drivers | Mapping[str, Driver], *, races: int = 2000, seed: int = 1, threads: int = 0, **options: Unpack[RaceOptions]
) -> list[Rating]:
    """Rates policies and drivers against one another as ``pitwall rate`` does, the highest first. A dict gives them names."""
    field = entrants(list(drivers.values()) if isinstance(drivers, Mapping) else drivers)
    names = list(drivers) if isinstance(drivers, Mapping) else [name_of(driver) for driver in field]
    if len(set(names)) < len(names) or len(names) < 2:
        raise ValueError(f"ratings need two drivers or more with different names, not {names}: a dict gives them names")
    if options.get("cars") is None:
        options["cars"] = min(len(field), 6)
    with contextlib.closing(_open(field, options)) as engine:
        found = _play(engine, "rate", field, races, seed, threads)
    return [Rating(**rating | {"driver": names[int(rating["driver"])], "ci": tuple(rating["ci"])}) for rating in found]


def _open(drivers: list[Entrant], options: RaceOptions) -> Engine:
    return Engine(options, 1, 1, linger=False, strict=True, drivers=drivers, held_out=True)


def _play(engine: Engine, op: str, drivers: list[Entrant], races: int, seed: int, threads: int) -> Any:
    threads = whole("threads", threads, 0, 1024) or int(any(isinstance(driver, Agent) for driver in drivers))
    return engine.contest(op, drivers, races=whole("races", races, 1, _MOST_RACES), seed=whole("seed", seed), threads=threads)


def _pick(matches: dict[str, Match], names: str | list[str] | None) -> dict[str, Match]:
    """The name of a track, such as ``home``, stands for its matches."""
    groups = {name: [name] for name in matches}
    for name in matches:
        if "/" in name:
            groups.setdefault(name.partition("/")[0], []).append(name)
    return {name: matches[name] for group in listed(names or list(matches)) for name in _known("match", group, groups)}


def _known(kind: str, name: str, among: dict[str, T]) -> T:
    if name not in among:
        raise ValueError(f"unknown {kind} {name!r}: choose from {', '.join(among)}")
    return among[name]
