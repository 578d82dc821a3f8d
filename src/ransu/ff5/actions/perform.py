"""One whole action."""

from collections.abc import Callable
from typing import Final

from ransu.ff5.actions.action import FORCED_MISS, Action, Step
from ransu.ff5.actions.commands import abilities, fighting, gba, magic
from ransu.ff5.actions.field import Field
from ransu.ff5.actions.order import Order, cancelled, uses_weapon
from ransu.ff5.actions.resolving import resolve
from ransu.ff5.actions.unit import Unit
from ransu.ff5.data.vocabulary import (
    NONE,
    PARTY,
    SLOTS,
    Command,
    Option,
    Status,
    Statuses,
    Trait,
    lowest_of,
)
from ransu.ff5.draws import Draw
from ransu.ff5.rng import Dice

COMMANDS: Final[dict[int, Callable[[Action], None]]] = {
    Command.NOTHING: abilities.nothing,
    Command.ITEM: magic.item,
    Command.ROW: abilities.on_self,
    Command.DEFEND: abilities.pose,
    Command.FIGHT: fighting.fight,
    Command.GUARD: abilities.pose,
    Command.KICK: abilities.on_all,
    Command.FOCUS: fighting.focus,
    Command.CHAKRA: abilities.chakra,
    Command.SCRAM: abilities.on_self,
    Command.STEAL: abilities.on_one,
    Command.MUG: fighting.mug,
    Command.JUMP: fighting.jump,
    Command.LANCE: abilities.lance,
    Command.SMOKE: abilities.on_all,
    Command.IMAGE: abilities.on_self,
    Command.THROW: magic.throw,
    Command.MINEUCHI: fighting.fight,  # GAME-BUG: its paralysis was never wired up
    Command.ZENINAGE: abilities.on_all,
    Command.IAINUKI: abilities.on_all,
    Command.ANIMALS: magic.animals,
    Command.AIM: fighting.fight,
    Command.RAPID_FIRE: fighting.rapid_fire,
    Command.CALL: magic.call,
    Command.CHECK: abilities.on_one,
    Command.SCAN: abilities.on_one,
    Command.CALM: abilities.on_one,
    Command.CONTROL: abilities.on_one,
    Command.CATCH: abilities.on_one,
    Command.RELEASE: magic.release,
    Command.MIX: magic.mix,
    Command.DRINK: magic.item,
    Command.RECOVER: abilities.on_all,
    Command.REVIVE: abilities.revive,
    Command.TERRAIN: magic.terrain,
    Command.HIDE: abilities.hide,
    Command.SHOW: abilities.show,
    Command.SING: magic.magic,
    Command.FLIRT: abilities.on_one,
    Command.DANCE: fighting.dance,
    Command.MIMIC: abilities.mimic,
    Command.MAGIC: magic.magic,
    Command.DUALCAST: magic.dualcast,
    Command.FOCUS_STRIKE: fighting.strike,
    Command.JUMP_LANDING: fighting.strike,
    Command.FORCED_LANDING: fighting.forced_landing,
    Command.FLIRTED: abilities.pose,
    Command.WIND_SLASH: fighting.wind_slash,
    Command.DOUBLE_STRIKE: fighting.double_strike,
    Command.EARTHQUAKE: fighting.earthquake,
    **gba.COMMANDS,
}


def perform(
    field: Field, slot: int, order: Order, dice: Dice, trace: bool = False, counter: bool = False
) -> Action:
    """Has the unit in `slot` carry out `order`, and changes `field` to match.

    Knock-outs, waking, counters and the actor's next gauge belong to the battle, so a unit may be
    left standing at 0 HP. With `trace`, each hit lists its terms after every stage.
    """
    return carry_out(prepare(field, slot, order, dice, trace, counter))


def prepare(
    field: Field, slot: int, order: Order, dice: Dice, trace: bool = False, counter: bool = False
) -> Action:
    """The first half of `perform`: every pick and target is drawn, and nobody is hit yet."""
    actor = field.units[slot]
    actor.order = cancelled(order) if actor.status & Status.SLEEP else order
    if _can_be_mimicked(actor):
        field.last_order = _with_hand(order, actor) if uses_weapon(order) else order
    action = Action(field, actor, dice, trace)
    action.is_counter = counter
    _build(action)
    return action


def carry_out(action: Action) -> Action:
    _run(action)
    if action.actor.is_monster:
        _teach(action)
    magic.end_release(action)
    return action


def _can_be_mimicked(actor: Unit) -> bool:
    command = actor.order.command
    if actor.is_monster or actor.status & Statuses.UNCONTROLLED or command > Command.DUALCAST:
        return False
    return command not in (Command.NOTHING, Command.HIDE, Command.SHOW, Command.MIMIC)


def _with_hand(order: Order, actor: Unit) -> Order:
    right = actor.stats.right
    return order._replace(left_hand=right is None or right.blow.id != order.choice)


def _build(action: Action) -> None:
    action.instead = action.command
    while action.instead != NONE:
        action.command, action.instead = action.instead, NONE
        rule = action.field.rules.commands[action.command]
        action.actor.stance = rule.stance
        action.modifiers = rule.modifiers
        COMMANDS[action.command](action)


def _run(action: Action) -> None:
    for step in action.steps:
        if step is None:
            return
        if step.follows_blow and not action.hits[-1].landed:
            continue
        # GAME-BUG: when a weapon's spell is dropped, later steps move up but their lists do not.
        place = action.steps[len(action.landed)]
        action.struck = action.bounced = 0
        _pay(action, step)
        _run_step(action, step, place.listed if place is not None else 0)
        action.landed.append(action.struck or action.bounced)


def _pay(action: Action, step: Step) -> None:
    casting = action.command == Command.MAGIC or action.command == Command.DUALCAST
    if casting and action.costs_mp and step.move.hits == 1:
        actor = action.actor
        if not actor.spend_mp(actor.cost_of(step.move.mp)):
            step.formula = FORCED_MISS


def _run_step(action: Action, step: Step, listed: int) -> None:
    earlier = len(action.hits)
    if step.count == 0:
        resolve(action, step, action.actor.slot, listed, earlier)
    slot, remaining = -1, step.targets
    for _ in range(step.count):
        distance = lowest_of(remaining) + 1 if remaining else SLOTS
        if distance < SLOTS:
            remaining >>= distance
        else:
            # GAME-BUG: the search gives up one short of the last slot. A blow aimed at that monster
            # alone, or at nobody, falls on the slot before its user's.
            remaining >>= SLOTS - 1
            distance = action.actor.slot
        slot = resolve(action, step, slot + distance & 255, listed, earlier)


def _teach(action: Action) -> None:
    """Learning never fails, but it draws for each blue spell that hits someone who has it."""
    field = action.field
    for at in range(min(len(action.attack_ids), len(action.landed))):
        if field.rules.attacks[action.attack_ids[at]].options & Option.LEARNABLE:
            for member in field.occupants(action.landed[at] & PARTY):
                if member.can(Trait.LEARNING):
                    action.dice.chance(100, Draw.LEARNING)
                    break
