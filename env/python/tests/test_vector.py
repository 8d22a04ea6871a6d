import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import pitwall


def assert_same_info(got, want):
    assert got.keys() == want.keys()
    for key in got:
        if key == "final_info":
            assert_same_info(got[key], want[key])
        else:
            np.testing.assert_equal(got[key].tolist(), want[key].tolist(), key)


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(("observation", "limit"), [("features", None), ("tagged", None), ("tagged", 2)])
def test_it_agrees_with_gymnasiums_own(game, mode, observation, limit):
    name = f"pitwall/{game.title()}-v2"
    options = {"observation": observation, "opponents": "random", "max_rounds": 3, "max_episode_steps": limit}
    ours = gymnasium.make_vec(name, 1, autoreset_mode=mode, **options)
    theirs = SyncVectorEnv([lambda: gymnasium.make(name, **options)], autoreset_mode=mode)
    assert isinstance(ours, pitwall.VectorEnv) and data_equivalence(ours.reset(seed=[3]), theirs.reset(seed=[3]))
    ends, steps = set(), 0
    for n in range(60):
        masked = n > 30 and steps == 0
        actions = ours.action_masks().argmin(1) if masked else ours.action_masks().argmax(1)
        got, want = ours.step(actions), theirs.step(actions)
        assert data_equivalence(got[0], want[0]) and all(np.array_equal(a, b) for a, b in zip(got[1:4], want[1:4], strict=True))
        assert_same_info(got[4], want[4])
        steps += 1
        if (over := got[2] | got[3])[0]:
            ends.add("terminated" if got[2][0] else "truncated")
            steps = -1 if mode == AutoresetMode.NEXT_STEP else 0
            if mode == AutoresetMode.DISABLED:
                with pytest.raises(ResetNeeded):
                    ours.step(actions)
                assert data_equivalence(*(env.reset(seed=[n], options={"reset_mask": over}) for env in (ours, theirs)))
    assert ends == {"terminated", "truncated"}


@pytest.mark.parametrize(
    ("seed", "race", "races"), [(3, 5, [(3, 5), (3, 6)]), (3, [7, 2], [(3, 7), (3, 2)]), ([3, 4], 5, [(3, 5), (4, 5)])]
)
def test_it_takes_the_race_option(seed, race, races):
    env, single = pitwall.VectorEnv(2, opponents="legend"), pitwall.RaceEnv(opponents="legend")
    want = [single.reset(seed=s, options={"race": n})[0] for s, n in races]
    np.testing.assert_array_equal(env.reset(seed=seed, options={"race": race})[0], want)


def test_a_reset_mask_leaves_the_other_races():
    env = gymnasium.make_vec("pitwall/Heat-v2", 4, opponents="legend", autoreset_mode="Disabled")
    assert isinstance(env, pitwall.VectorEnv)
    env.reset(seed=1)
    before = env.step(env.action_masks().argmax(1))[0]
    after, _ = env.reset(options={"reset_mask": np.array([False, True, False, False])})
    assert (before != after).any(1).tolist() == [False, True, False, False]
    twin = env.clone()
    assert data_equivalence(env.step([0] * 4), twin.step([0] * 4))


def test_threads_change_nothing_and_wrappers_work():
    envs = [pitwall.VectorEnv(16, opponents="cautious", threads=threads, laps=1) for threads in (1, 3)]
    envs = [gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.wrappers.vector.NormalizeObservation(e)) for e in envs]
    for env in envs:
        env.reset(seed=2)
        for _ in range(200):
            env.step(env.unwrapped.action_masks().argmax(1))
    assert envs[0].unwrapped.save() == envs[1].unwrapped.save() and envs[0].episode_count > 0


@pytest.mark.parametrize("kept", [1, 2, 9])
def test_what_a_step_returns_is_the_callers(kept):
    env, twin = (pitwall.VectorEnv(4, opponents="legend", max_rounds=3) for _ in range(2))
    env.reset(seed=1), twin.reset(seed=1)
    held = []
    for n in range(40):
        actions = twin.action_masks().argmax(1)
        (features, *_, info), want = env.step(actions), twin.step(actions)
        held = [*held, (features[1:], info["action_mask"].T, want[0][1:].copy(), want[4]["action_mask"].T.copy())][-kept:]
        del features, info
        if n % 7 == 0:
            for each in (env, twin):
                each.reset(seed=n, options={"reset_mask": np.array([False, True, False, False])})
        assert all(np.array_equal(a, c) and np.array_equal(b, d) for a, b, c, d in held)
        if len(held) == kept > 1:
            held.pop(0)[1][:] = 1
    env.close()
    env.close()
    assert np.array_equal(held[-1][0], held[-1][2])
