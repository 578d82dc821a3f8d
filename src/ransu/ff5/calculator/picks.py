"""What a random command, or a confused character, picks. Nothing is carried out."""

from collections.abc import Callable
from dataclasses import replace

from ransu.ff5.data.constants import FIRST_MONSTER, NONE, SLOTS, CommandId, Status
from ransu.ff5.data.records import Rulebook, Save, Stats
from ransu.ff5.engine.actions.field import Field, lay_out
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.actions.perform import prepare
from ransu.ff5.engine.battle.uncontrolled import impulse
from ransu.ff5.engine.rng import Dice

Pick = tuple[str, int]
"""A table and an id in it."""


def command_pick(rules: Rulebook, user: Stats, save: Save, order: Order) -> Callable[[Dice], Pick]:
    field = _crowded(rules, user, save)
    aimed = order._replace(targets=1 << FIRST_MONSTER)

    def rule(dice: Dice) -> Pick:
        action = prepare(field.copy(), 0, aimed, dice)
        if action.dance != NONE:
            return "attacks", action.dance
        if action.effect_ids:
            return rules.effects[action.effect_ids[0]].table, action.effect_ids[0]
        if order.command == CommandId.CALL:
            return "attacks", action.attack_ids[0]
        return next((step.move.table, step.move.id) for step in action.steps if step)

    return rule


def confused_pick(rules: Rulebook, user: Stats, save: Save) -> Callable[[Dice], Pick]:
    field = _crowded(rules, replace(user, status=Status.CONFUSION), save)

    def rule(dice: Dice) -> Pick:
        order = impulse(field, field.units[0], dice)
        return ("commands", order.command) if order.choice == NONE else ("attacks", order.choice)

    return rule


def _crowded(rules: Rulebook, user: Stats, save: Save) -> Field:
    """With every slot filled, no target is drawn twice."""
    return lay_out(rules, dict.fromkeys(range(SLOTS), user), save=save)
