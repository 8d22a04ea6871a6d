"""Times Pitwall and its peers in turn on the same two cores. It needs Go, NumPy and Gymnasium; absent peers are skipped."""

import argparse
import importlib.util
import json
import os
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "env/python/src"))

from ours import Ours, python_rate
from settings import Load, rate

import pitwall

Timer = Callable[[], float]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seconds", type=float, default=2, help="for each turn")
parser.add_argument("--turns", type=int, default=5)
parser.add_argument("--only", default="", help="a word in the names of the measures to take")
parser.add_argument("--json", type=Path, help="also write the ratios here, for scripts/plots")
given = parser.parse_args()
ratios: list[dict[str, object]] = []


def report(name: str, ratio: float, target: float, detail: str) -> None:
    ratios.append({"name": name, "ratio": ratio, "target": target})
    print(f"{name}: {ratio:.2f}, target {target}{'' if ratio >= target else ' MISSED'} ({detail})", flush=True)


def compare(name: str, target: float, ours: Timer, *theirs: Timer) -> None:
    """The peer keeps the best of its settings. The ratio is the median over turns."""
    if given.only in name:
        best = max(theirs, key=lambda timer: timer()) if len(theirs) > 1 else theirs[0]
        turns = [(ours(), best()) for _ in range(given.turns)]
        each = sorted(a / b for a, b in turns)
        a, b = (statistics.median(side) for side in zip(*turns, strict=True))
        report(
            name, statistics.median(each), target, f"{a:,.0f} and {b:,.0f} a second; turns from {each[0]:.2f} to {each[-1]:.2f}"
        )


def installed(module: str) -> bool:
    if importlib.util.find_spec(module) is None:
        print(f"{module} is not installed: skipped")
        return False
    return True


def in_torch(load: Load) -> list[Timer]:
    """Timers on one thread and on two."""
    import torch

    def on(threads: int) -> float:
        torch.set_num_threads(threads)
        return rate(load, given.seconds)

    return [lambda: on(1), lambda: on(2)]


def race_to_half(ours: Ours, name: str) -> None:
    import maskable
    import torch

    timers = in_torch(maskable.training(maskable.model(1)))
    torch.set_num_threads(1 if timers[0]() > timers[1]() else 2)
    own = statistics.median(ours.seconds_to_half(seed) for seed in (1, 2, 3))
    runs = sorted(maskable.seconds_to_half(seed, patience=12 * own) for seed in (1, 2, 3))
    told = ", ".join(f"{wins:.0%} after {seconds:.0f} s" for seconds, wins in runs)
    report(name + (", at least" if runs[1][1] < 0.5 else ""), runs[1][0] / own, 10, f"{own:.1f} s; the peer had {told}")


def measure(ours: Ours) -> None:
    def go(load: str, threads: int = 2) -> Timer:
        return lambda: ours.rate(load, threads, given.seconds)

    compare("two threads over one", 1.8, go("training"), go("training", 1))
    if given.only in "matrix kernels over the peak":
        shares = [ours.share_of_peak(given.seconds) for _ in range(given.turns)]
        report(
            "matrix kernels over the peak", statistics.median(shares), 0.9, f"turns from {min(shares):.2f} to {max(shares):.2f}"
        )
    compare(
        "Python VectorEnv over Go",
        0.7,
        lambda: python_rate(pitwall.VectorEnv(1024, opponents="legend"), given.seconds),
        go("wide-legends"),
    )
    compare(
        "Python SelfPlayEnv over Go", 0.7, lambda: python_rate(pitwall.SelfPlayEnv(1024, copy=False), given.seconds), go("wide")
    )
    if not installed("torch") or not installed("safetensors"):
        return
    import eager

    compare("training over lean PyTorch", 3, go("training"), *in_torch(eager.LeanPPO().update))
    compare("learner over PyTorch", 3.5, go("learner"), *in_torch(eager.learner()))
    compare(
        "inference over PyTorch",
        2.5,
        go("inference"),
        *in_torch(eager.inference(dense=True)),
        *in_torch(eager.inference(dense=False)),
    )
    if installed("sb3_contrib"):
        import maskable

        compare("training over MaskablePPO", 12, go("training"), *in_torch(maskable.training(maskable.model(1))))
        if given.only in (name := "MaskablePPO's time to 50% over ours"):
            race_to_half(ours, name)


if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
with tempfile.TemporaryDirectory() as scratch:
    measure(Ours(Path(scratch)))
if given.json:
    given.json.write_text(json.dumps(ratios, indent=1))
