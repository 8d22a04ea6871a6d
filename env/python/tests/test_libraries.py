import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.vec_env import VecNormalize

import pitwall
from pitwall.sb3 import VecEnv


def test_stable_baselines_accepts_it(game):
    check_env(pitwall.RaceEnv(game=game, opponents="random", render_mode="ansi"), skip_render_check=False)


def test_ppo_trains_on_the_vec_env(game):
    env = VecNormalize(VecEnv(4, game=game, opponents="random", max_rounds=3))
    model = PPO("MlpPolicy", env, n_steps=32, n_epochs=1, seed=1).learn(128)
    assert model.ep_info_buffer and all(-1 <= episode["r"] <= 1 for episode in model.ep_info_buffer)


def test_the_vec_env_is_the_vector_env():
    options = {"opponents": "legend", "max_rounds": 2}
    ours, theirs = VecEnv(3, **options), pitwall.VectorEnv(3, autoreset_mode="SameStep", **options)
    ours.seed(4)
    assert np.array_equal(ours.reset(), theirs.reset(seed=4)[0]) and ours.has_attr("action_masks") and not ours.has_attr("lap")
    while True:
        actions = np.stack(ours.env_method("action_masks")).argmax(1)
        (seen, rewards, dones, infos), want = ours.step(actions), theirs.step(actions)
        assert np.array_equal(seen, want[0]) and np.array_equal(rewards, want[1]) and np.array_equal(dones, want[3])
        if dones[0]:
            break
    assert infos[0]["TimeLimit.truncated"] and np.array_equal(infos[0]["terminal_observation"], want[4]["final_obs"][0])


def test_the_maskable_ppo_example_runs():
    pytest.importorskip("sb3_contrib", reason="sb3-contrib is not installed")
    example = Path(__file__).parents[1] / "examples/maskable_ppo.py"
    assert "against five legend" in subprocess.check_output([sys.executable, example, "--minutes=0.05", "--races=6"], text=True)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("options", [{}, {"cars": [2, 4], "max_rounds": 3}, {"opponents": ["cautious"] * 3}])
def test_pettingzoo_accepts_it(game, options):
    checks = pytest.importorskip("pettingzoo.test", reason="PettingZoo is not installed")
    from pitwall.pettingzoo import env

    checks.api_test(env(game=game, laps=1, **options), num_cycles=500)
    checks.seed_test(lambda: env(game=game, laps=1, **options), num_cycles=200)


def test_pettingzoo_pays_each_seat_for_its_place(game):
    pytest.importorskip("pettingzoo", reason="PettingZoo is not installed")
    from pitwall.pettingzoo import env

    race, paid = env(game=game, max_rounds=4), {}
    race.reset(seed=1)
    assert sum(race.observe(agent)["action_mask"].any() for agent in race.agents) == 1
    for _ in race.agent_iter():
        seen, reward, terminated, truncated, info = race.last()
        if terminated or truncated:
            paid[info["place"]] = reward
        race.step(None if terminated or truncated else seen["action_mask"].argmax())
    assert [paid[place] for place in range(1, 7)] == pytest.approx([1, 0.6, 0.2, -0.2, -0.6, -1])
