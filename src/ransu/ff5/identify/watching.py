"""Playing a fight on from one action to the next, in every way that the unknowns allow."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Final, NamedTuple

from ransu.ff5.data.constants import FIRST_MONSTER, slots_in
from ransu.ff5.data.records import Stats
from ransu.ff5.engine.actions.action import Action
from ransu.ff5.engine.battle.controller import LONGEST_WAIT
from ransu.ff5.engine.battle.events import Event, EventKind
from ransu.ff5.engine.battle.loop import Notice
from ransu.ff5.engine.battle.state import BattleState
from ransu.ff5.identify.answering import InputTiming, ways_on
from ransu.ff5.identify.fits import Future, actions_in
from ransu.ff5.identify.match_keys import MatchKey, glimpses_of
from ransu.ff5.paused import PausedBattle
from ransu.ff5.screen import ScreenEvent, ScreenKind, as_seen, screen_events

_STRETCHES_AN_ACTION: Final = 12  # menus, poses and changes of form come between
_MOST_SHOWINGS_KEPT: Final = 20_000
_SHOWN: Final = (EventKind.ACTION, EventKind.TIMER, EventKind.KNOCKED_OUT)
_STOP: Final = Notice.ACTED | Notice.MENU


class Showing(NamedTuple):
    """What one event showed. `struck` are the units that a number passed between."""

    sights: tuple[ScreenEvent, ...]
    glimpses: tuple[MatchKey, ...]
    struck: int


class Stretch(NamedTuple):
    """From one moment to the next action or menu, with the tick of each thing that showed."""

    before: PausedBattle
    shown: list[tuple[int, Showing]]
    after: PausedBattle


class _Branch(NamedTuple):
    moment: PausedBattle
    timing: InputTiming
    future: Future


class Watcher:
    def __init__(self) -> None:
        self._shown: list[tuple[int, Showing]] = []
        self._showings: dict[object, Showing] = {}
        self._moved_back: dict[int, tuple[Stats, Stats]] = {}

    def stretches(self, moment: PausedBattle) -> list[Stretch]:
        """What follows: more than one stretch where a monster's row makes its first difference."""
        stretch = self.play(moment)
        if not moment.open_rows:
            return [stretch]
        struck = 0
        for _tick, showing in stretch.shown:
            struck |= showing.struck & moment.open_rows
        for slot in slots_in(struck) if struck else ():
            in_front = moment._replace(open_rows=moment.open_rows & ~(1 << slot))
            behind = self._in_back_row(in_front, slot)
            if self.play(behind).shown != stretch.shown:
                return self.stretches(in_front) + self.stretches(behind)
        return [stretch]

    def play(self, moment: PausedBattle, until: int | None = None) -> Stretch:
        """A menu that it stops at is not answered, so the controller stays as it is."""
        battle = moment.battle.copy()
        shown = self._shown = []
        battle.observer = self._observe
        moment.controller.play(battle, until or battle.tick + LONGEST_WAIT, _STOP)
        battle.observer = None
        return Stretch(moment, shown, PausedBattle(battle, *moment[1:]))

    def ahead(
        self, moment: PausedBattle, timing: InputTiming, actions: int, most_ways: int
    ) -> tuple[list[Future], int]:
        """As `PausedBattle.ahead`, if no step is mistimed and the open rows are in front."""
        timing = timing._replace(slips=0, mistimed=False)
        branches, reach = [_Branch(moment, timing, ())], 0
        while reach < actions:
            further: list[_Branch] = []
            for branch in self._to_action(branches, reach + 1):
                further.append(branch)
                if len(further) > most_ways:
                    return [branch.future for branch in branches], reach
            branches, reach = further, reach + 1
        return [branch.future + self._falls(branch.moment) for branch in branches], reach

    def _to_action(self, branches: list[_Branch], count: int) -> Iterator[_Branch]:
        """Each branch played on in every way, until it has shown `count` actions or shows none."""
        met: set[object] = set()
        waiting = [(branch, _STRETCHES_AN_ACTION) for branch in reversed(branches)]
        while waiting:
            branch, patience = waiting.pop()
            if actions_in(branch.future) >= count or branch.moment.battle.over or not patience:
                yield branch
                continue
            ways = ways_on(branch.moment, branch.timing)
            for moment, timing in reversed(ways):
                stretch = self.play(moment)
                after = _Branch(stretch.after, timing, branch.future + _telling(stretch))
                key = (after.moment.key(), timing, after.future) if len(ways) > 1 else object()
                if key not in met:
                    met.add(key)
                    waiting.append((after, patience - 1))

    def _falls(self, moment: PausedBattle) -> Future:
        """Those whom the last action felled, which shows on the next tick."""
        sights = _telling(self.play(moment, moment.battle.tick + 1))
        return tuple(takewhile(lambda sight: sight.kind == ScreenKind.KNOCKED_OUT, sights))

    def _observe(self, battle: BattleState, event: Event) -> None:
        if event.kind in _SHOWN:
            key = (event, battle.tick == 1) if event.action is None else _looks(event.action)
            showing = self._showings.get(key)
            if showing is None:
                if len(self._showings) > _MOST_SHOWINGS_KEPT:
                    self._showings.clear()
                showing = self._showings[key] = _showing(battle, event)
            if showing.sights:
                self._shown.append((battle.tick, showing))

    def _in_back_row(self, moment: PausedBattle, slot: int) -> PausedBattle:
        battle = moment.battle.copy()
        monster = battle.field.units[slot]
        if id(monster.stats) not in self._moved_back:
            # The original is kept too, so that its id is not used again.
            pair = monster.stats, replace(monster.stats, back_row=True)
            self._moved_back[id(monster.stats)] = pair
        monster.stats, monster.back_row = self._moved_back[id(monster.stats)][1], True
        return moment._replace(battle=battle)


def _telling(stretch: Stretch) -> Future:
    sights = (as_seen(sight) for _tick, showing in stretch.shown for sight in showing.sights)
    return tuple(sight for sight in sights if sight and _is_telling(sight))


def _is_telling(sight: ScreenEvent) -> bool:
    if sight.kind == ScreenKind.ACTION:
        return sight.actor.slot >= FIRST_MONSTER or bool(sight.effects)
    return sight.kind == ScreenKind.KNOCKED_OUT


def _looks(action: Action) -> tuple[object, ...]:
    return action.actor.slot, action.command, action.dance, *[hit.seen() for hit in action.hits]


def _showing(battle: BattleState, event: Event) -> Showing:
    sights = tuple(screen_events(battle, event))
    if event.action is None:
        return Showing(sights, glimpses_of(sights), 0)
    struck = 0
    for sight in sights:
        for mark in sight.effects:
            struck |= 1 << sight.actor.slot | 1 << mark.target.slot if mark.numbers else 0
    return Showing(sights, glimpses_of(sights, event.action.command), struck)
