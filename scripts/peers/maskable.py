"""sb3-contrib's side."""

import time

import gymnasium
import torch
from eager import REWARD, network
from sb3_contrib import MaskablePPO
from settings import LAMBDA, MINIBATCH, RACES, ROLLOUT, WIDTH, Load
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

import pitwall
from pitwall.sb3 import VecEnv

torch.distributions.Distribution.set_default_validate_args(False)


class Trunk(BaseFeaturesExtractor):
    """Two layers that policy and value share, as Pitwall's do."""

    def __init__(self, space: gymnasium.spaces.Box) -> None:
        super().__init__(space, WIDTH)
        self.layers = network(space.shape[0], 1)[:-1]

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        hidden: torch.Tensor = self.layers(features)
        return hidden


def model(seed: int) -> MaskablePPO:
    return MaskablePPO(
        "MlpPolicy",
        VecEnv(RACES, opponents="legend", reward=REWARD, threads=1),
        n_steps=ROLLOUT // RACES,
        batch_size=MINIBATCH,
        n_epochs=1,
        learning_rate=0.002,
        gamma=1,
        gae_lambda=LAMBDA,
        ent_coef=0.03,
        policy_kwargs={"features_extractor_class": Trunk, "net_arch": [], "optimizer_kwargs": {"fused": True, "eps": 1e-5}},
        seed=seed,
    )


def training(ppo: MaskablePPO) -> Load:
    def update() -> int:
        ppo.learn(ROLLOUT, reset_num_timesteps=False)
        return ROLLOUT

    return update


def seconds_to_half(seed: int, patience: float) -> tuple[float, float]:
    """Trains until it wins half its races or has had so many seconds. Returns its time, less scoring, and its wins."""
    ppo, spent, wins = model(seed), 0.0, 0.0
    while wins < 0.5 and spent < patience:
        began = time.monotonic()
        while time.monotonic() - began < patience / 6:
            training(ppo)()
        spent += time.monotonic() - began
        scores = pitwall.evaluate(
            lambda d: ppo.predict(d.features, action_masks=d.mask, deterministic=True)[0], matches=["legend"], races=600
        )
        wins = scores["legend"].win_rate
    return spent, wins
