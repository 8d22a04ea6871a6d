import json
import subprocess
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import pitwall

HERE = Path(__file__).parent


@pytest.mark.parametrize("observation", ["features", "tagged", "rllib", "tianshou"])
def test_gymnasium_accepts_it(game, observation):
    with gymnasium.make(f"pitwall/{game.title()}-v2", observation=observation, opponents="random") as env:
        check_env(env.unwrapped, skip_render_check=observation != "features")


def test_python_sees_what_go_sees(game):
    trace = json.loads(subprocess.check_output(["go", "run", "./testdata/trace", game], cwd=HERE))
    with pitwall.RaceEnv(game=game, laps=1, opponents="random, cautious", reward="place") as env:
        (seen, info), reward = env.reset(seed=5), 0
        for n, step in enumerate(trace["Env"], 1):
            assert np.array_equal(seen, np.float32(step["Features"])) and np.array_equal(info["action_mask"], step["Mask"])
            assert reward == np.float32(step["Rewards"][0])
            if step["Legal"]:
                seen, reward, _, _, info = env.step(step["Legal"][n % len(step["Legal"])])
        assert "place" in info
    with pitwall.SelfPlayEnv(3, game=game, laps=1, reward="place") as env:
        decisions, ended = env.reset(5), 0
        for n, (features, rewards, terminated, tags) in enumerate(trace["Vec"][1:], 1):
            decisions, outcomes = env.step(decisions.legal[range(3), n % decisions.counts])
            assert np.array_equal(decisions.features.ravel(), np.float32(features))
            assert np.array_equal(decisions.tags.view("<u8").ravel(), np.array(tags, np.uint64))
            assert np.array_equal(outcomes.rewards, np.float32(rewards).reshape(3, -1)[:, :6])
            assert outcomes.terminated.tolist() == terminated
            assert (outcomes.places.sum(1) == 21 * (outcomes.terminated | outcomes.truncated)).all()
            ended += outcomes.places.any()
        assert ended


def test_a_masked_action_loses_or_is_refused():
    with pitwall.RaceEnv(opponents="legend") as lenient, pitwall.RaceEnv(opponents="legend", strict=True) as strict:
        mask = lenient.reset(seed=1)[1]["action_mask"]
        strict.reset(seed=1)
        before = strict.save()
        with pytest.raises(pitwall.MaskedActionError):
            strict.step(mask.argmin())
        for outside in (-1, len(mask), 2**16 + int(mask.argmax()), 2**70, 1.5, "1", None, [1, 2], True):
            for env in (strict, lenient):
                with pytest.raises(ValueError):
                    env.step(outside)
        assert strict.save() == before
        assert lenient.step(mask.argmin())[4]["masked_action"] and not strict.step(mask.argmax())[4]["masked_action"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"circut": "usa"}, "did you mean 'circuit'"),
        ({"circuit": "usb"}, "usa"),
        ({"circuit": Path("missing.yaml")}, "missing.yaml"),
        ({"cars": 10}, "cars"),
        ({"laps": "many"}, "laps"),
        ({"reward": {"rond": 1}}, "round"),
        ({"reward": {"round": float("nan")}}, "range"),
        ({"reward": "places"}, "'shaped', 'place'"),
        ({"opponents": " "}, "empty"),
        ({"circuit": "usa, itly"}, "itly"),
        ({"opponents": "racr"}, "racer"),
        ({"opponents": ["racer"] * 6}, "6 opponents"),
        ({"opponents": ["racer", ""]}, "empty"),
        ({"game": "formula", "garage": "mixed"}, "(?i)garage"),
        ({"observation": "pixels"}, "tagged"),
        ({"render_mode": "vr"}, "ansi"),
    ],
)
def test_a_bad_option_is_an_exception(options, words):
    with pytest.raises((ValueError, TypeError), match=words):
        pitwall.RaceEnv(**options)


@pytest.mark.parametrize(
    "options",
    [
        {"garage": "mixed", "draft": True, "weather": True},
        {"season": 1962},
        {"cars": [1, 2, 4], "rules": ["summary", "published"], "circuit": "random:1-3"},
        {"game": "formula", "circuit": "oval", "opponents": ["champion", "automa:3"]},
    ],
)
def test_races_end_in_truncation_at_the_cap(options):
    with pitwall.RaceEnv(**{"opponents": "random", "max_rounds": 2, "render_mode": "ansi"} | options) as env:
        with pytest.raises(ResetNeeded):
            env.step(0)
        env.reset(seed=0)
        while not (step := env.step(env.action_masks().argmax()))[3]:
            assert env.observation_space.contains(step[0]) and not step[2] and "@" in env.render()
        with pytest.raises(ResetNeeded):
            env.step(0)
        env.restore(env.save())
        assert not env.action_masks().any()


def test_seeds_spread_over_circuits_and_resets_go_on():
    with pitwall.RaceEnv(opponents="legend", render_mode="rgb_array") as env:
        env.reset(seed=4)
        first = env.render()
        env.reset()
        second = env.save()
        env.reset(seed=4, options={"race": 5})
        assert env.save() == second
        env.reset(seed=5)
        assert (env.render() != first).any(2).mean() > 0.05


def test_a_bad_state_changes_nothing():
    with pitwall.RaceEnv(opponents="random") as env, pitwall.RaceEnv(game="formula", opponents="random") as other:
        seen, _ = env.reset(seed=1)
        other.reset(seed=1)
        state = env.save()
        for bad in (b"", state[:-9], state.replace(b'"version":2', b'"version":3'), other.save(), b"\xff"):
            with pytest.raises(ValueError):
                env.restore(bad)
        assert env.save() == state and np.array_equal(env.restore(state)[0], seen)


def test_a_state_of_version_1_opens():
    with pitwall.RaceEnv(opponents="legend", reward="place") as env:
        state = (HERE / "testdata/v1.json").read_bytes()
        assert env.restore(state)[1]["action_mask"].any()
        (stored,), (saved,) = json.loads(state)["rows"], json.loads(env.save())["rows"]
        assert (saved["number"], saved["luck"][:6]) == (stored["number"], stored["luck"])
        assert saved["race"]["state"]["seats"][:6] == stored["race"]["state"]["seats"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rules": "summary"}, "other rules"),
        ({"weather": True}, "other rules"),
        ({"circuit": "italy"}, "other circuits"),
        ({"cars": 3}, "cars"),
        ({"laps": 1}, "laps"),
        ({"opponents": "cautious"}, "other opponents"),
    ],
)
def test_a_state_of_other_races_is_refused(options, words):
    with pitwall.RaceEnv(opponents="random") as env, pitwall.RaceEnv(**{"opponents": "random"} | options) as other:
        env.reset(seed=1), other.reset(seed=2)
        before = other.save()
        with pytest.raises(ValueError, match=words):
            other.restore(env.save())
        assert other.save() == before


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ({"opponents": "cautious, legend"}, {"opponents": ["cautious", "legend"]}),
        (
            {"circuit": "usa,italy", "rules": "summary, published"},
            {"circuit": ["usa", "italy"], "rules": ["summary", "published"]},
        ),
        ({"cars": "2, 4", "garage": "none,mixed"}, {"cars": [2, 4], "garage": ["none", "mixed"]}),
        ({"circuit": "oval"}, {"game": "formula", "circuit": "oval"}),
        ({"circuit": "a, b.yaml"}, {"circuit": "usa"}),
        ({"circuit": '"a, b.yaml", italy'}, {"circuit": ["usa", "italy"]}),
    ],
)
def test_options_as_people_type_them(typed, meant, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a, b.yaml").write_bytes((HERE.parents[2] / "configs/heat/circuits/usa.yaml").read_bytes())
    with pitwall.RaceEnv(**{"opponents": "random"} | typed) as env, pitwall.RaceEnv(**{"opponents": "random"} | meant) as twin:
        env.reset(seed=1), twin.reset(seed=1)
        meant_races = twin.save()
        twin.restore(env.save())
        assert twin.save() == meant_races


@pytest.mark.parametrize(("cars", "seats"), [(1, 6), (6, 6), (7, 7), (9, 9)])
def test_arrays_by_seat_are_as_wide_as_the_field_and_never_under_six(cars, seats):
    with pitwall.SelfPlayEnv(2, cars=cars, circuit="usa", max_rounds=2) as env:
        decisions, outcomes = env.step(env.reset(1).legal[:, 0])
        while not outcomes.truncated[0]:
            decisions, outcomes = env.step(decisions.legal[:, 0])
    assert outcomes.rewards.shape == outcomes.places.shape == outcomes.forfeits.shape == (2, seats)
    assert sorted(outcomes.places[0]) == [0] * (seats - cars) + list(range(1, cars + 1))


def test_the_expansion_option():
    with pitwall.SelfPlayEnv(1, expansion="heavy-rain, tunnel-vision", garage="mixed", cars=8) as env:
        assert env.encoding.name == "heat-v5" and len(env.reset(1).view()["cars"]) == 8
    with pytest.raises(ValueError, match="heavy-rain"):
        pitwall.RaceEnv(expansion="heavy-rian")
