"""Everything that an action can read or change."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Final

from ransu.ff5.data.constants import MONSTERS, NONE, SLOTS, Statuses, mask_of, slots_in
from ransu.ff5.data.records import Formation, Rulebook, Save, Stats
from ransu.ff5.engine.actions.order import IDLE
from ransu.ff5.engine.actions.unit import VACANT, Unit

MENU_WAITS: Final = [0, 15, 30, 60, 120, 240]
"""The ticks for which an opening menu freezes the timers, at battle speeds 1 to 6."""

_MOST_OF_AN_ITEM: Final = 99


def frozen_ticks(wait: int) -> int:
    """How long a menu freezes the timers. They run again on the last tick of its wait."""
    return max(wait - 1, 0)


class Outcome:
    UNDECIDED: Final = ""
    VICTORY: Final = "victory"
    DEFEAT: Final = "defeat"
    ESCAPED: Final = "escaped"
    ENDED: Final = "ended"
    """By a monster's script, without rewards."""
    RESTARTED: Final = "restarted"
    """By Return."""
    UNMODELLED: Final = "unmodelled"
    """What follows is not known: Atomos began to pull, or a monster was confused whose list of
    attacks is not in the public record."""


class Field:
    """The twelve slots, and what is true of the fight as a whole. Sets of units are masks."""

    def __init__(
        self, rules: Rulebook, formation: Formation, save: Save, units: list[Unit], slots: list[int]
    ) -> None:
        self.rules = rules
        self.formation = formation
        self.save = save
        self.units = units
        self.slots = slots  # those that are occupied
        self.present = [units[slot] for slot in slots]

        self.in_play = 0  # takes turns, and can be targeted
        self.shown = 0  # the monsters in play when this tick began, and any brought in since
        self.withdrawn = 0  # sent out, fled or caught: these cannot be revived
        self.spared = 0  # the monsters that give no reward
        self.fled = 0

        self.outcome = Outcome.UNDECIDED
        self.escaping = False
        self.muted = False
        self.earth_wall = 0
        self.quick_slot = NONE
        self.quick_turns = 0
        self.menu_wait = MENU_WAITS[save.battle_speed - 1]
        self.last_order = IDLE  # for Mimic
        self.out_of_targets = False  # what the last search for a new target found

    def copy(self) -> "Field":
        units = self.units.copy()
        for slot in self.slots:
            units[slot] = units[slot].copy()
        twin = Field(self.rules, self.formation, self.save, units, self.slots)
        twin.in_play = self.in_play
        twin.shown = self.shown
        twin.withdrawn = self.withdrawn
        twin.spared = self.spared
        twin.fled = self.fled
        twin.outcome = self.outcome
        twin.escaping = self.escaping
        twin.muted = self.muted
        twin.earth_wall = self.earth_wall
        twin.quick_slot = self.quick_slot
        twin.quick_turns = self.quick_turns
        twin.menu_wait = self.menu_wait
        twin.last_order = self.last_order
        twin.out_of_targets = self.out_of_targets
        return twin

    def pattern(self) -> tuple[object, ...]:
        """What repeats in a loop: no HP, MP, stats, items or status timers."""
        return (
            tuple([unit.pattern() for unit in self.present]),
            (self.in_play, self.shown, self.withdrawn, self.fled, self.outcome, self.escaping),
            (self.muted, self.quick_slot, self.quick_turns, self.menu_wait, self.out_of_targets),
        )

    def key(self) -> tuple[object, ...]:
        """Equal for two copies of one field when the same will happen on both."""
        details = tuple([unit.details() for unit in self.present])
        rest = (self.spared, self.earth_wall, self.last_order, self.save.key())
        return self.pattern(), details, rest

    def occupants(self, units: int) -> list[Unit]:
        """The units in these slots, in slot order."""
        return [unit for unit in self.present if units >> unit.slot & 1]

    def is_in_play(self, slot: int) -> bool:
        return self.in_play >> slot & 1 != 0

    def targetable(self, units: int) -> int:
        """Those of `units` that are in play, on their feet and in sight."""
        found = 0
        for unit in self.present:
            if not unit.status & Statuses.FALLEN and not unit.is_away:
                found |= 1 << unit.slot
        return found & units & self.in_play

    def is_a(self, formation_trait: int) -> bool:
        return self.formation.traits & formation_trait != 0

    def end_quick(self) -> None:
        self.quick_slot = NONE
        self.quick_turns = 0

    def put_monsters_back_in_their_rows(self) -> None:
        """A monster's row follows from where it is drawn, so no spell can move it for long.

        One that is alone on the screen is in front.
        """
        for unit in self.present:
            if unit.is_monster:
                unit.back_row = unit.stats.back_row and self.shown != 1 << unit.slot

    def note(self, **changes: Any) -> None:
        self.save = replace(self.save, **changes)

    def stock_up(self, item: int, change: int) -> None:
        held, place = self.save.inventory, self.save.place_for(item)
        count = min(self.save.stock(item) + change, _MOST_OF_AN_ITEM)
        self.note(inventory=(*held[:place], (item, count), *held[place + 1 :]))


def lay_out(
    rules: Rulebook,
    units: Mapping[int, Stats],
    formation: Formation | None = None,
    save: Save | None = None,
) -> Field:
    """A field with these units in these slots. All are in play but the fallen and the waiting."""
    field = Field(
        rules,
        formation or Formation(),
        save or Save(),
        [Unit(slot, units.get(slot, VACANT)) for slot in range(SLOTS)],
        sorted(units),
    )
    present = mask_of(field.slots) & ~field.formation.waiting
    field.in_play = mask_of(
        [slot for slot in slots_in(present) if not units[slot].status & Statuses.FALLEN]
    )
    field.shown = present & MONSTERS
    field.withdrawn = MONSTERS & ~present
    field.spared = MONSTERS & ~field.formation.waiting
    return field
