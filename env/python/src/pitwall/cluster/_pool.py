"""Runs tasks on Ray."""

import contextlib
import functools
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .._binary import binary
from . import _task
from ._task import Done, Task

RETRIES = 5


class Failed(Exception):
    """A worker's command failed, with an exit status."""

    def __init__(self, status: int, log: str) -> None:
        super().__init__(log.rpartition("pitwall: ")[2].strip())
        self.status = status


def spread(address: str | None, tasks: Sequence[Task], files: Mapping[str, bytes]) -> Iterator[tuple[int, Done]]:
    """Pool.spread, for a job that has one round of tasks."""
    with Pool(address) as pool:
        yield from pool.spread(tasks, files)


class Pool(contextlib.ExitStack):
    """A cluster, which is joined at the first task. With no address, one on loopback serves until the pool is closed."""

    def __init__(self, address: str | None) -> None:
        super().__init__()
        self._address = address

    @functools.cached_property
    def _ray(self) -> Any:
        self.enter_context(contextlib.redirect_stdout(sys.stderr))  # Ray prints its warnings
        os.environ.setdefault("RAY_ACCEL_ENV_VAR_OVERRIDE_ON_ZERO", "0")  # or Ray warns, although no task wants a GPU
        if self._address is None:
            # Whoever reaches a cluster can run code on it. Despite its name, this keeps one on loopback on Linux too.
            os.environ.update(RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")
        import ray  # it reads those when it is imported

        ray.cloudpickle.register_pickle_by_value(_task)
        ray.init(self._address or "local", include_dashboard=False, logging_level="ERROR", log_to_driver=False)
        self.callback(ray.shutdown)
        return ray

    def spread(self, tasks: Sequence[Task], files: Mapping[str, bytes]) -> Iterator[tuple[int, Done]]:
        """Yields each task's index and result as it ends."""
        if not tasks:
            return
        ray = self._ray
        widest = max(node["Resources"].get("CPU", 0) for node in ray.nodes() if node["Alive"])
        if 0 < widest < tasks[0].threads:
            raise ValueError(f"no node of the cluster has {tasks[0].threads} cores")
        shared = ray.put(dict(files)), ray.put(binary().read_bytes()), _task.machine()
        perform = ray.remote(max_retries=RETRIES, retry_exceptions=[ChildProcessError])(_task.perform)
        waiting = {perform.options(num_cpus=task.threads).remote(task, *shared): i for i, task in enumerate(tasks)}
        while waiting:
            (ready,), _ = ray.wait(list(waiting))
            try:
                index, done = waiting.pop(ready), ray.get(ready)
            except (ChildProcessError, ray.exceptions.WorkerCrashedError) as error:
                raise Failed(1, f"a task was stopped or killed {RETRIES + 1} times: run the same command again") from error
            if done.status != 0:
                raise Failed(done.status, done.log)
            for line in done.log.splitlines():
                if line.startswith("pitwall: "):
                    print(line, file=sys.stderr)
            print(f"{len(tasks) - len(waiting)} of {len(tasks)} parts done", file=sys.stderr, flush=True)
            yield index, done
