"""Solving one fight after another for a table."""

from collections.abc import Iterable, Iterator

from ransu.chance import Probability
from ransu.dq1.advice import chance_of
from ransu.dq1.best import StoppedError
from ransu.dq1.scenario import Scenario
from ransu.job import Job

_TOLERANCE = 1e-9


def solve_each(
    scenarios: Iterable[Scenario], count: int, job: Job
) -> Iterator[tuple[Scenario, Probability]]:
    """Each scenario with the chance of its goal, until the job is stopped. One is always solved."""

    def report(share: float) -> None:
        job.progress(done + share, count)
        part.stopped = job.stopped and done > 0

    part = Job(report)
    for done, scenario in enumerate(scenarios):  # noqa: B007  (`report` reads it)
        try:
            yield scenario, chance_of(scenario, part, _TOLERANCE)
        except StoppedError:
            return
        report(1)
        if job.stopped:
            return
