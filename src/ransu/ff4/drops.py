"""The drop rolls after a victory, and their odds over every state of the generator."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import TypeAlias

from ransu.chance import Distribution
from ransu.ff4.data import Loot, rng_table

Spoils: TypeAlias = tuple[int, ...]

GAME_FRAMES = 60
_SPOILS_HELD = 8
_GATE_BY_CLASS = {1: 5, 2: 25}  # class 0 never drops and class 3 always does, neither with a roll
_SLOT_STARTS = (128, 208, 252)


def roll_spoils(defeated: Sequence[Loot], index: int, frame: int) -> Spoils:
    """The item ids won from one state: a place in the random table, and the play clock's frame."""
    table = rng_table()
    spoils: Spoils = ()
    for loot in defeated:
        if loot.drop_class == 0:
            continue
        if gate := _GATE_BY_CLASS.get(loot.drop_class):
            roll = table[index] % 99
            index = (index + 1) % 256
            if roll >= gate:
                continue
        index = (index + frame + 1) % 256  # GAME-BUG: the 1 is a leftover carry
        # GAME-BUG: the index stays here, so the next monster's gate reads the same byte.
        spoils = _with(spoils, loot.slots[bisect_right(_SLOT_STARTS, table[index])])
    return spoils


def spoils_odds(defeated: Sequence[Loot], frames: int = GAME_FRAMES) -> Distribution[Spoils]:
    return Distribution.of(
        roll_spoils(defeated, index, frame) for index in range(256) for frame in range(frames)
    )


class IndependentRolls:
    """What the odds would be if each monster rolled from a fresh state."""

    def __init__(self, defeated: Sequence[Loot], frames: int = GAME_FRAMES) -> None:
        alone = {loot: spoils_odds([loot], frames) for loot in set(defeated)}
        self._each = [alone[loot] for loot in defeated]

    def drops_of(self, wanted: Callable[[int], bool]) -> Distribution[int]:
        # Spoils are kept as sorted hits (1) and misses (0), so that there are few of them.
        so_far: Distribution[Spoils] = Distribution.of([()])
        for drop in self._each:
            so_far = _followed_by(so_far, drop.map(lambda won: tuple(map(wanted, won))))
        return so_far.map(sum)


def _followed_by(so_far: Distribution[Spoils], drop: Distribution[Spoils]) -> Distribution[Spoils]:
    return so_far.then(lambda held: drop.map(lambda won: tuple(sorted(_with(held, *won)))))


def _with(spoils: Spoils, *items: int) -> Spoils:
    return (*spoils, *items)[:_SPOILS_HELD]
