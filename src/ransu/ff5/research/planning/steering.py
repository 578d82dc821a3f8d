"""Steering a fight into a safe loop, by one short detour from the held button after another.

Few detours are safe outright, but many put off the defeat. So it goes on from whichever has lasted
longest, and turns back to the others as that one proves stubborn.
"""

from collections.abc import Iterator
from heapq import heappop, heappush, heapreplace, nsmallest
from itertools import count
from typing import NamedTuple

from ransu.ff5.research.planning.holding import Defeat
from ransu.ff5.research.planning.positions import Brancher, Position

_LONGEST_DETOUR = 3  # commands before the held one is taken up again
_TICKS_A_TRY = 3  # what each position tried takes off the worth of the one it came from
_MOST_OPEN = 200


class _Lead(NamedTuple):
    """The least comes first, and `number` settles a tie."""

    cost: int
    number: int
    commands: int
    detours: Iterator[Position]


class Steering:
    """Detours leave from the last `menus` before a defeat. Lower `most` for shorter plans."""

    def __init__(self, brancher: Brancher, menus: int, most: int) -> None:
        self.most = most
        self._brancher = brancher
        self._menus = menus
        self._numbers = count()
        self._leads: list[_Lead] = []
        self._defeats: set[Defeat] = set()

    def safe_positions(self, start: Position) -> Iterator[Position]:
        """Those of up to `most` commands, besides held ones, from which holding does not lose."""
        if self._is_safe(start):
            yield start
            self._open(start, 0)  # in case the cursor is not yet on the held command
        while self._leads:
            lead, before = self._leads[0], self._brancher.positions
            position = next(lead.detours, None) if lead.commands < self.most else None
            if position is None:
                heappop(self._leads)
                continue
            effort = (self._brancher.positions - before) * _TICKS_A_TRY
            heapreplace(self._leads, lead._replace(cost=lead.cost + effort))
            if position.commands <= self.most and self._is_safe(position):
                yield position

    def _is_safe(self, position: Position) -> bool:
        """If not, it becomes a lead, unless another has come to the very same defeat."""
        defeat = self._brancher.holding.defeat(position.courses)
        if defeat is not None and defeat not in self._defeats:
            self._defeats.add(defeat)
            self._open(position, defeat.tick)
        return defeat is None

    def _open(self, position: Position, lasts: int) -> None:
        lead = _Lead(-lasts, next(self._numbers), position.commands, self._from(position))
        heappush(self._leads, lead)
        if len(self._leads) > _MOST_OPEN:
            self._leads = nsmallest(_MOST_OPEN // 2, self._leads)

    def _from(self, position: Position) -> Iterator[Position]:
        for each in self._brancher.while_held(position)[-self._menus :]:
            yield from self._detours(each, _LONGEST_DETOUR)

    def _detours(self, position: Position, most: int) -> Iterator[Position]:
        """A few commands, of which the last brings the cursor back to the held one."""
        for child in self._brancher.children(position, closing=most == 1):
            if all(map(self._brancher.holding.can_begin, child.courses)):
                yield child
            elif most > 1:
                yield from self._detours(child, most - 1)
