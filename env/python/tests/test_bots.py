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
