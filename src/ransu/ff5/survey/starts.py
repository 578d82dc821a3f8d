"""The starts that a question is asked over."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from ransu.catalogue.structure import Between, structure
from ransu.ff5.engine.rng import STATES
from ransu.ff5.engine.stream import TABLES, states_on

SEED = 0

Table: TypeAlias = Annotated[int, Between(0, TABLES - 1)]
SampleSize: TypeAlias = Annotated[int, Between(1, STATES)]
Seed: TypeAlias = Annotated[int, Between(0, 65_535)]  # the controller's hash tells no more apart


@dataclass(frozen=True, kw_only=True)
class Sampling:
    """Which starts to play, and the seed for their delays."""

    tables: tuple[Table, ...] = ()
    sample: SampleSize = STATES
    seed: Seed = SEED

    @staticmethod
    def of(**given: object) -> "Sampling":
        """Checks a program's arguments, as the command's are checked."""
        return structure(given, Sampling)


def states_within(tables: Collection[int]) -> Sequence[int]:
    """Those on these tables, or all."""
    return sorted(state for table in set(tables) for state in states_on(table)) or range(STATES)


def shuffled_starts(tables: Collection[int] = ()) -> list[int]:
    """Always in one order, in which the first so many are a fair sample."""
    starts = list(states_within(tables))
    random.Random(SEED).shuffle(starts)
    return starts
