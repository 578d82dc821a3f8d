"""Following a fight through the legs of its log, each from the candidates that the last left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Final

from ransu.errors import within
from ransu.ff5.data.constants import MONSTERS
from ransu.ff5.identify.answering import InputTiming, answers
from ransu.ff5.identify.battles import BattleFit, BattleSearch, Lead
from ransu.ff5.identify.cache import BATTLES_WORTH_KEEPING
from ransu.ff5.identify.fits import Deadline, Fits, Origin, Ration, Search
from ransu.ff5.identify.matching import Matcher, NoteStyle
from ransu.ff5.identify.note_terms import Lexicon
from ransu.ff5.identify.notes import Clue
from ransu.ff5.identify.search import NoFit, StateSearch
from ransu.ff5.plan.steps import PlanStep
from ransu.ff5.track.log import LogSegment

MOST_MISTIMED: Final = 2
_STANDINGS_KEPT: Final = 8
_POSITIONS_FOR_MISTIMING: Final = 4_000  # for each clue, or in all if one typo would explain them


@dataclass(frozen=True)
class TrackState:
    """Where the last leg's `clues` lead, if so many of its plan's steps were `mistimed`.

    A misfit is `unsure` if there were too many ways of mistiming them to try them all.
    """

    inquiry: StateSearch
    clues: tuple[Clue, ...]
    finding: Fits
    misfit: NoFit | None = None
    mistimed: int = 0
    unsure: bool = False

    @property
    def complete(self) -> bool:
        return self.finding.complete and (self.misfit is None or self.misfit.nearest.complete)

    @property
    def size(self) -> int:
        """The candidates that it holds on to."""
        findings = (self.misfit.prefix, self.misfit.nearest) if self.misfit else (self.finding,)
        return sum(len(finding.candidates or ()) for finding in findings)

    @property
    def battles(self) -> list[BattleFit]:
        """Those that fit, or failing that the nearest."""
        found = self.misfit.nearest if self.misfit else self.finding
        return [each for each in found.candidates or () if isinstance(each, BattleFit)]


@dataclass(frozen=True, kw_only=True)
class ResumedSearch(StateSearch):
    """The rest of a fight, from where it was paused `before`, played by a plan's `steps`."""

    before: Sequence[BattleFit]
    steps: Sequence[PlanStep]
    mistimed: int = 0

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.setup, [step.move.choice.order(0) for step in self.steps])

    @cached_property
    def search(self) -> "_Onward":
        return _Onward(self)

    def habit(self, clues: Sequence[Clue]) -> NoteStyle:
        """Under a plan, the player is asked for all that happened."""
        habit = replace(super().habit(clues), menus_at_once=bool(self.steps))
        # Were the monsters' actions free to go unnoted, two steps could come at almost any time.
        return (
            replace(habit, sides=(MONSTERS,)) if self.mistimed > 1 and not habit.thorough else habit
        )

    def slips_allowed(self, clues: Sequence[Clue]) -> int:
        """So few starts are left that even a single entry can be corrected."""
        return max(super().slips_allowed(clues), 1)

    def unmoved(self) -> Fits:
        """The candidates before anything more is seen."""
        return Fits(dict.fromkeys((c.origin for c in self.before), 0), [*self.search.taken_up()])


class _Onward(Search):
    def __init__(self, sequel: ResumedSearch) -> None:
        self._sequel = sequel
        self._fights = BattleSearch(sequel.setup)

    def taken_up(self) -> Iterator[BattleFit]:
        """A menu that was left open gets the first step, or else the scenario's next command."""
        entries = tuple(step.entry() for step in self._sequel.steps)
        for paused in self._sequel.before:
            moment = paused.moment._replace(controller=paused.moment.controller.with_steps(entries))
            timing = InputTiming(
                paused.timing.same_delay, paused.timing.delay, self._sequel.mistimed
            )
            ways = answers(moment, timing) if moment.battle.awaits_answer else [(moment, timing)]
            for played, timing in ways:
                watcher = self._fights.watcher
                yield BattleFit(origin=paused.origin, played=played, timing=timing, watcher=watcher)

    def find(self, matcher: Matcher, starts: Sequence[int], deadline: Deadline) -> Fits:
        leads = (
            Lead(paused.origin.start, paused.played, paused.timing, matcher.opening)
            for paused in self.taken_up()
            if paused.origin.start in starts
        )

        def groups() -> Iterator[Iterator[Lead]]:
            for done, (_start, group) in enumerate(groupby(leads, lambda lead: lead.start)):
                if self._sequel.mistimed:  # which alone takes long
                    deadline.job.progress(done, len(starts))
                yield group

        return self._fights.follow(matcher, groups(), deadline)


class LogFollower:
    """Remembers its latest standings, as each further entry asks for them again."""

    def __init__(self, inquiry: StateSearch) -> None:
        self.inquiry = inquiry
        self._standings: dict[tuple[LogSegment, ...], TrackState] = {}

    def standing(self, legs: tuple[LogSegment, ...], deadline: Deadline) -> TrackState:
        standing = self._standings.pop(legs, None) or self._work_out(legs, deadline)
        if standing.complete and standing.finding.candidates is not None:
            worth_keeping = [
                (earlier, its)
                for earlier, its in self._standings.items()
                if earlier == legs[:-1] or its.size <= BATTLES_WORTH_KEEPING
            ]
            self._standings = dict([*worth_keeping, (legs, standing)][-_STANDINGS_KEPT:])
        return standing

    def _work_out(self, legs: tuple[LogSegment, ...], deadline: Deadline) -> TrackState:
        if len(legs) == 1:
            with within("log.legs.1"):
                clues = self.inquiry.read("\n".join(legs[0].seen))
            if not clues:
                every = dict.fromkeys(map(Origin, self.inquiry.starts), 0)
                return TrackState(self.inquiry, clues, Fits(every, None))
            return _standing(self.inquiry, clues, self.inquiry.find(clues, deadline), deadline)
        earlier = self.standing(legs[:-1], deadline)
        if not (earlier.battles and earlier.complete):
            return earlier
        with within(f"log.legs.{len(legs)}"):
            sequel = self._sequel(earlier.battles, legs[-1])
            clues = sequel.read("\n".join(legs[-1].seen))
        if not clues:
            return TrackState(sequel, clues, sequel.unmoved())
        return _following(sequel, clues, deadline)

    def _sequel(self, before: list[BattleFit], leg: LogSegment) -> ResumedSearch:
        first = self.inquiry
        return ResumedSearch(
            first.setup,
            first.same_delay,
            starts=sorted({paused.origin.start for paused in before}),
            gap=first.gap,
            all_noted=first.all_noted,
            before=before,
            steps=[saved.step(first.setup) for saved in leg.plan or ()],
        )


def _following(sequel: ResumedSearch, clues: tuple[Clue, ...], deadline: Deadline) -> TrackState:
    """With as few steps mistimed as will fit. A typo fits none, so that search is rationed."""
    as_meant = sequel.find(clues, deadline)
    if as_meant.errors or not as_meant.complete:
        return TrackState(sequel, clues, as_meant)
    missed, unsure = _standing(sequel, clues, as_meant, deadline), False
    one_slip = missed.misfit is not None and 1 in missed.misfit.nearest.errors.values()
    positions = _POSITIONS_FOR_MISTIMING * (1 if one_slip else len(clues))
    for mistimed in range(1, min(MOST_MISTIMED, len(sequel.steps)) + 1):
        slipping = replace(sequel, mistimed=mistimed)
        finding = slipping.find(clues, Ration(deadline, positions))
        if finding.errors and not finding.complete:
            finding = slipping.find(clues, deadline)
        if finding.errors or deadline.spent:
            return TrackState(sequel, clues, finding, mistimed=mistimed)
        unsure |= not finding.complete
    return replace(missed, unsure=unsure)


def _standing(
    inquiry: StateSearch, clues: tuple[Clue, ...], finding: Fits, deadline: Deadline
) -> TrackState:
    failed = finding.complete and not finding.errors
    misfit = inquiry.explain(clues, finding, deadline) if failed else None
    return TrackState(inquiry, clues, finding, misfit)
