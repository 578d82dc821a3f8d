"""Finding the state inside a battle: each start is played until it parts from the notes."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from time import time
from typing import Final, NamedTuple
from uuid import uuid4

from ransu.ff5.data.constants import NONE
from ransu.ff5.engine.rng import TableDice
from ransu.ff5.identify.answering import InputTiming, as_paused, ways_on
from ransu.ff5.identify.fits import Deadline, Fit, Fits, Future, Origin, Search
from ransu.ff5.identify.match_keys import MatchKey, glimpse_of_menu
from ransu.ff5.identify.matching import Matcher, MatchSettings, Place, Reading
from ransu.ff5.identify.watching import Stretch, Watcher
from ransu.ff5.notation.overrides import Row
from ransu.ff5.paused import PausedBattle
from ransu.ff5.scenario import Setup
from ransu.workers import WorkerPool

MOST_BATTLES: Final = 10_000
"""How many paused battles are kept as candidates, and how many one start may branch into."""

_FEW_STARTS: Final = 256
_LONGEST_SILENCE: Final = 100  # stretches in which the reading does not move

_worker = threading.local()


@dataclass(frozen=True, kw_only=True)
class BattleFit(Fit):
    """A battle at the end of the tick that showed the last thing noted. Copy it to play on."""

    played: PausedBattle
    timing: InputTiming
    watcher: Watcher = field(repr=False)

    @cached_property
    def moment(self) -> PausedBattle:
        """To plan from. `played` may also hold a plan's step that is still to be confirmed."""
        return as_paused(self.played, self.timing)._replace(start=self.origin.start)

    @property
    def now(self) -> int:
        return self.played.battle.dice.state

    def ahead(self, actions: int, most_ways: int) -> tuple[Sequence[Future], int]:
        return self.watcher.ahead(self.played, self.timing, actions, most_ways)

    def row_of(self, monster: int) -> Row | None:
        """None if it has made no difference yet."""
        if self.moment.open_rows >> monster & 1:
            return None
        return "back" if self.moment.battle.field.units[monster].stats.back_row else "front"


class Lead(NamedTuple):
    """A fight that fits so far. It is `fresh` until it has once been read to the notes' end."""

    start: int
    moment: PausedBattle
    timing: InputTiming
    reading: Reading
    silence: int = 0
    fresh: bool = True


@dataclass
class BattleFits(Fits):
    """`frontier` is where to go on from when the notes get longer, if `candidates` were kept."""

    frontier: list[Lead] = field(default_factory=list)


class BattleSearch(Search):
    def __init__(self, setup: Setup, same_delay: bool = False) -> None:
        self.setup = setup
        self.same_delay = same_delay
        self.watcher = Watcher()

    def find(self, matcher: Matcher, starts: Sequence[int], deadline: Deadline) -> BattleFits:
        """Battles cannot leave a worker, so the starts that fit are then played again here."""
        if len(starts) <= _FEW_STARTS:
            return self.play(matcher, starts, deadline)
        sifted = BattleFits(candidates=None)
        sieve = _Sieve(uuid4().int, self.setup, self.same_delay, matcher.terms, deadline.at)
        with WorkerPool(deadline.job, len(starts)) as crew:
            for share in crew.spread(sieve, starts):
                sifted.add(share)
                if not share.complete and deadline.spent:
                    break
        sifted.complete &= not deadline.job.stopped
        if len(sifted.errors) > MOST_BATTLES // 2:
            return sifted
        again = self.play(matcher, sifted.starts, deadline.for_finishing())
        if not again.complete:
            return sifted
        return replace(sifted, candidates=again.candidates, frontier=again.frontier)

    def play(
        self, matcher: Matcher, starts: Sequence[int], deadline: Deadline, keep: bool = True
    ) -> BattleFits:
        controller, timing = self.setup.controller(), InputTiming(self.same_delay)
        rows, start = self.setup.rows_assumed, self.setup.encounter.start
        leads = (
            [
                Lead(
                    s,
                    PausedBattle(start(TableDice(s)), controller, (), rows),
                    timing,
                    matcher.opening,
                )
            ]
            for s in starts
        )
        return self.follow(matcher, leads, deadline, keep)

    def follow(
        self,
        matcher: Matcher,
        groups: Iterable[Iterable[Lead]],
        deadline: Deadline,
        keep: bool = True,
    ) -> BattleFits:
        """Plays on from the leads. Those of a group have one start."""
        trail = BattleFits(candidates=[] if keep else None)
        for leads in groups:
            _Pursuit(self.watcher, matcher, trail).run(leads, deadline)
            if deadline.spent:
                trail.complete = False
                break
        return trail


@dataclass(frozen=True)
class _Sieve:
    """A search as a worker is sent it. Each worker keeps what it learns for the next share."""

    id: int
    setup: Setup
    same_delay: bool
    terms: MatchSettings
    deadline: float

    def __call__(self, starts: Sequence[int]) -> BattleFits:
        if getattr(_worker, "id", None) != self.id:
            _worker.id, _worker.matcher = self.id, Matcher(*self.terms)
            _worker.fights = BattleSearch(self.setup, self.same_delay)
        fights: BattleSearch = _worker.fights
        return fights.play(_worker.matcher, starts, Deadline(seconds=self.deadline - time()), False)


class _Pursuit:
    """Follows one start, oldest lead first, so that leads which meet at a menu can be merged."""

    def __init__(self, watcher: Watcher, matcher: Matcher, trail: BattleFits) -> None:
        self._watcher = watcher
        self._matcher = matcher
        self._trail = trail
        self._met: set[object] = set()

    def run(self, leads: Iterable[Lead], deadline: Deadline) -> None:
        waiting = deque(leads)
        while waiting:
            if len(waiting) > MOST_BATTLES or deadline.spent:
                self._trail.complete = False
                return
            lead = waiting.popleft()
            if self._trail.candidates is None and self._trail.errors.get(Origin(lead.start)) == 0:
                return  # only whether the start fits is wanted
            for stretch in self._watcher.stretches(lead.moment):
                waiting += self._after(lead, stretch)

    def _after(self, lead: Lead, stretch: Stretch) -> Iterator[Lead]:
        reading, fresh = lead.reading, lead.fresh
        for tick, glimpses in _glimpses(stretch, self._matcher.notes_menus):
            reading, finish, reach = self._matcher.step(reading, glimpses)
            if reach >= self._trail.reach:
                self._trail.reached(reach, (lead.start,))
            if finish is not None:
                self._finish(lead, stretch, tick, finish, fresh)
                fresh = False
        after = stretch.after
        silence = lead.silence + 1 if reading == lead.reading else 0
        if not reading or after.battle.over or silence > _LONGEST_SILENCE:
            return
        ways = ways_on(after, lead.timing)
        if len(ways) == 1 or self._is_new(after, lead.timing, reading, fresh):
            for moment, timing in ways:
                yield Lead(lead.start, moment, timing, reading, silence, fresh)

    def _finish(self, lead: Lead, stretch: Stretch, tick: int, place: Place, fresh: bool) -> None:
        trail, origin = self._trail, Origin(lead.start)
        trail.fit(origin, place.errors)
        if trail.candidates is None:
            return
        if fresh:
            trail.frontier.append(lead._replace(moment=stretch.before))
        moment = stretch.after
        if tick < moment.battle.tick:  # the notes end on a timer's number, a knock-out or a menu
            moment = self._watcher.play(stretch.before, tick).after if tick else stretch.before
        timing, watcher = lead.timing._replace(slips=0), self._watcher
        if self._is_new(moment, timing, place.slips):
            found = BattleFit(
                origin=origin, slips=place.slips, played=moment, timing=timing, watcher=watcher
            )
            trail.keep(found, MOST_BATTLES)
        if len(trail.frontier) > MOST_BATTLES * 2 or trail.candidates is None:
            trail.candidates, trail.frontier = None, []

    def _is_new(self, moment: PausedBattle, *how: object) -> bool:
        if len(self._met) > MOST_BATTLES:
            self._met.clear()  # which only costs time
        size = len(self._met)
        self._met.add((moment.key(), how))
        return len(self._met) > size


def _glimpses(stretch: Stretch, menus: bool) -> Iterator[tuple[int, tuple[MatchKey, ...]]]:
    battle = stretch.before.battle
    if battle.ambush and not battle.tick:
        yield 0, (MatchKey(0, "", (battle.ambush,)),)
    if menus and battle.menu != NONE:  # as it opens, and after each action that it stays open for
        yield battle.tick, (glimpse_of_menu(battle.menu),)
    for tick, showing in stretch.shown:
        yield tick, showing.glimpses
