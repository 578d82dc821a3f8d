"""Attack, defence and multiplier after each step of a blow, at its lowest and highest roll."""

from dataclasses import dataclass

from ransu.ff5.calculator.action_odds import ActionOdds, Working
from ransu.ff5.data.constants import NONE, CommandId
from ransu.ff5.notation import names
from ransu.i18n import Name, Text, Wording, listed

_ = Wording("ff5_calculator")

Pair = tuple[int, int]


@dataclass(frozen=True)
class WorkingStep:
    stage: str
    attack: Pair
    defence: Pair
    multiplier: Pair


@dataclass(frozen=True)
class BlowWorking:
    """`product` is from before the wrap and the cap. `back_row` is what would be shown if the
    monster stood there, where that differs."""

    name: Text
    critical: bool
    steps: tuple[WorkingStep, ...]
    product: Pair | None
    shown: Pair
    back_row: Pair | None


def blows_of(exchange: ActionOdds, unplaced: list[int]) -> tuple[BlowWorking, ...]:
    """`unplaced` are the slots of monsters whose rows were assumed."""
    moved = exchange.changed(unplaced[0], back_row=True) if unplaced else exchange
    pairs = zip(exchange.workings(), moved.workings(like=exchange), strict=True)
    return tuple(_blow(exchange, working, behind) for working, behind in pairs)


def _blow(exchange: ActionOdds, working: Working, behind: Working) -> BlowWorking:
    low, high = working.lowest, working.highest
    stages = {terms.stage: terms for terms in low.trace or ()}
    steps = (
        WorkingStep(top.stage, *zip(stages.get(top.stage, top)[1:], top[1:], strict=True))
        for top in high.trace or ()
    )
    return BlowWorking(
        _name(exchange, working),
        working.kind.critical,
        tuple(steps),
        None if high.product == NONE else (low.product, high.product),
        _shown(working),
        None if _shown(behind) == _shown(working) else _shown(behind),
    )


def _shown(working: Working) -> Pair:
    return max(working.lowest.amount, 0), max(working.highest.amount, 0)


def _name(exchange: ActionOdds, working: Working) -> Text:
    """The move, and whatever sets it apart from the command as it was given."""
    kind, order, user = working.kind, exchange.order, exchange.field.units[exchange.user]
    name = names.move_name(working.highest.move, user.stats.id if user.is_monster else NONE)
    details: list[Name | Text] = []
    if kind.table == "weapons" and kind.dance not in (NONE, order.choice):
        details.append(names.attacks()[kind.dance].name)
    elif kind.command != order.command and kind.command in (CommandId.RAPID_FIRE, CommandId.MUG):
        details.append(names.commands()[kind.command].name)
    if kind.critical:
        details.append(_("critical"))
    return _("{name} ({details})", name=name, details=listed(details)) if details else name
