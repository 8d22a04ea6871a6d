"""Programs as drivers and as opponents."""

import shlex
import sys

import pytest

import pitwall


def program(script):
    return "exec:" + shlex.join([sys.executable, "-c", script])


BROKEN = [program("raise SystemExit(3)"), "exec:no-such-program"]


@pytest.mark.parametrize("bot", BROKEN)
def test_a_bot_that_cannot_start_is_an_exception(bot):
    with pytest.raises(ValueError, match=r"exec:|no-such-program"):
        pitwall.evaluate(bot, matches="legend", races=6)
    with pytest.raises(ValueError, match=r"exec:|no-such-program"), pitwall.RaceEnv(opponents=bot) as env:
        env.step(env.reset(seed=1)[1]["action_mask"].argmax())


# It answers every request but those of round 2, where it names an action that does not exist.
FICKLE = program("""
import json, sys
for request in map(json.loads, sys.stdin):
    if request["type"] == "decide":
        action = -1 if request["view"]["round"] == 2 else request["legal"][0]["action"]
        print(json.dumps({"id": request["id"], "action": action}), flush=True)
""")


def test_a_score_counts_forfeits():
    score = pitwall.evaluate(FICKLE, matches="legend", races=6)["legend"]
    assert (score.forfeits, score.rival_forfeits, score.win_rate) == (6, 0, 0)


def test_environments_report_an_opponents_forfeit():
    options = {"cars": 3, "opponents": ["random", FICKLE], "max_rounds": 4}
    with pitwall.RaceEnv(**options) as env:
        _, info = env.reset(seed=1)
        while "place" not in info:
            info = env.step(info["action_mask"].argmax())[4]
        assert info["rival_forfeits"] == 1
    with pitwall.SelfPlayEnv(1, **options) as selfplay:
        decisions, outcomes = selfplay.step(selfplay.reset(1).legal[:, 0])
        while not outcomes.places.any():
            decisions, outcomes = selfplay.step(decisions.legal[:, 0])
        assert outcomes.forfeits[0].nonzero()[0].tolist() == [2]
