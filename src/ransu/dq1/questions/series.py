"""Solving one scenario after another for a table."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ransu.chance import Probability
from ransu.dq1.advice import chance_of
from ransu.dq1.best import StoppedError
from ransu.dq1.questions.ranges import Variations, vary
from ransu.dq1.scenario import Scenario
from ransu.forms.request import option
from ransu.i18n import Wording
from ransu.job import Job

_ = Wording("dq1")

_TOLERANCE = 1e-9


class Solved(NamedTuple):
    scenario: Scenario
    chance: Probability
    variations: Variations


def ranges_option() -> Any:
    slower = _("Solve again for each other value of each estimate. Some ten times slower.")
    return option(_("Ranges"), slower, default=False, rare=True)


def solve_each(
    scenarios: Iterable[Scenario], count: int, ranges: bool, job: Job
) -> Iterator[Solved]:
    """Each scenario with the chance of its goal, until the job is stopped. One is always solved."""

    def report(share: float) -> None:
        job.progress(done + share, count)
        part.stopped = job.stopped and done > 0

    part = Job(report)
    for done, scenario in enumerate(scenarios):  # noqa: B007  (`report` reads it)
        try:
            chance = chance_of(scenario, Job() if ranges else part, _TOLERANCE)
        except StoppedError:
            return
        variations = vary(scenario, part) if ranges else {}
        if not (ranges and part.stopped):
            yield Solved(scenario, chance, variations)
        report(1)
        if job.stopped:
            return
