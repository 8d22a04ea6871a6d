"""The Go child process, and the memory shared with it. A Go shared library would not survive a fork."""

import contextlib
import io
import json
import mmap
import os
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ._binary import binary
from ._errors import EngineError, MaskedActionError

_ERRORS: dict[str, type[Exception]] = {"masked": MaskedActionError, "input": ValueError, "engine": EngineError}
_ENCODER = json.JSONEncoder(allow_nan=False, ensure_ascii=False)

OnCall = Callable[[Any], list[int]]


class Process:
    """Answers one request at a time. It ends when its input closes, so it never outlives Python."""

    def __init__(self, folder: Path) -> None:
        self._files: list[Path] = []
        self.unused: list[int] = []
        """The numbers of the batches of rollouts that the engine may free."""
        self._child = subprocess.Popen(
            [binary(), "host"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            cwd=folder if folder.is_dir() else None,
            # Ctrl-C is Python's to handle.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._child.stdin is not None and isinstance(self._child.stdout, io.FileIO)
        self._requests, self._replies = self._child.stdin, io.BufferedReader(self._child.stdout)
        self._asked = self._abandoned = 0
        self.settled = True
        """The engine is waiting for a request."""
        self.close = weakref.finalize(self, _end, self._child, self._files, os.getpid())

    def share(self, size: int, batch: int = 0) -> mmap.mmap:
        """Maps so many bytes in both processes: of a file in memory, where the engine can open one of ours."""
        if hasattr(os, "memfd_create"):
            with contextlib.suppress(OSError, EngineError), os.fdopen(os.memfd_create("pitwall"), "r+b") as unnamed:
                unnamed.truncate(size)
                self.ask("map", batch=batch, path=f"{Path('/proc/self').resolve()}/fd/{unnamed.fileno()}")
                return mmap.mmap(unnamed.fileno(), size)
        with tempfile.NamedTemporaryFile(prefix="pitwall-", delete=False) as file:
            self._files.append(Path(file.name))
            file.truncate(size)
            self.ask("map", batch=batch, path=file.name)
            memory = mmap.mmap(file.fileno(), size)
        if sys.platform != "win32":
            self._files.pop().unlink()
        return memory

    def settle(self) -> None:
        """Waits for a request that an exception, such as KeyboardInterrupt, left running. One that needs an agent fails."""
        if not self.settled:
            self._abandoned += 1
            self._exchange("\n", {"op": "wait"}, None)

    def ask(self, op: str, on_call: OnCall | None = None, **fields: Any) -> Any:
        """``on_call`` gives the actions of an agent that the request needs. It may make requests of its own."""
        self.settle()
        reply = self._exchange("", {"op": op, **fields}, on_call)
        if isinstance(reply, dict) and "error" in reply:
            raise _ERRORS[reply["kind"]](reply["error"].removeprefix("options:1: "))
        return reply

    def _exchange(self, before: str, request: dict[str, Any], on_call: OnCall | None) -> Any:
        self._asked += 1
        mark, line = b"#%d " % self._asked, before + _json(request | {"id": self._asked})
        self.settled = False
        self._send(line)
        for reply in self._replies:
            if reply.startswith(mark):
                self.settled = True
                return None if reply.endswith(b" null\n") else json.loads(reply[len(mark) :])
            if on_call and reply.startswith(b"?"):
                self._send(_json({"op": "act", "actions": self._call(on_call, json.loads(reply[1:]))}))
        raise EngineError(f"the engine has stopped, with status {self._child.wait()}")

    def _call(self, on_call: OnCall, call: Any) -> list[int]:
        abandoned = self._abandoned
        try:
            self.settled = True
            actions = on_call(call)
            if not self.settled or self._abandoned != abandoned:
                raise EngineError("an agent went on after one of its requests was interrupted")
            return actions
        finally:
            self.settled = False

    def _send(self, line: str) -> None:
        unsent = memoryview(line.encode())
        with contextlib.suppress(OSError):  # reading finds that it is gone
            while unsent:
                unsent = unsent[self._requests.write(unsent) :]


def _json(request: dict[str, Any]) -> str:
    return _ENCODER.encode(request) + "\n"


def _end(child: subprocess.Popen[bytes], files: list[Path], owner: int) -> None:
    for pipe in (child.stdin, child.stdout):
        if pipe:
            pipe.close()
    if os.getpid() != owner:
        child.returncode = 0  # after a fork it is the parent's to wait for
        return
    # An engine in the middle of a request does not see its input close.
    for patience, stop in ((0.25, child.terminate), (5, child.kill)):
        try:
            child.wait(patience)
        except subprocess.TimeoutExpired:
            stop()
    child.wait()
    for file in files:
        with contextlib.suppress(OSError):
            file.unlink()
