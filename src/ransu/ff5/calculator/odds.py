"""The exact odds of a rule: over the game's 65,536 states, or with fair dice for comparison."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import TypeVar

from ransu.chance import Distribution
from ransu.ff5.calculator.fair import FairDice
from ransu.ff5.engine.rng import STATES, Dice, TableDice
from ransu.ff5.engine.splitting import DiceBranch, branches

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

# After this many branches of so few states each, it is quicker to run the other states singly.
_TRIAL = 500
_FEW = 3


def runs(
    rule: Callable[[Dice], T], merge: Callable[[list[int]], Mapping[int, int]] = Counter
) -> Iterator[tuple[T, int, int]]:
    """Results that cover every state once, each with its number of states and one of them.

    Of states that are to be run singly, `merge` picks one of each like group, with its size.
    """
    made: list[DiceBranch] = []
    covered = 0
    for result, branch in branches(rule):
        made.append(branch)
        covered += branch.count
        yield result, branch.count, branch.example
        if len(made) >= _TRIAL and covered < len(made) * _FEW:
            rest = sorted(set(range(STATES)).difference(*(each.before() for each in made)))
            for state, count in merge(rest).items():
                yield rule(TableDice(state)), count, state
            return


def true_odds(rule: Callable[[Dice], H]) -> Distribution[H]:
    """The odds over all states. They are given out of 256 instead where that is exact."""
    counts: Counter[H] = Counter()
    for result, count, _state in runs(rule):
        counts[result] += count
    if any(count % 256 for count in counts.values()):
        return Distribution(counts)
    return Distribution({result: count // 256 for result, count in counts.items()})


def fair_odds(rule: Callable[[Dice], H]) -> Distribution[H]:
    """The odds if every roll were even and independent."""
    weights: defaultdict[H, float] = defaultdict(float)
    waiting: list[list[int]] = [[]]
    while waiting:
        dice = FairDice(waiting.pop(), waiting)
        result = rule(dice)
        weights[result] += dice.p
    return Distribution(weights)
