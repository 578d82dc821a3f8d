"""The drop rolls after a victory, and their odds over every state of the generator."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from ransu.chance import Distribution
from ransu.ff4.data import DropTable, rng_table

Drops: TypeAlias = tuple[int, ...]
"""The ids of the items that one battle gives."""

GAME_FRAMES = 60
_MOST_DROPS = 8
# A roll of 0 to 98 must be under this. Class 0 never drops and class 3 always does, with no roll.
_THRESHOLDS = {1: 5, 2: 25}
_SLOT_STARTS = (128, 208, 252)


def roll_drops(defeated: Sequence[DropTable], index: int, frame: int) -> Drops:
    """The drops from one state: a place in the random table, and the play clock's frame."""
    table = rng_table()
    drops: Drops = ()
    for monster in defeated:
        if monster.drop_class == 0:
            continue
        if threshold := _THRESHOLDS.get(monster.drop_class):
            roll = table[index] % 99
            index = (index + 1) % 256
            if roll >= threshold:
                continue
        index = (index + frame + 1) % 256  # GAME-BUG: the 1 is a leftover carry
        # GAME-BUG: the index stays here, so the next monster's first roll reads the same byte.
        drops = _with(drops, monster.slots[bisect_right(_SLOT_STARTS, table[index])])
    return drops


def drop_odds(defeated: Sequence[DropTable], frames: int = GAME_FRAMES) -> Distribution[Drops]:
    return Distribution.of(
        roll_drops(defeated, index, frame) for index in range(256) for frame in range(frames)
    )


def independent_count(
    defeated: Sequence[DropTable], frames: int, item: int | None
) -> Distribution[int]:
    """How many of `item`, or of anything, would drop if each monster rolled from a fresh state."""
    # Drops are kept as sorted hits (1) and misses (0), so that there are few outcomes.
    so_far: Distribution[Drops] = Distribution.of([()])
    for monster in defeated:
        hits = _alone(monster, frames).map(lambda won: tuple(int(item in (None, id)) for id in won))
        so_far = _followed_by(so_far, hits)
    return so_far.map(sum)


@lru_cache
def drops_in_256(drop_class: int) -> int:
    """At how many places in the random table a lone monster of this class drops something."""
    any_items = DropTable(drop_class, (0, 0, 0, 0))
    return sum(len(roll_drops([any_items], index, frame=0)) for index in range(256))


@lru_cache
def _alone(monster: DropTable, frames: int) -> Distribution[Drops]:
    return drop_odds([monster], frames)


def _followed_by(so_far: Distribution[Drops], drop: Distribution[Drops]) -> Distribution[Drops]:
    return so_far.then(lambda held: drop.map(lambda won: tuple(sorted(_with(held, *won)))))


def _with(drops: Drops, *items: int) -> Drops:
    return (*drops, *items)[:_MOST_DROPS]
