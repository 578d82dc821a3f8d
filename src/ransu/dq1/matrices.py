"""A round as matrices over the two HP values.

A grid has a row for each HP of the hero's and a column for each of the monster's, from 1. Every
effect moves along one axis only, so a round is a few terms, each with one matrix per axis.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ransu.dq1.fight import Effect, Fight
from ransu.dq1.fighters import ENDLESS_MP
from ransu.dq1.round import Branch, branches
from ransu.dq1.state import Ending, Status
from ransu.dq1.tables import Move

Grid: TypeAlias = NDArray[np.float64]

_EMPTY = slice(0, 0)


class _Falls(NamedTuple):
    effect: Effect


# What happens along one axis, in order: an effect is survived, an effect is fatal, the monster is
# on one side of its healing line (a bool), or the HP stops mattering (None).
_Link: TypeAlias = Effect | _Falls | bool | None
_Chain: TypeAlias = tuple[_Link, ...]
_Mixture: TypeAlias = dict[_Chain, float]


class Band(NamedTuple):
    """The part of a matrix that is not zero. Without a `matrix`, it leaves its rows as they are."""

    sources: slice
    targets: slice
    matrix: Grid | None


class Term(NamedTuple):
    """The chance of going from HP (h, m) to (i, j) is `weight * hero[h, i] * monster[m, j]`.

    After an ending the monster's axis has one place left, and after a defeat so has the hero's.
    `paid` says whether the hero got to use up what his move costs.
    """

    after: Status | Ending
    paid: bool
    weight: float
    hero: Band
    monster: Band

    def push(self, chances: Grid, into: Grid) -> None:
        """Adds to `into` where the chances of a grid go by this term."""
        moved = chances[self.hero.sources, self.monster.sources]
        if self.monster.matrix is not None:
            moved = moved.dot(self.monster.matrix)
        if self.hero.matrix is not None:
            moved = self.hero.matrix.T.dot(moved)
        into[self.hero.targets, self.monster.targets] += self._weighed(moved)

    def pull(self, values: Grid, into: Grid) -> None:
        """Adds to `into` this term's share of each cell's worth, given the `values` after it."""
        worth = values[self.hero.targets, self.monster.targets]
        if self.hero.matrix is not None:
            worth = self.hero.matrix @ worth
        if self.monster.matrix is not None:
            worth = worth @ self.monster.matrix.T
        into[self.hero.sources, self.monster.sources] += self._weighed(worth)

    def _weighed(self, grid: Grid) -> Grid:
        return grid if self.weight == 1 else self.weight * grid


class Axis:
    """One side's HP, from 1 to `size`."""

    def __init__(self, size: int, healing_line: int = 0) -> None:
        self.size = size
        self._healing_line = healing_line
        self._matrices: dict[_Chain, Grid] = {}
        self._bands: dict[object, Band] = {}

    def band(self, mixture: _Mixture) -> Band:
        key = tuple(mixture.items())
        if key not in self._bands:
            self._bands[key] = self._band(mixture)
        return self._bands[key]

    def _band(self, mixture: _Mixture) -> Band:
        if mixture == {(): 1}:
            return Band(slice(None), slice(None), None)
        parts = [weight * self._through(chain) for chain, weight in mixture.items()]
        matrix = sum(parts[1:], parts[0])
        rows, columns = _span(matrix.sum(axis=1)), _span(matrix.sum(axis=0))
        only_selects = mixture in ({(False,): 1}, {(True,): 1})
        return Band(rows, columns, None if only_selects else matrix[rows, columns].copy())

    def _through(self, chain: _Chain) -> Grid:
        if chain not in self._matrices:
            if len(chain) > 1:
                matrix = self._followed(chain[0], self._through(chain[1:]))
            else:
                matrix = self._link(chain[0]) if chain else np.eye(self.size)
            self._matrices[chain] = matrix
        return self._matrices[chain]

    def _followed(self, link: _Link, rest: Grid) -> Grid:
        if isinstance(link, bool):
            return self._side(link)[:, None] * rest
        return self._through((link,)) @ rest

    def _link(self, link: _Link) -> Grid:
        if link is None:
            return np.ones((self.size, 1))
        if isinstance(link, bool):
            return np.diag(self._side(link))
        if isinstance(link, _Falls):
            return self._at_least(link.effect)[1 : self.size + 1, None]
        chances = np.concatenate([np.zeros(self.size - 1), self._exactly(link)[: self.size]])
        healing = np.lib.stride_tricks.sliding_window_view(chances, self.size)[::-1]
        if not link.heals:
            return healing.T.copy()
        capped = healing.copy()
        capped[:, -1] = self._at_least(link)[self.size - 1 :: -1]
        return capped

    def _side(self, low: bool) -> Grid:
        return np.where((np.arange(self.size) < self._healing_line) == low, 1.0, 0.0)

    def _exactly(self, effect: Effect) -> Grid:
        chances = np.zeros(self.size + 1)
        for amount, chance in effect.amounts:
            chances[min(amount, self.size)] += chance
        return chances

    def _at_least(self, effect: Effect) -> Grid:
        return np.cumsum(self._exactly(effect)[::-1])[::-1]


class Board:
    """The terms of every round of one fight, each worked out when it is first needed."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.hero = Axis(fight.hero.hp)
        self.monster = Axis(fight.monster.hp, fight.monster.heals_at)
        self.shape = (self.hero.size, self.monster.size)
        self._terms: dict[tuple[Status, Move | None], list[Term]] = {}

    def blank(self, after: Status | Ending) -> Grid:
        """Zeros, in the shape of what follows a term."""
        if isinstance(after, Status):
            return np.zeros(self.shape)
        return np.zeros((1 if after == Ending.LOSE else self.hero.size, 1))

    def starting_hp(self) -> Grid:
        """The chance of each column when the monster appears."""
        chances = np.zeros(self.monster.size)
        for hp, chance in self.fight.starting_hp:
            chances[hp - 1] = chance
        return chances

    def terms(self, status: Status, move: Move | None) -> list[Term]:
        if (status, move) not in self._terms:
            self._terms[status, move] = self._work_out(status, move)
        return self._terms[status, move]

    def _work_out(self, status: Status, move: Move | None) -> list[Term]:
        spare = status.monster_mp - self.fight.ample_mp
        if spare > 0 and status.monster_mp != ENDLESS_MP:
            like = self.terms(status._replace(monster_mp=self.fight.ample_mp), move)
            return [Term(_richer(term.after, spare), *term[1:]) for term in like]
        terms = self._gather(status, move)
        return [term for term in terms if _EMPTY not in (term.hero.sources, term.monster.sources)]

    def _gather(self, status: Status, move: Move | None) -> Iterator[Term]:
        """Sums the branches along one axis wherever they agree along the other."""
        costs = bool(move and (move.mp or move.stock))
        by_monster: dict[tuple[Status | Ending, bool, _Chain], _Mixture] = {}
        for branch in branches(self.fight, status, move):
            for after, paid, hero, monster in _outcomes(branch):
                mixture = by_monster.setdefault((after, paid and costs, monster), {})
                mixture[hero] = mixture.get(hero, 0) + branch.chance
        by_hero: dict[tuple[Status | Ending, bool, _Chain], _Mixture] = defaultdict(dict)
        for (after, paid, monster), mixture in by_monster.items():
            if len(mixture) > 1:
                yield Term(after, paid, 1, self.hero.band(mixture), self.monster.band({monster: 1}))
            else:
                [(hero, chance)] = mixture.items()
                by_hero[after, paid, hero][monster] = chance
        for (after, paid, hero), mixture in by_hero.items():
            weight = sum(mixture.values())
            shares = {monster: chance / weight for monster, chance in mixture.items()}
            yield Term(after, paid, weight, self.hero.band({hero: 1}), self.monster.band(shares))


def _richer(after: Status | Ending, mp: int) -> Status | Ending:
    if isinstance(after, Ending) or after.monster_sealed:
        return after
    return after._replace(monster_mp=after.monster_mp + mp)


def _span(totals: Grid) -> slice:
    places = np.flatnonzero(totals)
    return slice(int(places[0]), int(places[-1]) + 1) if len(places) else _EMPTY


def _outcomes(branch: Branch) -> Iterator[tuple[Status | Ending, bool, _Chain, _Chain]]:
    """Where a branch can stop: at each blow that may be fatal, and after its last turn."""
    hero: _Chain = ()
    monster: _Chain = () if branch.low is None else (branch.low,)
    paid = False
    for turn in branch.turns:
        paid = paid or (turn.by_hero and turn.move is not None)
        effect = turn.effect
        if turn.ending:
            yield turn.ending, paid, hero, (*monster, None)
            return
        if effect and effect.on_hero:
            if not effect.heals:
                yield Ending.LOSE, False, (*hero, _Falls(effect)), (*monster, None)
            hero = (*hero, effect)
        elif effect:
            if not effect.heals:
                yield Ending.WIN, paid, hero, (*monster, _Falls(effect))
            monster = (*monster, effect)
    yield branch.after, paid, hero, monster
