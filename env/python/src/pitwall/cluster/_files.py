"""Carries the files that a command names to the workers, and their results back."""

import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from ._task import ROOT

_TEXTS = (".yaml", ".yml")
_CARRIED = (*_TEXTS, ".heat", ".json", ".safetensors")


def _below_root(path: Path) -> str:
    absolute = Path(os.path.normpath(path.absolute()))
    return absolute.relative_to(absolute.anchor).as_posix()


class Luggage:
    """The circuits, rules, recipes and drivers that some arguments name. A worker gets them in the same layout."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self.files: dict[str, bytes] = {}
        self.folder = _below_root(Path.cwd())
        self.arguments = [self._carry(argument) for argument in arguments]

    def _carry(self, argument: str) -> str:
        value = argument.partition("=")[2] if re.match(r"[\w.-]+=", argument) else argument
        for name in {value, *value.split(",")}:
            path = re.sub(r"(?i)^(search|automa):\s*|@[^@/\\]*$", "", name.strip().strip('"'))
            if self._pack(Path(path)) and Path(path).is_absolute():
                argument = argument.replace(path, ROOT + _below_root(Path(path)))
        return argument

    def _pack(self, path: Path) -> bool:
        try:
            path = path / "latest.safetensors" if path.is_dir() and path.name else path
            if not path.is_file() or path.suffix.lower() not in _CARRIED:
                return False
        except (OSError, ValueError):  # no path at all
            return False
        if _below_root(path) not in self.files:
            data = self.files[_below_root(path)] = path.read_bytes()
            if path.suffix.lower() in _TEXTS:
                text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8", "replace")
                for word in re.split(r"""[][{}"',:@#\r\n]|- """, text):
                    if word.strip() and not self._pack(path.parent / word.strip()):
                        self._pack(Path(word.strip()))
        return True


def folder_files(folder: Path, *parts: str) -> dict[str, bytes]:
    """Some files and subfolders of a folder, by their paths within it."""
    paths = [path for part in parts for path in (folder / part, *(folder / part).rglob("*"))]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths if path.is_file()}


def store(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes each file whole. The JSON, which marks a part of a study as done, comes last."""
    for name in sorted(files, key=lambda name: name.endswith(".json")):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
            draft = Path(scratch, path.name)
            draft.write_bytes(files[name])
            draft.replace(path)
