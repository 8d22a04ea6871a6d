"""Finds and runs the Go program."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ._errors import EngineError

BAD_INPUT = 2


def binary() -> Path:
    """The one that PITWALL_BINARY names, or else the wheel's own."""
    own = Path(__file__).parent / "bin" / ("pitwall.exe" if sys.platform == "win32" else "pitwall")
    path = Path(os.environ.get("PITWALL_BINARY") or own).absolute()
    if not path.is_file():
        raise EngineError(f"there is no engine at {path}: install the package with pip, or set PITWALL_BINARY")
    return path


def run_json(*arguments: str) -> Any:
    done = subprocess.run([binary(), *arguments, "--json"], capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        reason = done.stderr.rpartition("pitwall: ")[2].strip()
        raise ValueError(reason) if done.returncode == BAD_INPUT else EngineError(reason)
    return json.loads(done.stdout)


def run_attached(command: Sequence[str | Path]) -> int:
    """Runs a command on this terminal, and returns its status.

    Ctrl-C reaches the command too, which then saves its work. On a KeyboardInterrupt, subprocess.call would kill it.
    """
    before = signal.signal(signal.SIGINT, lambda *_: None)  # a child would inherit SIG_IGN
    try:
        return subprocess.call(command)
    finally:
        signal.signal(signal.SIGINT, before)


def main() -> None:
    """The pitwall command."""
    command = [str(binary()), *sys.argv[1:]]
    if sys.platform != "win32":
        os.execv(command[0], command)
    sys.exit(run_attached(command))
