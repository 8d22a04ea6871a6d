"""The options that every environment shares."""

import difflib
import operator
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypedDict

import numpy as np

Name = str | os.PathLike[str]
Names = Name | Sequence[Name]


class Reward(TypedDict, total=False):
    """What a seat is paid. By default that is its place alone, from 1 for the first to -1 for the last."""

    places: Sequence[float]
    round: float
    distance: float
    beyond: float


class RaceOptions(TypedDict, total=False):
    """The flags of the command line that describe a race. Given lists, the races take every combination in turn."""

    game: str
    circuit: Names
    rules: Names
    cars: int | Sequence[int]
    laps: int
    max_rounds: int
    garage: str | Sequence[str]
    draft: bool | Sequence[bool]
    weather: bool | Sequence[bool]
    season: Name | int
    ignore_gravel: bool
    encoding: str
    reward: Reward


@dataclass(frozen=True)
class Encoding:
    """The name of every number in an observation, and of every action."""

    game: str
    name: str
    features: tuple[str, ...]
    scales: tuple[float, ...]
    columns: tuple[str, ...]
    tags: tuple[tuple[str, ...], ...]
    """By column. Tag n of a column is its entry n - 1, and 0 is no tag."""
    actions: tuple[str, ...]

    @classmethod
    def _of(cls, game: str, spec: Mapping[str, Any]) -> Self:
        return cls(
            game,
            spec["encoding"],
            tuple(f["name"] for f in spec["features"]),
            tuple(f["scale"] for f in spec["features"]),
            tuple(c["name"] for c in spec["columns"]),
            tuple(tuple(c["values"] or ()) for c in spec["columns"]),
            tuple(spec["actions"]),
        )

    def __repr__(self) -> str:
        return f"<Encoding {self.name}: {len(self.features)} features, {len(self.actions)} actions>"


def plain(value: Any) -> Any:
    """A copy that JSON can hold."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: plain(entry) for key, entry in value.items() if entry is not None}
    if isinstance(value, list | tuple | range):
        return [plain(entry) for entry in value]
    return value


def for_engine(options: RaceOptions) -> dict[str, Any]:
    for key in options:
        if key not in RaceOptions.__annotations__:
            near = difflib.get_close_matches(key, RaceOptions.__annotations__, 1)
            raise TypeError(f"unknown option {key!r}" + (f": did you mean {near[0]!r}?" if near else ""))
    return {"circuits" if key == "circuit" else key: value for key, value in plain(options).items()}


def listed(names: Names) -> list[str]:
    found = [os.fspath(name) for name in ([names] if isinstance(names, str | os.PathLike) else names)]
    if not all(name.strip() for name in found):
        raise ValueError("a driver's name is empty")
    return found


def whole(name: str, value: Any, least: int = 0, most: int = 2**64 - 1) -> int:
    if not hasattr(value, "__index__") or not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return operator.index(value)
