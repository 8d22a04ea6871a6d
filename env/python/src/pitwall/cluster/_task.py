"""What runs on a worker. It travels by value, so a node needs only Python and Ray."""

import os
import platform
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

ROOT = "<root>/"
"""In an argument, stands for the folder that holds the task's files."""


@dataclass(frozen=True)
class Task:
    """One pitwall command. It depends on nothing else, so Ray may run it again if its worker dies."""

    arguments: list[str]
    threads: int = 1
    folder: str = "."
    """Where it runs, below the root."""
    wanted: str | None = None
    """A folder below the root, whose new and changed files come back."""


@dataclass(frozen=True)
class Done:
    status: int
    output: str
    log: str
    files: dict[str, bytes] = field(default_factory=dict)


def machine() -> str:
    return f"{sys.platform} {platform.machine()}"


def _was_stopped(done: subprocess.CompletedProcess[str]) -> bool:
    """Whether a signal, as from a node that is shutting down, cut it short."""
    return done.returncode == 1 and done.stderr.rpartition("pitwall: ")[2].startswith("stopped")


def perform(task: Task, files: dict[str, bytes], program: bytes, built_for: str) -> Done:
    with tempfile.TemporaryDirectory(prefix="pitwall-") as scratch:
        root, executable = Path(scratch, "files"), Path(scratch, "pitwall.exe")
        for name, data in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(data)
        (root / task.folder).mkdir(parents=True, exist_ok=True)
        if machine() == built_for:
            executable.write_bytes(program)
            executable.chmod(0o700)
        else:
            executable = Path("pitwall")  # the node's own
        arguments = [argument.replace(ROOT, f"{root}{os.sep}") for argument in task.arguments]
        # The command stops when this pipe closes, so a killed worker leaves nothing running.
        tether, held = os.pipe()
        try:
            command = [str(executable), *arguments, f"--threads={task.threads}", "--tethered"]
            done = subprocess.run(
                command, stdin=tether, cwd=root / task.folder, capture_output=True, encoding="utf-8", check=False
            )
        finally:
            os.close(tether)
            os.close(held)
        if done.returncode < 0:
            raise ChildProcessError(f"pitwall was killed by signal {-done.returncode}")
        if _was_stopped(done):
            raise ChildProcessError("pitwall was stopped before it had finished")
        made = {}
        if task.wanted is not None:
            for path in (root / task.wanted).rglob("*"):
                if path.is_file() and path.read_bytes() != files.get(path.relative_to(root).as_posix()):
                    made[path.relative_to(root / task.wanted).as_posix()] = path.read_bytes()
        return Done(done.returncode, done.stdout, done.stderr, made)
