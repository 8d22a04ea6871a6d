"""Gives a command ten times the races, laps or steps, and fails if its time or memory grows out of step."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TRAIN = "train --out run --force --set score.final_races=0 --set score.races=6 "
# Each with its small figure, and the most that its memory may grow.
COMMANDS = [
    ("eval --driver champion --against legend --races {}", 1000, 1.5),
    ("eval --driver champion --against legend --races 1000 --laps {}", 2, 1.5),
    ("eval --game formula --driver champion --against cautious --races 300 --laps {}", 2, 1.5),
    (TRAIN + "--steps {}", 300_000, 1.5),
    (TRAIN + "--steps 300000 --set races={}", 128, 10),
]


def cost(program: Path, line: str) -> tuple[float, float]:
    began = time.monotonic()
    with subprocess.Popen(
        [program, *line.split()], cwd=program.parent, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as run:
        _, status, usage = os.wait4(run.pid, 0)
    if status != 0:
        sys.exit(f"pitwall {line} failed")
    return time.monotonic() - began, usage.ru_maxrss


with tempfile.TemporaryDirectory() as scratch:
    program, missed = Path(scratch, "pitwall"), False
    subprocess.run(["go", "build", "-o", program, "./cmd/pitwall"], cwd=Path(__file__).parents[2], check=True)
    for line, figure, most_memory in COMMANDS:
        small, large = cost(program, line.format(figure)), cost(program, line.format(10 * figure))
        slower, larger = large[0] / small[0], large[1] / small[1]
        missed |= slower > 10 or larger > most_memory
        print(f"{slower:4.1f} times the time, {larger:3.1f} times the memory: {line.replace(TRAIN, 'train ').format(figure)}")
sys.exit(missed)
