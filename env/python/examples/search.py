"""Improves a policy by honest search: each action is tried in the same few redraws of all that the seat cannot see."""

import argparse

import numpy as np
from numpy.typing import NDArray

import pitwall

POLICY = "cautious"  # any function from Decisions to actions would do as well as this driver's advice
CANDIDATES, REDRAWS = 8, 8
rollouts, rng = pitwall.Rollouts(CANDIDATES * REDRAWS, rivals=POLICY, threads=1, copy=False), np.random.default_rng(1)


def best_action(decisions: pitwall.Decisions, row: int, usual: int) -> int:
    others = rng.permutation(np.setdiff1d(decisions.legal[row, : decisions.counts[row]], usual))
    candidates = np.resize([usual, *others], CANDIDATES)
    rollouts.fill(decisions, seed=np.tile(rng.integers(2**63, size=REDRAWS), CANDIDATES), rows=row)
    actions, returns = candidates.repeat(REDRAWS), np.zeros(rollouts.num_envs)
    while True:
        later, outcomes = rollouts.step(actions)
        returns += outcomes.rewards[:, decisions.seats[row]]
        if (outcomes.terminated | outcomes.truncated).all():
            return int(candidates[returns.reshape(CANDIDATES, REDRAWS).mean(1).argmax()])
        actions = later.advice(POLICY)


def search(decisions: pitwall.Decisions) -> NDArray[np.int64]:
    return np.array([best_action(decisions, row, usual) for row, usual in enumerate(decisions.advice(POLICY))])


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--races", type=int, default=60)
races = parser.parse_args().races
searched, plain = (pitwall.evaluate(driver, opponents="legend", laps=1, races=races)["legend"] for driver in (search, POLICY))
saved = pitwall.compare(plain, searched).mean_rounds
print(f"{POLICY}: mean place {plain.mean_place:.2f}; with search: {searched.mean_place:.2f}")
print(f"search saves {saved.mean:.2f} rounds a lap, 95% interval {saved.low:.2f} to {saved.high:.2f}")
