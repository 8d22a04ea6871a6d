import numpy as np
import pytest
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecNormalize

import pitwall
from pitwall.sb3 import VecEnv


def test_stable_baselines_accepts_it(game):
    check_env(pitwall.RaceEnv(game=game, opponents="random", render_mode="ansi"), skip_render_check=False)


def test_ppo_trains_on_the_vec_env(game):
    env = VecNormalize(VecEnv(4, game=game, opponents="random", max_rounds=3, reward="place"))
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


@pytest.mark.filterwarnings("error::UserWarning")
def test_evaluate_policy_reports_the_true_reward_under_normalization():
    env = VecNormalize(VecEnv(2, opponents="legend", reward="place"))
    returns, _ = evaluate_policy(PPO("MlpPolicy", env, seed=1), env, 6, return_episode_rewards=True)
    assert returns == [-1] * 6


def test_the_vec_env_renders(capsys):
    frames = {}
    for mode in ("ansi", "human", "rgb_array"):
        env = VecEnv(2, opponents="legend", render_mode=mode)
        env.seed(1)
        env.reset()
        frames[mode] = env.render()
    assert frames["ansi"].count("Round 1") == 2 and capsys.readouterr().out == frames["ansi"] + "\n"
    assert frames["human"] is None and frames["rgb_array"].shape == (2 * 608, 800, 3)


@pytest.mark.parametrize(
    ("options", "races"), [({"race": 5}, [5, 6]), ([{"race": 7}, {"race": 2}], [7, 2]), ([{}, {"race": 6}], [0, 6])]
)
def test_the_vec_env_takes_the_race_option(options, races):
    env, single = VecEnv(2, opponents="legend"), pitwall.RaceEnv(opponents="legend")
    env.seed(3)
    env.set_options(options)
    np.testing.assert_array_equal(env.reset(), [single.reset(seed=3, options={"race": n})[0] for n in races])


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

    race, paid = env(game=game, max_rounds=4, reward="place"), {}
    race.reset(seed=1)
    assert sum(race.observe(agent)["action_mask"].any() for agent in race.agents) == 1
    for _ in race.agent_iter():
        seen, reward, terminated, truncated, info = race.last()
        if terminated or truncated:
            paid[info["place"]] = reward
        race.step(None if terminated or truncated else seen["action_mask"].argmax())
    assert [paid[place] for place in range(1, 7)] == pytest.approx([1, 0.6, 0.2, -0.2, -0.6, -1])


def test_a_masked_action_ends_a_pettingzoo_race_for_all(game):
    pytest.importorskip("pettingzoo", reason="PettingZoo is not installed")
    from pitwall.pettingzoo import env

    race, ends = env(game=game, reward="place"), {}
    race.reset(seed=1)
    culprit = race.agent_selection
    race.step(race.last()[0]["action_mask"].argmin())
    for agent in race.agent_iter():
        _, reward, terminated, _, info = race.last()
        ends[info["place"]] = (agent == culprit, terminated, info["masked_action"], round(reward, 3))
        race.step(None)
    assert ends == {place: (place == 6, True, place == 6, round(1.4 - 0.4 * place, 3)) for place in range(1, 7)}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("observation", ["pettingzoo", "tagged"])
def test_pettingzoos_parallel_env_and_state(game, observation):
    checks = pytest.importorskip("pettingzoo.test", reason="PettingZoo is not installed")
    from pitwall.pettingzoo import env, parallel_env

    options = {"game": game, "cars": 3, "max_rounds": 3, "observation": observation}
    checks.parallel_api_test(parallel_env(**options), num_cycles=100)
    checks.state_test(env(**options), parallel_env(**options), num_cycles=5)
    race = parallel_env(**options)
    seen, infos = race.reset(seed=1)
    for seat, agent in enumerate(race.agents):
        assert race.observation_space(agent).contains(seen[agent])
        features = seen[agent]["features" if observation == "tagged" else "observation"]
        np.testing.assert_array_equal(race.state().reshape(3, -1)[seat], features)
        legal = (
            seen[agent]["legal"][: seen[agent]["count"][0]]
            if observation == "tagged"
            else seen[agent]["action_mask"].nonzero()[0]
        )
        assert (legal.tolist() == [race.wait]) != infos[agent]["on_turn"]
