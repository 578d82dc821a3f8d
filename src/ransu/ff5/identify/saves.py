"""The tables of one save, from several attempts at the same fight."""

from collections.abc import Collection, Sequence
from functools import cache


def fewest_tables(attempts: Sequence[Collection[int]]) -> list[int]:
    """Every table that is in some smallest set which has one of each attempt's tables.

    A save reaches only a few tables, so the smallest such set is the likeliest.
    """
    explains: dict[int, int] = {}
    for number, tables in enumerate(filter(None, attempts)):
        for table in tables:
            explains[table] = explains.get(table, 0) | 1 << number

    @cache
    def needed(unexplained: int) -> int:
        first = unexplained & -unexplained
        choices = {mask for mask in explains.values() if mask & first}
        return min((1 + needed(unexplained & ~mask) for mask in choices), default=0)

    every = (1 << sum(map(bool, attempts))) - 1
    return sorted(table for table in explains if needed(every & ~explains[table]) < needed(every))
