"""The exact odds of one action on one target, with no battle going on around it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from ransu.chance import Distribution, Probability
from ransu.ff5.calculator.merging import merge
from ransu.ff5.calculator.odds import runs
from ransu.ff5.calculator.tally import ActionResult, BlowKind, Extreme, Tally
from ransu.ff5.data.constants import MONSTERS, PARTY
from ransu.ff5.data.records import Formation, Rulebook, Save, Stats
from ransu.ff5.engine.actions.action import Action
from ransu.ff5.engine.actions.field import Field
from ransu.ff5.engine.actions.hit import Hit
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.actions.perform import carry_out, perform, prepare
from ransu.ff5.engine.actions.unit import Unit
from ransu.ff5.engine.battle.deaths import look_for_deaths
from ransu.ff5.engine.battle.encounter import Encounter
from ransu.ff5.engine.battle.menus import go_berserk
from ransu.ff5.engine.rng import Dice, TableDice


class BlowRange(NamedTuple):
    """One kind of blow at its lowest and its highest roll, each with its trace."""

    kind: BlowKind
    lowest: Hit
    highest: Hit


def field_of(
    rules: Rulebook, units: Mapping[int, Stats], formation: Formation, save: Save
) -> Field:
    """The units as they stand when a battle's first turn comes."""
    encounter = Encounter(rules, units, formation, save)
    battle = encounter.start(TableDice(0))
    battle.field = encounter.field  # with no ambush, and no roll for speed
    battle.tick = 1  # one on which Sap takes nothing
    look_for_deaths(battle)
    for member in battle.field.occupants(PARTY):
        go_berserk(member)
    # A lone monster is moved to the front. Here it only looks alone: its companions are left out.
    for monster in battle.field.occupants(MONSTERS):
        monster.back_row = monster.stats.back_row
    return battle.field


@dataclass(frozen=True)
class ActionOdds:
    """The unit in slot `user` carries out `order`. What counts is what happens to `target`."""

    field: Field
    user: int
    order: Order
    target: int

    @property
    def target_unit(self) -> Unit:
        return self.field.units[self.target]

    def play(self, dice: Dice, trace: bool = False) -> Action:
        """Both halves of Jump and Focus, with nothing between them."""
        action = carry_out(self._prepare(dice, trace))
        if not action.continues:
            return action
        return perform(action.field, self.user, action.actor.order, dice, trace)

    @cached_property
    def odds(self) -> Distribution[ActionResult]:
        return Distribution(self._tally.counts)

    def chance_of(self, mark: int) -> Probability:
        return self.odds.chance(lambda result: bool(result.marks & mark))

    @property
    def cost(self) -> int:
        """How many times the rules had to be run to find the odds."""
        return self._tally.runs

    def blow_ranges(self, like: "ActionOdds | None" = None) -> list[BlowRange]:
        """Each kind of blow. With `like`, at the lowest and highest rolls of that action."""
        tally = (like or self)._tally
        return [
            BlowRange(kind, self._traced(tally.lowest[kind]), self._traced(tally.highest[kind]))
            for kind in sorted(tally.lowest, key=_in_order)
        ]

    def changed(self, slot: int, **changes: object) -> "ActionOdds":
        """The same with one unit's HP or row changed."""
        field = self.field.copy()
        for name, value in changes.items():
            setattr(field.units[slot], name, value)
        return replace(self, field=field)

    @cached_property
    def _tally(self) -> Tally:
        tally = Tally(self.target_unit)
        for action, count, state in runs(self.play, partial(merge, self._prepare)):
            tally.add(action, count, state)
        return tally

    def _prepare(self, dice: Dice, trace: bool = False) -> Action:
        return prepare(self.field.copy(), self.user, self.order, dice, trace)

    def _traced(self, extreme: Extreme) -> Hit:
        return self.play(TableDice(extreme.state), trace=True).hits[extreme.place]


def _in_order(kind: BlowKind) -> tuple[int, ...]:
    """Blows before their spells, and each before its critical."""
    return kind.command, kind.dance, kind.table != "weapons", kind.id, kind.critical
