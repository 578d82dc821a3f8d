"""Identifying and planning while the fight goes on: a log and one more entry in, a new log out."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from pathlib import PurePath
from typing import Annotated, ClassVar, NamedTuple

from ransu.catalogue.documents import Document
from ransu.catalogue.structure import PROSE
from ransu.errors import InputError, blaming
from ransu.ff5.battle.state import Battle
from ransu.ff5.research.identify.fights import Paused
from ransu.ff5.research.identify.finding import Deadline
from ransu.ff5.research.identify.logbook import Logbook, Settings
from ransu.ff5.research.identify.notes import write_notes
from ransu.ff5.research.identify.tracking import Sequel, Standing, Tracker
from ransu.ff5.research.planning.effort import Budget
from ransu.ff5.research.planning.goal import Goal
from ransu.ff5.research.planning.planner import MOST_CANDIDATES, Plan, find_plan, rehearsed
from ransu.ff5.research.planning.saved import SavedStep
from ransu.job import Job
from ransu.questions.answer import Answer, Assumption, Method
from ransu.questions.ff5.candidates import Conflict, Left
from ransu.questions.ff5.inquiry import InquiryRequest, assumed
from ransu.questions.ff5.planned import Outset, Planned, candidates_of, sheet_of
from ransu.questions.ff5.scenario import Played
from ransu.questions.request import option
from ransu.wording import Wording

_ = Wording("ff5_identify")

_PATIENCE = 3  # actions
_ACTIONS_TO_SPARE = 2  # between a plan's start and a member's fall
_SHARE_FOR_A_PLAN = 0.1  # of the time limit
_FEWEST_SLIPS = Assumption(
    "mistimed",
    "rule",
    _("The plan's commands were given in order, and as few were mistimed as fits what you saw."),
)

_UNTRIED_MISTIMINGS = Assumption(
    "mistimed",
    "rule",
    _("There were too many ways of mistiming the plan's steps to try them all."),
)

_TRACKERS_KEPT = 2
_idle_trackers: dict[tuple[Document, Settings], Tracker] = {}
_idle_lock = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class Tracked(Answer, Left):
    """`seen` is the last leg of the `log`, which the next question takes.

    `off_plan` is set when the last entry ended a plan. `plan` is then the new one, if there is one
    yet. Of its commands, `given` have been. It does not serve `unserved` of the starts that still
    fit.
    """

    scenario: Played
    bare: bool
    seen: str
    conflict: Conflict | None
    off_plan: bool
    plan: Planned | None
    given: int | None
    unserved: int
    log: Logbook


@dataclass(frozen=True, kw_only=True)
class Track(InquiryRequest):
    title = _("Track")
    summary = _("Enter what happens as you play: see what is left, what comes next and what to do.")
    slow = True
    example: ClassVar = {"scenario": "curaga-probe", "seen": "2070 2070 2162 2277"}

    log: Document | None = option(
        _("Log"), _("The file to keep the log in. One that exists is resumed."), default=None
    )
    seen: Annotated[str, PROSE] | None = option(
        _("What you saw"),
        _("One more entry, as for `identify`. Leave it out for a dialogue."),
        default=None,
    )
    undo: bool = option(_("Undo"), _("Take back the last entry."), default=False, rare=True)
    plan: bool | None = option(
        _("Plan now"),
        _("By default, a scenario's goal is planned for once the state is known."),
        default=None,
        rare=True,
    )

    def answer(self, job: Job) -> Tracked:
        log = self._opened()
        request = replace(self, **vars(log.settings))
        with _tracker(self.scenario, log.settings) as tracker:
            sitting = _Sitting(request, tracker, log, job)
            if self.undo:
                sitting.log = log.undone()
            if self.seen:
                sitting.enter(self.seen)
            return sitting.tracked()

    def _opened(self) -> Logbook:
        """The log, with any settings that have been given in place of its own."""
        name = PurePath(self.scenario.name).name  # a log may be resumed from another folder
        with blaming("log"):
            log = Logbook.read(self.log) if self.log else Logbook(scenario=name)
            if log.scenario != name:
                raise InputError(_("This is a log of {scenario}.", scenario=log.scenario))
        asked = {key.name: (getattr(self, key.name), key.default) for key in fields(Settings)}
        given = {key: value for key, (value, usual) in asked.items() if value != usual}
        log = log.up_to_date(self._as_written.scenario)
        return replace(log, settings=log.settings.changed(given))


@contextmanager
def _tracker(scenario: Document, settings: Settings) -> Iterator[Tracker]:
    """One that is kept from an earlier question, unless another question is using it."""
    with _idle_lock:
        tracker = _idle_trackers.pop((scenario, settings), None)
    if tracker is None:
        inquiry = Track(scenario=scenario, **vars(settings)).inquiry()
        loops = bool(inquiry.setup.scenario.goal.loop)  # which is a matter of holding the button
        tracker = Tracker(replace(inquiry, same_delay=True) if loops else inquiry)
    try:
        yield tracker
    finally:
        with _idle_lock:
            _idle_trackers[scenario, settings] = tracker
            if len(_idle_trackers) > _TRACKERS_KEPT:
                del _idle_trackers[next(iter(_idle_trackers))]


class _Sheet(NamedTuple):
    """`fitting` are the battles that it serves, as they stand after the entries made since."""

    plan: Plan
    candidates: list[Outset]
    unserved: int
    fitting: Sequence[Paused] = ()


class _Sitting:
    """One question's work on a log."""

    def __init__(self, request: Track, tracker: Tracker, log: Logbook, job: Job) -> None:
        self.log = log
        self._request = request
        self._tracker = tracker
        self._setup = tracker.inquiry.setup
        self._deadline = Deadline(job, request.seconds)
        self._for_plans = Budget(request.seconds * _SHARE_FOR_A_PLAN)

    def enter(self, entry: str) -> None:
        """It is read on its own first, so that one which makes no sense stays out of the log."""
        with blaming("seen"):
            self._tracker.inquiry.read(entry)
        self.log = self.log.with_entry(entry.strip())

    def tracked(self) -> Tracked:
        standing = self._standing()
        sheet = self._sheet_in_force(standing)
        found_again = standing.complete and standing.finding.candidates
        if self.log.legs[-1].plan is not None and sheet is None and found_again:
            self.log = self.log.with_plan(None)
            standing = self._standing()
        left = Left.of(standing.finding, standing.inquiry, standing.clues)
        if sheet is None and self._is_time_to_plan(standing, left):
            sheet = self._plan(standing)
        return self._answer(standing, left, sheet)

    def _standing(self) -> Standing:
        return self._tracker.standing(self.log.legs, self._deadline)

    def _sheet_in_force(self, standing: Standing) -> _Sheet | None:
        """The last leg's plan, unless what has been seen is not what it foresaw."""
        sequel = standing.inquiry
        if self.log.legs[-1].plan is None or not isinstance(sequel, Sequel):
            return None
        candidates = candidates_of(sequel.before)
        plan = rehearsed(self._setup, [c.moment for c in candidates], self._goal(), sequel.steps)
        if plan is None:
            return None
        served, unserved = _parted(sequel.before, candidates, plan)
        if not standing.clues:
            return _Sheet(plan, candidates, _starts_in(unserved))
        in_front = [replace(each, played=each.played._replace(open_rows=0)) for each in served]
        fits, others = (
            replace(sequel, before=before).find(standing.clues, self._deadline)
            for before in (in_front, unserved)
        )
        fitting = [each for each in fits.candidates or () if isinstance(each, Paused)]
        return _Sheet(plan, candidates, len(others.errors), fitting) if fits.errors else None

    def _is_time_to_plan(self, standing: Standing, left: Left) -> bool:
        """Once watching on would tell nothing, tell it only slowly, or leave no time to act."""
        if self._request.plan is not None:
            return self._request.plan
        if not (standing.complete and self._setup.scenario.goal.is_set):
            return False
        if left.candidates == 1 and left.depends_on_timing:  # each new command brings new doubt
            return True
        if left.watch is None:
            return False
        urgent = left.danger is not None and left.danger <= left.watch + _ACTIONS_TO_SPARE
        slow = left.watch > _PATIENCE and len(left.states_now or ()) == 1
        return left.watch == 0 or slow or (urgent and len(self.log.legs) > 1)

    def _plan(self, standing: Standing) -> _Sheet | None:
        goal, candidates = self._goal(), candidates_of(standing.battles)
        if not (standing.complete and 0 < len(candidates) <= MOST_CANDIDATES):
            if self._request.plan:
                raise InputError(_("The state is not known well enough yet. Note more."), "plan")
            return None
        moments = [candidate.moment for candidate in candidates]
        plan = find_plan(self._setup, moments, goal, self._for_plans, self._deadline.job)
        if plan.verdict != "playable":
            return _Sheet(plan, candidates, 0)
        self.log = self.log.with_plan(tuple(map(SavedStep.of, plan.steps, plan.scenes)))
        return _Sheet(plan, candidates, _starts_in(_parted(standing.battles, candidates, plan)[1]))

    def _goal(self) -> Goal:
        if not self._setup.scenario.goal.is_set:
            raise InputError(_("Add a [goal] to the scenario to plan for."), "scenario")
        return Goal.of(self._setup.scenario.goal, self._setup)

    def _answer(self, standing: Standing, left: Left, sheet: _Sheet | None) -> Tracked:
        setup, misfit = self._setup, standing.misfit
        inquiry, clues = standing.inquiry, standing.clues
        *earlier, last = self.log.legs
        planned = given = None
        if sheet:
            name, wish = self._request.scenario.name, setup.scenario.goal
            planned = sheet_of(sheet.plan, name, setup, wish, sheet.candidates, self._for_plans)
        if sheet and last.plan is not None:
            given = min((each.moment.controller.steps_given for each in sheet.fitting), default=0)
        off_plan = bool(earlier) and earlier[-1].plan is not None and not last.seen
        return Tracked(
            **vars(left),
            scenario=self._request.played(setup),
            bare=setup.scenario.bare,
            seen=write_notes(clues),
            conflict=Conflict.of(misfit, inquiry, clues) if misfit else None,
            off_plan=off_plan,
            plan=planned,
            given=given,
            unserved=sheet.unserved if sheet else 0,
            log=self.log,
            method=Method("search", standing.complete),
            assumptions=(
                *assumed(inquiry, clues, standing.finding),
                *([_FEWEST_SLIPS] if off_plan else []),
                *([_UNTRIED_MISTIMINGS] if standing.unsure else []),
            ),
        )


def _parted(
    battles: Sequence[Paused], candidates: Sequence[Outset], plan: Plan
) -> tuple[list[Paused], list[Paused]]:
    """Those that the plan serves, and the rest."""
    covered = {_standing_of(candidates[n].moment.battle) for n in plan.covered}
    parts: tuple[list[Paused], list[Paused]] = ([], [])
    for each in battles:
        parts[_standing_of(each.moment.battle) not in covered].append(each)
    return parts


def _standing_of(battle: Battle) -> tuple[object, ...]:
    return battle.key(), tuple(unit.stats.back_row for unit in battle.field.present)


def _starts_in(battles: Sequence[Paused]) -> int:
    return len({each.origin for each in battles})
