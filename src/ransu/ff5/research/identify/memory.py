"""Remembering what fitted a player's notes, so that a little more of them costs little."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Final

from ransu.ff5.research.identify.fights import Fights, Trail
from ransu.ff5.research.identify.finding import Budget, Finding, Search
from ransu.ff5.research.identify.matching import Matcher

_MOST_KEPT: Final = 16
_BATTLES_WORTH_KEEPING: Final = 300  # in any search but the latest


class Remembering(Search):
    """Searches of all `starts` go on from the longest earlier one whose notes begin these."""

    def __init__(self, fights: Fights, starts: Sequence[int]) -> None:
        self._fights = fights
        self._starts = starts
        self._earlier: list[tuple[Matcher, Trail]] = []

    def find(self, matcher: Matcher, starts: Sequence[int], budget: Budget) -> Finding:
        if starts is not self._starts:
            return self._fights.find(matcher, starts, budget)
        trail = self._go_on(matcher, budget)
        if trail.complete:
            self._earlier = [(m, _lightened(t)) for m, t in self._earlier[-_MOST_KEPT:]]
            self._earlier.append((matcher, trail))
        return trail

    def _go_on(self, matcher: Matcher, budget: Budget) -> Trail:
        prefixes = [pair for pair in self._earlier if matcher.extends(pair[0])]
        if not prefixes:
            return self._fights.find(matcher, self._starts, budget)
        _shorter, trail = max(reversed(prefixes), key=lambda pair: len(pair[0].clues))
        if not trail.errors:
            return trail
        if trail.candidates is None:
            return self._fights.find(matcher, trail.starts, budget)
        by_start = groupby(trail.frontier, lambda lead: lead.start)
        return self._fights.follow(matcher, (leads for _start, leads in by_start), budget)


def _lightened(trail: Trail) -> Trail:
    if len(trail.frontier) > _BATTLES_WORTH_KEEPING:
        return replace(trail, candidates=None, frontier=[])
    return trail
