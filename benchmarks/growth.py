"""How time and memory grow from a job's usual size to ten times that.

Each `growth_*.py` lists its jobs and calls `compare`. Every run is a fresh process on one core.
"""

import resource
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context


@dataclass(frozen=True)
class Growing:
    """`work` takes the size. It is a module's own function, so that another process can run it."""

    name: str
    work: Callable[[int], object]
    usual: int


def compare(jobs: Iterable[Growing]) -> None:
    print("| Job | Sizes | CPU, s | Ratio | Peak, MB | Ratio |\n|---|---|---|---|---|---|")
    for job in jobs:
        sizes = job.usual, 10 * job.usual
        (s1, mb1), (s2, mb2) = (_apart(job.work, size) for size in sizes)
        print(
            f"| {job.name} | {sizes[0]:,}; {sizes[1]:,} | {s1:.2f}; {s2:.2f} | {s2 / s1:.1f} "
            f"| {mb1:.0f}; {mb2:.0f} | {mb2 / mb1:.1f} |",
            flush=True,
        )


def _apart(work: Callable[[int], object], size: int) -> tuple[float, float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_measure, work, size).result()


def _measure(work: Callable[[int], object], size: int) -> tuple[float, float]:
    work(1)  # imports and tables are no part of the job
    start = time.process_time()
    work(size)
    return time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
