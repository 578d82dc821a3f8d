"""The chance that one action, repeated, has felled its target."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from math import gcd

from ransu.chance import Probability
from ransu.ff5.calculator.action_odds import ActionOdds
from ransu.ff5.calculator.tally import ActionResult, ResultFlag

_MOST_RUNS = 30_000


def kill_chances(exchange: ActionOdds) -> Iterator[Probability]:
    """After one action, two, and so on. Each starts from an unknown state of the generator, and
    finds nothing changed but the target's HP.

    It ends at a certain kill, or once there are too many values of HP to run the rules for.
    """
    first = exchange.odds.chance(lambda upshot: not upshot.hp)
    yield first
    if first.p < 1:
        by_hp = any(upshot.marks & ResultFlag.BY_HP for upshot in exchange.odds.weights)
        yield from islice(_hp_by_hp(exchange) if by_hp else _in_bulk(exchange), 1, None)


def _hp_by_hp(exchange: ActionOdds) -> Iterator[Probability]:
    """For damage that depends on the HP left: the rules are run again for each value."""
    known = {exchange.victim.hp: exchange.odds}
    standing, fallen, escaped = {exchange.victim.hp: 1.0}, 0.0, 0.0
    while standing and len(known.keys() | standing) <= max(_MOST_RUNS // exchange.cost, 1):
        after: defaultdict[int, float] = defaultdict(float)
        for hp, p in standing.items():
            if hp not in known:
                known[hp] = exchange.changed(exchange.target, hp=hp).odds
            for upshot, q in known[hp]:
                if upshot.hp and upshot.marks & ResultFlag.ESCAPED:
                    escaped += p * q
                else:
                    after[upshot.hp] += p * q
        fallen += after.pop(0, 0.0)
        standing = after
        yield Probability.share(fallen, sum(standing.values()) + escaped)


def _in_bulk(exchange: ActionOdds) -> Iterator[Probability]:
    """For damage that does not: the chances of every HP move together."""
    import numpy as np  # a sure kill does not pay for this

    # Damage comes in multiples of a multiplier, so HP can be counted in those unless it is healed.
    victim, upshots = exchange.victim, exchange.odds.weights
    healed = any(upshot.healing for upshot in upshots)
    unit = 1 if healed else gcd(*(upshot.damage for upshot in upshots)) or victim.hp
    hp = -(-victim.hp // unit)
    most = victim.stats.max_hp if healed else hp
    losses = exchange.odds.map(lambda u: (_loss(u, unit, most), u.marks & ResultFlag.ESCAPED))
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


def _loss(upshot: ActionResult, unit: int, most: int) -> int:
    if upshot.marks & ResultFlag.INSTANT_DEATH:
        return most
    return max(min((upshot.damage - upshot.healing) // unit, most), -most)
