"""The command line."""

import argparse
import importlib.util
import sys
from pathlib import Path

from .._binary import BAD_INPUT
from .._errors import EngineError
from . import _jobs
from ._pool import Failed


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m pitwall.cluster", description="Spread a job over Ray.", allow_abbrev=False)
    commands = parser.add_subparsers(required=True, metavar="JOB")
    jobs = {}
    for name, job in (("eval", _jobs.evaluate), ("balance", _jobs.balance), ("tune", _jobs.tune), ("sweep", _jobs.sweep)):
        about = f"takes the flags of pitwall {name}"
        jobs[name] = commands.add_parser(name, help=about, description=f"It also {about}.", allow_abbrev=False)
        jobs[name].set_defaults(job=job)
        jobs[name].add_argument("--address", help="the cluster's, as Ray takes it (default: start one on this machine)")
    jobs["eval"].add_argument("--races", default="2000", help="races to play")
    jobs["eval"].add_argument("--parts", type=_positive, default=32, help="tasks to split them into (default 32)")
    jobs["sweep"].add_argument(
        "--vary", action="append", default=[], metavar="KEY=A,B", help="a key of the recipe; repeat it for a grid"
    )
    jobs["sweep"].add_argument("--seeds", help="runs of each setting")
    jobs["sweep"].add_argument("--search", metavar="TIME", help="search the settings until all runs together have taken so long")
    jobs["sweep"].add_argument("--at-once", type=_positive, default=8, help="runs in each round of a search (default 8)")
    for name in ("eval", "sweep"):
        jobs[name].add_argument("--threads", type=_positive, default=1, help="cores for each task (default 1)")
    for name in ("balance", "tune", "sweep"):
        jobs[name].add_argument(
            "--out", type=Path, required=True, help="the folder for the results; the same command goes on after a stop"
        )
    return parser


def main() -> int:
    given, rest = _parser().parse_known_args()
    try:
        if importlib.util.find_spec("ray") is None:
            raise EngineError("the cluster needs Ray: install this package with its ray extra")
        return int(given.job(given, rest))
    except KeyboardInterrupt:
        reason, status = "stopped", 1
    except (Failed, ValueError, EngineError, OSError) as error:
        reason = str(error)
        status = error.status if isinstance(error, Failed) else BAD_INPUT if isinstance(error, ValueError) else 1
    print(f"pitwall: {reason}", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
