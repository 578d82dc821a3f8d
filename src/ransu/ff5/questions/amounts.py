"""The range and the odds of one kind of number that an action shows."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from ransu.chance import Distribution
from ransu.ff5.calculator.action_odds import ActionOdds
from ransu.ff5.calculator.tally import ActionResult, ResultFlag


@dataclass(frozen=True)
class Amounts:
    """The numbers shown on the target in one action, added up. `low` and `high` are for an action
    that lands, and the `mean` counts misses."""

    low: int
    high: int
    mean: float
    odds: Distribution[int]


def amounts_of(exchange: ActionOdds, kind: Literal["damage", "healing", "mp_damage"]) -> Amounts:
    """A 0 is the low only where the action lands and does nothing else instead."""
    amount = attrgetter(kind)

    def counts(upshot: ActionResult) -> bool:
        numbers = upshot.damage + upshot.healing + upshot.mp_damage
        idle = not numbers and upshot.status == exchange.victim.status
        return bool(upshot.marks & ResultFlag.LANDED and (amount(upshot) or idle))

    shown = [amount(upshot) for upshot in exchange.odds.weights if counts(upshot)] or [0]
    odds = exchange.odds.map(amount)
    return Amounts(min(shown), max(shown), odds.mean(), odds)
