"""Playing a fight on from one action to the next, in every way that the unknowns allow."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final, NamedTuple

from ransu.ff5.actions.action import Action
from ransu.ff5.battle.events import Event, Happening
from ransu.ff5.battle.loop import Notice
from ransu.ff5.battle.player import Player
from ransu.ff5.battle.state import Battle
from ransu.ff5.data.records import Stats
from ransu.ff5.data.vocabulary import FIRST_MONSTER, NONE, slots_in
from ransu.ff5.research.identify.glimpse import Glimpse, glimpses_of
from ransu.ff5.screen import Kind, Sight, sights_of

UNEVEN: Final = 0
"""In place of a delay, where menus have been answered after different ones."""

LONGEST_LULL: Final = 5_000  # ticks
_STRETCHES_AN_ACTION: Final = 6  # menus, poses and changes of form come between
_MOST_SHOWINGS_KEPT: Final = 20_000
_SHOWN: Final = (Happening.ACTION, Happening.TIMER, Happening.KNOCKED_OUT)


class Pace(NamedTuple):
    """The ticks from a menu's opening to its command. With a button `held`, always the same."""

    delays: range
    held: bool = False


class Cue(NamedTuple):
    """A place in a plan: the next `step`, and the anchors that have played while it waits.

    A `mistimed` step comes at any tick, and `slips` more may yet do so.
    """

    step: int = 0
    anchors: int = 0
    slips: int = 0
    mistimed: bool = False


class Moment(NamedTuple):
    """A paused battle, which is never changed, and what has been supposed on the way to it.

    `delay` is the one after which every menu was answered: NONE before the first, or UNEVEN.
    `open_rows` are the monsters whose row has made no difference yet, and who stand in front.
    """

    battle: Battle
    player: Player
    delay: int = NONE
    open_rows: int = 0
    cue: Cue = Cue()

    def key(self) -> tuple[object, ...]:
        return self.battle.key(), self.player.key(), self.delay, self.open_rows, self.cue


class Showing(NamedTuple):
    """What one event showed. `struck` are the units that a number passed between."""

    sights: tuple[Sight, ...]
    glimpses: tuple[Glimpse, ...]
    struck: int


class Stretch(NamedTuple):
    """From one moment to the next action or menu, with the tick of each thing that showed."""

    before: Moment
    shown: list[tuple[int, Showing]]
    after: Moment
    at_menu: bool


class Watcher:
    def __init__(self, pace: Pace) -> None:
        self.pace = pace
        self._stop = Notice.ACTED | (Notice.MENU if len(pace.delays) > 1 else 0)
        self._shown: list[tuple[int, Showing]] = []
        self._showings: dict[object, Showing] = {}
        self._moved_back: dict[int, tuple[Stats, Stats]] = {}

    def stretches(self, moment: Moment) -> list[Stretch]:
        """What follows: more than one stretch where a monster's row makes its first difference."""
        stretch = self.play(moment)
        struck = 0
        for _tick, showing in stretch.shown:
            struck |= showing.struck & moment.open_rows
        for slot in slots_in(struck) if struck else ():
            in_front = moment._replace(open_rows=moment.open_rows & ~(1 << slot))
            behind = self._in_back_row(in_front, slot)
            if self.play(behind).shown != stretch.shown:
                return self.stretches(in_front) + self.stretches(behind)
        return [stretch]

    def play(self, moment: Moment, until: int | None = None) -> Stretch:
        battle, player = moment.battle.copy(), moment.player.copy()
        shown = self._shown = []
        battle.observer = self._observe
        notice = self._run(moment, battle, player, until or battle.tick + LONGEST_LULL)
        battle.observer = None
        after = Moment(battle, player, moment.delay, moment.open_rows, moment.cue)
        return Stretch(moment, shown, after, notice == Notice.MENU)

    def answers(self, moment: Moment, at_menu: bool) -> Iterator[Moment]:
        """The moment at which a stretch ended, once for each delay that its menu may be given."""
        entry, earlier = moment.player.entry, moment.delay
        if not at_menu or entry is None or entry.delay != NONE:
            yield moment
            return
        for delay in (earlier,) if self.pace.held and earlier != NONE else self.pace.delays:
            battle = moment.battle.copy()
            battle.answer(battle.answered, delay)
            steady = delay if earlier in (NONE, delay) else UNEVEN
            yield moment._replace(battle=battle, delay=steady)

    def ahead(self, moment: Moment, actions: int) -> list[Sight]:
        """What comes next, if the delay stays as it was and the open rows are in front."""
        sights: list[Sight] = []
        if moment.delay > 0:
            moment = moment._replace(player=moment.player.with_delay(moment.delay))
        at_menu = False
        for _ in range(actions * _STRETCHES_AN_ACTION):
            stretch = self.play(self._as_intended(moment, at_menu))
            shown = (sight for _tick, showing in stretch.shown for sight in showing.sights)
            sights += filter(_is_telling, shown)
            moment, at_menu = stretch.after, stretch.at_menu
            if len(sights) >= actions or moment.battle.over:
                break
        return sights[:actions]

    def _as_intended(self, moment: Moment, at_menu: bool) -> Moment:
        """The first of `answers`, which the scenario's player has already given."""
        return moment

    def _run(self, moment: Moment, battle: Battle, player: Player, until: int) -> int:
        """Plays on with the moment's copies."""
        return player.play(battle, until, self._stop)

    def _observe(self, battle: Battle, event: Event) -> None:
        if event.kind in _SHOWN:
            key = (event, battle.tick == 1) if event.action is None else _looks(event.action)
            showing = self._showings.get(key)
            if showing is None:
                if len(self._showings) > _MOST_SHOWINGS_KEPT:
                    self._showings.clear()
                showing = self._showings[key] = _showing(battle, event)
            if showing.sights:
                self._shown.append((battle.tick, showing))

    def _in_back_row(self, moment: Moment, slot: int) -> Moment:
        battle = moment.battle.copy()
        monster = battle.field.units[slot]
        if id(monster.stats) not in self._moved_back:
            # The original is kept too, so that its id is not used again.
            pair = monster.stats, replace(monster.stats, back_row=True)
            self._moved_back[id(monster.stats)] = pair
        monster.stats, monster.back_row = self._moved_back[id(monster.stats)][1], True
        return moment._replace(battle=battle)


def _is_telling(sight: Sight) -> bool:
    if sight.kind == Kind.ACTION:
        return sight.actor >= FIRST_MONSTER or bool(sight.marks)
    return sight.kind == Kind.KNOCKED_OUT


def _looks(action: Action) -> tuple[object, ...]:
    return action.actor.slot, action.command, action.dance, *[hit.seen() for hit in action.hits]


def _showing(battle: Battle, event: Event) -> Showing:
    sights = tuple(sights_of(battle, event))
    if event.action is None:
        return Showing(sights, glimpses_of(sights), 0)
    struck = 0
    for sight in sights:
        for mark in sight.marks:
            struck |= 1 << sight.actor | 1 << mark.target if mark.numbers else 0
    return Showing(sights, glimpses_of(sights, event.action.command), struck)
