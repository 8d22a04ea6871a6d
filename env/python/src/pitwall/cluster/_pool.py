"""Runs tasks on Ray."""

import contextlib
import os
import sys
from collections.abc import Iterator, Mapping, Sequence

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
    """Yields each task's index and result as it ends. With no address, a cluster on loopback serves until then."""
    if tasks:
        with contextlib.redirect_stdout(sys.stderr):  # Ray prints its warnings
            yield from _spread(address, tasks, files)


def _spread(address: str | None, tasks: Sequence[Task], files: Mapping[str, bytes]) -> Iterator[tuple[int, Done]]:
    os.environ.setdefault("RAY_ACCEL_ENV_VAR_OVERRIDE_ON_ZERO", "0")  # or Ray warns, although no task wants a GPU
    if address is None:
        # Whoever reaches a cluster can run code on it. Despite its name, this keeps one on loopback on Linux too.
        os.environ.update(RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")
    import ray  # it reads those when it is imported

    ray.cloudpickle.register_pickle_by_value(_task)
    ray.init(address or "local", include_dashboard=False, logging_level="ERROR", log_to_driver=False)
    try:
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
    finally:
        ray.shutdown()
