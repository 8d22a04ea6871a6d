"""A batch of races in Go, which survives pickling and forking by starting a process of its own."""

import base64
import contextlib
import dataclasses
import os
import threading
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from ._errors import EngineError
from ._options import Encoding, RaceOptions, for_engine, whole
from ._pages import Pages
from ._process import Process

PROTOCOL = 2


@dataclasses.dataclass(frozen=True)
class Arrays:
    """The shared memory: Go's env.Buffers, with a row for each race. Each step overwrites it."""

    actions: NDArray[np.int16]
    seats: NDArray[np.int32]
    features: NDArray[np.float32]
    legal: NDArray[np.int16]
    tags: NDArray[np.uint8]
    counts: NDArray[np.int32]
    mask: NDArray[np.bool_]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    final_features: NDArray[np.float32]
    standings: NDArray[np.void]
    forfeits: NDArray[np.bool_]
    disqualified: NDArray[np.bool_]


class Engine:
    def __init__(self, options: RaceOptions, races: int, threads: int, *, linger: bool, strict: bool, max_steps: int = 0) -> None:
        """With linger, a race that ends keeps its row for a step."""
        self.races, self.started = whole("num_envs", races, 1, 2**16), False
        self._opening = for_engine(options) | dict(
            races=self.races, threads=whole("threads", threads, 0, 1024), linger=linger, strict=bool(strict), max_steps=max_steps
        )
        self._folder = Path.cwd()
        self._entrants: list[str] = []
        self.lends = False
        self._saved: str | None = None  # the present state, if it has been asked for
        self._detach()
        self._running()

    def _detach(self) -> None:
        self._process: Process | None = None
        self._lock = threading.RLock()
        _engines.add(self)

    def _running(self) -> Process:
        if self._process is not None:
            return self._process
        process = Process(self._folder)
        try:
            about = process.ask("open", **self._opening)
            if about["protocol"] != PROTOCOL:
                raise EngineError("the engine is of another release than this package")
            memory = process.share(about["bytes"])
            process.ask("seat", entrants=self._entrants)
            if self.started and self._saved is not None:
                process.ask("load", state=self._saved)
        except BaseException:
            process.close()
            raise
        self._pages = Pages(memory, about["arrays"])
        self._page = self._pages.view("page", 0)
        names = [field.name for field in dataclasses.fields(Arrays)]
        by_seat = {name: self._pages.view(name, 0)[:, : about["seats"]] for name in ("rewards", "standings", "forfeits")}
        self._arrays = [
            Arrays(**{name: self._pages.view(name, page % len(about["arrays"][name])) for name in names} | by_seat)
            for page in range(len(about["arrays"]["mask"]))
        ]
        self.encoding = Encoding._of(about["spec"]["game"], about["encoding"])
        self.cars: list[int] = about["spec"]["cars"]
        self.started, self._process = self.started and self._saved is not None, process
        return process

    @property
    def arrays(self) -> Arrays:
        with self._lock:
            self._running().settle()
            return self._arrays[int(self._page[0])]

    def ask(self, op: str, **fields: Any) -> Any:
        with self._lock:
            return self._running().ask(op, **fields)

    def _change(self, op: str, **fields: Any) -> Arrays:
        with self._lock:
            process, self._saved = self._running(), None
            process.ask(op, **fields)
            return self._arrays[int(self._page[0])]

    def lend(self, name: Literal["features", "mask"]) -> NDArray[Any]:
        """That array as the last step or reset left it, for the caller to keep."""
        return self._pages.lend(name, int(self._page[0]))

    def need_reset(self) -> None:
        if not self.started:
            raise ResetNeeded("call reset first")

    def seat(self, entrants: Sequence[str]) -> None:
        """Gives seats to drivers. A seat with an empty name, or beyond the list, is the caller's."""
        self._change("seat", entrants=list(entrants))
        self._entrants, self.started = list(entrants), False

    def seat_rivals(self, rivals: Sequence[str], own_seat: int = 0) -> None:
        """Gives every seat but one to some drivers in turn, as pitwall eval does."""
        cars = max(self.cars)
        if cars > 1 and not 0 < len(rivals) < cars:
            raise ValueError(f"{len(rivals)} opponents do not go into the other seats of {cars} cars")
        seats = ["", *(rivals[i % len(rivals)] for i in range(cars - 1))]
        self.seat(seats[-own_seat:] + seats[:-own_seat])

    def reset(self, seed: int, *, match: bool = False) -> Arrays:
        arrays, self.started = self._change("reset", seed=whole("seed", seed), match=match), True
        return arrays

    def reset_rows(self, rows: Sequence[tuple[int, int, int]]) -> Arrays:
        """Starts, for each row, seed and number, that race of the seed's series."""
        checked = [(int(row), whole("seed", seed), whole("race", number)) for row, seed, number in rows]
        if not self.started:
            self.reset(0)
        return self._change("reset rows", rows=checked)

    def next_races(self) -> Arrays:
        """Starts the next race in each row where one lingers."""
        return self._change("next races")

    def step(self, actions: ArrayLike) -> Arrays:
        self.need_reset()
        chosen, size = np.asarray(actions), len(self.encoding.actions)
        if chosen.shape != (self.races,) or chosen.dtype.kind not in "iu":
            raise ValueError(f"expected {self.races} whole number(s) as actions, not {chosen.dtype} of shape {chosen.shape}")
        if chosen.astype(np.uint64).max() >= size:  # a negative number wraps round
            raise ValueError(f"action {chosen[(chosen < 0) | (chosen >= size)][0]} is outside the space, 0 to {size - 1}")
        with self._lock:
            self.arrays.actions[:] = chosen
            page = self._pages.free(int(self._page[0])) if self.lends else 0
            return self._change("step", page=page)

    def save(self) -> bytes:
        self.need_reset()
        with self._lock:
            if self._saved is None:
                self._saved = str(self.ask("save"))
            return self._saved.encode()

    def load(self, state: bytes) -> Arrays:
        arrays, self.started = self._change("load", state=bytes(state).decode()), True
        return arrays

    def text(self, row: int) -> str:
        self.need_reset()
        return str(self.ask("text", row=row, seat=int(self.arrays.seats[row])))

    def image(self, row: int) -> NDArray[np.uint8]:
        self.need_reset()
        frame = self.ask("image", row=row, seat=int(self.arrays.seats[row]))
        return np.frombuffer(base64.b64decode(frame["pixels"]), np.uint8).reshape(frame["shape"])[..., :3].copy()

    def close(self) -> None:
        """Ends the process. A reset would start another, as SB3's checker expects."""
        self.started = False
        if self._process is not None:
            self._process.close()
            self._process = None

    def __getstate__(self) -> dict[str, Any]:
        if self.started:
            self.save()
        return {key: value for key, value in vars(self).items() if key not in ("_process", "_lock", "_arrays", "_pages", "_page")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._detach()


_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


def _save_all() -> None:
    # The child of a fork cannot ask later, since the parent's races move on.
    for engine in list(_engines):
        if engine._process is not None:
            engine._pages.retire_lent()
        with contextlib.suppress(EngineError, ResetNeeded):
            engine.save()


def _detach_all() -> None:
    for engine in list(_engines):
        if engine._process is not None:
            engine._process.close()
        engine._detach()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_save_all, after_in_child=_detach_all)
