"""Remembering what fitted a player's notes, so that a little more of them costs little."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Final

from ransu.ff5.identify.battles import BattleFits, BattleSearch
from ransu.ff5.identify.fits import Deadline, Fits, Searcher
from ransu.ff5.identify.matching import Matcher, MatchSettings

_MOST_KEPT: Final = 16

BATTLES_WORTH_KEEPING: Final = 300
"""In any search but the latest."""


class CachedSearch(Searcher):
    """Searches of all `starts` go on from the longest earlier one whose notes begin these."""

    def __init__(self, fights: BattleSearch, starts: Sequence[int]) -> None:
        self._fights = fights
        self._starts = starts
        self._earlier: list[tuple[MatchSettings, BattleFits]] = []

    def find(self, matcher: Matcher, starts: Sequence[int], deadline: Deadline) -> Fits:
        if starts is not self._starts:
            return self._fights.find(matcher, starts, deadline)
        fits = self._go_on(matcher, deadline)
        if fits.complete:
            self._earlier = [
                (settings, _lightened(t)) for settings, t in self._earlier[-_MOST_KEPT:]
            ]
            self._earlier.append((matcher.settings, fits))
        return fits

    def _go_on(self, matcher: Matcher, deadline: Deadline) -> BattleFits:
        prefixes = [pair for pair in self._earlier if matcher.settings.extends(pair[0])]
        if not prefixes:
            return self._fights.find(matcher, self._starts, deadline)
        _shorter, fits = max(reversed(prefixes), key=lambda pair: len(pair[0].notes))
        if not fits.errors:
            return fits
        if fits.kept is None:
            return self._fights.find(matcher, fits.starts, deadline)
        by_start = groupby(fits.frontier, lambda partial: partial.start)
        return self._fights.follow(matcher, (partials for _start, partials in by_start), deadline)


def _lightened(fits: BattleFits) -> BattleFits:
    if len(fits.frontier) > BATTLES_WORTH_KEEPING:
        return replace(fits, kept=None, frontier=[])
    return fits
