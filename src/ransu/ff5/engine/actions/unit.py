"""The current state of a character or a monster in battle."""

from dataclasses import replace
from typing import Any, Final

from ransu.ff5.data.constants import (
    FIRST_MONSTER,
    NONE,
    PARTY,
    Creature,
    Stance,
    Status,
    Statuses,
    Trait,
)
from ransu.ff5.data.records import FULL, Stats
from ransu.ff5.engine.actions.order import IDLE

STATUS_TIMERS: Final = 10
VACANT: Final = Stats()
_NO_LENGTHS: Final = [0] * STATUS_TIMERS


class Provocation:
    """What a unit remembers of a blow, for its counters.

    GAME-BUG: every step of an action but the first is put down to the order's second choice. A
    monster's is never cleared, so it may be left over from an earlier turn.
    """

    def __init__(self) -> None:
        self.command = NONE
        self.attack = NONE
        self.item = NONE
        self.element = 0
        self.spread = False
        self.hurt = False

    def key(self) -> tuple[object, ...]:
        return self.command, self.attack, self.item, self.element, self.spread, self.hurt


UNPROVOKED: Final = Provocation()


class Unit:
    def __init__(self, slot: int, stats: Stats) -> None:
        self.slot = slot
        self.stats = stats
        self.hp = stats.max_hp if stats.hp == FULL else stats.hp
        self.mp = stats.max_mp if stats.mp == FULL else stats.mp
        self.status = stats.status
        self.stance = 0
        self.back_row = stats.back_row
        self.order = IDLE

        # `running` and `due` have a bit for each timer, the gauge included.
        self.running = 0
        self.due = 0
        self.counts = [0] * STATUS_TIMERS
        self.lengths = _NO_LENGTHS  # for timers that repeat; replaced, so copies can share it
        self.gauge = 0
        self.queued = False  # whether the gauge counts down to the order rather than to a turn
        self.wait = 0  # ticks until an uncontrolled character acts

        self.song = 0
        self.doubled = False  # by a Goliath Tonic
        self.controls = NONE

        # Monsters only
        self.stolen = NONE
        self.lock_on = 0
        self.told = NONE  # the attack that its controller chose
        self.was_frenzied = False
        self.rule = 0
        self.position = 0
        self.last_attack = NONE

        self.first_provocation = UNPROVOKED
        self.later_provocation = UNPROVOKED

    def copy(self) -> "Unit":
        twin = Unit(self.slot, self.stats)
        twin.hp = self.hp
        twin.mp = self.mp
        twin.status = self.status
        twin.stance = self.stance
        twin.back_row = self.back_row
        twin.order = self.order
        twin.running = self.running
        twin.due = self.due
        if self.running & (1 << STATUS_TIMERS) - 1:
            twin.counts = self.counts.copy()
        twin.lengths = self.lengths
        twin.gauge = self.gauge
        twin.queued = self.queued
        twin.wait = self.wait
        twin.song = self.song
        twin.doubled = self.doubled
        twin.controls = self.controls
        twin.stolen = self.stolen
        twin.lock_on = self.lock_on
        twin.told = self.told
        twin.was_frenzied = self.was_frenzied
        twin.rule = self.rule
        twin.position = self.position
        twin.last_attack = self.last_attack
        twin.first_provocation = self.first_provocation
        twin.later_provocation = self.later_provocation
        return twin

    def pattern(self) -> tuple[object, ...]:
        """The gauge, statuses and place in a script: what repeats in a loop."""
        return (
            self.status & ~Status.NEAR_DEATH,
            self.stance,
            self.back_row,
            self.gauge,
            self.running >> STATUS_TIMERS,
            self.due >> STATUS_TIMERS,
            self.order if self.queued else None,
            self.wait,
            self.controls,
            self.lock_on,
            self.told,
            self.rule,
            self.position,
        )

    def details(self) -> tuple[object, ...]:
        """The rest of what decides this unit's future, provocations apart."""
        return (
            self.hp,
            self.mp,
            self.status,
            self.running,
            self.due,
            tuple(self.counts),
            tuple(self.lengths),
            self.order.second_choice if self.is_monster else self.leftover,
            self.song,
            self.doubled,
            self.stolen,
            self.was_frenzied,
            self.last_attack,
            self.stats.key(),
        )

    def alter(self, **changes: Any) -> None:
        self.stats = replace(self.stats, **changes)

    def has(self, statuses: int) -> bool:
        """Whether it has any of these, permanent ones included. Some rules overlook those."""
        return (self.status | self.stats.permanent) & statuses != 0

    def can(self, traits: int) -> bool:
        return self.stats.traits & traits != 0

    def holds(self, weapon: int) -> bool:
        hands = (self.stats.right, self.stats.left)
        return any(hand is not None and hand.blow.id == weapon for hand in hands)

    @property
    def leftover(self) -> int:
        """The members that the last Dualcast's second spell was spread over, if it was."""
        members = self.order.second_targets & PARTY
        return members if members & members - 1 else 0

    @property
    def is_monster(self) -> bool:
        return self.slot >= FIRST_MONSTER

    @property
    def is_vacant(self) -> bool:
        return self.stats is VACANT

    @property
    def is_heavy(self) -> bool:
        return self.stats.creature & Creature.HEAVY != 0

    @property
    def is_undead(self) -> bool:
        return self.stats.creature & Creature.UNDEAD != 0 or self.can(Trait.UNDEAD)

    @property
    def is_jumping(self) -> bool:
        return self.stance & Stance.JUMPING != 0

    @property
    def is_away(self) -> bool:
        return self.status & Statuses.AWAY != 0 or self.is_jumping

    @property
    def is_stopped(self) -> bool:
        return self.status & Status.STOP != 0

    # What the formulas use: with songs, and capped.

    @property
    def level(self) -> int:
        return _capped(self.stats.level + self.stats.bonus_level)

    @property
    def strength(self) -> int:
        return _capped(self.stats.strength + self.stats.bonus_strength)

    @property
    def agility(self) -> int:
        return _capped(self.stats.agility + self.stats.bonus_agility)

    @property
    def vitality(self) -> int:
        return _capped(self.stats.vitality)

    @property
    def magic(self) -> int:
        return _capped(self.stats.magic + self.stats.bonus_magic)

    @property
    def level_as_target(self) -> int:
        return self.stats.level + self.stats.bonus_level & 255

    def gain_hp(self, amount: int) -> None:
        self.hp = min(self.hp + amount, self.stats.max_hp)

    def lose_hp(self, amount: int) -> None:
        self.hp = max(self.hp - amount, 0)

    def cost_of(self, mp: int) -> int:
        return mp + 1 >> 1 if self.can(Trait.HALF_MP) else mp

    def spend_mp(self, mp: int) -> bool:
        """Spends the MP if the unit has enough, and says whether it did."""
        if self.mp < mp:
            return False
        self.mp -= mp
        return True


def _capped(stat: int) -> int:
    return min(stat & 255, 99)
