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
from pathlib import Path
from typing import Any

from ._binary import binary
from ._errors import EngineError, MaskedActionError

_ERRORS: dict[str, type[Exception]] = {"masked": MaskedActionError, "input": ValueError, "engine": EngineError}


class Process:
    """Answers one request at a time. It ends when its input closes, so it never outlives Python."""

    def __init__(self, folder: Path) -> None:
        self._files: list[Path] = []
        self._memory_file = os.memfd_create("pitwall") if hasattr(os, "memfd_create") else None
        self._child = subprocess.Popen(
            [binary(), "host"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            cwd=folder if folder.is_dir() else None,
            pass_fds=() if self._memory_file is None else (self._memory_file,),
            # Ctrl-C is Python's to handle.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._child.stdin is not None and isinstance(self._child.stdout, io.FileIO)
        self._requests, self._replies = self._child.stdin, io.BufferedReader(self._child.stdout)
        self._asked = self._answered = 0
        self.close = weakref.finalize(self, _end, self._child, self._memory_file, self._files, os.getpid())

    def share(self, size: int) -> mmap.mmap:
        """Maps so many bytes in both processes."""
        if self._memory_file is not None:
            os.ftruncate(self._memory_file, size)
            self.ask("map", path=f"/proc/self/fd/{self._memory_file}")
            return mmap.mmap(self._memory_file, size)
        with tempfile.NamedTemporaryFile(prefix="pitwall-", delete=False) as file:
            self._files.append(Path(file.name))
            file.truncate(size)
            self.ask("map", path=file.name)
            memory = mmap.mmap(file.fileno(), size)
        if sys.platform != "win32":
            self._files.pop().unlink()
        return memory

    def settle(self) -> None:
        """Waits for a request that an exception, such as KeyboardInterrupt, left running."""
        if self._answered != self._asked:
            self._exchange("\n", {"op": "wait"})

    def ask(self, op: str, **fields: Any) -> Any:
        self.settle()
        reply = self._exchange("", {"op": op, **fields})
        if isinstance(reply, dict) and "error" in reply:
            raise _ERRORS[reply["kind"]](reply["error"].removeprefix("options:1: "))
        return reply

    def _exchange(self, before: str, request: dict[str, Any]) -> Any:
        request["id"] = self._asked + 1
        unsent = memoryview(f"{before}{json.dumps(request, allow_nan=False, ensure_ascii=False)}\n".encode())
        self._asked += 1
        mark = b"#%d " % self._asked
        with contextlib.suppress(OSError):
            while unsent:
                unsent = unsent[self._requests.write(unsent) :]
            for line in self._replies:
                if line.startswith(mark):
                    self._answered = self._asked
                    return None if line.endswith(b" null\n") else json.loads(line[len(mark) :])
        raise EngineError(f"the engine has stopped, with status {self._child.wait()}")


def _end(child: subprocess.Popen[bytes], memory_file: int | None, files: list[Path], owner: int) -> None:
    for pipe in (child.stdin, child.stdout):
        if pipe:
            pipe.close()
    if memory_file is not None:
        os.close(memory_file)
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
