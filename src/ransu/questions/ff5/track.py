"""Identifying and planning while the fight goes on: a log and one more entry in, a new log out."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from pathlib import PurePath
from typing import Annotated, ClassVar, NamedTuple

from ransu.catalogue.documents import Document
from ransu.catalogue.structure import PROSE
from ransu.errors import InputError, blaming
from ransu.ff5.research.identify.fights import Paused
from ransu.ff5.research.identify.finding import Deadline
from ransu.ff5.research.identify.logbook import Logbook, Settings
from ransu.ff5.research.identify.notes import write_notes
from ransu.ff5.research.identify.tracking import Sequel, Standing, Tracker
from ransu.ff5.research.planning.goal import Goal
from ransu.ff5.research.planning.holding import Holding
from ransu.ff5.research.planning.planner import MOST_CANDIDATES, Plan, find_plan, rehearsed
from ransu.ff5.research.planning.saved import SavedStep
from ransu.ff5.research.planning.search import Budget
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
_SHARE_FOR_A_PLAN = 0.1  # of the time limit
_FEWEST_SLIPS = Assumption(
    "mistimed",
    "rule",
    _("The plan's commands were given in order, and as few were mistimed as fits what you saw."),
)

# Trackers are kept between questions, and a server may ask two at once.
_trackers_in_use = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class Tracked(Answer, Left):
    """`seen` is the last leg of the `log`, which the next question takes.

    `off_plan` is set when the last entry ended a plan. `plan` is then the new one, if there is one
    yet. Of its commands, `given` have been.
    """

    scenario: Played
    bare: bool
    seen: str
    conflict: Conflict | None
    off_plan: bool
    plan: Planned | None
    given: int | None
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
        with _trackers_in_use:
            sitting = _Sitting(request, _tracker(self.scenario, log.settings), log, job)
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
        return replace(log, settings=replace(log.settings, **given))


@lru_cache(2)
def _tracker(scenario: Document, settings: Settings) -> Tracker:
    inquiry = Track(scenario=scenario, **vars(settings)).inquiry()
    if inquiry.setup.scenario.goal.loop:  # which is a matter of holding the button
        inquiry = replace(inquiry, pace=inquiry.pace._replace(held=True))
    return Tracker(inquiry)


class _Sheet(NamedTuple):
    plan: Plan
    candidates: list[Outset]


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
        candidates = self._candidates(sequel.before)
        plan = rehearsed(self._setup, [c.course for c in candidates], self._goal(), sequel.steps)
        if plan is None:
            return None
        covered = [candidates[n].course.battle for n in plan.covered]
        foreseen = [
            replace(paused, moment=paused.moment._replace(open_rows=0))
            for paused in sequel.before
            if paused.moment.battle in covered
        ]
        fits = not standing.clues or replace(sequel, before=foreseen).find(standing.clues).errors
        return _Sheet(plan, candidates) if fits else None

    def _is_time_to_plan(self, standing: Standing, left: Left) -> bool:
        """Once watching on would tell nothing, or only slowly tell apart what has one state."""
        if self._request.plan is not None:
            return self._request.plan
        if left.watch is None or not (standing.complete and self._setup.scenario.goal.is_set):
            return False
        return left.watch == 0 or (left.watch > _PATIENCE and len(left.states_now or ()) == 1)

    def _plan(self, standing: Standing) -> _Sheet | None:
        goal, candidates = self._goal(), self._candidates(standing.battles)
        if not (standing.complete and 0 < len(candidates) <= MOST_CANDIDATES):
            if self._request.plan:
                raise InputError(_("The state is not known well enough yet. Note more."), "plan")
            return None
        courses = [candidate.course for candidate in candidates]
        plan = find_plan(self._setup, courses, goal, self._for_plans, self._deadline.job)
        if plan.verdict == "playable":
            self.log = self.log.with_plan(tuple(map(SavedStep.of, plan.steps)))
        return _Sheet(plan, candidates)

    def _goal(self) -> Goal:
        if not self._setup.scenario.goal.is_set:
            raise InputError(_("Add a [goal] to the scenario to plan for."), "scenario")
        return Goal.of(self._setup.scenario.goal, self._setup)

    def _candidates(self, battles: Sequence[Paused]) -> list[Outset]:
        holds = self._tracker.inquiry.pace.held and bool(Holding(self._setup).moves)
        return candidates_of(self._setup, battles, holds)

    def _answer(self, standing: Standing, left: Left, sheet: _Sheet | None) -> Tracked:
        setup, misfit = self._setup, standing.misfit
        inquiry, clues = standing.inquiry, standing.clues
        *earlier, last = self.log.legs
        planned = given = None
        if sheet:
            name, wish = self._request.scenario.name, setup.scenario.goal
            planned = sheet_of(sheet.plan, name, setup, wish, sheet.candidates, self._for_plans)
        if sheet and last.plan is not None:
            given = min((c.moment.cue.step for c in standing.battles if last.seen), default=0)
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
            log=self.log,
            method=Method("search", standing.complete),
            assumptions=(*assumed(inquiry, clues), *([_FEWEST_SLIPS] if off_plan else [])),
        )
