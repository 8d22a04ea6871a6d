"""Time to strength: trains the first release and this checkout in turn, and plots their wins against seconds.

Every point is a whole default run with its own schedules, then raced in one seat against five racer.
It needs git, Go and Matplotlib.
"""

import argparse
import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

MODULE = Path(__file__).parents[2]
RELEASE = "41a9944"
GAMES = "heat", "formula"
SECONDS = {"release": (60, 180), "current": (24, 60)}
TURNS = 15  # at each rate, since one run can be a fifth off
NO_SCORING = "--set=score.races=0", "--set=score.final_races=0"
EVALUATION = "--against=racer", "--races=4800", "--seed=77"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("results", type=Path, help="a JSON file; what it has already is not measured again")
parser.add_argument("--seeds", type=int, default=3, help="0 only reports what the file has")
parser.add_argument("--game", choices=GAMES, help="train only this one")
parser.add_argument("--by-steps", action="store_true", help="on one thread, for the steps that two cores take in that time")
parser.add_argument("--rates", action="store_true", help="only measure the steps a second, afresh; this needs two idle cores")
parser.add_argument("--svg", type=Path, help="draw the plot here")
given = parser.parse_args()
results: dict[str, Any] = json.loads(given.results.read_text()) if given.results.exists() else {"rates": {}, "runs": []}


def keep() -> None:
    draft = given.results.with_suffix(".partial")
    draft.write_text(json.dumps(results, indent=1) + "\n")
    draft.replace(given.results)


class Builds:
    def __init__(self, scratch: Path) -> None:
        self.scratch, self.run = scratch, scratch / "run"
        subprocess.run(["git", "archive", f"--output={scratch}/source.tar", RELEASE], cwd=MODULE, check=True)
        shutil.unpack_archive(scratch / "source.tar", scratch / "source", filter="data")
        for build, source in (("release", scratch / "source"), ("current", MODULE)):
            subprocess.run(["go", "build", "-o", scratch / f"{build}.exe", "./cmd/pitwall"], cwd=source, check=True)

    def ask(self, build: str, *arguments: str) -> Any:
        done = subprocess.run([self.scratch / f"{build}.exe", *arguments, "--json"], capture_output=True, text=True, check=False)
        if done.returncode != 0:
            sys.exit(f"{build}: {done.stderr}")
        return json.loads(done.stdout)

    def train(self, build: str, game: str, *flags: str) -> Any:
        return self.ask(build, "train", f"--game={game}", f"--out={self.run}", "--force", *NO_SCORING, *flags)

    def rate(self, build: str, game: str, *flags: str, threads: int = 2) -> float:
        return float(self.train(build, game, "--time=3s", f"--threads={threads}", *flags)["steps_per_second"])


def spread(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def measure_rates(builds: Builds) -> None:
    for game in GAMES:
        recipe = f"--config={builds.scratch}/source/configs/{game}/recipe.yaml"
        turns = [
            (
                builds.rate("release", game),
                builds.rate("current", game, recipe),
                builds.rate("current", game),
                builds.rate("current", game, threads=1),
            )
            for _ in range(TURNS)
        ]
        was, _, now, _ = map(statistics.median, zip(*turns, strict=True))
        rates = {"release": was, "current": now}
        alike, second = [turn[1] / turn[0] for turn in turns], [turn[2] / turn[3] for turn in turns]
        bench = builds.ask("current", "bench", f"--game={game}", "--threads=2", "--time=1s")
        engine = bench["engine_steps_per_second"] / bench["one_thread"]["engine_steps_per_second"]
        print(f"{game}: {rates['release']:,.0f} steps a second in the release, and {rates['current']:,.0f} now")
        print(f"{game}: on the release's recipe, {spread(alike)} times its steps a second, target 1.4")
        print(f"{game}: two threads over one, {spread(second)}, target {min(1.8, 0.95 * engine):.2f}", flush=True)
        results["rates"][game] = {build: round(rate) for build, rate in rates.items()}
    keep()


def measure_runs(builds: Builds) -> None:
    for seed, game, build in itertools.product(range(1, given.seeds + 1), [given.game] if given.game else GAMES, SECONDS):
        for seconds in SECONDS[build]:
            run: dict[str, Any] = {"game": game, "build": build, "seconds": seconds, "seed": seed}
            if any(run.items() <= done.items() for done in results["runs"]):
                continue
            budget = [f"--time={seconds}s", "--threads=2"]
            if given.by_steps:
                budget = [f"--steps={seconds * results['rates'][game][build]}", "--threads=1"]
            run["steps"] = builds.train(build, game, f"--seed={seed}", *budget)["steps"]
            run["wins"] = builds.ask("current", "eval", f"--driver={builds.run}", *EVALUATION)["win_rate"]
            results["runs"].append(run)
            print(run, file=sys.stderr)
            keep()


def wins(game: str, build: str, seconds: int) -> list[float]:
    return [100 * run["wins"] for run in results["runs"] if (run["game"], run["build"], run["seconds"]) == (game, build, seconds)]


def report() -> None:
    for game, (ours, theirs) in itertools.product(GAMES, zip(SECONDS["current"], SECONDS["release"], strict=True)):
        if (now := wins(game, "current", ours)) and (was := wins(game, "release", theirs)):
            a, b = statistics.median(now), statistics.median(was)
            print(f"{game}: {a:.1f}% in {ours} s, beside the release's {b:.1f}% in {theirs} s{'' if a >= b else ' MISSED'}")


def plot(path: Path) -> None:
    import matplotlib.pyplot as plt

    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "pitwall", "font.family": "sans-serif"}
    games = [game for game in GAMES if any(run["game"] == game for run in results["runs"])]
    figure, (panels,) = plt.subplots(1, len(games), figsize=(4.3 * len(games), 3.2), layout="constrained", squeeze=False)
    for game, panel in zip(games, panels, strict=True):
        for build, label, colour in (("current", "now", "#1f5fa8"), ("release", "the first release", "#c62828")):
            points = {seconds: each for seconds in SECONDS[build] if (each := wins(game, build, seconds))}
            panel.plot(list(points), [statistics.median(each) for each in points.values()], color=colour, label=label)
            for seconds, each in points.items():
                panel.scatter([seconds] * len(each), each, 14, colour)
        panel.set(title=game.title(), xlabel="seconds on two cores", ylabel="wins against five racer, %", xlim=(0, 190))
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].legend(frameon=False, loc="lower right")
    figure.savefig(path, metadata={"Date": None})


if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
if given.rates or given.seeds > 0:
    with tempfile.TemporaryDirectory() as folder:
        both = Builds(Path(folder))
        if given.rates or not results["rates"]:
            measure_rates(both)
        if not given.rates:
            measure_runs(both)
report()
if given.svg:
    plot(given.svg)
