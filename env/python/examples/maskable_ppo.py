"""Trains sb3-contrib's MaskablePPO, unmodified, with a policy that reads the tags of actions."""

import argparse
import time
from pathlib import Path

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback

import pitwall
from pitwall.sb3 import TagPolicy, VecEnv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--game", default="heat")
parser.add_argument("--encoding", help="default: the game's plainest")
parser.add_argument("--against", help="default: legend, or racer in Formula")
parser.add_argument("--minutes", type=float, default=10)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--races", type=int, default=2400, help="to score it on at the end; 0 for none")
parser.add_argument("--out", type=Path, help="a checkpoint to write, which every pitwall command takes as a driver")
given = parser.parse_args()
if given.out and given.out.exists():
    parser.error(f"{given.out} exists already")
against = given.against or ("legend" if given.game == "heat" else "racer")
torch.set_num_threads(1)  # the network is too small to gain from more


class Schedule(BaseCallback):
    """Lowers the learning rate and the entropy bonus with the time, and stops at its end."""

    spent, began = 0.0, time.monotonic()

    def _on_step(self) -> bool:
        self.spent = min(1, (time.monotonic() - self.began) / (60 * given.minutes))
        model.ent_coef = 0.2 - 0.18 * self.spent
        return self.spent < 1


schedule = Schedule()
env = VecEnv(256, game=given.game, encoding=given.encoding, opponents=against, observation="tagged", threads=1)
model = MaskablePPO(
    TagPolicy,
    env,
    n_steps=32,
    batch_size=512,
    n_epochs=1,
    learning_rate=lambda _: 0.002 - 0.0019 * schedule.spent,
    gamma=1,
    gae_lambda=0.8,
    vf_coef=1,
    policy_kwargs={"encoding": env.encoding, "optimizer_kwargs": {"fused": True}},
    seed=given.seed,
)
model.learn(10**12, callback=schedule)
print(f"{model.num_timesteps:,} steps")

network = model.policy.network
if given.out:
    network.steps = model.num_timesteps
    network.save(given.out)
if given.races:
    for match, score in pitwall.evaluate(network, opponents=against, races=given.races, seed=1000).items():
        print(f"against five {match}: {score.win_rate:.1%} wins")
