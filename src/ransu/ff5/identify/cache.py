"""Remembering what fitted a player's notes, so that a little more of them costs little."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Final

from ransu.ff5.identify.battles import BattleFits, BattleSearch
from ransu.ff5.identify.fits import Deadline, Fits, Search
from ransu.ff5.identify.matching import Matcher, MatchSettings

_MOST_KEPT: Final = 16

BATTLES_WORTH_KEEPING: Final = 300
"""In any search but the latest."""


class CachedSearch(Search):
    """Searches of all `starts` go on from the longest earlier one whose notes begin these."""

    def __init__(self, fights: BattleSearch, starts: Sequence[int]) -> None:
        self._fights = fights
        self._starts = starts
        self._earlier: list[tuple[MatchSettings, BattleFits]] = []

    def find(self, matcher: Matcher, starts: Sequence[int], deadline: Deadline) -> Fits:
        if starts is not self._starts:
            return self._fights.find(matcher, starts, deadline)
        trail = self._go_on(matcher, deadline)
        if trail.complete:
            self._earlier = [(terms, _lightened(t)) for terms, t in self._earlier[-_MOST_KEPT:]]
            self._earlier.append((matcher.terms, trail))
        return trail

    def _go_on(self, matcher: Matcher, deadline: Deadline) -> BattleFits:
        prefixes = [pair for pair in self._earlier if matcher.terms.extends(pair[0])]
        if not prefixes:
            return self._fights.find(matcher, self._starts, deadline)
        _shorter, trail = max(reversed(prefixes), key=lambda pair: len(pair[0].clues))
        if not trail.errors:
            return trail
        if trail.candidates is None:
            return self._fights.find(matcher, trail.starts, deadline)
        by_start = groupby(trail.frontier, lambda lead: lead.start)
        return self._fights.follow(matcher, (leads for _start, leads in by_start), deadline)


def _lightened(trail: BattleFits) -> BattleFits:
    if len(trail.frontier) > BATTLES_WORTH_KEEPING:
        return replace(trail, candidates=None, frontier=[])
    return trail
