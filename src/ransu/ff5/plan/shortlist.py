"""The few of a member's moves that are worth trying first, found by trying each of them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ransu.ff5.data.constants import FIRST_MONSTER, MONSTERS, NONE, PARTY, CommandId, Status
from ransu.ff5.engine.actions.field import Field
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.actions.perform import perform
from ransu.ff5.engine.battle.menus import TAKE_ITEMS
from ransu.ff5.engine.rng import TableDice, state_of
from ransu.ff5.engine.stream import table_of
from ransu.ff5.notation.command import Cursor
from ransu.ff5.plan.objective import Objective
from ransu.ff5.scenario.menu_commands import MenuCommand

# On the middle table, as a shift folds back at either end.
_TRIAL_STATES = [state_of(index, index + 64 & 255) for index in range(3, 256, 67)]
_WORTH_CURING = Status.STONE | Status.POISON
_FILLERS = 3


class CommandTrial(NamedTuple):
    """The most that a move did in a few tries. `shift` is in tables."""

    damage: int
    healing: int
    shift: int
    draws: int
    upsets: bool
    """It hurt the party, changed a status or ended the battle."""


class CommandGroup(NamedTuple):
    """Moves that differ only in which unit of one side they are aimed at."""

    moves: list[MenuCommand]
    trial: CommandTrial


def kinds_of(moves: list[MenuCommand], field: Field) -> list[CommandGroup]:
    """Those with the fewest things to pick come first."""
    alike: dict[object, list[MenuCommand]] = {}
    for move in sorted(moves, key=lambda move: move.picks):
        alike.setdefault((move.choice, _side(move), move.intent.cursor.every), []).append(move)
    hurt = field.copy()
    for member in hurt.occupants(PARTY & field.in_play):
        member.hp, member.mp = member.stats.max_hp // 2 + 1, member.stats.max_mp
        member.status = member.stats.status
    return [CommandGroup(group, _trial(group[0], hurt)) for group in alike.values()]


def shortlist(kinds: list[CommandGroup], goal: Objective) -> list[MenuCommand]:
    """The goal's own commands, the hardest blows, remedies, a change of table, and fillers."""
    gentle = [kind for kind in kinds if not kind.trial.upsets]
    found = [move for kind in kinds for move in kind.moves if _serves(move, goal)]
    found += _blows(gentle) if goal.needs_victory else ()
    found += _remedies(kinds)
    found += _fillers(gentle)
    return list({move.intent: move for move in reversed(found)}.values())[::-1]


def _side(move: MenuCommand) -> int:
    return MONSTERS if move.intent.cursor.slots & MONSTERS else PARTY


def _trial(move: MenuCommand, field: Field) -> CommandTrial:
    present = sum(1 << slot for slot in field.slots)
    targets = Cursor(_side(move) & present, move.intent.cursor.every).targets(field)
    order = move.choice.order(targets, targets if move.intent.second_cursor.slots else 0)
    tries = [_try(field, move.slot, order, state) for state in _TRIAL_STATES]
    return CommandTrial(*map(max, zip(*tries, strict=True)))


def _try(before: Field, slot: int, order: Order, state: int) -> CommandTrial:
    after, dice = before.copy(), TableDice(state)
    perform(after, slot, order, dice)
    gains = {at: after.units[at].hp - before.units[at].hp for at in before.slots}
    party = [gain for at, gain in gains.items() if at < FIRST_MONSTER]
    changed = any(after.units[at].status != before.units[at].status for at in before.slots)
    return CommandTrial(
        damage=-sum(gain for at, gain in gains.items() if at >= FIRST_MONSTER),
        healing=sum(party),
        shift=abs(table_of(dice.state) - table_of(state)),
        draws=dice.draws,
        upsets=min(party) < 0 or changed or after.escaping or bool(after.outcome),
    )


def _serves(move: MenuCommand, goal: Objective) -> bool:
    if goal.steal != NONE and move.choice.command in (CommandId.STEAL, CommandId.MUG):
        return True
    return goal.outcome is not None and move.choice.needs == goal.outcome.needs


def _blows(kinds: list[CommandGroup]) -> Iterator[MenuCommand]:
    """The hardest, and a quicker one to pick if it is not much weaker."""
    hardest = max(kinds, key=lambda kind: kind.trial.damage, default=None)
    if hardest and hardest.trial.damage > 0:
        yield from hardest.moves
        yield from next(k for k in kinds if k.trial.damage * 3 >= hardest.trial.damage).moves


def _remedies(kinds: list[CommandGroup]) -> Iterator[MenuCommand]:
    simple = [kind for kind in kinds if _side(kind.moves[0]) == PARTY and kind.moves[0].picks < 2]
    healers = (kind for kind in simple if kind.trial.healing > 0 and not kind.trial.upsets)
    if best := max(healers, key=lambda kind: kind.trial.healing, default=None):
        yield from (replace(move, worth=_is_hurt) for move in best.moves)
    for move in (move for kind in simple for move in kind.moves):
        for effect in move.effects:
            cures = Status.DEAD if effect.formula == "revive" else effect.cures & _WORTH_CURING
            if cures:
                yield replace(move, worth=partial(_suffers, cures))


def _fillers(kinds: list[CommandGroup]) -> Iterator[MenuCommand]:
    """The widest change of table, and one move for each of a few counts of draws."""
    free = [
        kind for kind in kinds if kind.moves[0].choice.command not in (*TAKE_ITEMS, CommandId.ROW)
    ]
    by_draws: dict[int, CommandGroup] = {}
    for kind in sorted(free, key=lambda kind: kind.trial.damage > 0):
        by_draws.setdefault(kind.trial.draws, kind)
    shifters = [kind for kind in kinds if kind.trial.shift]
    widest = [max(shifters, key=lambda kind: kind.trial.shift)] if shifters else []
    for kind in (*widest, *list(by_draws.values())[:_FILLERS]):
        worth = _is_sturdiest if len(kind.moves) > 1 else None
        yield from (replace(move, worth=worth) for move in kind.moves)


def _is_hurt(field: Field, targets: int) -> bool:
    return any(0 < unit.hp <= unit.stats.max_hp * 3 // 4 for unit in field.occupants(targets))


def _suffers(statuses: int, field: Field, targets: int) -> bool:
    """Those who came to the fight fallen are meant to stay so."""
    return any(unit.status & statuses & ~unit.stats.status for unit in field.occupants(targets))


def _is_sturdiest(field: Field, targets: int) -> bool:
    """A filler needs only one target: the one that it will trouble least."""
    side = field.occupants(field.targetable(MONSTERS if targets & MONSTERS else PARTY))
    return bool(side) and targets >> max(side, key=lambda unit: unit.hp).slot & 1 != 0
