"""Callables as drivers, and matches of one's own."""

import shlex
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import pitwall
from pitwall._binary import run_json


def first(decisions):
    return decisions.legal[:, 0]


def like_racer(decisions):
    return decisions.advice("racer")


def test_a_callable_opponent_plays_as_the_driver_that_it_imitates(game):
    envs = [
        pitwall.VectorEnv(3, game=game, cars=3, max_rounds=4, opponents=[d, "cautious"], threads=2) for d in (like_racer, "racer")
    ]
    np.testing.assert_array_equal(*(env.reset(seed=1)[0] for env in envs))
    for _ in range(30):
        np.testing.assert_equal(*(env.step(env.action_masks().argmax(1))[:4] for env in envs))
    twin = envs[0].clone()
    np.testing.assert_equal(*(env.step(env.action_masks().argmax(1))[:4] for env in (twin, envs[1])))


def test_an_agent_reads_its_own_encoding_and_only_its_own_seat():
    def nosy(decisions):
        widths.add(decisions.features.shape[1])
        assert decisions.view()["seat"] == 1
        with pytest.raises(ValueError, match="only its own seat"):
            decisions.view(seat=0)
        with pytest.raises(pitwall.EngineError, match="Rollouts"):
            env.save()
        return first(decisions)

    widths = set()
    with pitwall.RaceEnv(cars=2, opponents=pitwall.Agent(nosy, encoding="heat-modules-v1")) as env:
        env.step(env.reset(seed=1)[1]["action_mask"].argmax())
        assert (widths, len(env.encoding.features)) == ({193}, 96)


@pytest.mark.parametrize(
    ("policy", "error"),
    [(lambda d: 1 / 0, ZeroDivisionError), (lambda d: d.mask.argmin(1), pitwall.MaskedActionError), (lambda d: "x", ValueError)],
)
def test_an_agents_failure_is_raised_and_a_reset_mends_it(policy, error):
    policies = [policy]
    env = pitwall.VectorEnv(4, opponents=lambda d: policies[-1](d), threads=2)
    with pytest.raises(error):
        env.step(env.reset(seed=1)[1]["action_mask"].argmax(1))
    with pytest.raises(ResetNeeded):
        env.step([0] * 4)
    policies.append(first)
    assert env.step(env.reset(seed=1)[1]["action_mask"].argmax(1))[4]["masked_action"].tolist() == [False] * 4
    with pytest.raises(error):
        pitwall.evaluate(policy, matches="legend", races=6)


class Recurrent:
    """Checks that the memory of each row and seat follows one race, by its rounds."""

    def __init__(self):
        self.rounds, self.starts = {}, Counter()

    def __call__(self, decisions):
        for i, (row, seat, start) in enumerate(zip(decisions.rows, decisions.seats, decisions.starts, strict=True)):
            now = decisions.view(i)["round"]
            assert now == 1 if start else now - self.rounds[row, seat] in (0, 1)
            self.rounds[row, seat] = now
            self.starts[seat] += bool(start)
        return first(decisions)


def test_recurrent_policies_get_rows_and_starts():
    scored, rival, learner = Recurrent(), Recurrent(), Recurrent()
    pitwall.evaluate(scored, opponents="random", cars=2, max_rounds=3, races=20)
    assert scored.starts == {0: 10, 1: 10}
    with pitwall.SelfPlayEnv(3, cars=3, max_rounds=3, opponents=rival, threads=1) as env:
        decisions, ends = env.reset(1), 0
        while ends < 6:
            decisions, outcomes = env.step(learner(decisions))
            ends += outcomes.truncated.sum()
    assert {row for row, _ in rival.rounds} == {row for row, _ in learner.rounds} == {0, 1, 2}
    assert all(6 <= starts <= 9 for starts in [rival.starts[2], learner.starts[0], learner.starts[1]])


def test_a_match_of_ones_own_is_that_of_pitwall_eval():
    scores = pitwall.evaluate(
        like_racer, opponents="legend, cautious", circuit="random:4", rules="summary", cars=8, races=20, seed=9
    )
    flags = ["--against=legend,cautious", "--circuit=random:4", "--rules=summary", "--cars=8", "--races=20", "--seed=9"]
    score, command = scores["legend, cautious"], run_json("eval", "--driver=racer", *flags)
    for figure in ("win_rate", "mean_place", "mean_rounds"):
        assert getattr(score, figure) == command[figure]
    assert [(r.deal, r.seat, r.circuit) for r in score.results] == [(n // 8, n % 8, "random:4") for n in range(20)]
    assert np.mean([r.place for r in score.results]) == pytest.approx(score.mean_place)
    assert list(pitwall.evaluate("racer", opponents=[], races=1)) == ["alone"]


def test_a_paired_comparison():
    racer, cautious = (
        pitwall.evaluate(driver, opponents="legend", laps=1, races=60)["legend"] for driver in ("racer", "cautious")
    )
    gaps = np.reshape([a.place - b.place for a, b in zip(racer.results, cautious.results, strict=True)], (10, 6)).mean(1)
    reach = 2.262157 * gaps.std(ddof=1) / 10**0.5
    assert pitwall.compare(racer, cautious).mean_place == pytest.approx((gaps.mean(), gaps.mean() - reach, gaps.mean() + reach))
    assert pitwall.compare(racer, racer).win_rate == (0, 0, 0)
    with pytest.raises(ValueError, match="different races"):
        pitwall.compare(racer, pitwall.evaluate("racer", opponents="legend", laps=1, races=60, seed=2)["legend"])


@pytest.mark.parametrize(("samples", "quantile"), [(2, 12.7062), (5, 2.776445), (31, 2.042272), (100_001, 1.959988)])
def test_estimates_have_students_interval(samples, quantile):
    values = np.arange(samples)
    estimate = pitwall.Estimate.of(values)
    assert (estimate.high - estimate.mean) / values.std(ddof=1) * samples**0.5 == pytest.approx(quantile, rel=1e-4)


def test_ratings_are_those_of_pitwall_rate():
    ratings = pitwall.rate({"mine": like_racer, "slow": "cautious", "cards": "legend"}, races=30, laps=1)
    command = run_json("rate", "--drivers=racer,cautious,legend", "--races=30", "--laps=1")["ratings"]
    names = {"racer": "mine", "cautious": "slow", "legend": "cards"}
    assert [(r.driver, r.rating) for r in ratings] == [(names[r["driver"]], r["rating"]) for r in command]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"matches": "legend", "circuit": "usa"}, "take no circuit"),
        ({"game": "heat", "encoding": "formula-v1"}, "is for formula"),
        ({"cars": [2, 3]}, "one number of cars"),
        ({"opponents": 3}, "callable"),
        ({"circut": "usa"}, "did you mean 'circuit'"),
    ],
)
def test_a_bad_match_is_an_exception(options, words):
    with pytest.raises((ValueError, TypeError), match=words):
        pitwall.evaluate(first, races=6, **options)


def test_an_encoding_implies_its_game():
    assert list(pitwall.evaluate(pitwall.Agent(first, encoding="formula-v1"), matches="cautious", races=1)) == ["cautious"]
    with pitwall.SelfPlayEnv(1, encoding="formula-v1") as env:
        assert env.encoding.game == "formula"


def test_a_served_policy_plays_as_it_does_here():
    policy = (
        "lambda d: d.legal[range(len(d.legal)), ((d.tags[:, :, 1] + 1) * (d.tags.any(2))).argmax(1) * (d.features[:, 3] > 0)]"
    )
    program = "exec:" + shlex.join([sys.executable, "-c", f"import pitwall; pitwall.serve({policy})"])
    here, there = (pitwall.evaluate(d, opponents="random", max_rounds=9, races=6, threads=1) for d in (eval(policy), program))
    assert here == there


def test_the_onnx_bot_plays_as_its_network(tmp_path):
    run_json("export", "--driver=champion", f"--out={tmp_path}/champion.onnx")
    bot = "exec:" + shlex.join(
        [sys.executable, str(Path(__file__).parents[3] / "examples/onnx_bot.py"), f"{tmp_path}/champion.onnx"]
    )
    network, program = (pitwall.evaluate(d, opponents="legend", laps=1, races=6, threads=1) for d in ("champion", bot))
    assert network == program


def test_a_dataset_holds_what_the_driver_saw_and_did(tmp_path):
    flags = ["export", "--driver=racer", "--against=legend", "--cars=3", "--laps=1", "--races=5"]
    count = run_json(*flags, "--threads=1", f"--out={tmp_path}/one.npz")["decisions"]
    run_json(*flags, "--threads=2", f"--out={tmp_path}/two.npz")
    assert (tmp_path / "one.npz").read_bytes() == (tmp_path / "two.npz").read_bytes()
    data = pitwall.Dataset(tmp_path / "one.npz")
    with np.load(tmp_path / "one.npz") as plain:
        assert plain["features"].shape == (count, 96) and plain["tags"].shape == (plain["counts"].sum(), 8)
    everything = data.decisions(range(count))
    assert everything.mask[range(count), data.actions].sum() == count
    assert everything.rows[everything.starts].tolist() == [0, 1, 2, 3, 4]
    batches = list(data.batches(50))
    assert sum(decisions.mask[range(len(actions)), actions].sum() for decisions, actions in batches) == count
    (tmp_path / "cut.npz").write_bytes((tmp_path / "one.npz").read_bytes()[:-30])
    with pytest.raises(ValueError, match=r"cut\.npz cannot be read"):
        pitwall.Dataset(tmp_path / "cut.npz")


def test_a_dataset_of_version_1_opens():
    data = pitwall.Dataset(Path(__file__).parent / "testdata/dataset-1.npz")
    decisions = data.decisions(0)
    assert (data.encoding.name, data.about["driver"]) == ("heat-v1", "racer")
    assert decisions.legal[0].tolist() == decisions.mask[0].nonzero()[0].tolist()
    assert data.actions[0] in decisions.legal[0]
