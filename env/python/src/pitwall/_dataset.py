"""Reads what ``pitwall export --format dataset`` writes."""

import json
import os
import zipfile
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._decisions import Decisions, padded
from ._options import Encoding, Name, whole

_FORMAT, _VERSION = "pitwall-dataset", 1


class Dataset:
    """A driver's decisions, race by race and in the order of play. ``arrays`` has the file's own, by name."""

    def __init__(self, path: Name) -> None:
        try:
            with zipfile.ZipFile(path) as archive:
                self.about: dict[str, Any] = json.loads(archive.read("about.json"))
                if (self.about["format"], self.about["version"]) != (_FORMAT, _VERSION):
                    raise ValueError(f"it is a {self.about['format']} of version {self.about['version']}")
                names = [name for name in archive.namelist() if name.endswith(".npy")]
                self.arrays: dict[str, NDArray[Any]] = {name[:-4]: np.lib.format.read_array(archive.open(name)) for name in names}
        except (zipfile.BadZipFile, KeyError, ValueError) as error:
            raise ValueError(f"{os.fspath(path)} cannot be read as a {_FORMAT} of version {_VERSION}: {error}") from None
        self.encoding = Encoding._of(self.about["series"]["game"], self.about["encoding"])
        self.actions: NDArray[np.int16] = self.arrays["actions"]
        counts = self.arrays["counts"].astype(np.int64)
        self._firsts, self._starts = counts.cumsum() - counts, np.zeros(len(self), np.bool_)
        episodes = self.arrays["races"].astype(np.int64) << 8 | self.arrays["seats"]
        self._starts[np.unique(episodes, return_index=True)[1]] = True

    def __len__(self) -> int:
        return len(self.actions)

    def decisions(self, indices: ArrayLike) -> Decisions:
        """Some of the decisions as a policy gets them, padded to their longest list of legal actions."""
        at = np.atleast_1d(indices)
        counts = self.arrays["counts"][at].astype(np.int64)
        entries = np.arange(counts.sum()) + (self._firsts[at] - (counts.cumsum() - counts)).repeat(counts)
        parts = {
            "seats": self.arrays["seats"][at].astype(np.int32),
            "rows": self.arrays["races"][at],
            "starts": self._starts[at],
            "features": self.arrays["features"][at] * self.arrays["scales"],
            "counts": counts,
            "legal": self.arrays["legal"][entries],
            "tags": self.arrays["tags"][entries],
        }
        return padded(parts, len(self.encoding.actions), int(counts.max()))

    def batches(self, size: int, seed: int = 0) -> Iterator[tuple[Decisions, NDArray[np.int16]]]:
        """One shuffled pass: decisions, with the action that the driver took in each."""
        order = np.random.default_rng(seed).permutation(len(self))
        for first in range(0, len(self), whole("size", size, 1)):
            yield self.decisions(order[first : first + size]), self.actions[order[first : first + size]]
