"""Masked PPO in one file of PyTorch, for one learner against Pitwall's drivers."""

import argparse
import copy
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

import pitwall
from pitwall.torch import Policy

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

ENVS, STEPS, MINIBATCH = 256, 64, 512  # a rollout has STEPS decisions in each of ENVS races, and is used once
LEARNING_RATE, ENTROPY = (0.002, 0.0002), (0.25, 0.03)  # at the start and at the end
LAMBDA, CLIP = 0.8, 0.2  # there is no discount, since the reward charges for each round
AVERAGE = 0.95  # the decay, at each update, of the average of the weights, which plays better than the last

torch.manual_seed(given.seed)
torch.set_num_threads(1)  # the network is too small to gain from more
env = pitwall.VectorEnv(
    ENVS, game=given.game, encoding=given.encoding, opponents=against, observation="tagged", autoreset_mode="SameStep", threads=1
)
policy = Policy(env.encoding)
average, optimiser = copy.deepcopy(policy), torch.optim.Adam(policy.parameters(), fused=True)
seen, _ = env.reset(seed=given.seed)
features = torch.zeros(STEPS, ENVS, len(env.encoding.features))
tags = torch.zeros(STEPS, *seen["tags"].shape, dtype=torch.uint8)
counts, picks = torch.zeros(2, STEPS, ENVS, dtype=torch.int64)
old_logs, rewards, ends, advantages = torch.zeros(4, STEPS, ENVS)
values = torch.zeros(STEPS + 1, ENVS)


def judge(features: Tensor, tags: Tensor, counts: Tensor) -> tuple[Tensor, Tensor]:
    """The log of each legal action's chance, and the value."""
    output = policy(features, tags[:, : max(1, int(counts.max()))], counts)
    return output.logits.log_softmax(1), output.value


def value_of(features: np.ndarray) -> Tensor:
    return judge(torch.tensor(features), torch.zeros(len(features), 1, 8, dtype=torch.uint8), torch.ones(len(features)))[1]


began = time.monotonic()
while (spent := (time.monotonic() - began) / (60 * given.minutes)) < 1:
    with torch.no_grad():
        for t in range(STEPS):
            width = seen["count"].max()
            features[t], counts[t] = torch.from_numpy(seen["features"]), torch.from_numpy(seen["count"][:, 0])
            tags[t, :, :width] = torch.from_numpy(seen["tags"][:, :width])
            logs, values[t] = judge(features[t], tags[t], counts[t])
            pick = torch.multinomial(logs.exp(), 1)
            picks[t], old_logs[t] = pick[:, 0], logs.gather(1, pick)[:, 0]
            seen, reward, terminated, truncated, info = env.step(seen["legal"][np.arange(ENVS), picks[t].numpy()])
            rewards[t], ends[t] = torch.from_numpy(reward), torch.from_numpy(terminated | truncated)
            if truncated.any():  # the cap on rounds is no real end
                rewards[t, truncated] += value_of(np.stack([last["features"] for last in info["final_obs"][truncated]]))

        values[STEPS], ahead = value_of(seen["features"]), torch.zeros(ENVS)
        for t in reversed(range(STEPS)):
            ahead = advantages[t] = rewards[t] - values[t] + (1 - ends[t]) * (values[t + 1] + LAMBDA * ahead)
        returns, scaled = advantages + values[:STEPS], (advantages - advantages.mean()) / advantages.std()

    optimiser.param_groups[0]["lr"], bonus = (start + spent * (end - start) for start, end in (LEARNING_RATE, ENTROPY))
    for rows in torch.randperm(STEPS * ENVS).view(-1, MINIBATCH):
        at = rows // ENVS, rows % ENVS
        logs, value = judge(features[at], tags[:, :, : int(counts[at].max())][at], counts[at])
        ratio = (logs.gather(1, picks[at][:, None])[:, 0] - old_logs[at]).exp()
        gain = torch.min(ratio * scaled[at], ratio.clamp(1 - CLIP, 1 + CLIP) * scaled[at])
        entropy = -(logs.exp() * logs).sum(1)
        optimiser.zero_grad()
        torch.autograd.backward(((value - returns[at]).square() - gain - bonus * entropy).mean())
        torch.nn.utils.clip_grad_norm_(policy.parameters(), 0.5, foreach=True)
        optimiser.step()

    average.steps += STEPS * ENVS
    for mean, weight in zip(average.parameters(), policy.parameters(), strict=True):
        mean.data.lerp_(weight.data, max(1 - AVERAGE, STEPS * ENVS / average.steps))
    if average.steps % (50 * STEPS * ENVS) == 0:
        print(f"{spent:4.0%}  {average.steps:,} steps, {float(rewards.sum() / ends.sum()):.2f} a race", flush=True)

print(f"{average.steps:,} steps")
if given.out:
    average.save(given.out)
if given.races:
    for match, score in pitwall.evaluate(average, opponents=against, races=given.races, seed=1000).items():
        print(f"against five {match}: {score.win_rate:.1%} wins")
