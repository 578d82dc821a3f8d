"""How many hits it takes to fell somebody."""

import numpy as np

from ransu.chance import Distribution
from ransu.dq1.fight import Effect

_NEGLIGIBLE = 1e-12


def ordinary(effect: Effect) -> Distribution[int]:
    """The damage of a hit that is neither dodged nor critical."""
    return Distribution({roll.amount: p for roll, p in effect.rolls if roll.how == "plain"})


def hits_needed(hp: Distribution[int], damage: Distribution[int]) -> Distribution[int] | None:
    """None if the hits do no damage."""
    if not any(damage.weights):
        return None
    # Reversed, so that a convolution takes damage off: place 0 is the most HP.
    most = max(hp.weights)
    standing = np.array([hp[most - lost].p for lost in range(most)])
    hit = np.array([damage[amount].p for amount in range(max(damage.weights) + 1)])
    needed: dict[int, float] = {}
    while standing.sum() > _NEGLIGIBLE:
        after = np.convolve(standing, hit)
        needed[len(needed) + 1], standing = float(after[most:].sum()), after[:most]
    return Distribution(needed)
