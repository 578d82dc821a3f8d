"""A player who follows a list."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ransu.ff5.actions.field import Field
from ransu.ff5.actions.order import Order
from ransu.ff5.battle.loop import Notice, advance
from ransu.ff5.battle.state import Battle, Phase
from ransu.ff5.data.records import Record
from ransu.ff5.data.vocabulary import FIRST_MONSTER, NONE


@dataclass(frozen=True)
class Entry(Record):
    """A command, and the ticks from the menu's opening to its being taken, if not the usual.

    `aimed` gives the order instead where its targets depend on who is standing.
    """

    order: Order
    delay: int = NONE
    aimed: Callable[[Field], Order] | None = None


@dataclass(frozen=True)
class Condition(Record):
    """What must be true of the unit in `slot` as a menu opens.

    A monster's form is the slot that is in play. `last_attacks`, if given, must hold the first
    attack of its last action, which is NONE until it has acted.
    """

    slot: int
    in_play: bool | None = None
    least_hp: int = 0
    most_hp: int = 0xFFFF
    least_mp: int = 0
    most_mp: int = 0xFFFF
    last_attacks: tuple[int, ...] = ()
    positions: int = -1  # a mask of the places in its script that it may be at

    def holds(self, battle: Battle) -> bool:
        unit = battle.field.units[self.slot]
        return (
            self.least_hp <= unit.hp <= self.most_hp
            and self.least_mp <= unit.mp <= self.most_mp
            and (self.in_play is None or self.in_play == battle.field.is_in_play(self.slot))
            and (not self.last_attacks or unit.last_attack in self.last_attacks)
            and self.positions >> unit.position & 1 != 0
        )


@dataclass(frozen=True)
class Override(Record):
    """An entry that is used, without moving the list on, when all of its conditions hold."""

    conditions: tuple[Condition, ...]
    entry: Entry


@dataclass(frozen=True)
class Tactic(Record):
    """One character's commands: the first override that holds, or else `first`, then `repeat`.

    With no entry left, the menu stays open for good. While the character controls a monster,
    `control` is cycled instead.
    """

    first: tuple[Entry, ...] = ()
    repeat: tuple[Entry, ...] = ()
    overrides: tuple[Override, ...] = ()
    control: tuple[Entry, ...] = ()


class Player:
    """Answers menus by each slot's tactic, and holds the flee buttons for ranges of ticks."""

    def __init__(
        self, tactics: Mapping[int, Tactic], delay: int, flee: tuple[tuple[int, int], ...] = ()
    ) -> None:
        self._tactics = tactics
        self._delay = delay
        self._flee = flee
        self._places = [0] * FIRST_MONSTER
        self._control_places = [0] * FIRST_MONSTER
        self.entry: Entry | None = None  # the answer to the last menu

    def copy(self) -> "Player":
        twin = Player(self._tactics, self._delay, self._flee)
        twin._places = self._places.copy()
        twin._control_places = self._control_places.copy()
        return twin

    def with_delay(self, delay: int) -> "Player":
        """A copy whose usual input delay is `delay`."""
        twin = self.copy()
        twin._delay = delay
        return twin

    def key(self) -> tuple[int, ...]:
        """The places in the lists."""
        return tuple(self._places + self._control_places)

    def is_past_fleeing(self, tick: int) -> bool:
        """Whether the inputs no longer depend on the tick."""
        return not self._flee or tick > max([last for _first, last in self._flee])

    def play(self, battle: Battle, until: int, stop: int = 0, skip: bool = True) -> int:
        """As `advance`, with every menu answered as it opens."""
        while True:
            notice = advance(battle, self._set_buttons(battle, until), stop | Notice.MENU, skip)
            if notice == Notice.MENU:
                self.answer(battle)
            if notice & (stop | Notice.OVER) or (notice == Notice.LIMIT and battle.tick >= until):
                return notice

    def answer(self, battle: Battle) -> None:
        """Answers the menu that has just opened, if the tactic has anything left to say."""
        tactic = self._tactics.get(battle.menu)
        entry = None if tactic is None else self._next_entry(battle, tactic)
        self.entry = entry
        if entry is not None:
            order = entry.order if entry.aimed is None else entry.aimed(battle.field)
            battle.answer(order, self._delay if entry.delay == NONE else entry.delay)

    def _next_entry(self, battle: Battle, tactic: Tactic) -> Entry | None:
        slot = battle.menu
        if battle.controlling and tactic.control:
            place = self._control_places[slot]
            self._control_places[slot] = (place + 1) % len(tactic.control)
            return tactic.control[place]
        for override in tactic.overrides:
            if all(condition.holds(battle) for condition in override.conditions):
                return override.entry
        place, first = self._places[slot], len(tactic.first)
        if place == first + len(tactic.repeat):
            return None
        wraps = bool(tactic.repeat) and place + 1 == first + len(tactic.repeat)
        self._places[slot] = first if wraps else place + 1
        return tactic.first[place] if place < first else tactic.repeat[place - first]

    def _set_buttons(self, battle: Battle, until: int) -> int:
        """Presses or lets go for the coming tick, and gives the last tick that this holds for."""
        if not self._flee:
            return until
        tick = battle.tick + (1 if battle.phase == Phase.BETWEEN_TICKS else 0)
        held = False
        for first, last in self._flee:
            if tick < first:
                until = min(until, first - 1)
            elif tick <= last:
                held, until = True, min(until, last)
        battle.hold_flee_buttons(held)
        return until
