"""The options that every environment shares."""

import contextlib
import difflib
import operator
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self, TypedDict, get_args, get_origin

import numpy as np

Name = str | os.PathLike[str]
Names = Name | Sequence[Name]


class Reward(TypedDict, total=False):
    """A reward of your own. Left out, ``places`` runs from 1 for the first to -1 for the last, and the others are 0."""

    places: Sequence[float]
    round: float
    distance: float
    beyond: float


class GameOptions(TypedDict, total=False):
    """Every option of a race but the game. Go's ``env.Spec`` reads them, so a new one needs only its line here."""

    circuit: Names
    rules: Names
    cars: int | Sequence[int]
    laps: int
    max_rounds: int
    garage: str | Sequence[str]
    draft: bool | Sequence[bool]
    weather: bool | Sequence[bool]
    expansion: str | Sequence[str]
    season: Name | int
    ignore_gravel: bool
    encoding: str
    reward: Literal["shaped", "place"] | Reward
    """``shaped``, the default, also pays for distance and charges for rounds."""
    events: bool
    """Keeps each step's events for ``events()``."""


class RaceOptions(GameOptions, total=False):
    """The flags of the command line that describe a race. Given lists, the races take every combination in turn."""

    game: str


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


_PLURALS = {"circuit": "circuits", "expansion": "expansions"}


def for_engine(options: RaceOptions) -> dict[str, Any]:
    """The options, as fields of the host's request to open."""
    for key in options:
        if key not in RaceOptions.__annotations__:
            near = difflib.get_close_matches(key, RaceOptions.__annotations__, 1)
            raise TypeError(f"unknown option {key!r}" + (f": did you mean {near[0]!r}?" if near else ""))
    spec = {
        _PLURALS.get(key, key): _split(value) if isinstance(value, str) and _takes_a_list(key) else plain(value)
        for key, value in options.items()
        if value is not None
    }
    events = bool(spec.pop("events", False))
    reward = spec.get("reward", "shaped")
    if isinstance(reward, str):
        if reward not in ("shaped", "place"):
            raise ValueError(f"reward must be 'shaped', 'place' or a pitwall.Reward, not {reward!r}")
        spec.pop("reward", None)
    return {"options": spec, "shaped": reward == "shaped", "events": events}


def _takes_a_list(key: str) -> bool:
    return any(get_origin(form) is Sequence for form in get_args(RaceOptions.__annotations__[key]))


def _split(text: str) -> list[str]:
    """Splits at the commas outside quotes, as the command line does. The name of a file stays whole."""
    with contextlib.suppress(OSError):  # too long for a path
        if Path(re.sub(r"(?i)^(search|automa):\s*|@[^@/\\]*$", "", text)).exists():
            return [text]
    parts = (part.strip() for part in re.findall(r"""(?:"[^"]*"|'[^']*'|[^,])+""", text))
    return [re.sub(r"""^(["'])(.*)\1$""", r"\2", part) for part in parts if part] or [text]


def listed(names: Names) -> list[str]:
    """A string may hold several names. A path, or an entry of a list, is one."""
    if isinstance(names, str):
        names = _split(names)
    found = [os.fspath(name) for name in ([names] if isinstance(names, os.PathLike) else names)]
    if not all(name.strip() for name in found):
        raise ValueError("a driver's name is empty")
    return found


def whole(name: str, value: Any, least: int = 0, most: int = 2**64 - 1) -> int:
    if not hasattr(value, "__index__") or not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return operator.index(value)


def race_numbers(race: Any, rows: int, *, stride: int) -> list[int]:
    """The option ``race`` of a batch, by row. One number is row 0's, and each row's is ``stride`` more than the last's."""
    if not isinstance(race, Sequence | np.ndarray) or isinstance(race, str):
        return [(whole("race", race) + row * stride) % 2**64 for row in range(rows)]
    if len(race) != rows:
        raise ValueError(f"{len(race)} races for {rows} environments")
    return [whole("race", number) for number in race]
