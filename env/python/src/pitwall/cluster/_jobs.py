"""Splits each kind of job into tasks, and puts the results together."""

import itertools
import json
import re
import tempfile
from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from .._binary import binary, run_attached, run_json
from ._files import Luggage, folder_files, store
from ._pool import spread
from ._task import ROOT, Task


def evaluate(given: Namespace, arguments: list[str]) -> int:
    if any(re.match("--(sequential|versus)", argument) for argument in arguments):
        raise ValueError("a sequential test cannot be spread: run it with pitwall eval")
    run_json(
        "eval", *arguments, f"--races={given.races}", "--totals", '{"races": 1}'
    )  # refuses bad input before a cluster starts
    races = _count(given.races)
    command = ["eval", *arguments, f"--races={races}"]
    luggage, parts = Luggage(command), min(given.parts, races)
    ends = [races * part // parts for part in range(parts + 1)]
    tasks = [Task([*luggage.arguments, f"--part={a},{b}"], given.threads, luggage.folder) for a, b in itertools.pairwise(ends)]
    totals: Counter[str] = Counter()
    for _, done in spread(given.address, tasks, luggage.files):
        totals.update(json.loads(done.output))
    return run_attached([binary(), *command, "--totals", json.dumps(totals)])


def _count(text: str) -> int:
    """A number that pitwall has accepted, such as 2e6 or 2M."""
    return round(float(text.lower().replace("_", "").replace("k", "e3").replace("m", "e6").replace("g", "e9")))


def balance(given: Namespace, arguments: list[str]) -> int:
    parts = run_json("balance", *arguments, f"--out={given.out}", "--plan")["pending"]
    tasks = [Task(["balance", "--out=.", f"--part={part}"], wanted="parts") for part in parts]
    for _, done in spread(given.address, tasks, folder_files(given.out, "study.json", "inputs")):
        store(given.out / "parts", done.files)
    return run_attached([binary(), "balance", f"--out={given.out}", *(a for a in arguments if a == "--json")])


def sweep(given: Namespace, arguments: list[str]) -> int:
    grid = [[f"{key}={value}" for value in _values(values)] for key, _, values in (v.partition("=") for v in given.vary)]
    runs = {
        "-".join(re.sub(r"[^\w.=+-]+", "_", setting) for setting in settings): settings for settings in itertools.product(*grid)
    }
    flags = [argument for argument in arguments if argument != "--json"]
    _claim(given.out, {"version": 1, "arguments": flags, "threads": given.threads})
    luggage = Luggage(["train", *flags])
    pending = [name for name in runs if not _is_finished(given.out / name)]
    tasks = []
    for name in pending:
        settings = Luggage(runs[name])
        luggage.files |= settings.files
        command = [*luggage.arguments, *(f"--set={s}" for s in settings.arguments), f"--out={ROOT}.runs/{name}", "--json"]
        if begun := folder_files(given.out / name, "."):
            luggage.files |= {f".runs/{name}/{path}": data for path, data in begun.items()}
            command.append("--resume")
        tasks.append(Task(command, given.threads, luggage.folder, wanted=f".runs/{name}"))
    for index, done in spread(given.address, tasks, luggage.files):
        result = json.loads(done.output) | {"checkpoint": str(given.out / pending[index] / "latest.safetensors")}
        _keep(given.out / pending[index], done.files | {"result.json": json.dumps(result, indent=2).encode()})
    _report({name: json.loads((given.out / name / "result.json").read_text()) for name in runs}, as_json="--json" in arguments)
    return 0


def _is_finished(run: Path) -> bool:
    return (run / "result.json").exists() and json.loads((run / "result.json").read_text())["finished"]


def _keep(run: Path, files: dict[str, bytes]) -> None:
    """A new run's folder appears whole. One that was resumed is marked as finished last."""
    if run.exists():
        result = files.pop("result.json")
        store(run, files)
        store(run, {"result.json": result})
        return
    with tempfile.TemporaryDirectory(dir=run.parent, prefix=".") as scratch:
        store(Path(scratch, "run"), files)
        Path(scratch, "run").rename(run)


def _values(text: str) -> list[str]:
    """Splits at the commas outside brackets."""
    values = [value.strip() for value in re.findall(r"(?:\[[^]]*\]|[^,])+", text)]
    if not values:
        raise ValueError("--vary takes a key of the recipe and its values, as in entropy=0.1,0.3")
    return values


def _claim(folder: Path, plan: dict[str, Any]) -> None:
    """Keeps the runs of two different sweeps out of one folder."""
    file = folder / "sweep.json"
    if file.exists() and json.loads(file.read_text()) != plan and any(path.is_dir() for path in folder.iterdir()):
        raise ValueError(f"{folder} holds a sweep with other flags: pick another folder")
    if not file.exists() and folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} is not empty, and holds no sweep: pick another folder")
    store(folder, {file.name: json.dumps(plan).encode()})


def _report(results: dict[str, Any], *, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"runs": results}, indent=2))
        return
    for name, result in results.items():
        scores = [
            f"{s['win_rate']:.1%} v {s['against']}" if s["cars"] > 1 else f"{s['mean_rounds']:.2f} rounds alone"
            for s in result["scores"]
        ]
        print(f"{name}: {result['steps']:,} steps", *scores, sep=", ")
