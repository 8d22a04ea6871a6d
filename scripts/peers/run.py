"""Times Pitwall and its peers in turn on the same two cores. It needs Go, NumPy and Gymnasium; absent peers are skipped."""

import argparse
import functools
import importlib.util
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "env/python/src"))

from ours import Ours, python_rate
from settings import Load, rate

import pitwall

Timer = Callable[[], float]

# PyTorch's loop is a quarter or more slower if BLAS brings threads of its own, or malloc hands memory back at every step.
# Both read their settings as the process starts.
FAIR = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_TRIM_THRESHOLD_": "1000000000", "MALLOC_MMAP_THRESHOLD_": "1000000000"}
if "OPENBLAS_CORETYPE" in os.environ or not FAIR.items() <= os.environ.items():
    os.environ.pop("OPENBLAS_CORETYPE", None)  # so that it takes the widest kernels that the CPU has
    os.execve(sys.executable, sys.orig_argv, os.environ | FAIR)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seconds", type=float, default=2, help="for each turn")
parser.add_argument("--turns", type=int, default=5)
parser.add_argument("--only", default="", help="a word in the names of the measures to take")
parser.add_argument("--cpu-time", action="store_true", help="time one thread by its CPU time, which suits a busy machine")
given = parser.parse_args()
clock = time.process_time if given.cpu_time else time.perf_counter


def report(name: str, ratio: float, target: float, detail: str) -> None:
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


def in_torch(build: Callable[[], Load]) -> list[Timer]:
    """Timers on one thread and on two. Each builds its load when first asked, so that a compiler knows the threads."""
    import torch

    load = functools.cache(lambda _: build())

    def on(threads: int) -> float:
        torch.set_num_threads(threads)
        return rate(load(threads), given.seconds, clock)

    return [lambda: on(1)] if given.cpu_time else [lambda: on(1), lambda: on(2)]


def race_to_half(ours: Ours, name: str) -> None:
    import maskable
    import torch

    timers = in_torch(lambda: maskable.training(maskable.model(1)))
    torch.set_num_threads(1 if timers[0]() > timers[1]() else 2)
    own = statistics.median(ours.seconds_to_half(seed) for seed in (1, 2, 3))
    runs = sorted(maskable.seconds_to_half(seed, patience=12 * own) for seed in (1, 2, 3))
    told = ", ".join(f"{wins:.0%} after {seconds:.0f} s" for seconds, wins in runs)
    report(name + (", at least" if runs[1][1] < 0.5 else ""), runs[1][0] / own, 10, f"{own:.1f} s; the peer had {told}")


def lean_learns(name: str) -> None:
    """A peer counts only if it learns. Random play wins none of its races against cautious."""
    import eager
    import torch

    torch.manual_seed(1)
    torch.set_num_threads(1)
    ppo, steps = eager.LeanPPO(), 0
    while steps < 1_000_000:
        steps += ppo.update()
    wins = {
        match: score.win_rate for match, score in pitwall.evaluate(ppo.act, matches=["cautious", "legend"], races=600).items()
    }
    report(name, wins["cautious"], 0.5, f"and {wins['legend']:.2f} against legend, after {steps:,} steps")


def our_timer(ours: Ours, load: str, threads: int = 2) -> Timer:
    return lambda: ours.cpu_rate(load, given.seconds) if given.cpu_time else ours.rate(load, threads, given.seconds)


def measure_own(ours: Ours) -> None:
    go = functools.partial(our_timer, ours)
    compare("two threads over one", 1.8, go("training"), go("training", 1))
    if given.only in (name := "a model of more threads over one"):
        print(f"{name}:", ", ".join(f"{gain:.1f} on {threads}" for threads, gain in ours.modelled_gains(given.seconds).items()))
    if given.only in "matrix kernels over the peak":
        shares = [ours.share_of_peak(given.seconds) for _ in range(given.turns)]
        report(
            "matrix kernels over the peak", statistics.median(shares), 0.9, f"turns from {min(shares):.2f} to {max(shares):.2f}"
        )
    compare(
        "Python VectorEnv over Go",
        0.75,
        lambda: python_rate(pitwall.VectorEnv(1024, opponents="legend"), given.seconds),
        go("wide-legends"),
    )
    compare(
        "Python SelfPlayEnv over Go", 0.7, lambda: python_rate(pitwall.SelfPlayEnv(1024, copy=False), given.seconds), go("wide")
    )


def measure_peers(ours: Ours) -> None:
    go = functools.partial(our_timer, ours)
    if installed("jax"):
        import jitted

        load = functools.cache(jitted.learner)
        timers = [lambda dense=dense: rate(load(dense=dense), given.seconds, clock) for dense in (True, False)]
        compare("learner over JAX", 1, go("learner"), *timers)
    if not installed("torch") or not installed("safetensors"):
        return
    import eager

    if given.only in (name := "lean PyTorch's wins against cautious"):
        lean_learns(name)
    lean = *in_torch(lambda: eager.LeanPPO().update), *in_torch(lambda: eager.LeanPPO(bfloat16=True).update)
    compare("training over lean PyTorch", 10, go("training"), *lean)
    compare("learner over PyTorch", 3.5, go("learner"), *in_torch(eager.learner))
    compare("learner over torch.compile", 1, go("learner"), *in_torch(eager.compiled_learner))
    compare(
        "inference over PyTorch",
        2.5,
        go("inference"),
        *in_torch(lambda: eager.inference(dense=True)),
        *in_torch(lambda: eager.inference(dense=False)),
    )
    if installed("sb3_contrib"):
        import maskable

        compare("training over MaskablePPO", 12, go("training"), *in_torch(lambda: maskable.training(maskable.model(1))))
        if given.only in (name := "MaskablePPO's time to 50% over ours") and not given.cpu_time:
            race_to_half(ours, name)


if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: 1 if given.cpu_time else 2])
with tempfile.TemporaryDirectory() as scratch:
    built = Ours(Path(scratch))
    if not given.cpu_time:
        measure_own(built)
    measure_peers(built)
