"""Runs many starts in batches on all the cores, with progress, until the job is stopped."""

import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import AbstractContextManager, contextmanager
from types import ModuleType
from typing import TypeVar

from ransu.job import Job

S = TypeVar("S")
R = TypeVar("R")

_SECONDS_A_BATCH = 0.1
_SECONDS_WORTH_A_POOL = 1.5
_MOST_WORKERS = 60  # Windows allows no more


class WorkerPool(AbstractContextManager["WorkerPool"]):
    """The workers for one job, of `planned` starts in all.

    They are the job's own executor if it has one. Otherwise processes are started once the work
    looks long enough to be worth it, unless the platform has no processes.
    """

    def __init__(self, job: Job, planned: int) -> None:
        self.job = job
        self.planned = planned
        self._done = 0
        self._pool: Executor | None = None

    def __exit__(self, *_error: object) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)

    def spread(self, work: Callable[[Sequence[S]], R], starts: Sequence[S]) -> Iterator[R]:
        """The result of `work` for each batch of `starts`, in order, until the job is stopped.

        `work` must pickle. Batches are sized by the clock, so no result may depend on their size.
        """
        self.job.progress(self._done, self.planned)
        place, size, seconds = 0, 1, 0.0
        while place < len(starts) and not self.job.stopped:
            if seconds >= _SECONDS_A_BATCH:
                pace = seconds / place
                size = max(1, round(_SECONDS_A_BATCH / pace))
                if executor := self._executor(pace * (self.planned - self._done)):
                    batches = (starts[at : at + size] for at in range(place, len(starts), size))
                    yield from self._run_in_parallel(executor, work, batches)
                    return
            batch, began = starts[place : place + size], time.perf_counter()
            result = work(batch)
            seconds += time.perf_counter() - began
            place, size = place + len(batch), size * 2
            self._count(len(batch))
            yield result

    def _run_in_parallel(
        self, executor: Executor, work: Callable[[Sequence[S]], R], batches: Iterator[Sequence[S]]
    ) -> Iterator[R]:
        pending: deque[tuple[int, Future[R]]] = deque()
        try:
            while not self.job.stopped:
                while len(pending) < 3 * _cores() and (batch := next(batches, None)) is not None:
                    pending.append((len(batch), self._submit(executor, work, batch)))
                if not pending:
                    return
                size, future = pending.popleft()
                result = future.result()
                self._count(size)
                yield result
        except BrokenExecutor:
            # Ctrl-C kills a worker that has not yet been told to ignore it.
            if not self.job.stopped:
                raise
        finally:
            for _size, future in pending:
                future.cancel()

    def _submit(
        self, executor: Executor, work: Callable[[Sequence[S]], R], batch: Sequence[S]
    ) -> Future[R]:
        if executor is not self._pool:
            return executor.submit(work, batch)
        with _main_module_hidden():
            return executor.submit(work, batch)

    def _executor(self, seconds_left: float) -> Executor | None:
        if not (self.job.executor or self._pool) and seconds_left > _SECONDS_WORTH_A_POOL:
            self._pool = _new_pool()
        return self.job.executor or self._pool

    def _count(self, starts: int) -> None:
        self._done += starts
        self.job.progress(self._done, self.planned)


def _cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return min(len(usable) or os.cpu_count() or 1, _MOST_WORKERS)


def _new_pool() -> Executor | None:
    if sys.platform == "emscripten" or _cores() == 1 or multiprocessing.current_process().daemon:
        return None
    from concurrent.futures import ProcessPoolExecutor  # a browser's Python lacks it

    spawn = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(_cores(), spawn, signal.signal, (signal.SIGINT, signal.SIG_IGN))


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """A spawned process would run the caller's script again. Ours need nothing from it."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
