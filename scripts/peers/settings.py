"""What every contestant shares: PPO with Adam on heat-v1, at these sizes."""

import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import pitwall

WIDTH = 128
RACES = 128
ROLLOUT = 16384
MINIBATCH = 512
LAMBDA = 0.8

Load = Callable[[], int]
"""Some work that can be done again and again. Each call returns how much it did."""


def rate(load: Load, seconds: float, clock: Callable[[], float] = time.perf_counter) -> float:
    load()
    done, began = 0, clock()
    while clock() - began < seconds:
        done += load()
    return done / (clock() - began)


def real_decisions(rows: int) -> tuple[pitwall.Encoding, pitwall.Decisions]:
    with pitwall.SelfPlayEnv(rows) as env:
        d, rng = env.reset(1), np.random.default_rng(1)
        for _ in range(200):
            d, _ = env.step(d.legal[np.arange(rows), rng.integers(d.counts)])
        return env.encoding, d


class Flat(NamedTuple):
    """The legal actions of some decisions in one list. Output 0 is the value, and each column has one for "no tag"."""

    outputs: int
    rows: NDArray[np.int64]
    terms: NDArray[np.int64]
    """For each action, its tags' places among the outputs of all rows."""
    firsts: NDArray[np.int64]


def flatten(encoding: pitwall.Encoding, d: pitwall.Decisions) -> Flat:
    ends = np.array([1, *(len(column) + 1 for column in encoding.tags)]).cumsum()
    rows, places = np.nonzero(np.arange(d.tags.shape[1]) < d.counts[:, None])
    return Flat(int(ends[-1]), rows, rows[:, None] * ends[-1] + ends[:-1] + d.tags[rows, places], np.flatnonzero(places == 0))
