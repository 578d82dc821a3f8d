"""Finding the state inside a battle: each start is played until it differs from the notes."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from time import time
from typing import Final, NamedTuple
from uuid import uuid4

from ransu.ff5.data.constants import NONE
from ransu.ff5.engine.battle.state import BattleState
from ransu.ff5.engine.rng import TableDice
from ransu.ff5.identify.answering import InputTiming, as_paused, ways_on
from ransu.ff5.identify.fits import Deadline, Fit, Fits, NextEvents, Searcher, StartGuess
from ransu.ff5.identify.match_keys import MatchKey, menu_key
from ransu.ff5.identify.matching import Matcher, MatchSettings, NotesPosition, NotesPositions
from ransu.ff5.identify.recorder import BattleSpan, ScreenRecorder
from ransu.ff5.notation.overrides import Row
from ransu.ff5.paused import PausedBattle
from ransu.ff5.scenario import Setup
from ransu.workers import WorkerPool

MOST_BATTLES: Final = 10_000
"""How many paused battles are kept as candidates, and how many one start may branch into."""

_FEW_STARTS: Final = 256
_LONGEST_SILENCE: Final = 100  # spans in a row that match no further entry

_worker = threading.local()


@dataclass(frozen=True, kw_only=True)
class BattleFit(Fit):
    """A battle at the end of the tick that showed the last thing noted. Copy it to play on."""

    played: PausedBattle
    timing: InputTiming
    recorder: ScreenRecorder = field(repr=False)

    @cached_property
    def paused(self) -> PausedBattle:
        """To plan from. `played` may also hold a plan's step that is still to be confirmed."""
        return as_paused(self.played, self.timing)._replace(start=self.guess.start)

    @property
    def now(self) -> int:
        return self.played.battle.dice.state

    def ahead(self, actions: int, most_ways: int) -> tuple[Sequence[NextEvents], int]:
        return self.recorder.ahead(self.played, self.timing, actions, most_ways)

    def row_of(self, monster: int) -> Row | None:
        """None if it has made no difference yet."""
        if self.paused.open_rows >> monster & 1:
            return None
        return "back" if self.paused.battle.field.units[monster].stats.back_row else "front"


class PartialFit(NamedTuple):
    """A fight that fits so far. It is `fresh` until it has once been read to the notes' end."""

    start: int
    paused: PausedBattle
    timing: InputTiming
    reached: NotesPositions
    silence: int = 0
    fresh: bool = True


@dataclass
class BattleFits(Fits):
    """`frontier` is where to go on from when the notes get longer, if the fits were kept."""

    frontier: list[PartialFit] = field(default_factory=list)


class BattleSearch(Searcher):
    def __init__(self, setup: Setup, same_delay: bool = False) -> None:
        self.setup = setup
        self.same_delay = same_delay
        self.recorder = ScreenRecorder()

    def find(self, matcher: Matcher, starts: Sequence[int], deadline: Deadline) -> BattleFits:
        """Battles cannot leave a worker, so the starts that fit are then played again here."""
        if len(starts) <= _FEW_STARTS:
            return self.play(matcher, starts, deadline)
        sifted = BattleFits(kept=None)
        work = _WorkerSearch(
            uuid4().int, self.setup, self.same_delay, matcher.settings, deadline.at
        )
        with WorkerPool(deadline.job, len(starts)) as pool:
            for share in pool.spread(work, starts):
                sifted.add(share)
                if not share.complete and deadline.spent:
                    break
        sifted.complete &= not deadline.job.stopped
        if len(sifted.errors) > MOST_BATTLES // 2:
            return sifted
        again = self.play(matcher, sifted.starts, deadline.for_finishing())
        if not again.complete:
            return sifted
        return replace(sifted, kept=again.kept, frontier=again.frontier)

    def play(
        self, matcher: Matcher, starts: Sequence[int], deadline: Deadline, keep: bool = True
    ) -> BattleFits:
        controller, timing = self.setup.controller(), InputTiming(self.same_delay)
        rows, start = self.setup.rows_assumed, self.setup.encounter.start
        battles = ((s, PausedBattle(start(TableDice(s)), controller, (), rows)) for s in starts)
        partials = ([PartialFit(s, battle, timing, matcher.opening)] for s, battle in battles)
        return self.follow(matcher, partials, deadline, keep)

    def follow(
        self,
        matcher: Matcher,
        groups: Iterable[Iterable[PartialFit]],
        deadline: Deadline,
        keep: bool = True,
    ) -> BattleFits:
        """Plays on from the partial fits. Those of a group have the same start."""
        fits = BattleFits(kept=[] if keep else None)
        for partials in groups:
            _StartFollower(self.recorder, matcher, fits).run(partials, deadline)
            if deadline.spent:
                fits.complete = False
                break
        return fits


@dataclass(frozen=True)
class _WorkerSearch:
    """A search as a worker is sent it. Each worker keeps what it learns for the next share."""

    id: int
    setup: Setup
    same_delay: bool
    settings: MatchSettings
    deadline: float

    def __call__(self, starts: Sequence[int]) -> BattleFits:
        if getattr(_worker, "id", None) != self.id:
            _worker.id, _worker.matcher = self.id, Matcher(*self.settings)
            _worker.fights = BattleSearch(self.setup, self.same_delay)
        fights: BattleSearch = _worker.fights
        return fights.play(_worker.matcher, starts, Deadline(seconds=self.deadline - time()), False)


class _StartFollower:
    """Follows one start, oldest first, so that battles which reach the same state can be merged."""

    def __init__(self, recorder: ScreenRecorder, matcher: Matcher, fits: BattleFits) -> None:
        self._recorder = recorder
        self._matcher = matcher
        self._fits = fits
        self._met: set[object] = set()
        self._has_branched = False

    def run(self, partials: Iterable[PartialFit], deadline: Deadline) -> None:
        waiting = deque(partials)
        while waiting:
            if len(waiting) > MOST_BATTLES or deadline.spent:
                self._fits.complete = False
                return
            partial = waiting.popleft()
            fits_exactly = self._fits.errors.get(StartGuess(partial.start)) == 0
            if fits_exactly and self._fits.kept is None:
                return  # only whether the start fits is wanted
            for span in self._recorder.spans(partial.paused):
                waiting += self._after(partial, span)

    def _after(self, partial: PartialFit, span: BattleSpan) -> Iterator[PartialFit]:
        reached, fresh = partial.reached, partial.fresh
        for tick, keys in _keys_by_tick(span, self._matcher.notes_menus):
            reached, finish, reach = self._matcher.step(reached, keys)
            if reach >= self._fits.reach:
                self._fits.reached(reach, (partial.start,))
            if finish is not None:
                self._finish(partial, span, tick, finish, fresh)
                fresh = False
        after = span.after
        silence = partial.silence + 1 if reached == partial.reached else 0
        if not reached or after.battle.over or silence > _LONGEST_SILENCE:
            return
        may_meet = self._has_branched and _is_partys_turn(after.battle)
        if may_meet and not self._is_new(after, partial.timing, reached, fresh):
            return
        ways = ways_on(after, partial.timing)
        self._has_branched |= len(ways) > 1
        for paused, timing in ways:
            yield PartialFit(partial.start, paused, timing, reached, silence, fresh)

    def _finish(
        self, partial: PartialFit, span: BattleSpan, tick: int, position: NotesPosition, fresh: bool
    ) -> None:
        fits, guess = self._fits, StartGuess(partial.start)
        fits.fit(guess, position.errors)
        if fits.kept is None:
            return
        if fresh:
            fits.frontier.append(partial._replace(paused=span.before))
        paused = span.after
        if tick < paused.battle.tick:  # the notes end on a timer's number, a knock-out or a menu
            paused = self._recorder.play(span.before, tick).after if tick else span.before
        timing, recorder = partial.timing._replace(mistimings=0), self._recorder
        if self._is_new(paused, timing, position.mistakes):
            found = BattleFit(
                guess=guess,
                mistakes=position.mistakes,
                played=paused,
                timing=timing,
                recorder=recorder,
            )
            fits.keep(found, MOST_BATTLES)
        if len(fits.frontier) > MOST_BATTLES * 2 or fits.kept is None:
            fits.kept, fits.frontier = None, []

    def _is_new(self, paused: PausedBattle, *how: object) -> bool:
        if len(self._met) > MOST_BATTLES:
            self._met.clear()  # which only costs time
        size = len(self._met)
        self._met.add((paused.key(), how))
        return len(self._met) > size


def _is_partys_turn(battle: BattleState) -> bool:
    """Battles meet here, as a quick command after a slow one may equal a slow after a quick."""
    acted = battle.action
    return battle.awaits_answer or (acted is not None and not acted.actor.is_monster)


def _keys_by_tick(span: BattleSpan, menus: bool) -> Iterator[tuple[int, tuple[MatchKey, ...]]]:
    battle = span.before.battle
    if battle.ambush and not battle.tick:
        yield 0, (MatchKey(0, "", (battle.ambush,)),)
    if menus and battle.menu != NONE:  # as it opens, and after each action that it stays open for
        yield battle.tick, (menu_key(battle.menu),)
    for tick, view in span.shown:
        yield tick, view.keys
