"""Trains sb3-contrib's MaskablePPO on Heat, and scores it on the benchmark."""

import argparse
import time

import torch
from sb3_contrib import MaskablePPO

import pitwall
from pitwall.sb3 import VecEnv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--minutes", type=float, default=10)
parser.add_argument("--races", type=int, help="for each match (default: the benchmark's own)")
given = parser.parse_args()

# Sooner or later float32 rounding over hundreds of actions fails PyTorch's check that chances sum to 1.
torch.distributions.Distribution.set_default_validate_args(False)

# Half the default's figures for rounds and distance, which these settings were tuned with.
reward = pitwall.Reward(places=[0.9, 0.2, 0, -0.15, -0.25, -0.35], round=-0.5, distance=0.0625)
env = VecEnv(256, game="heat", opponents="legend", reward=reward, threads=1)
model = MaskablePPO(
    "MlpPolicy",
    env,
    n_steps=32,
    batch_size=512,
    n_epochs=1,
    learning_rate=0.002,
    gamma=1,
    gae_lambda=0.8,
    ent_coef=0.03,
    policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
    seed=1,
)
deadline = time.monotonic() + 60 * given.minutes
model.learn(10**12, callback=lambda *_: time.monotonic() < deadline)
print(f"{model.num_timesteps:,} steps")

scores = pitwall.evaluate(
    lambda d: model.predict(d.features, action_masks=d.mask, deterministic=True)[0],
    matches=["cautious", "legend"],
    races=given.races,
)
for match, score in scores.items():
    print(f"against five {match}: {score.win_rate:.1%} wins")
