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
from ransu.ff5.engine.battle.state import BattleState
from ransu.ff5.identify.battles import BattleFit
from ransu.ff5.identify.fits import Deadline
from ransu.ff5.identify.note_terms import menu_name
from ransu.ff5.identify.notes import write_notes
from ransu.ff5.paused import PausedBattle, situations
from ransu.ff5.plan.budget import SearchBudget
from ransu.ff5.plan.objective import Objective
from ransu.ff5.plan.planner import MOST_CANDIDATES, FoundPlan, find_plan, verified
from ransu.ff5.plan.saved import SavedStep
from ransu.ff5.plan.sheet import plan_of
from ransu.ff5.questions import plan_report as plan
from ransu.ff5.questions.candidates import CandidateSummary, Conflict
from ransu.ff5.questions.candidates_report import (
    conflict_blocks,
    left_blocks,
    left_table,
    outcome_text,
    watch_text,
)
from ransu.ff5.questions.inquiry import NotesRequest, assumed
from ransu.ff5.questions.plan import PlanAnswer, answer_of
from ransu.ff5.questions.scenario import ScenarioSummary, scenario_blocks
from ransu.ff5.track.following import LogFollower, ResumedSearch, TrackState
from ransu.ff5.track.log import Settings, TrackLog
from ransu.forms.answer import Answer, Assumption, Method
from ransu.forms.request import option
from ransu.i18n import Text, Wording, sentences
from ransu.job import Job
from ransu.render.blocks import Block, Facts, Note, Report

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
_idle_trackers: dict[tuple[Document, Settings], LogFollower] = {}
_idle_lock = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class TrackAnswer(Answer, CandidateSummary):
    """`seen` is the last leg of the `log`, which the next question takes.

    `off_plan` is set when the last entry ended a plan. `plan` is then the new one, if there is one
    yet. Of its commands, `given` have been. It does not serve `unserved` of the starts that still
    fit.
    """

    scenario: ScenarioSummary
    bare: bool
    seen: str
    conflict: Conflict | None
    off_plan: bool
    plan: PlanAnswer | None
    given: int | None
    unserved: int
    log: TrackLog


@dataclass(frozen=True, kw_only=True)
class TrackRequest(NotesRequest):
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

    def answer(self, job: Job) -> TrackAnswer:
        log = self._opened()
        request = replace(self, **vars(log.settings))
        with _tracker(self.scenario, log.settings) as tracker:
            sitting = _Sitting(request, tracker, log, job)
            if self.undo:
                sitting.log = log.undone()
            if self.seen:
                sitting.enter(self.seen)
            return sitting.tracked()

    def _opened(self) -> TrackLog:
        """The log, with any settings that have been given in place of its own."""
        name = PurePath(self.scenario.name).name  # a log may be resumed from another folder
        with blaming("log"):
            log = TrackLog.read(self.log) if self.log else TrackLog(scenario=name)
            if log.scenario != name:
                raise InputError(_("This is a log of {scenario}.", scenario=log.scenario))
        asked = {key.name: (getattr(self, key.name), key.default) for key in fields(Settings)}
        given = {key: value for key, (value, usual) in asked.items() if value != usual}
        log = log.up_to_date(self._as_written.scenario)
        return replace(log, settings=log.settings.changed(given))


@contextmanager
def _tracker(scenario: Document, settings: Settings) -> Iterator[LogFollower]:
    """One that is kept from an earlier question, unless another question is using it."""
    with _idle_lock:
        tracker = _idle_trackers.pop((scenario, settings), None)
    if tracker is None:
        inquiry = TrackRequest(scenario=scenario, **vars(settings)).inquiry()
        loops = bool(inquiry.setup.scenario.goal.loop)  # which is a matter of holding the button
        tracker = LogFollower(replace(inquiry, same_delay=True) if loops else inquiry)
    try:
        yield tracker
    finally:
        with _idle_lock:
            _idle_trackers[scenario, settings] = tracker
            if len(_idle_trackers) > _TRACKERS_KEPT:
                del _idle_trackers[next(iter(_idle_trackers))]


class _Sheet(NamedTuple):
    """`fitting` are the battles that it serves, as they stand after the entries made since."""

    plan: FoundPlan
    candidates: list[list[PausedBattle]]
    unserved: int
    fitting: Sequence[BattleFit] = ()


class _Sitting:
    """One question's work on a log."""

    def __init__(
        self, request: TrackRequest, tracker: LogFollower, log: TrackLog, job: Job
    ) -> None:
        self.log = log
        self._request = request
        self._tracker = tracker
        self._setup = tracker.inquiry.setup
        self._deadline = Deadline(job, request.seconds)
        self._for_plans = SearchBudget(request.seconds * _SHARE_FOR_A_PLAN)

    def enter(self, entry: str) -> None:
        """It is read on its own first, so that one which makes no sense stays out of the log."""
        with blaming("seen"):
            self._tracker.inquiry.read(entry)
        self.log = self.log.with_entry(entry.strip())

    def tracked(self) -> TrackAnswer:
        standing = self._standing()
        sheet = self._sheet_in_force(standing)
        found_again = standing.complete and standing.finding.candidates
        if self.log.legs[-1].plan is not None and sheet is None and found_again:
            self.log = self.log.with_plan(None)
            standing = self._standing()
        left = CandidateSummary.of(standing.finding, standing.inquiry, standing.clues)
        if sheet is None and self._is_time_to_plan(standing, left):
            sheet = self._plan(standing)
        return self._answer(standing, left, sheet)

    def _standing(self) -> TrackState:
        return self._tracker.standing(self.log.legs, self._deadline)

    def _sheet_in_force(self, standing: TrackState) -> _Sheet | None:
        """The last leg's plan, unless what has been seen is not what it foresaw."""
        sequel = standing.inquiry
        if self.log.legs[-1].plan is None or not isinstance(sequel, ResumedSearch):
            return None
        candidates = situations(each.moment for each in sequel.before)
        plan = verified(self._setup, [group[0] for group in candidates], self._goal(), sequel.steps)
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
        fitting = [each for each in fits.candidates or () if isinstance(each, BattleFit)]
        return _Sheet(plan, candidates, len(others.errors), fitting) if fits.errors else None

    def _is_time_to_plan(self, standing: TrackState, left: CandidateSummary) -> bool:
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

    def _plan(self, standing: TrackState) -> _Sheet | None:
        goal, candidates = self._goal(), situations(each.moment for each in standing.battles)
        if not (standing.complete and 0 < len(candidates) <= MOST_CANDIDATES):
            if self._request.plan:
                raise InputError(_("The state is not known well enough yet. Note more."), "plan")
            return None
        moments = [group[0] for group in candidates]
        plan = find_plan(self._setup, moments, goal, self._for_plans, self._deadline.job)
        if plan.verdict != "playable":
            return _Sheet(plan, candidates, 0)
        self.log = self.log.with_plan(tuple(map(SavedStep.of, plan.steps, plan.scenes)))
        return _Sheet(plan, candidates, _starts_in(_parted(standing.battles, candidates, plan)[1]))

    def _goal(self) -> Objective:
        if not self._setup.scenario.goal.is_set:
            raise InputError(_("Add a [goal] to the scenario to plan for."), "scenario")
        return Objective.of(self._setup.scenario.goal, self._setup)

    def _answer(
        self, standing: TrackState, left: CandidateSummary, sheet: _Sheet | None
    ) -> TrackAnswer:
        setup, misfit = self._setup, standing.misfit
        inquiry, clues = standing.inquiry, standing.clues
        *earlier, last = self.log.legs
        planned = given = None
        if sheet:
            name, wish = self._request.scenario.name, setup.scenario.goal
            made = plan_of(sheet.plan, setup, wish, sheet.candidates)
            planned = answer_of(made, name, setup, self._for_plans)
        if sheet and last.plan is not None:
            given = min((each.moment.controller.steps_given for each in sheet.fitting), default=0)
        off_plan = bool(earlier) and earlier[-1].plan is not None and not last.seen
        return TrackAnswer(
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
    battles: Sequence[BattleFit], candidates: Sequence[Sequence[PausedBattle]], plan: FoundPlan
) -> tuple[list[BattleFit], list[BattleFit]]:
    """Those that the plan serves, and the rest."""
    covered = {_standing_of(candidates[n][0].battle) for n in plan.covered}
    parts: tuple[list[BattleFit], list[BattleFit]] = ([], [])
    for each in battles:
        parts[_standing_of(each.moment.battle) not in covered].append(each)
    return parts


def _standing_of(battle: BattleState) -> tuple[object, ...]:
    return battle.key(), tuple(unit.stats.back_row for unit in battle.field.present)


def _starts_in(battles: Sequence[BattleFit]) -> int:
    return len({each.origin for each in battles})


_ROWS_IN_BRIEF = 6


def report(answer: TrackAnswer) -> Report:
    inputs = scenario_blocks(answer.scenario, (_("Seen"), answer.seen or None))
    blocks = [*inputs, *_standing(answer), *_sheet(answer), Note(advice(answer))]
    return Report(_headline(answer), blocks, data=left_table(answer, answer.bare))


def brief(answer: TrackAnswer) -> Report:
    """Only what the last entry has changed, for use in mid-fight."""
    sheet = () if answer.log.legs[-1].seen else _sheet(answer)
    blocks = [*_standing(answer, _ROWS_IN_BRIEF), *sheet, Note(advice(answer))]
    return Report(_headline(answer), blocks)


def guide() -> Report:
    """What can be typed in the dialogue."""
    notes = _(
        "Names and numbers in order: ? for one that you missed, 2100-2199 for one half seen, "
        "... for a gap."
    )
    entries = [
        (_("What you saw"), notes),
        (_("Lenna's menu"), _("Whose menu is open, after all that you saw before it.")),
        (_("undo"), _("Take back the last entry.")),
        (_("plan"), _("Plan for the scenario's goal now.")),
        (_("quit"), _("Stop. The log is kept.")),
    ]
    return Report(_("Pause the game, then enter one of these."), [Facts(None, entries)])


def advice(answer: TrackAnswer) -> Text:
    """When to pause, as the generator runs on while the player types."""
    if answer.conflict:
        return _("Stay paused. If that was a typo, undo it; if not, go on noting.")
    if answer.bare:
        return _("Enter the rest of this action, or the next one that you make.")
    if answer.given is not None:
        return _(
            "The sheet starts from the moment that you paused. Go on, and pause at once if the "
            "screen shows anything else: then enter all that happened since your last entry."
        )
    pause = _(
        "Press Start to pause during the last one, then enter them: time runs while you type."
    )
    if answer.watch == 0:
        held = _("This holds if you paused during your last entry. If not, enter what came after.")
        return sentences(held, watch_text(answer))
    return sentences(watch_text(answer), None if answer.watch else _("Watch a few actions."), pause)


def _headline(answer: TrackAnswer) -> Text:
    if not answer.seen and len(answer.log.legs) == 1:
        return _("Nothing is noted yet: {n:,} starts are possible.", n=answer.candidates)
    if answer.plan and answer.given is not None and answer.log.legs[-1].seen:
        due = plan.step_due(answer.plan, answer.given)
        if due is None:
            return _doubt(answer) or _("On plan, and every command has been given.")
        number, step = due
        lead = _("Step {n}:", n=number) if answer.unserved else _("On plan. Step {n}:", n=number)
        return sentences(_doubt(answer), lead, step.action, step.check)
    return sentences(
        _("Off plan.") if answer.off_plan else None,
        outcome_text(answer, answer.conflict, answer.method.complete),
        plan.headline(answer.plan) if answer.plan else None,
        _doubt(answer),
    )


def _doubt(answer: TrackAnswer) -> Text | None:
    if not (answer.plan and answer.unserved):
        return None
    doubt = _.plural(
        "The sheet may not hold: {n} start that it does not serve also fits.",
        "The sheet may not hold: {n:,} starts that it does not serve also fit.",
        answer.unserved,
    )
    for step in answer.plan.steps[answer.given or 0 :][:1]:
        check = _(
            'It needs {member}\'s menu next. Pause to enter whose menu does open, as in "{note}".',
            member=step.member,
            note=menu_name(step.member),
        )
        return sentences(doubt, check)
    return doubt


def _standing(answer: TrackAnswer, rows: int | None = None) -> Iterator[Block]:
    if answer.conflict:
        yield from conflict_blocks(answer.conflict, answer.bare, rows)
    elif answer.given is None and answer.matches:
        yield from left_blocks(answer, answer.bare, rows=rows)


def _sheet(answer: TrackAnswer) -> Iterator[Block]:
    if any(step.range is None for step in answer.log.legs[-1].plan or ()):
        warning = _(
            "This sheet was saved by an earlier ransu, which did not allow for the time that menus "
            "take. Enter plan for one that does."
        )
        yield Note(warning, warning=True)
    if answer.plan:
        yield from plan.blocks(answer.plan, tracking=True)
