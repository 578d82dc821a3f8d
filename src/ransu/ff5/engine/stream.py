"""The generator's 65,536 states form 128 tables, each of which is a cycle of 512 draws."""

from ransu.ff5.engine.rng import TableDice, indices_of, state_of

TABLES = 128
PERIOD = 512


def table_of(state: int) -> int:
    """The gap between the indices, from 0 to 127. Each empty draw moves it by one at most."""
    last, next = indices_of(state)
    gap = (next - last) % 256
    return min(gap, 255 - gap)


def states_on(table: int) -> list[int]:
    gaps = (table, 255 - table)
    return [state_of(last, (last + gap) % 256) for last in range(256) for gap in gaps]


def distance(start: int, end: int) -> int | None:
    """The draws from one state to another. None if they are on different tables."""
    dice = TableDice(start)
    while dice.state != end and dice.draws < PERIOD:
        dice.skip(1)
    return dice.draws if dice.draws < PERIOD else None
