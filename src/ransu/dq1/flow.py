"""The exact odds of a plan: chance is poured in at the start and followed until it runs out.

Whatever is too small to follow is counted, so the odds are bounded from both sides: each is at
least what was collected, and at most that plus `error`.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from ransu.chance import Distribution, Probability
from ransu.dq1.battle import Battle, Plan, choices
from ransu.dq1.board import Round
from ransu.dq1.matrices import Cells, Grid, Term
from ransu.dq1.state import Ending, Goal, Place, Status
from ransu.dq1.tables import Move
from ransu.errors import InputError
from ransu.i18n import Wording

_ = Wording("dq1")

EXACT = 1e-10
MOST_ROUNDS = 20_000
_ROUNDS_BEFORE_SUSPICION = 200
_WORK_OF_A_PLACE = 5_000
_FIRST_SHARE = 16

# Told of each place, with the number of rounds that are expected to begin in each of its cells.
Watcher: TypeAlias = Callable[[Place, Grid], None]


@dataclass(frozen=True)
class Outcome:
    """`hp_left` is the hero's HP once it is over, with 0 for a defeat.

    `work` is what the solve took, roughly, in cells.
    """

    endings: Distribution[Ending]
    hp_left: Distribution[int]
    mean_rounds: float
    error: float
    work: int

    def chance(self, goal: Goal) -> Probability:
        return self.endings.chance(goal.is_met_by)


def odds(
    battle: Battle, plan: Plan, tolerance: float = EXACT, watcher: Watcher | None = None
) -> Outcome:
    """Settles one stage at a time, so that each is visited once however it is reached."""
    flow = _Flow(battle, plan, tolerance)
    mean_rounds, work = 0.0, 0
    while flow.stages:
        stage = _Stage(flow, flow.next_stage())
        for place, visits in stage.settle():
            mean_rounds += float(visits.sum())
            work += visits.size + _WORK_OF_A_PLACE
            if watcher:
                watcher(place, visits)
    # An ending that only the dropped chance could have reached is still not impossible.
    least = math.ulp(0) if flow.dropped else 0
    endings = Distribution({ending: max(p, least) for ending, p in flow.endings.items()})
    hp_left = Distribution(dict(enumerate(flow.hp_left.tolist())))
    return Outcome(endings, hp_left, mean_rounds, flow.dropped, work)


def rounds(battle: Battle, plan: Plan) -> Distribution[int]:
    """How many rounds it all takes, for a battle that does end."""
    flow = _Flow(battle, plan, EXACT)
    ended: dict[int, float] = {}
    while flow.stages:
        flow.endings.clear()
        flow.play_round()
        ended[len(ended) + 1] = sum(flow.endings.values())
    return Distribution(ended)


def too_long() -> InputError:
    return InputError(_("This fight runs past the limit of {n:,} rounds.", n=MOST_ROUNDS))


class _Flow:
    """The chance that is waiting at each place, and all that has come to an end."""

    def __init__(self, battle: Battle, plan: Plan, tolerance: float) -> None:
        self.battle = battle
        self.plan = plan
        self.stages: dict[tuple[int, ...], dict[Place, Grid]] = {}
        self.endings: dict[Ending, float] = defaultdict(float)
        self.hp_left = np.zeros(battle.fights[0].hero.hp + 1)
        self.dropped = 0.0
        self._drops = 0
        self._tolerance = tolerance
        self._queue: list[tuple[int, ...]] = []
        hp = battle.boards[0].blank(Ending.WIN)
        hp[battle.hp - 1] = 1
        self._enter(battle.beginnings(), hp)

    @property
    def negligible(self) -> float:
        """A share of the tolerance that is left, so no number of drops can use it all."""
        return (self._tolerance - self.dropped) / (self._drops + _FIRST_SHARE)

    def drop(self, chance: float) -> None:
        if chance:
            self.dropped += chance
            self._drops += 1

    def next_stage(self) -> dict[Place, Grid]:
        return self.stages.pop(heapq.heappop(self._queue))

    def play_round(self) -> None:
        waiting = [entry for stage in self.stages.values() for entry in stage.items()]
        self.stages, self._queue = {}, []
        for place, chances in waiting:
            if (total := float(chances.sum())) <= self.negligible:
                self.drop(total)
                continue
            for move, cells in choices(self.plan, self.battle, place):
                terms = self.battle.boards[place.fight].terms(place.status, move)
                self.send(place, move, terms, _only(cells, chances))

    def send(self, place: Place, move: Move | None, terms: list[Term], chances: Grid) -> None:
        """Passes on the chances that make a move, to later places or to the endings."""
        for term in terms:
            left = place.supplies.after(move) if move and term.paid else place.supplies
            if isinstance(term.after, Status):
                term.push(chances, self._grid(Place(place.fight, place.so_far, left, term.after)))
                continue
            term.push(chances, hp := self.battle.boards[place.fight].blank(term.after))
            if sequels := self.battle.sequels(place, term.after, left):
                self._enter(sequels, hp)
            else:
                self.endings[place.verdict(term.after)] += float(hp.sum())
                self.hp_left[slice(1) if term.after == Ending.LOSE else slice(1, None)] += hp[:, 0]

    def _enter(self, entries: list[tuple[float, Place]], hp: Grid) -> None:
        for chance, place in entries:
            columns = self.battle.boards[place.fight].starting_hp
            [used] = columns.nonzero()
            self._grid(place)[:, used] += chance * hp * columns[used]

    def _grid(self, place: Place) -> Grid:
        order = tuple([-part for part in self.battle.stage(place)])
        if order not in self.stages:
            shape = self.battle.boards[place.fight].shape
            self.stages[order] = defaultdict(lambda: np.zeros(shape))
            heapq.heappush(self._queue, order)
        return self.stages[order][place]


class _Choice(NamedTuple):
    move: Move | None
    cells: Cells | None
    round: Round


class _Stage:
    """Places that can lead to each other. They differ in their status alone."""

    def __init__(self, flow: _Flow, waiting: dict[Place, Grid]) -> None:
        self.flow = flow
        self._place = next(iter(waiting))
        self._board = flow.battle.boards[self._place.fight]
        self._waiting = _grids(self._board.shape)
        self._waiting.update((place.status, grid) for place, grid in waiting.items())
        self._choices: dict[Status, list[_Choice]] = {}

    def settle(self) -> Iterator[tuple[Place, Grid]]:
        """Goes round within the stage until nothing is left, then lets go all that leaves it."""
        visits = _grids(self._board.shape)
        for number, rows in reversed(list(enumerate(self._board.strips))):
            strip = _Strip(self, rows, self._waiting)
            for status, seen in strip.settle().items():
                visits[status][rows] = seen
                for _move, cells, round in strip.choices[status]:
                    for after, term in round.across[number]:
                        term.push(_only(cells, seen), self._waiting[after])
        for status, seen in visits.items():
            place = self._place._replace(status=status)
            for move, cells, round in self._choices[status]:
                self.flow.send(place, move, round.exits, _only(cells, seen))
            yield place, seen

    def choices(self, status: Status) -> list[_Choice]:
        if status not in self._choices:
            made = choices(self.flow.plan, self.flow.battle, self._place._replace(status=status))
            self._choices[status] = [
                _Choice(move, cells, self._board.round(status, move)) for move, cells in made
            ]
        return self._choices[status]


class _Strip:
    """Some rows of a stage, which nothing outside them will add to any more."""

    def __init__(self, stage: _Stage, rows: slice, waiting: dict[Status, Grid]) -> None:
        self.choices: dict[Status, list[_Choice]] = {}
        self._stage, self._rows = stage, rows
        self._shape = next(iter(waiting.values()))[rows].shape
        self._waiting, self._visits = _grids(self._shape), _grids(self._shape)
        self._waiting.update((status, grid[rows]) for status, grid in waiting.items())

    def settle(self) -> dict[Status, Grid]:
        """The number of rounds that are expected to begin in each cell."""
        sweeps = 0
        while self._sweep():
            sweeps += 1
            if sweeps == _ROUNDS_BEFORE_SUSPICION:
                self._collect_endless()
            if sweeps == MOST_ROUNDS:
                raise too_long()
        self._stage.flow.drop(sum(float(chances.sum()) for chances in self._waiting.values()))
        return self._visits

    def _sweep(self) -> bool:
        """Plays one round from each status. False once there was nothing to move."""
        moved, waiting = False, self._waiting
        negligible = self._stage.flow.negligible / max(1, len(waiting))
        for status in sorted(waiting):
            if waiting[status].sum() > negligible:
                moved, chances = True, waiting.pop(status)
                self._visits[status] += chances
                if status not in self.choices:
                    self.choices[status] = list(self._choices_here(status))
                for _move, cells, round in self.choices[status]:
                    chosen = _only(cells, chances)
                    for after, term in round.within:
                        term.push(chosen, waiting[after])
        return moved

    def _choices_here(self, status: Status) -> Iterator[_Choice]:
        for move, cells, round in self._stage.choices(status):
            if cells is None or cells[self._rows].all():
                yield _Choice(move, None, round)
            elif cells[self._rows].any():
                yield _Choice(move, cells[self._rows], round)

    def _collect_endless(self) -> None:
        """Takes out the chance that sits in cells from which no path leaves the strip."""
        trapped = _grids(self._shape)
        trapped.update((status, np.ones(self._shape)) for status in self.choices)
        left = -1
        while left != (left := sum(int(cells.sum()) for cells in trapped.values())):
            for status, made in self.choices.items():
                stays = np.zeros(self._shape)
                for _move, cells, round in made:
                    share = np.zeros(self._shape)
                    for after, term in round.within:
                        term.pull(trapped[after], share)
                    stays += _only(cells, share)
                trapped[status] = np.where(stays > 1 - 1e-13, 1.0, 0.0)
        for status, chances in self._waiting.items():
            if endless := float((chances * trapped[status]).sum()):
                self._stage.flow.endings[Ending.ENDLESS] += endless
                chances *= 1 - trapped[status]


def _grids(shape: tuple[int, ...]) -> dict[Status, Grid]:
    return defaultdict(lambda: np.zeros(shape))


def _only(cells: Cells | None, chances: Grid) -> Grid:
    return chances if cells is None else chances * cells
