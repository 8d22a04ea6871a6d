"""The benchmark's suites: fixed seeds, races and opponents. A released suite never changes."""

from dataclasses import dataclass

from ._agents import Entrant
from ._options import RaceOptions


@dataclass(frozen=True)
class Match:
    opponents: list[Entrant]
    options: RaceOptions


@dataclass(frozen=True)
class Suite:
    seed: int
    races: int
    matches: dict[str, dict[str, Match]]
    """By game, and then by name."""


_HEAT = RaceOptions(circuit=("usa", "france", "great-britain", "italy"))
_FORMULA = RaceOptions(circuit="classic")
_GENERATED = Match(["racer"], {"circuit": "random:9001-9020"})

SUITES = {
    "v1": Suite(
        seed=1000,
        races=2400,
        matches={
            "heat": {name: Match([name], _HEAT) for name in ("cautious", "legend", "legend+2", "racer")}
            | {"generated": _GENERATED},
            "formula": {name: Match([name], _FORMULA) for name in ("cautious", "racer", "solver")} | {"generated": _GENERATED},
        },
    )
}
