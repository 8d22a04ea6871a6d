import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import pitwall


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize("observation", ["features", "tagged"])
def test_it_agrees_with_gymnasiums_own(game, mode, observation):
    options = {"game": game, "observation": observation, "opponents": "random", "max_rounds": 3, "reward": {"round": -1}}
    ours = pitwall.VectorEnv(1, autoreset_mode=mode, **options)
    theirs = SyncVectorEnv([lambda: pitwall.RaceEnv(**options)], autoreset_mode=mode)
    assert data_equivalence(ours.reset(seed=[3]), theirs.reset(seed=[3]))
    ours.action_space.seed(1)
    ends = 0
    for _ in range(40):
        actions = ours.action_space.sample()
        got, want = ours.step(actions), theirs.step(actions)
        assert data_equivalence(got[0], want[0]) and all(np.array_equal(a, b) for a, b in zip(got[1:4], want[1:4], strict=True))
        assert np.array_equal(got[4]["action_mask"], want[4]["action_mask"]) and got[4].keys() == want[4].keys()
        if got[3][0]:
            ends += 1
            if mode == AutoresetMode.SAME_STEP:
                assert data_equivalence(got[4]["final_obs"][0], want[4]["final_obs"][0])
                assert got[4]["final_info"]["place"] == want[4]["final_info"]["place"]
            if mode == AutoresetMode.DISABLED:
                with pytest.raises(ResetNeeded):
                    ours.step(actions)
                assert data_equivalence(*(env.reset(seed=[ends], options={"reset_mask": got[3]}) for env in (ours, theirs)))
    assert ends > 1


def test_a_reset_mask_leaves_the_other_races():
    env = gymnasium.make_vec("pitwall/Heat-v1", 4, opponents="legend", autoreset_mode="Disabled")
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
