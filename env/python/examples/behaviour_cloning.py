"""Learns to imitate a driver from a dataset of its decisions.

pitwall export --driver racer --out racer.npz
python behaviour_cloning.py racer.npz
"""

import argparse

import torch

import pitwall
from pitwall.torch import Policy

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("dataset")
parser.add_argument("--epochs", type=int, default=3)
parser.add_argument("--races", type=int, default=600, help="to score it on at the end")
given = parser.parse_args()

BATCH = 256
torch.manual_seed(1)
data = pitwall.Dataset(given.dataset)
policy = Policy(data.encoding)
optimiser = torch.optim.Adam(policy.parameters(), 0.004, fused=True)
schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, given.epochs * -(-len(data) // BATCH))
for epoch in range(given.epochs):
    agreed = 0
    for decisions, actions in data.batches(BATCH, seed=epoch):
        logits = policy(*map(torch.from_numpy, (decisions.features, decisions.tags, decisions.counts))).logits
        picks = torch.from_numpy((decisions.legal == actions[:, None]).argmax(1))
        optimiser.zero_grad()
        torch.autograd.backward(torch.nn.functional.cross_entropy(logits, picks))
        optimiser.step()
        schedule.step()
        agreed += int((logits.argmax(1) == picks).sum())
    print(f"epoch {epoch + 1}: agrees with {data.about['driver']} in {agreed / len(data):.1%} of {len(data):,} decisions")

score = pitwall.evaluate(policy, opponents="racer", races=given.races)["racer"]
print(f"against five racer: {score.win_rate:.1%} wins, where an even share is 16.7%")
