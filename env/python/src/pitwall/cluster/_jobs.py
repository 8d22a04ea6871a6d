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
from ._pool import Pool, spread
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
    with Pool(given.address) as pool:
        _do_parts(pool, given.out, parts)
    return _finish("balance", given.out, arguments)


def tune(given: Namespace, arguments: list[str]) -> int:
    """A search is a row of studies, each of which depends on the one before."""
    plan = run_json("tune", *arguments, f"--out={given.out}", "--plan")
    with Pool(given.address) as pool:
        while plan["pending"]:
            _do_parts(pool, Path(plan["study"]), plan["pending"])
            plan = run_json("tune", f"--out={given.out}", "--plan")
    return _finish("tune", given.out, arguments)


def _do_parts(pool: Pool, study: Path, parts: list[str]) -> None:
    tasks = [Task(["balance", "--out=.", f"--part={part}"], wanted="parts") for part in parts]
    for _, done in pool.spread(tasks, folder_files(study, "study.json", "inputs")):
        store(study / "parts", done.files)


def _finish(command: str, out: Path, arguments: list[str]) -> int:
    return run_attached([binary(), command, f"--out={out}", *(a for a in arguments if a == "--json")])


def sweep(given: Namespace, arguments: list[str]) -> int:
    flags = [argument for argument in arguments if argument != "--json"]
    whole = [*(f"--vary={axis}" for axis in given.vary), f"--threads={given.threads}", f"--out={given.out}"]
    whole += [f"--{name}={value}" for name in ("seeds", "search") if (value := getattr(given, name))]
    with Pool(given.address) as pool:
        while pending := run_json("sweep", *flags, *whole, f"--plan={given.at_once}")["pending"]:
            luggage = Luggage(["sweep", *flags])
            tasks = [_run_task(run, given, luggage) for run in pending]
            for index, done in pool.spread(tasks, luggage.files):
                folder = given.out / pending[index]["name"]
                result = json.loads(done.output) | {"checkpoint": str(folder / "latest.safetensors")}
                _keep(folder, done.files | {"result.json": json.dumps(result, indent=2).encode()})
    return run_attached([binary(), "sweep", *arguments, *whole])


def _run_task(run: dict[str, Any], given: Namespace, luggage: Luggage) -> Task:
    """Adds to the luggage what the run's settings name, and all that it has saved so far."""
    settings, folder = Luggage(run["settings"]), f".runs/{run['name']}"
    luggage.files |= settings.files
    luggage.files |= {f"{folder}/{path}": data for path, data in folder_files(given.out / run["name"], ".").items()}
    command = [*luggage.arguments, *(f"--run={setting}" for setting in settings.arguments), f"--out={ROOT}{folder}", "--json"]
    return Task(command, given.threads, luggage.folder, wanted=folder)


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
