"""Trains a learner from several seeds, and prints its row of the benchmark. The same command goes on after a stop."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import pitwall

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("learner", choices=["pitwall", "ppo", "maskable_ppo"])
parser.add_argument("--game", default="heat", choices=["heat", "formula"])
parser.add_argument("--seeds", type=int, default=5)
parser.add_argument("--minutes", type=float, default=10, help="of training, for each seed")
parser.add_argument("--races", type=int, help="in each match (default: the suite's own)")
parser.add_argument("--out", type=Path, default=Path("baselines"))
given = parser.parse_args()
if given.seeds < 1 or given.minutes <= 0:
    parser.error("--seeds and --minutes must be above 0")


def trained(seed: int) -> Path:
    path: Path = given.out / f"{given.learner}-{given.game}-{given.minutes:g}m-seed{seed}"
    flags = [f"--game={given.game}", f"--seed={seed}"]
    if given.learner == "pitwall":
        command = ["-m", "pitwall", "train", f"--time={60 * given.minutes}s", "--resume", "--set=score.final_races=0"]
    else:
        path = path.with_name(f"{path.name}.safetensors")
        command = [str(Path(__file__).with_name(f"{given.learner}.py")), f"--minutes={given.minutes}", "--races=0"]
    if not path.is_file():
        subprocess.run([sys.executable, *command, *flags, f"--out={path}"], stdout=sys.stderr, check=True)
    return path


def win_rates(seed: int) -> dict[str, float]:
    driver = trained(seed)
    file = driver.with_name(f"{driver.name}.v2-{given.races or 'all'}.json")
    if not file.exists():
        scores = pitwall.evaluate(driver, suite="v2", races=given.races)
        draft = file.with_suffix(".draft")
        draft.write_text(json.dumps({match: score.win_rate for match, score in scores.items()}))
        draft.replace(file)
    return dict(json.loads(file.read_text()))


given.out.mkdir(parents=True, exist_ok=True)
runs = [win_rates(seed) for seed in range(1, given.seeds + 1)]
print(f"{given.learner} on {given.game}, {given.minutes:g} minutes, {given.seeds} seed(s): per cent of wins")
for match in runs[0]:
    mean, low, high = pitwall.Estimate.of([100 * run[match] for run in runs])
    print(f"{match:20} {mean:5.1f}" + (f"   95% interval {low:.1f} to {high:.1f}" if len(runs) > 1 else ""))
