"""Commands of the GBA release. They rest on play notes alone, and only its rulebook has them."""

from collections.abc import Callable
from typing import Final

from ransu.ff5.actions.action import WHOLE, Action, Step, head_count
from ransu.ff5.actions.casting import cast_effect
from ransu.ff5.actions.commands.fighting import fight
from ransu.ff5.data.vocabulary import NONE, Command
from ransu.ff5.draws import Draw


def finisher(action: Action) -> None:
    """A critical is lost to a weapon's own command, unless that only strikes twice."""
    result = _result(action)
    if action.field.rules.effects[result].formula != "weapons":
        cast_effect(action, result, action.targets)
        return
    action.effect_ids.append(result)
    fight(action)
    if action.instead == NONE or action.instead == Command.DOUBLE_STRIKE:
        action.quarters = 2 * WHOLE


def bladeblitz(action: Action) -> None:
    action.quarters = WHOLE - 1
    stats = action.actor.stats
    for weapon in (stats.right, stats.left):
        if weapon is not None:
            step = action.add(Step(weapon.blow, action.targets, head_count(action.targets)))
            step.weapon_attack = weapon.attack
            step.listed = 0


def any_result(action: Action) -> None:
    cast_effect(action, _result(action), action.targets)


def _result(action: Action) -> int:
    chosen = action.actor.order.choice
    if chosen != NONE:
        return chosen
    results = action.field.rules.commands[action.command].results
    return action.dice.choose(list(results), Draw.COMMAND)


COMMANDS: Final[dict[int, Callable[[Action], None]]] = {
    Command.FINISHER: finisher,
    Command.BLADEBLITZ: bladeblitz,
    Command.CANNON: any_result,
    Command.OATH: any_result,
    Command.CURSE: any_result,
    Command.COMBINE: any_result,
}
