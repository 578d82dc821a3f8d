"""Changes in HP as matrices.

A grid has a row for each HP of the hero's and a column for each of the monster's, from 1. Every
effect moves along one axis only, so any part of a round is one matrix for each axis.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ransu.dq1.rules.single_fight import Effect
from ransu.dq1.rules.state import Ending, FightState

Grid: TypeAlias = NDArray[np.float64]

_ALL = slice(None)
# A wide matrix is mostly zeros, so it is multiplied in panels that leave those out.
_NARROWEST_PANEL = 32
_MOST_PANELS = 6


class Falls(NamedTuple):
    effect: Effect


# What happens along one axis, in order: an effect is survived, an effect is fatal, the monster is
# or is not low enough to heal (a bool), or the HP stops mattering (None).
Link: TypeAlias = Effect | Falls | bool | None
Chain: TypeAlias = tuple[Link, ...]
Mixture: TypeAlias = dict[Chain, float]


class _Factor:
    """A matrix, ready to multiply grids by. One of a single dimension is a diagonal."""

    def __init__(self, matrix: Grid) -> None:
        self._matrix = matrix
        self._panels: list[tuple[slice, slice, Grid]] = []
        count, width = min(min(matrix.shape) // _NARROWEST_PANEL, _MOST_PANELS), matrix.shape[-1]
        if matrix.ndim == 2 and count > 1:
            for n in range(count):
                columns = slice(width * n // count, width * (n + 1) // count)
                rows = _span(matrix[:, columns].sum(axis=1))
                self._panels.append((rows, columns, matrix[rows, columns].copy()))

    def across(self, grid: Grid) -> Grid:
        """`grid @ matrix`, which moves along the monster's axis."""
        if not self._panels:
            return grid * self._matrix if self._matrix.ndim == 1 else grid @ self._matrix
        product = np.empty((len(grid), self._matrix.shape[1]))
        for rows, columns, panel in self._panels:
            np.matmul(grid[:, rows], panel, out=product[:, columns])
        return product

    def down(self, grid: Grid) -> Grid:
        """`matrix.T @ grid`, which moves along the hero's axis."""
        if not self._panels:
            return self._matrix[:, None] * grid if self._matrix.ndim == 1 else self._matrix.T @ grid
        product = np.empty((self._matrix.shape[1], grid.shape[1]))
        for rows, columns, panel in self._panels:
            np.matmul(panel.T, grid[rows], out=product[columns])
        return product


@dataclass(frozen=True, eq=False)
class Band:
    """The part of a matrix that is not zero. A `matrix` of one dimension is a diagonal."""

    sources: slice
    targets: slice
    matrix: Grid

    @classmethod
    def of(cls, matrix: Grid) -> Self:
        totals = matrix.sum(axis=1)
        rows, columns = _span(totals), _span(matrix.sum(axis=0))
        part = matrix[rows, columns]
        diagonal = rows == columns and (totals[rows] == part.diagonal()).all()
        return cls(rows, columns, np.ascontiguousarray(part.diagonal() if diagonal else part))

    @cached_property
    def forward(self) -> _Factor:
        return _Factor(self.matrix)

    @cached_property
    def back(self) -> _Factor:
        return _Factor(self.matrix.T)

    @property
    def square(self) -> Grid:
        return np.diag(self.matrix) if self.matrix.ndim == 1 else self.matrix

    @property
    def stays(self) -> float:
        """The chance that damage leaves the HP as it is, which is the same at every HP."""
        return float(self.matrix.flat[0]) if self.sources.start == 0 else 0.0

    def out_of(self, rows: slice) -> "Band":
        """The part of some damage that takes the HP from within `rows` to below them.

        Its sources count from the first of those rows.
        """
        first = self.sources.start
        low, high = max(rows.start, first), max(rows.stop, first)
        part = self.square[low - first : high - first, : rows.start]
        targets = _span(part.sum(axis=0))
        return Band(slice(low - rows.start, high - rows.start), targets, part[:, targets])


class Term(NamedTuple):
    """The chance of going from HP (h, m) to (i, j) is `weight * hero[h, i] * monster[m, j]`.

    A missing band changes nothing. After an ending the monster's axis has one cell left, and
    after a defeat so has the hero's. `paid` says whether the hero's move took its cost.
    """

    after: FightState | Ending
    paid: bool
    weight: float
    hero: Band | None
    monster: Band | None

    def push(self, chances: Grid, into: Grid) -> None:
        """Adds to `into` where the chances of a grid go by this term."""
        hero, monster = self.hero, self.monster
        moved = chances[hero.sources if hero else _ALL, monster.sources if monster else _ALL]
        if monster:
            moved = monster.forward.across(moved)
        if hero:
            moved = hero.forward.down(moved)
        into[hero.targets if hero else _ALL, monster.targets if monster else _ALL] += (
            moved if self.weight == 1 else self.weight * moved
        )

    def pull(self, values: Grid, into: Grid) -> None:
        """Adds to `into` this term's share of each cell's worth, given the `values` after it."""
        hero, monster = self.hero, self.monster
        worth = values[hero.targets if hero else _ALL, monster.targets if monster else _ALL]
        if hero:
            worth = hero.back.down(worth)
        if monster:
            worth = monster.back.across(worth)
        into[hero.sources if hero else _ALL, monster.sources if monster else _ALL] += (
            worth if self.weight == 1 else self.weight * worth
        )


class HpAxis:
    """One side's HP, from 1 to `size`.

    With `standing`, the axis is the HP that would be left had it started full, which is all that a
    player can count. `standing` is the chance that a rolled HP lasts down to each value.
    """

    def __init__(self, size: int, healing_line: int = 0, standing: Grid | None = None) -> None:
        self.size = size
        self._outlasts = np.ones(1) if standing is None else standing / standing[:, None]
        line = min(healing_line, size)
        self._sides = {True: slice(0, line), False: slice(line, size)}
        self._matrices: dict[Chain, Grid] = {}
        self._bands: dict[object, Band | None] = {(((), 1),): None}

    def borrow(self, other: Self) -> None:
        """Takes over what the other has worked out, if it is the same axis."""
        if self._sides == other._sides and np.array_equal(self._outlasts, other._outlasts):
            self._matrices |= other._matrices
            self._bands |= other._bands

    def band(self, mixture: Mixture) -> Band | None:
        key = tuple(mixture.items())
        if key not in self._bands:
            total, *others = (weight * self._through(chain) for chain, weight in key)
            for other in others:
                total += other
            self._bands[key] = Band.of(total)
        return self._bands[key]

    def total(self, bands: tuple[tuple[float, Band], ...]) -> Band | None:
        """The weighted sum of some bands."""
        if bands not in self._bands:
            matrix = np.zeros((self.size, self.size))
            for weight, band in bands:
                matrix[band.sources, band.targets] += weight * band.square
            self._bands[bands] = Band.of(matrix)
        return self._bands[bands]

    def _through(self, chain: Chain) -> Grid:
        if chain not in self._matrices:
            self._matrices[chain] = self._product(*chain) if chain else np.eye(self.size)
        return self._matrices[chain]

    def _product(self, link: Link, *rest: Link) -> Grid:
        if isinstance(link, bool):
            side, whole = self._sides[link], self._through(rest)
            part = np.zeros_like(whole)
            part[side] = whole[side]
            return part
        if rest:
            return self._through((link,)) @ self._through(rest)
        if link is None:
            return np.ones((self.size, 1))
        if isinstance(link, Falls):
            falls = self._at_least(link.effect)[1:]
            if self._outlasts.ndim == 2:
                falls = falls + (self._rising(link.effect).T * (1 - self._outlasts)).sum(axis=1)
            return falls[:, None]
        if link.heals:
            capped = self._rising(link).copy()
            capped[:, -1] = self._at_least(link)[self.size - 1 :: -1]
            return capped
        return self._rising(link).T * self._outlasts

    def _rising(self, effect: Effect) -> Grid:
        """The chance that the amount takes each HP value up to each other."""
        chances = np.concatenate([np.zeros(self.size - 1), self._exactly(effect)[:-1]])
        return sliding_window_view(chances, self.size)[::-1]

    def _exactly(self, effect: Effect) -> Grid:
        """The chance of each amount up to `size`, which stands for any more too."""
        chances = np.zeros(self.size + 1)
        for amount, chance in effect.amounts:
            chances[min(amount, self.size)] += chance
        return chances

    def _at_least(self, effect: Effect) -> Grid:
        return np.cumsum(self._exactly(effect)[::-1])[::-1]


def _span(totals: Grid) -> slice:
    [places] = totals.nonzero()
    return slice(int(places[0]), int(places[-1]) + 1) if len(places) else slice(0, 0)
