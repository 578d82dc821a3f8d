"""The starts that a question is asked over."""

import random
from collections.abc import Collection, Sequence
from typing import Annotated, TypeAlias

from ransu.catalogue.structure import Between
from ransu.ff5.engine.rng import STATES
from ransu.ff5.engine.stream import TABLES, states_on

SEED = 0

Table: TypeAlias = Annotated[int, Between(0, TABLES - 1)]


def states_within(tables: Collection[int]) -> Sequence[int]:
    """Those on these tables, or all."""
    return sorted(state for table in set(tables) for state in states_on(table)) or range(STATES)


def shuffled_starts(tables: Collection[int] = ()) -> list[int]:
    """Always in one order, in which the first so many are a fair sample."""
    starts = list(states_within(tables))
    random.Random(SEED).shuffle(starts)
    return starts
