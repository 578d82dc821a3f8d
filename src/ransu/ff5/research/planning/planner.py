"""From paused battles and a goal to a plan that has been played through."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from time import monotonic

from ransu.ff5.research.planning.goal import Goal
from ransu.ff5.research.planning.rehearsal import Scene, perform_on_engine, rehearse
from ransu.ff5.research.planning.search import Budget, Verdict, search
from ransu.ff5.research.planning.steps import TOLERATED, Course, Step
from ransu.ff5.research.run import Run
from ransu.ff5.scenario import Setup
from ransu.job import Job

MOST_CANDIDATES = 200

_SHARE_FOR_THE_REST = 0.25


@dataclass(frozen=True)
class Plan:
    """`covered` are the places, among the starts, of those from which the steps reach the goal.

    `run` is the first of those played to the end. With no plan it is None, and the rest are empty.
    """

    verdict: Verdict
    positions: int
    steps: Sequence[Step] = ()
    scenes: Sequence[Scene] = ()
    covered: Sequence[int] = ()
    run: Run | None = None


def find_plan(setup: Setup, starts: Sequence[Course], goal: Goal, budget: Budget, job: Job) -> Plan:
    """A plan for as many of the starts as one can be found for. Unreachable means from each."""
    deadline, positions = monotonic() + budget.seconds, 0
    for lost in range(len(starts)):
        rest = replace(budget, seconds=deadline - monotonic())
        plan = _led_by_first(setup, starts[lost:], goal, rest, job)
        positions += plan.positions
        if plan.verdict != "unreachable":
            break
    return replace(plan, positions=positions, covered=[lost + place for place in plan.covered])


def _led_by_first(
    setup: Setup, starts: Sequence[Course], goal: Goal, budget: Budget, job: Job
) -> Plan:
    """Candidates are mostly alike, so one joins the search only once a plan has failed on it."""
    deadline = monotonic() + budget.seconds
    heeded = [starts[0]]
    best = latest = _plan_for(setup, heeded, starts, goal, budget, job)
    deadline = min(deadline, monotonic() + budget.seconds * _SHARE_FOR_THE_REST)
    while latest.verdict == "playable" and len(latest.covered) < len(starts):
        heeded.append(next(s for place, s in enumerate(starts) if place not in latest.covered))
        rest = replace(budget, seconds=deadline - monotonic())
        latest = _plan_for(setup, heeded, starts, goal, rest, job)
        if latest.verdict == "playable" and len(latest.covered) > len(best.covered):
            best = latest
    return best


def _plan_for(
    setup: Setup,
    heeded: list[Course],
    starts: Sequence[Course],
    goal: Goal,
    budget: Budget,
    job: Job,
) -> Plan:
    verdict, steps, positions = search(setup, heeded, goal, budget, job)
    if steps is None:
        return Plan(verdict, positions)
    plan = rehearsed(setup, starts, goal, steps)
    if plan is None or any(starts.index(s) not in plan.covered for s in heeded):
        raise AssertionError("The search's plan failed on replay, which is a bug in ransu.")
    return replace(plan, verdict=verdict, positions=positions)


def rehearsed(
    setup: Setup, starts: Sequence[Course], goal: Goal, steps: Sequence[Step]
) -> Plan | None:
    """The plan that these steps make, or None if they fail from the first start."""
    covered = [
        n for n, s in enumerate(starts) if rehearse(setup, [starts[0], s], goal, steps) is not None
    ]
    scenes = rehearse(setup, [starts[n] for n in covered], goal, steps)
    runs = [perform_on_engine(setup, starts[n], goal, steps, repeat(TOLERATED[0])) for n in covered]
    if not covered or scenes is None or None in runs:
        return None
    return Plan("playable", 0, steps, scenes, covered, runs[0])
