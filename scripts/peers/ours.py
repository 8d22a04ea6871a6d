"""Pitwall's side: its Go benchmarks, its trainer, and its Python environments."""

import csv
import os
import re
import subprocess
import time
from pathlib import Path

import numpy as np
from settings import MINIBATCH, ROLLOUT

import pitwall

MODULE = Path(__file__).parents[2]


def children_cpu() -> float:
    return os.times().children_user + os.times().children_system


class Ours:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        for command in (
            ["build", "-o", f"{scratch}/pitwall.exe", "./cmd/pitwall"],
            ["test", "-c", "-o", f"{scratch}/", "./train", "./internal/nn", "./internal/nn/simd"],
        ):
            subprocess.run(["go", *command], cwd=MODULE, check=True)
        os.environ["PITWALL_BINARY"] = str(scratch / "pitwall.exe")

    def _benchmark(self, package: str, name: str, length: str, *flags: str) -> str:
        program = next(self.scratch.glob(f"{package}.test*"))
        command = [str(program), "-test.run=^$", f"-test.bench={name}", f"-test.benchtime={length}", *flags]
        return subprocess.check_output(command, text=True)

    def _metric(self, package: str, benchmark: str, unit: str, seconds: float) -> float:
        return float(re.findall(rf"([\d.]+) {unit}", self._benchmark(package, benchmark, f"{seconds}s"))[-1])

    def rate(self, load: str, threads: int, seconds: float) -> float:
        return self._metric("train", f"Loads/heat/^{load}$/{threads}", "per-second", seconds)

    def cpu_rate(self, load: str, seconds: float) -> float:
        """On one thread, for each second of CPU time, less that of setting up."""

        def cost(calls: int) -> float:
            before = children_cpu()
            self._benchmark("train", f"Loads/heat/^{load}$/1", f"{calls}x")
            return children_cpu() - before

        size, usual_rate = {"training": (ROLLOUT, 2e5), "learner": (MINIBATCH, 3e5), "inference": (256, 8e5)}[load]
        calls = int(seconds * usual_rate / size)
        return calls * size / (cost(1 + calls) - cost(1))

    def share_of_peak(self, seconds: float) -> float:
        return self._metric("simd", "MatMul", "of-peak", seconds)

    def modelled_gains(self, seconds: float) -> dict[int, float]:
        """What more threads would gain on the default recipe, if none waited for a slower one or for another core's cache.

        Between two steps of the optimiser each thread plays and learns from its own rows, and then all wait for the largest
        share of the step. One thread has the rows of two.
        """
        steps_an_update = 4
        update = self._benchmark("train", "Loads/heat/^training$/1", f"{3 * seconds}s", "-default-recipe")
        timings = self._benchmark("nn", "SlowestShare", f"{seconds / 4}s")
        share = {int(threads): float(ns) for threads, ns in re.findall(r"Share/(\d+)\S*\s+\d+\s+([\d.]+) ns/op", timings)}
        alone = float(re.findall(r"([\d.]+) ns/op", update)[-1]) / steps_an_update
        own_rows = (alone - share[1]) / 2
        return {threads: threads / 2 * alone / (own_rows + ns) for threads, ns in share.items() if threads > 1}

    def seconds_to_half(self, seed: int) -> float:
        """From the start of the process, and with its own scoring and saving counted."""
        out, began = self.scratch / f"run-{seed}", time.monotonic()
        scoring = ["--set=score.every=1s", "--set=score.against=legend", "--set=score.races=1200"]
        command = [os.environ["PITWALL_BINARY"], "train", f"--out={out}", f"--seed={seed}", "--threads=2", *scoring]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
            while run.poll() is None:
                time.sleep(0.1)
                rows = (out / "metrics.csv").read_text().splitlines() if (out / "metrics.csv").exists() else []
                if any(float(row["win_rate_legend"] or 0) >= 0.5 for row in csv.DictReader(rows)):
                    run.kill()
                    return time.monotonic() - began
        raise RuntimeError("the default run never won half its races")


def python_rate(env: pitwall.VectorEnv | pitwall.SelfPlayEnv, seconds: float) -> float:
    """Steps a second of random play. Picking the actions is the caller's work, and is not timed."""
    env.reset(seed=1)
    rows, rng, steps, took = np.arange(env.num_envs), np.random.default_rng(1), 0, 0.0
    while took < seconds:
        arrays = env._engine.arrays
        actions = arrays.legal[rows, (rng.random(env.num_envs) * arrays.counts).astype(int)]
        began = time.perf_counter()
        env.step(actions)
        steps, took = steps + env.num_envs, took + time.perf_counter() - began
    env.close()
    return steps / took
