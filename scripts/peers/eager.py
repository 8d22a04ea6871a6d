"""PyTorch's side: a lean PPO loop, a learner, and inference."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from settings import LAMBDA, MINIBATCH, RACES, ROLLOUT, WIDTH, Load, flatten, real_decisions
from torch import Tensor, nn

import pitwall
from pitwall.torch import Policy

Array = NDArray[Any]
REWARD = pitwall.Reward(places=[0.9, 0.2, 0, -0.15, -0.25, -0.35], round=-1, distance=0.125, beyond=0.05)


def network(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, WIDTH), nn.ReLU(True), nn.Linear(WIDTH, WIDTH), nn.ReLU(True), nn.Linear(WIDTH, outputs)
    )


def improve(optimiser: torch.optim.Adam, ratio: Tensor, advantage: Tensor, miss: Tensor, entropy: Tensor) -> None:
    gain = torch.min(ratio * advantage, ratio.clamp(0.8, 1.2) * advantage)
    optimiser.zero_grad()
    torch.autograd.backward((miss * miss - gain).mean() - 0.1 * entropy / len(ratio))
    nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], 0.5, foreach=True)
    optimiser.step()


class LeanPPO:
    """Self-play PPO that keeps only the legal actions, in one flat list, and sums their tags as Pitwall does."""

    def __init__(self, *, bfloat16: bool = False) -> None:
        self.env = pitwall.SelfPlayEnv(RACES, reward=REWARD, copy=False, threads=1)
        self.now = self.env.reset(1)
        # Output 0 is the value. Each column starts with one for "no tag", which saves a mask.
        sizes = np.array([1, *(len(column) + 1 for column in self.env.encoding.tags)])
        self.firsts, self.outputs = torch.as_tensor(sizes.cumsum()[:-1]), int(sizes.sum())
        self.net = network(len(self.env.encoding.features), self.outputs)
        self.optimiser = torch.optim.Adam(self.net.parameters(), 1e-3, fused=True)
        self.forward = torch.autocast("cpu", torch.bfloat16)(self.net.forward) if bfloat16 else self.net

    def logits(self, features: Tensor, rows: Tensor, tags: Tensor) -> tuple[Tensor, Tensor]:
        out = self.forward(features).float()
        terms = out.view(-1).gather(0, ((rows * self.outputs)[:, None] + self.firsts).add_(tags).view(-1))
        return terms.view(-1, 8) @ torch.ones(8), out[:, 0]

    @torch.inference_mode()
    def collect(self) -> list[Array]:
        every, steps = np.arange(RACES), []
        for _ in range(ROLLOUT // RACES):
            d = self.now
            counts, seats, features = d.counts.copy(), d.seats.copy(), d.features.copy()
            rows, starts = every.repeat(counts), counts.cumsum() - counts
            tags = d.tags.view(np.uint64)[rows, np.arange(len(rows)) - starts[rows], 0]
            logits, values = self.logits(*map(torch.from_numpy, (features, rows, tags.view(np.uint8).reshape(-1, 8))))
            odds = np.exp(logits.numpy() - np.maximum.reduceat(logits.numpy(), starts)[rows])
            chances = odds / np.add.reduceat(odds, starts)[rows]
            found = chances.cumsum(dtype=np.float64).searchsorted(every + torch.rand(RACES).numpy())
            choices = (found - starts).clip(0, counts - 1)
            self.now, after = self.env.step(d.legal[every, choices])
            log_chances, over = np.log(chances[starts + choices]), after.terminated | after.truncated
            steps.append((features, tags, counts, choices, log_chances, values.numpy().copy(), seats, after.rewards, over))
        return [np.concatenate(column) for column in zip(*steps, strict=True)]

    def update(self) -> int:
        features, tags, counts, choices, log_chances, values, seats, rewards, over = self.collect()
        advantages = _advantages(values, seats, rewards, over)
        targets = torch.from_numpy(
            np.stack([log_chances, advantages + values, (advantages - advantages.mean()) / advantages.std()], 1)
        )
        firsts, every = counts.cumsum() - counts, np.arange(MINIBATCH)
        for picks in np.random.default_rng().permutation(ROLLOUT).reshape(-1, MINIBATCH):
            sizes = counts[picks]
            flat, starts = every.repeat(sizes), sizes.cumsum() - sizes
            own = tags[np.arange(len(flat)) + (firsts[picks] - starts)[flat]].view(np.uint8).reshape(-1, 8)
            rows = torch.from_numpy(flat)
            logits, value = self.logits(torch.from_numpy(features[picks]), rows, torch.from_numpy(own))
            logits = logits - torch.from_numpy(np.maximum.reduceat(logits.detach().numpy(), starts)[flat])
            logs = logits - torch.zeros(MINIBATCH).scatter_add(0, rows, logits.exp()).log().gather(0, rows)
            before, returns, advantage = targets[picks].unbind(1)
            ratio = (logs.gather(0, torch.from_numpy(starts + choices[picks])) - before).exp()
            improve(self.optimiser, ratio, advantage, value - returns, -(logs.exp() @ logs))
        return ROLLOUT

    @torch.inference_mode()
    def act(self, d: pitwall.Decisions) -> Array:
        rows, places = np.nonzero(np.arange(d.tags.shape[1]) < d.counts[:, None])
        logits = np.full(d.legal.shape, -np.inf, np.float32)
        logits[rows, places] = self.logits(*map(torch.tensor, (d.features, rows, d.tags[rows, places])))[0].numpy()
        actions: Array = d.legal[np.arange(len(logits)), logits.argmax(1)]
        return actions


def _advantages(values: Array, seats: Array, rewards: Array, over: Array) -> Array:
    """GAE along each seat's own decisions. A seat's last in the rollout has no outcome yet, and gets 0."""
    advantages, every = np.zeros_like(values), np.arange(RACES)
    ahead = np.full((RACES, 6), np.nan, np.float32)
    for end in range(ROLLOUT, 0, -RACES):
        step = slice(end - RACES, end)
        ahead[over[step]] = 0
        ahead += rewards[step]
        advantages[step] = np.nan_to_num(ahead[every, seats[step]] - values[step])
        ahead[every, seats[step]] = values[step] + LAMBDA * advantages[step]
    return advantages


def learner() -> Load:
    """Forward, backward and Adam, with dense masked logits."""
    encoding, d = real_decisions(MINIBATCH)
    net = network(len(encoding.features), len(encoding.actions) + 1)
    optimiser = torch.optim.Adam(net.parameters(), 1e-7, fused=True)
    features, chosen = torch.from_numpy(d.features), torch.from_numpy(d.legal[:, :1]).long()
    masked, before, advantage = torch.from_numpy(~d.mask), -torch.from_numpy(d.counts).log(), torch.randn(MINIBATCH)

    def step() -> int:
        logits, value = net(features).split([len(encoding.actions), 1], 1)
        logs = logits.masked_fill(masked, -1e9).log_softmax(1)
        ratio = (logs.gather(1, chosen)[:, 0] - before).exp()
        improve(optimiser, ratio, advantage, value[:, 0] - advantage, -(logs.softmax(1).view(-1) @ logs.view(-1)))
        return MINIBATCH

    return step


def compiled_learner() -> Load:
    """Pitwall's network on the legal actions alone, under torch.compile. One fixed batch spares it any padding."""
    encoding, d = real_decisions(MINIBATCH)
    flat = flatten(encoding, d)
    net = network(len(encoding.features), flat.outputs)
    optimiser = torch.optim.Adam(net.parameters(), 1e-7, fused=True)
    features, rows, terms, chosen = map(torch.from_numpy, (d.features, flat.rows, flat.terms, flat.firsts))
    before, advantage = -torch.from_numpy(d.counts).log(), torch.randn(MINIBATCH)

    @torch.compile(fullgraph=True)
    def loss() -> Tensor:
        out = net(features)
        logits = out.view(-1)[terms].sum(1)
        logits = logits - torch.full((MINIBATCH,), -1e9).scatter_reduce(0, rows, logits.detach(), "amax")[rows]
        logs = logits - torch.zeros(MINIBATCH).index_add(0, rows, logits.exp()).log()[rows]
        ratio, miss = (logs[chosen] - before).exp(), out[:, 0] - advantage
        gain = torch.min(ratio * advantage, ratio.clamp(0.8, 1.2) * advantage)
        total: Tensor = (miss * miss - gain).mean() + 0.1 * (logs.exp() * logs).sum() / MINIBATCH
        return total

    def step() -> int:
        optimiser.zero_grad()
        torch.autograd.backward(loss())
        nn.utils.clip_grad_norm_(net.parameters(), 0.5, foreach=True)
        optimiser.step()
        return MINIBATCH

    return step


def inference(*, dense: bool) -> Load:
    """Chances and values for 256 decisions: by the sums of tags, or by an output for each action."""
    encoding, d = real_decisions(256)
    policy, net = Policy(encoding, [WIDTH, WIDTH]), network(len(encoding.features), len(encoding.actions) + 1)
    features, masked, counts = map(torch.from_numpy, (d.features, ~d.mask, d.counts))
    tags = torch.from_numpy(d.tags[:, : d.counts.max()])

    @torch.inference_mode()
    def step() -> int:
        logits = net(features)[:, 1:].masked_fill(masked, -1e9) if dense else policy(features, tags, counts).logits
        return len(logits.softmax(1))

    return step
