"""The results of matches, and their statistics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike


class RaceResult(NamedTuple):
    """One race of a match, for the driver that is scored."""

    race: int
    deal: int
    """The races of a deal have the same cards and dice, with the driver in each seat."""
    seed: int
    circuit: str
    rules: str
    seat: int
    place: int
    rounds: float
    """To the finish or, if the race ended first, scaled up to the full distance."""
    truncated: bool
    forfeited: bool


@dataclass(frozen=True)
class Score:
    """How one seat fared against the others."""

    races: int
    win_rate: float
    win_rate_ci: tuple[float, float]
    """At 95%, with a deal, raced from every seat, as one sample."""
    mean_place: float
    forfeits: int = 0
    """The races that the driver, a program, gave up."""
    rival_forfeits: int = 0
    mean_rounds: float = 0
    results: tuple[RaceResult, ...] = field(default=(), repr=False)
    """Each race. ``pandas.DataFrame(score.results)`` is a table."""

    @classmethod
    def _of(cls, found: Mapping[str, Any]) -> Self:
        figures: dict[str, Any] = {f.name: found[f.name] for f in fields(cls)}
        figures.update(win_rate_ci=tuple(found["win_rate_ci"]), results=tuple(RaceResult(**r) for r in found["results"]))
        return cls(**figures)


@dataclass(frozen=True)
class Rating:
    """A Plackett-Luce strength on the Elo scale: one that is 400 higher finishes ahead ten times in eleven."""

    driver: str
    rating: float
    ci: tuple[float, float]
    starts: int
    win_rate: float
    mean_place: float
    forfeits: int


class Estimate(NamedTuple):
    """A mean of independent samples, with Student's 95% interval."""

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, samples: ArrayLike) -> Self:
        """Such as a win rate from each seed of a learner. One sample has no bounds."""
        values = np.asarray(samples, np.float64)
        if values.ndim != 1 or not values.size:
            raise ValueError("an estimate needs a list of one number or more")
        reach = _student(values.size - 1) * values.std(ddof=1) / np.sqrt(values.size) if values.size > 1 else np.inf
        return cls(float(values.mean()), float(values.mean() - reach), float(values.mean() + reach))


def _student(freedom: int) -> float:
    """The 97.5th percentile. With t = sqrt(freedom) tan(a), the density of a goes as cos(a) ** (freedom - 1)."""
    edges = np.linspace(0, np.arctan(100 / np.sqrt(freedom)) if freedom > 8 else np.pi / 2, 20_001)
    mass = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    return float(np.sqrt(freedom) * np.tan(np.interp(0.95 * mass[-1], mass, edges[1:])))


@dataclass(frozen=True)
class Comparison:
    """One driver's figures less another's. There is a difference if an interval leaves out 0."""

    win_rate: Estimate
    mean_place: Estimate
    mean_rounds: Estimate


def compare(first: Score, second: Score) -> Comparison:
    """Pairs two scores of the same races deal by deal, so that the luck that they share cancels."""
    if not isinstance(first, Score) or not isinstance(second, Score):
        raise TypeError("compare takes two Scores, such as evaluate(a)['legend'] and evaluate(b)['legend']")
    if not first.results or [r[:6] for r in first.results] != [r[:6] for r in second.results]:
        raise ValueError("these scores are of different races: give evaluate the same options, races and seed for both")
    deals = np.array([r.deal for r in first.results])

    def figures(results: Sequence[RaceResult]) -> Any:
        return np.array([(r.place == 1, r.place, r.rounds) for r in results], np.float64).T

    estimates = []
    for gaps in figures(first.results) - figures(second.results):
        # The ratio estimator's residuals give a last deal that is short its due weight.
        residuals = np.bincount(deals, gaps - gaps.mean()) / np.bincount(deals).mean()
        estimates.append(Estimate.of(gaps.mean() + residuals))
    return Comparison(*estimates)
