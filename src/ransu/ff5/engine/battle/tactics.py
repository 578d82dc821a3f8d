"""What a player means to do: lists of commands, and the rules that interrupt them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from ransu.ff5.data.constants import NONE
from ransu.ff5.data.records import Record
from ransu.ff5.engine.actions.field import Field
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.battle.state import BattleState

NO_DELAYS: Final = range(0)


@dataclass(frozen=True)
class Entry(Record):
    """A command. Its `delays`, in ticks from the menu's opening, replace those of the hands.

    `aimed` gives the order instead where that depends on who is standing. It gives None if the
    menu would not allow the command.

    A step of a plan is for the member in `slot`. It is `held`, or waits for so many `anchors`, or
    was recorded as taken on a `tick`, or else is picked by hand as soon as the menu opens.
    """

    order: Order
    delays: range = NO_DELAYS
    aimed: Callable[[Field], Order | None] | None = None
    slot: int = NONE
    held: bool = False
    anchors: int = 0
    tick: int = NONE

    def order_on(self, field: Field) -> Order | None:
        return self.order if self.aimed is None else self.aimed(field)


def exactly(delay: int) -> range:
    """The range of one delay. NONE leaves the delay to the hands."""
    return NO_DELAYS if delay == NONE else range(delay, delay + 1)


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

    def holds(self, battle: BattleState) -> bool:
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

    @property
    def entries(self) -> tuple[Entry, ...]:
        """All that the member's own menu may be given."""
        return self.first + self.repeat + tuple([rule.entry for rule in self.overrides])

    @property
    def is_empty(self) -> bool:
        return not (self.first or self.repeat or self.overrides or self.control)
