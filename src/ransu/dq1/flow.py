"""The exact odds of a plan: chance is poured in at the start and followed until it runs out.

Whatever is too small to follow is counted, so the odds are bounded from both sides: each is at
least what was collected, and at most that plus `error`.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from ransu.chance import Distribution
from ransu.dq1.battle import Battle, Cells, Plan, choices
from ransu.dq1.matrices import Grid, Term
from ransu.dq1.state import Ending, Place, Status, Supplies
from ransu.errors import InputError
from ransu.wording import Wording

_ = Wording("dq1")

EXACT = 1e-10
MOST_ROUNDS = 20_000
_ROUNDS_BEFORE_SUSPICION = 200


@dataclass(frozen=True)
class Outcome:
    """`hp_left` is the hero's HP once it is over, with 0 for a defeat."""

    endings: Distribution[Ending]
    hp_left: Distribution[int]
    mean_rounds: float
    error: float


def odds(battle: Battle, plan: Plan, tolerance: float = EXACT) -> Outcome:
    """Settles one stage at a time, so that each is visited once however it is reached."""
    flow = _Flow(battle, plan, tolerance)
    while flow.stages:
        flow.settle_next_stage()
    return flow.outcome()


def rounds(battle: Battle, plan: Plan, most_cells: float = math.inf) -> Distribution[int] | None:
    """How many rounds it all takes. None if that means going over more than `most_cells`."""
    flow = _Flow(battle, plan, EXACT)
    ended: dict[int, float] = {}
    for number in range(1, MOST_ROUNDS):
        flow.endings.clear()
        most_cells -= flow.play_round()
        ended[number] = sum(flow.endings.values())
        if not flow.stages:
            return Distribution(ended)
        if most_cells < 0:
            break
    return None


class _Step(NamedTuple):
    """One term of one choice. It leads to `target`, or else to the term's ending."""

    cells: Cells | None
    term: Term
    supplies: Supplies
    target: Place | None

    def push(self, chances: Grid, into: Grid) -> None:
        self.term.push(chances if self.cells is None else chances * self.cells, into)


class _Routes(NamedTuple):
    loops: list[tuple[Place, _Step]]
    exits: list[_Step]


_Stage: TypeAlias = defaultdict[Place, Grid]


class _Flow:
    def __init__(self, battle: Battle, plan: Plan, tolerance: float) -> None:
        self.battle = battle
        self.plan = plan
        self.stages: dict[tuple[int, ...], _Stage] = {}
        self.endings: dict[Ending, float] = defaultdict(float)
        self._queue: list[tuple[int, ...]] = []
        self._hp_left = np.zeros(battle.fights[0].hero.hp + 1)
        self._rounds = 0.0
        self._tolerance = tolerance
        self._dropped = 0.0
        self._drops = 0
        hp = battle.boards[0].blank(Ending.WIN)
        hp[battle.hp - 1] = 1
        self._enter(battle.beginnings(), hp)

    @property
    def _negligible(self) -> float:
        """It shrinks with each drop, so that even a billion of them stay within the tolerance."""
        return self._tolerance / (self._drops + 32) / 20

    def outcome(self) -> Outcome:
        # An ending that only the dropped chance could have reached is still not impossible.
        least = math.ulp(0) if self._dropped else 0
        endings = {ending: max(chance, least) for ending, chance in self.endings.items()}
        hp_left = dict(enumerate(self._hp_left.tolist()))
        return Outcome(Distribution(endings), Distribution(hp_left), self._rounds, self._dropped)

    def play_round(self) -> int:
        """Moves everything on by one round. Returns the number of cells that this went over."""
        waiting = [entry for stage in self.stages.values() for entry in stage.items()]
        self.stages, self._queue = {}, []
        cells = 0
        for place, chances in waiting:
            if chances.sum() <= self._negligible:
                self._drop(chances)
                continue
            cells += chances.size
            for step in self._steps(place):
                self._take(step, place, chances)
        return cells

    def settle_next_stage(self) -> None:
        """Goes round within the stage until nothing is left, then lets go all that leaves it."""
        waiting = self.stages.pop(heapq.heappop(self._queue))
        visits = waiting.copy()
        visits.clear()
        routes: dict[Place, _Routes] = {}
        sweeps = 0
        while self._sweep(waiting, visits, routes):
            sweeps += 1
            if sweeps == _ROUNDS_BEFORE_SUSPICION:
                self._collect_endless(waiting, routes)
            if sweeps == MOST_ROUNDS:
                raise InputError(_("This fight runs past the limit of {n:,} rounds.", n=sweeps))
        for chances in waiting.values():
            self._drop(chances)
        for place, chances in visits.items():
            self._rounds += float(chances.sum())
            for step in routes[place].exits:
                self._take(step, place, chances)

    def _sweep(self, waiting: _Stage, visits: _Stage, routes: dict[Place, _Routes]) -> bool:
        """Plays one round from each place of a stage. False once there was nothing to move."""
        moved, negligible = False, self._negligible
        for place in sorted(waiting):
            if waiting[place].sum() > negligible:
                moved, chances = True, waiting.pop(place)
                visits[place] += chances
                if place not in routes:
                    routes[place] = self._routes(place)
                for target, step in routes[place].loops:
                    step.push(chances, waiting[target])
        return moved

    def _collect_endless(self, waiting: _Stage, routes: dict[Place, _Routes]) -> None:
        """Takes out the chance that sits in cells from which no path leaves the stage."""
        board = self.battle.boards[next(iter(routes)).fight]
        free = {place: np.zeros(board.shape) for place in routes}
        found = -1
        while found < (found := sum(int(cells.sum()) for cells in free.values())):
            for place, (loops, exits) in routes.items():
                ways = [(step, board.blank(step.term.after) + 1) for step in exits]
                ways += [(step, free.get(to, np.ones(board.shape))) for to, step in loops]
                for step, beyond in ways:
                    step.term.pull(beyond, out := np.zeros(board.shape))
                    free[place][out > 0 if step.cells is None else (out > 0) & step.cells] = 1
        for place in waiting.keys() & free.keys():
            if trapped := float((waiting[place] * (1 - free[place])).sum()):
                self.endings[Ending.ENDLESS] += trapped
                waiting[place] *= free[place]

    def _routes(self, place: Place) -> _Routes:
        routes, here = _Routes([], []), self.battle.stage(place)
        for step in self._steps(place):
            if step.target and self.battle.stage(step.target) == here:
                routes.loops.append((step.target, step))
            else:
                routes.exits.append(step)
        return routes

    def _steps(self, place: Place) -> Iterator[_Step]:
        for move, cells in choices(self.plan, self.battle, place):
            for term in self.battle.boards[place.fight].terms(place.status, move):
                left = place.supplies.after(move) if move and term.paid else place.supplies
                target = None
                if isinstance(term.after, Status):
                    target = Place(place.fight, place.so_far, left, term.after)
                yield _Step(cells, term, left, target)

    def _take(self, step: _Step, place: Place, chances: Grid) -> None:
        if step.target:
            step.push(chances, self._grid(step.target))
            return
        ending = step.term.after
        assert isinstance(ending, Ending)
        step.push(chances, hp := self.battle.boards[place.fight].blank(ending))
        if sequels := self.battle.sequels(place, ending, step.supplies):
            self._enter(sequels, hp)
            return
        self.endings[place.verdict(ending)] += float(hp.sum())
        self._hp_left[slice(1) if ending == Ending.LOSE else slice(1, None)] += hp[:, 0]

    def _enter(self, entries: list[tuple[float, Place]], hp: Grid) -> None:
        for chance, place in entries:
            self._grid(place)[:] += chance * hp * self.battle.boards[place.fight].starting_hp()

    def _grid(self, place: Place) -> Grid:
        """The chances that are waiting at a place."""
        order = tuple([-part for part in self.battle.stage(place)])
        if order not in self.stages:
            shape = self.battle.boards[place.fight].shape
            self.stages[order] = defaultdict(lambda: np.zeros(shape))
            heapq.heappush(self._queue, order)
        return self.stages[order][place]

    def _drop(self, chances: Grid) -> None:
        self._dropped += float(chances.sum())
        self._drops += 1
