"""What every contestant shares: the figures of configs/heat/recipe.yaml."""

import time
from collections.abc import Callable

WIDTH = 128
RACES = 128
ROLLOUT = 16384
MINIBATCH = 512
LAMBDA = 0.8

Load = Callable[[], int]
"""Some work that can be done again and again. Each call returns how much it did."""


def rate(load: Load, seconds: float) -> float:
    load()
    done, began = 0, time.perf_counter()
    while time.perf_counter() - began < seconds:
        done += load()
    return done / (time.perf_counter() - began)
