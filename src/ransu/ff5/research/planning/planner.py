"""From paused battles and a goal to a plan that has been played through."""

from collections import Counter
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

_SHARE_FOR_THE_REST = 1 / 3
_BEST_FIRST: tuple[Verdict, ...] = ("playable", "exact", "cut_short", "unreachable")


@dataclass(frozen=True)
class Plan:
    """`covered` are the places, among the starts, of those from which the steps reach the goal.

    `run` is the first of those played to the end. With no plan it is None, and the rest are empty.
    """

    verdict: Verdict
    positions: int = 0
    steps: Sequence[Step] = ()
    scenes: Sequence[Scene] = ()
    covered: Sequence[int] = ()
    run: Run | None = None


def find_plan(setup: Setup, starts: Sequence[Course], goal: Goal, budget: Budget, job: Job) -> Plan:
    """A plan for as many of the starts as one can be found for. Unreachable means from each."""
    return _Planner(setup, starts, goal, budget, job).plan()


def rehearsed(
    setup: Setup, starts: Sequence[Course], goal: Goal, steps: Sequence[Step]
) -> Plan | None:
    """The plan that these steps make for the most starts that show the same anchors, if any."""
    alike: dict[object, list[int]] = {}
    for place, start in enumerate(starts):
        if (scenes := rehearse(setup, [start], goal, steps)) is not None:
            alike.setdefault(tuple(scene.cue for scene in scenes), []).append(place)
    covered = max(alike.values(), key=len, default=[])
    scenes = rehearse(setup, [starts[n] for n in covered], goal, steps)
    runs = [perform_on_engine(setup, starts[n], goal, steps, repeat(TOLERATED[0])) for n in covered]
    if not covered or scenes is None or None in runs:
        return None
    return Plan("playable", 0, steps, scenes, covered, runs[0])


class _Planner:
    def __init__(
        self, setup: Setup, starts: Sequence[Course], goal: Goal, budget: Budget, job: Job
    ) -> None:
        self._setup, self._starts, self._goal = setup, starts, goal
        self._budget, self._job = budget, job
        self._deadline = monotonic() + budget.seconds
        self._order = _commonest_first(starts)
        self._positions = 0

    def plan(self) -> Plan:
        best = Plan("unreachable")
        for lead in self._order:
            latest = self._for([lead], is_last=lead == self._order[-1])
            best = min(best, latest, key=lambda plan: _BEST_FIRST.index(plan.verdict))
            if best.verdict == "playable":
                best = self._widened(best, lead)
                break
        return replace(best, positions=self._positions)

    def _widened(self, best: Plan, lead: int) -> Plan:
        """Candidates are mostly alike, so one joins the search once a plan has failed on it."""
        share = self._budget.seconds * _SHARE_FOR_THE_REST
        self._deadline = min(self._deadline, monotonic() + share)
        heeded, latest, untried = [lead], best, [n for n in self._order if n != lead]
        while failing := [n for n in untried if n not in latest.covered]:
            untried.remove(failing[0])
            wider = self._for([*heeded, failing[0]], is_last=len(failing) == 1)
            if wider.verdict == "playable":
                heeded, latest = [*heeded, failing[0]], wider
                best = max(best, latest, key=lambda plan: len(plan.covered))
        return best

    def _for(self, places: list[int], is_last: bool) -> Plan:
        """A search that others may follow gets half of the time that is left."""
        seconds = (self._deadline - monotonic()) / (1 if is_last else 2)
        if self._positions and (seconds <= 0 or self._job.stopped):
            return Plan("cut_short")
        heeded, budget = [self._starts[n] for n in places], replace(self._budget, seconds=seconds)
        verdict, steps, positions = search(self._setup, heeded, self._goal, budget, self._job)
        self._positions += positions
        if steps is None:
            return Plan(verdict)
        plan = rehearsed(self._setup, self._starts, self._goal, steps)
        if plan is None or len(plan.covered) < len(heeded):
            raise AssertionError("The search's plan failed on replay, which is a bug in ransu.")
        return replace(plan, verdict=verdict)


def _commonest_first(starts: Sequence[Course]) -> list[int]:
    """One sheet can serve only those whose menus come in one order, and best those most alike."""
    turns = [(start.battle.menu, *start.battle.queue) for start in starts]
    patterns = [start.battle.pattern() for start in starts]
    with_turns, with_pattern = Counter(turns), Counter(patterns)
    return sorted(
        range(len(starts)), key=lambda n: (-with_turns[turns[n]], -with_pattern[patterns[n]])
    )
