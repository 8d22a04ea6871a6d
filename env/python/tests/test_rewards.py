"""The default reward, and what a masked action costs."""

import gymnasium
import pytest

import pitwall
from pitwall.sb3 import VecEnv

# The -v2 ids are these tasks. Other figures need another version.
SHAPED = {
    "heat": {"places": [0.9, 0.2, 0, -0.15, -0.25, -0.35], "round": -1, "distance": 0.125, "beyond": 0.05},
    "formula": {"places": [1, 0.3, 0, -0.25, -0.45, -0.6], "round": -1, "distance": 0.165, "beyond": 0.04},
}


def rewards_of(env):
    """What a seeded random driver is paid in each step of a race."""
    with env:
        env.action_space.seed(1)
        (_, info), paid = env.reset(seed=1), []
        while "place" not in info:
            _, reward, _, _, info = env.step(env.action_space.sample(info["action_mask"]))
            paid.append(reward)
    return paid


def test_v2_and_the_classes_are_shaped_and_v1_pays_for_the_place(game):
    name, options = f"pitwall/{game.title()}", {"opponents": "cautious", "laps": 1}
    shaped = rewards_of(pitwall.RaceEnv(game=game, reward=SHAPED[game], **options))
    assert rewards_of(gymnasium.make(f"{name}-v2", **options)) == shaped == rewards_of(pitwall.RaceEnv(game=game, **options))
    with pytest.warns(DeprecationWarning, match="v2"):
        sparse = rewards_of(gymnasium.make(f"{name}-v1", **options))
    assert sparse == pytest.approx([0] * (len(shaped) - 1) + [{"heat": -1, "formula": -0.6}[game]])
    assert rewards_of(gymnasium.make(f"{name}-v2", reward="place", **options)) == sparse
    with pitwall.SelfPlayEnv(1, game=game) as default, pitwall.SelfPlayEnv(1, game=game, reward=SHAPED[game]) as stated:
        default.reset(1), stated.reset(1)
        assert default.save() == stated.save()


@pytest.mark.parametrize("cars", [1, 6])
@pytest.mark.parametrize("reward", ["place", "shaped"])
def test_a_masked_action_is_a_loss_in_every_environment(game, cars, reward):
    options = {"game": game, "cars": cars, "max_rounds": 20, "reward": reward}
    loss = pytest.approx(-1 if reward == "place" else -20 + SHAPED[game]["places"][-1])
    ending = {"masked_action": True, "place": cars, "is_success": False}

    with pitwall.RaceEnv(opponents="random", **options) as env:
        _, paid, terminated, truncated, info = env.step(env.reset(seed=0)[1]["action_mask"].argmin())
        assert (paid, terminated, truncated, info["action_mask"].sum()) == (loss, True, False, 0)
        for seen in (info, env.restore(env.save())[1]):
            assert {key: seen[key] for key in ending} == ending

    vector = pitwall.VectorEnv(2, opponents="random", **options)
    mask = vector.reset(seed=0)[1]["action_mask"]
    _, paid, terminated, _, info = vector.step([mask[0].argmax(), mask[1].argmin()])
    assert (paid[1], terminated.tolist(), {key: info[key][1] for key in ending}) == (loss, [False, True], ending)
    assert vector.step(info["action_mask"].argmax(1))[4]["masked_action"].tolist() == [False, False]

    sb3 = VecEnv(1, opponents="random", **options)
    sb3.seed(0)
    sb3.reset()
    _, _, (done,), (info,) = sb3.step(sb3.action_masks().argmin(1))
    assert (info["episode"]["r"], done, {key: info[key] for key in ending}) == (loss, True, ending)

    with pitwall.SelfPlayEnv(1, **options) as selfplay:
        before = selfplay.reset(0)
        after, outcomes = selfplay.step(before.mask.argmin(1))
        assert (outcomes.rewards[0, before.seats[0]], outcomes.places[0, before.seats[0]]) == (loss, cars)
        assert outcomes.terminated[0] and outcomes.masked_action[0] and after.mask.any()
