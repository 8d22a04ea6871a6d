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

from ._agents import Agent, Entrant, answer, for_host
from ._decisions import AGENTS_CALL, Source
from ._errors import EngineError
from ._options import Encoding, RaceOptions, for_engine, whole
from ._pages import Pages
from ._process import OnCall, Process

PROTOCOL = 3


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


def arrays_on(pages: Pages, page: int, seats: int) -> Arrays:
    parts = {field.name: pages.view(field.name, 0) for field in dataclasses.fields(Arrays)}
    parts |= {name: pages.view(name, page) for name in ("features", "mask")}
    return Arrays(**parts | {name: parts[name][:, :seats] for name in ("rewards", "standings", "forfeits")})


class Engine:
    def __init__(
        self,
        options: RaceOptions,
        races: int,
        threads: int,
        *,
        linger: bool,
        strict: bool,
        max_steps: int = 0,
        drivers: Sequence[Entrant] = (),
        held_out: bool = False,
    ) -> None:
        """With linger, a race that ends keeps its row for a step. The drivers only help to tell the game.

        Only with held_out does it take the circuits and rules that the benchmark keeps unseen.
        """
        self.races, self.started = whole("num_envs", races, 1, 2**16), False
        self._opening = for_engine(options) | dict(
            races=self.races, threads=whole("threads", threads, 0, 1024), linger=linger, strict=bool(strict), max_steps=max_steps
        )
        self._opening |= dict(entrants=for_host(drivers), held_out=held_out)
        self._folder = Path.cwd()
        self._entrants: list[Entrant] = []
        self.lends = False
        self._saved: str | None = None  # the present state, if it has been asked for
        self._detach()
        self._running()

    def _detach(self) -> None:
        self._process: Process | None = None
        self._lock, self._in_call = threading.RLock(), False
        _engines.add(self)

    def _running(self) -> Process:
        if self._process is not None:
            return self._process
        process = Process(self._folder)
        try:
            about = process.ask("open", None, **self._opening)
            if about["protocol"] != PROTOCOL:
                raise EngineError("the engine is of another release than this package")
            memory = process.share(about["bytes"])
            process.ask("seat", entrants=for_host(self._entrants))
            if self.started and self._saved is not None:
                process.ask("load", state=self._saved)
        except BaseException:
            process.close()
            raise
        self._pages = Pages(memory, about["arrays"])
        self._page = self._pages.view("page", 0)
        self.seats: int = about["seats"]
        self._arrays = [arrays_on(self._pages, page, self.seats) for page in range(len(about["arrays"]["mask"]))]
        self.encoding = Encoding._of(about["spec"]["game"], about["encoding"])
        self.cars: list[int] = about["spec"]["cars"]
        self.started, self._process = self.started and self._saved is not None, process
        return process

    @property
    def process(self) -> Process:
        with self._lock:
            return self._running()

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
            self._refuse_an_agent()
            process, self._saved, on_call = self._running(), None, self._calling(self._entrants)
            try:
                process.ask(op, on_call, **fields)
            finally:
                if on_call and not process.settled:  # an agent raised, and left the races between two decisions
                    self.started = False
            return self._arrays[int(self._page[0])]

    def _refuse_an_agent(self) -> None:
        if self._in_call:
            raise EngineError("an agent cannot step or save the environment that is asking it: search in Rollouts instead")

    def _calling(self, entrants: Sequence[Entrant]) -> OnCall | None:
        if Agent not in map(type, entrants):
            return None

        def on_call(call: dict[str, Any]) -> list[int]:
            try:
                self._in_call = True
                return answer(entrants[call["agent"] - 1], call, Source(self, AGENTS_CALL, call["encoding"]))
            finally:
                self._in_call = False

        return on_call

    def contest(self, op: str, entrants: Sequence[Entrant], **fields: Any) -> Any:
        """Plays a match or a ladder."""
        with self._lock:
            return self._running().ask(op, self._calling(entrants), entrants=for_host(entrants), **fields)

    def lend(self, name: Literal["features", "mask"]) -> NDArray[Any]:
        """That array as the last step or reset left it, for the caller to keep."""
        return self._pages.lend(name, int(self._page[0]))

    def need_reset(self) -> None:
        if not self.started:
            raise ResetNeeded("call reset first")

    def seat(self, entrants: Sequence[Entrant]) -> None:
        """Gives seats to drivers. A seat with an empty name, or beyond the list, is the caller's."""
        self._change("seat", entrants=for_host(entrants))
        self._entrants, self.started = list(entrants), False

    def seat_rivals(self, rivals: Sequence[Entrant]) -> None:
        """Gives every seat but the first to some drivers in turn, as pitwall eval does."""
        cars = max(self.cars)
        if cars > 1 and not 0 < len(rivals) < cars:
            raise ValueError(f"{len(rivals)} opponents do not go into the other seats of {cars} cars")
        self.seat(["", *(rivals[i % len(rivals)] for i in range(cars - 1))])

    def reset(self, seed: int) -> Arrays:
        arrays, self.started = self._change("reset", seed=whole("seed", seed)), True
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
            self._refuse_an_agent()
            if self._saved is None:
                self._saved = str(self.ask("save"))
            return self._saved.encode()

    def load(self, state: bytes) -> Arrays:
        arrays, self.started = self._change("load", state=bytes(state).decode()), True
        return arrays

    def determinize(self, seat: ArrayLike, seed: int) -> Arrays:
        """Redraws what a seat cannot see in each race. There is one seat for all, or one for each."""
        self.need_reset()
        seats = np.asarray(seat)
        if seats.shape not in ((), (self.races,)) or seats.dtype.kind not in "iu":
            raise ValueError(f"expected one seat, or one for each of {self.races} races, not {seat!r}")
        return self._change("determinize", seats=np.broadcast_to(seats, self.races).tolist(), seed=whole("seed", seed))

    def text(self, row: int) -> str:
        self.need_reset()
        return str(self.ask("text", row=row))

    def image(self, row: int) -> NDArray[np.uint8]:
        self.need_reset()
        frame = self.ask("image", row=row)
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
