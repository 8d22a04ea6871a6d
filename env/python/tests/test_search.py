"""Redraws, rollouts, and what an environment tells of its races."""

import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import pitwall

PARTS = ("seats", "features", "legal", "tags", "counts", "mask")


def play(env, decisions, steps):
    """All that the caller is shown while it follows racer's advice."""
    shown = []
    for _ in range(steps):
        shown.append([getattr(decisions, part).copy() for part in PARTS])
        decisions, outcomes = env.step(decisions.advice("racer"))
        shown.append([outcomes.rewards, outcomes.places])
    return decisions, shown


@pytest.mark.parametrize(
    "options", [{"cars": 9}, {"game": "formula"}, {"cars": 2, "circuit": "random:3", "garage": "mixed", "weather": True}]
)
def test_copies_tell_a_seat_nothing_that_it_cannot_see(options):
    with pitwall.SelfPlayEnv(1, threads=1, **options) as env, pitwall.Rollouts(4, threads=1) as copies:
        decisions, _ = play(env, env.reset(1), 41)
        futures, searches, state = [], [], env.save()
        for secrets in (6, 7):
            # The two races look the same to the seat, and differ in every hidden card and in all luck to come.
            env.restore(state)
            now = env.determinize(decisions.seats, secrets)
            np.testing.assert_array_equal(now.features, decisions.features)
            first = copies.fill(now, seed=5)
            np.testing.assert_array_equal(first.features, decisions.features.repeat(4, 0))
            searches.append(play(copies, first, 60)[1])
            futures.append(play(env, now, 60)[0].features)
    np.testing.assert_equal(*searches)
    assert futures[0].tolist() != futures[1].tolist()
    assert len(np.unique(searches[0][-2][1], axis=0)) == 4


def test_equal_seeds_share_a_redraw_and_a_race_that_ends_stays():
    env = gymnasium.make_vec("pitwall/Heat-v2", 2, reward="place", opponents="cautious", laps=1, threads=1)
    seen, _ = env.reset(seed=1)
    copies = pitwall.Rollouts(4, rivals="racer", threads=2)
    decisions, returns = copies.fill(env, seed=[3, 3, 4, 3], rows=[0, 0, 0, 1]), 0
    np.testing.assert_array_equal(decisions.features, seen[[0, 0, 0, 1]])
    for _ in range(120):
        decisions, outcomes = copies.step(decisions.advice("racer"))
        returns += outcomes.rewards[:, 0]
    assert outcomes.terminated.tolist() == [True] * 4 and decisions.counts.tolist() == [0] * 4
    assert returns == pytest.approx(1.4 - 0.4 * outcomes.places[:, 0], abs=1e-6)
    assert copies.view(0) == copies.view(1) != copies.view(2)


def test_rollouts_pause_refuse_and_outlive_their_source():
    env, copies = pitwall.RaceEnv(opponents="legend"), pitwall.Rollouts(2, threads=1)
    for too_soon in (lambda: copies.fill(env, 1), lambda: copies.step([0, 0])):
        with pytest.raises(ResetNeeded):
            too_soon()
    env.reset(seed=1)
    before, first = env.save(), copies.fill(env, 1)
    with pytest.raises(pitwall.MaskedActionError):
        copies.step([first.legal[0, 0], first.mask[1].argmin()])
    for bad in ({"rows": 1}, {"rows": [0]}, {"seed": -1}, {"seed": [0.5, 1]}):
        with pytest.raises(ValueError):
            copies.fill(env, **{"seed": 1} | bad)
    after, _ = copies.step([first.legal[0, 0], copies.PAUSE])
    assert (after.features != first.features).any(1).tolist() == [True, False] and env.save() == before
    np.testing.assert_array_equal(pitwall.Rollouts(1).fill(copies, 2).features, after.features[:1])
    for stale in (first, pickle.loads(pickle.dumps(after))):
        with pytest.raises(ValueError, match="moved on"):
            stale.advice("racer")
    env.close()
    env.reset(seed=1)
    np.testing.assert_array_equal(copies.fill(env, 1).features, first.features)


def test_determinize_changes_the_luck_to_come():
    with pitwall.RaceEnv(opponents="racer") as env:
        seen, _ = env.reset(seed=1)
        state, hands = env.save(), set()
        for seed in range(4):
            env.restore(state)
            np.testing.assert_array_equal(env.determinize(0, seed)[0], seen)
            hands.add(tuple(env.view(seat=3)["hand"]))
        assert len(hands) == 4
        with pytest.raises(ValueError, match="no seat 6"):
            env.determinize(6, 1)


def test_advice_is_what_the_driver_plays(game):
    def imitator(decisions):
        return decisions.advice("racer")

    own, named = (pitwall.evaluate(driver, game, opponents="cautious", laps=1, races=6) for driver in (imitator, "racer"))
    assert own == named


def test_advice_of_a_search_and_of_a_car_that_makes_no_decisions():
    with pitwall.SelfPlayEnv(2, threads=1) as env:
        decisions = env.reset(1)
        assert decisions.mask[[0, 1], env.advice("search:champion@10")].tolist() == [True, True]
        with pytest.raises(ValueError, match="no decisions"):
            env.advice("legend")


def test_views_and_events():
    with pitwall.SelfPlayEnv(2, cars=2, max_rounds=2, events=True, render_mode="ansi") as env:
        decisions, events = env.reset(1), []
        view = env.view(1)
        assert [choice["action"] for choice in view["legal"]] == decisions.legal[1, : decisions.counts[1]].tolist()
        assert (len(view["hand"]), env.view(1, seat=1 - view["seat"])["legal"]) == (7, [])
        assert env.render() == (env.render(0), env.render(1)) and "Round 1" in env.render(1)
        while {event["race"] for event in events} != {1, 3}:
            decisions, _ = env.step(decisions.legal[:, 0])
            events += env.events(1)
    moves = [event for event in events if event["race"] == 1 and event["kind"] == "move"]
    assert {(event["round"], event["seat"]) for event in moves} >= {(2, 0), (2, 1)}
    with pitwall.RaceEnv(opponents="legend") as env, pytest.raises(ValueError, match="events=True"):
        env.reset(), env.events()


def test_the_search_example_beats_its_policy():
    said = subprocess.check_output([sys.executable, Path(__file__).parents[1] / "examples/search.py", "--races=3"], text=True)
    assert float(said.split("search saves ")[1].split()[0]) > 0
