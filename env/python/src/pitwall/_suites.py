"""The benchmark's suites: fixed seeds, races and opponents. A released suite never changes."""

from dataclasses import dataclass
from pathlib import Path

from ._agents import Entrant, Pinned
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

# No environment and no training takes a wild seed from 1,000,000 up.
_UNSEEN_CIRCUITS = RaceOptions(circuit="wild:1000000-1000039")
_UNSEEN_RULES = RaceOptions(rules="wild:1000000-1000024")
_AGGRESSIVE = RaceOptions(rules=Path(__file__).with_name("aggressive-legends.yaml"))

# The champions of the release that brought v2, by SHA-256. Go's checkpoints.Pinned says how they outlive later ones.
_HEAT_CHAMPION = Pinned("champion", "b487a95ad0deefdbe343a295f9d34edc23253becd33866d1b249985ae3b8f889")
_FORMULA_CHAMPION = Pinned("champion", "9700dd0c1b64392350e330fa04c4338f9864e4bb847e7b1626fdd8706189037b")

SUITES = {
    "v1": Suite(
        seed=1000,
        races=2400,
        matches={
            "heat": {name: Match([name], _HEAT) for name in ("cautious", "legend", "legend+2", "racer")}
            | {"generated": _GENERATED},
            "formula": {name: Match([name], _FORMULA) for name in ("cautious", "racer", "solver")} | {"generated": _GENERATED},
        },
    ),
    "v2": Suite(
        seed=2000,
        races=2400,
        matches={
            "heat": {
                "home/legend+2": Match(["legend+2"], _HEAT | _AGGRESSIVE),
                "home/racer": Match(["racer"], _HEAT),
                "home/champion": Match([_HEAT_CHAMPION], _HEAT),
                "circuits/legend+2": Match(["legend+2"], _UNSEEN_CIRCUITS | _AGGRESSIVE),
                "circuits/racer": Match(["racer"], _UNSEEN_CIRCUITS),
                "circuits/champion": Match([_HEAT_CHAMPION], _UNSEEN_CIRCUITS),
                "rules/legend+2": Match(["legend+2"], _HEAT | _UNSEEN_RULES),
                "rules/racer": Match(["racer"], _HEAT | _UNSEEN_RULES),
                "rules/champion": Match([_HEAT_CHAMPION], _HEAT | _UNSEEN_RULES),
            },
            "formula": {
                "home/racer": Match(["racer"], _FORMULA),
                "home/solver": Match(["solver"], _FORMULA),
                "home/champion": Match([_FORMULA_CHAMPION], _FORMULA),
                "circuits/racer": Match(["racer"], _UNSEEN_CIRCUITS),
                "circuits/champion": Match([_FORMULA_CHAMPION], _UNSEEN_CIRCUITS),
                "rules/racer": Match(["racer"], _FORMULA | _UNSEEN_RULES),
                "rules/champion": Match([_FORMULA_CHAMPION], _FORMULA | _UNSEEN_RULES),
            },
        },
    ),
}
