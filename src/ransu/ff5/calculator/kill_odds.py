"""The chance that one action, repeated, has killed its target."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from math import gcd

from ransu.chance import Probability
from ransu.ff5.calculator.action_odds import ActionOdds
from ransu.ff5.calculator.tally import ActionResult, ResultFlag

_MOST_RUNS = 30_000


def kill_chances(action: ActionOdds) -> Iterator[Probability]:
    """After one action, two, and so on. Each starts from an unknown state of the generator, and
    finds nothing changed but the target's HP.

    It ends at a certain kill, or once there are too many values of HP to run the rules for.
    """
    first = action.odds.chance(lambda result: not result.hp)
    yield first
    if first.p < 1:
        by_hp = any(result.marks & ResultFlag.BY_HP for result in action.odds.weights)
        yield from islice(_hp_by_hp(action) if by_hp else _in_bulk(action), 1, None)


def _hp_by_hp(action: ActionOdds) -> Iterator[Probability]:
    """For damage that depends on the HP left: the rules are run again for each value."""
    known = {action.target_unit.hp: action.odds}
    standing, fallen, escaped = {action.target_unit.hp: 1.0}, 0.0, 0.0
    while standing and len(known.keys() | standing) <= max(_MOST_RUNS // action.cost, 1):
        after: defaultdict[int, float] = defaultdict(float)
        for hp, p in standing.items():
            if hp not in known:
                known[hp] = action.changed(action.target, hp=hp).odds
            for result, q in known[hp]:
                if result.hp and result.marks & ResultFlag.ESCAPED:
                    escaped += p * q
                else:
                    after[result.hp] += p * q
        fallen += after.pop(0, 0.0)
        standing = after
        yield Probability.share(fallen, sum(standing.values()) + escaped)


def _in_bulk(action: ActionOdds) -> Iterator[Probability]:
    """For damage that does not depend on the HP left: one array holds the chance of every HP."""
    import numpy as np  # a sure kill does not pay for this

    # Damage comes in multiples of a multiplier, so HP can be counted in those unless it is healed.
    target, results = action.target_unit, action.odds.weights
    healed = any(result.healing for result in results)
    unit = 1 if healed else gcd(*(result.damage for result in results)) or target.hp
    hp = -(-target.hp // unit)
    most = target.stats.max_hp if healed else hp
    losses = action.odds.map(lambda r: (_loss(r, unit, most), r.marks & ResultFlag.ESCAPED))
    standing = np.zeros(most + 1)
    standing[hp] = 1.0
    fallen = escaped = 0.0
    while standing.any():
        low, high = np.flatnonzero(standing)[[0, -1]]
        # For a fight that goes on and for one that is fled, HP from -most to twice the most
        goes_on, fled = after = np.zeros((2, 3 * most + 1))
        for (loss, escapes), p in losses:
            start = most + low - loss
            (fled if escapes else goes_on)[start : start + high - low + 1] += (
                p * standing[low : high + 1]
            )
        fallen += after[:, : most + 1].sum()
        escaped += fled[most + 1 :].sum()
        standing = np.concatenate(([0], goes_on[most + 1 : 2 * most], [goes_on[2 * most :].sum()]))
        yield Probability.share(fallen, standing.sum() + escaped)


def _loss(result: ActionResult, unit: int, most: int) -> int:
    if result.marks & ResultFlag.INSTANT_DEATH:
        return most
    return max(min((result.damage - result.healing) // unit, most), -most)
