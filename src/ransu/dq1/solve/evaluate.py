"""The exact odds of a plan, found by pushing probability forward from the first round.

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
from ransu.dq1.data.tables import Move
from ransu.dq1.rules.state import Ending, FightState, Goal, RoundState
from ransu.dq1.rules.strategy_rule import Cells
from ransu.dq1.solve.battle import Battle, Plan, choices
from ransu.dq1.solve.matrices import Grid, Term
from ransu.dq1.solve.transitions import Round
from ransu.errors import InputError
from ransu.i18n import Wording

_ = Wording("dq1")

EXACT = 1e-10
MOST_ROUNDS = 20_000
_ROUNDS_BEFORE_ENDLESS_CHECK = 200
_WORK_PER_GRID = 5_000
_FIRST_SHARE = 16

# Called for each state, with the number of rounds that are expected to begin in each of its cells.
Watcher: TypeAlias = Callable[[RoundState, Grid], None]


@dataclass(frozen=True)
class Evaluation:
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
) -> Evaluation:
    """Settles one stage at a time, so that each is visited once however it is reached."""
    flow = _Flow(battle, plan, tolerance)
    mean_rounds, work = 0.0, 0
    while flow.stages:
        stage = _StageFlow(flow, flow.next_stage())
        for round_state, visits in stage.settle():
            mean_rounds += float(visits.sum())
            work += visits.size + _WORK_PER_GRID
            if watcher:
                watcher(round_state, visits)
    # An ending that only the dropped chance could have reached is still not impossible.
    least = math.ulp(0) if flow.dropped else 0
    endings = Distribution({ending: max(p, least) for ending, p in flow.endings.items()})
    hp_left = Distribution(dict(enumerate(flow.hp_left.tolist())))
    return Evaluation(endings, hp_left, mean_rounds, flow.dropped, work)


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
    """The chance that is waiting in each state, and all that has come to an end."""

    def __init__(self, battle: Battle, plan: Plan, tolerance: float) -> None:
        self.battle = battle
        self.plan = plan
        self.stages: dict[tuple[int, ...], dict[RoundState, Grid]] = {}
        self.endings: dict[Ending, float] = defaultdict(float)
        self.hp_left = np.zeros(battle.fights[0].hero.hp + 1)
        self.dropped = 0.0
        self._drops = 0
        self._tolerance = tolerance
        self._queue: list[tuple[int, ...]] = []
        hp = battle.tables[0].blank(Ending.WIN)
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

    def next_stage(self) -> dict[RoundState, Grid]:
        return self.stages.pop(heapq.heappop(self._queue))

    def play_round(self) -> None:
        waiting = [entry for stage in self.stages.values() for entry in stage.items()]
        self.stages, self._queue = {}, []
        for round_state, chances in waiting:
            if (total := float(chances.sum())) <= self.negligible:
                self.drop(total)
                continue
            for move, cells in choices(self.plan, self.battle, round_state):
                terms = self.battle.tables[round_state.fight].terms(round_state.state, move)
                self.send(round_state, move, terms, _only(cells, chances))

    def send(
        self, round_state: RoundState, move: Move | None, terms: list[Term], chances: Grid
    ) -> None:
        """Passes on the chances that make a move, to later states or to the endings."""
        for term in terms:
            left = round_state.supplies.after(move) if move and term.paid else round_state.supplies
            if isinstance(term.after, FightState):
                term.push(
                    chances,
                    self._grid(RoundState(round_state.fight, round_state.so_far, left, term.after)),
                )
                continue
            term.push(chances, hp := self.battle.tables[round_state.fight].blank(term.after))
            if next_fight := self.battle.next_fight(round_state, term.after, left):
                self._enter(next_fight, hp)
            else:
                self.endings[round_state.verdict(term.after)] += float(hp.sum())
                self.hp_left[slice(1) if term.after == Ending.LOSE else slice(1, None)] += hp[:, 0]

    def _enter(self, entries: list[tuple[float, RoundState]], hp: Grid) -> None:
        for chance, round_state in entries:
            columns = self.battle.tables[round_state.fight].starting_hp
            [used] = columns.nonzero()
            self._grid(round_state)[:, used] += chance * hp * columns[used]

    def _grid(self, round_state: RoundState) -> Grid:
        order = tuple([-part for part in self.battle.stage(round_state)])
        if order not in self.stages:
            shape = self.battle.tables[round_state.fight].shape
            self.stages[order] = defaultdict(lambda: np.zeros(shape))
            heapq.heappush(self._queue, order)
        return self.stages[order][round_state]


class _Choice(NamedTuple):
    move: Move | None
    cells: Cells | None
    round: Round


class _StageFlow:
    """Round states that can lead to each other. They differ only in their `state`."""

    def __init__(self, flow: _Flow, waiting: dict[RoundState, Grid]) -> None:
        self.flow = flow
        self._round_state = next(iter(waiting))
        self._table = flow.battle.tables[self._round_state.fight]
        self._waiting = _grids(self._table.shape)
        self._waiting.update((round_state.state, grid) for round_state, grid in waiting.items())
        self._choices: dict[FightState, list[_Choice]] = {}

    def settle(self) -> Iterator[tuple[RoundState, Grid]]:
        """Goes round within the stage until nothing is left, then lets go all that leaves it."""
        visits = _grids(self._table.shape)
        for number, rows in reversed(list(enumerate(self._table.strips))):
            strip = _Strip(self, rows, self._waiting)
            for state, seen in strip.settle().items():
                visits[state][rows] = seen
                for _move, cells, round in strip.choices[state]:
                    for after, term in round.across[number]:
                        term.push(_only(cells, seen), self._waiting[after])
        for state, seen in visits.items():
            round_state = self._round_state._replace(state=state)
            for move, cells, round in self._choices[state]:
                self.flow.send(round_state, move, round.exits, _only(cells, seen))
            yield round_state, seen

    def choices(self, state: FightState) -> list[_Choice]:
        if state not in self._choices:
            made = choices(
                self.flow.plan, self.flow.battle, self._round_state._replace(state=state)
            )
            self._choices[state] = [
                _Choice(move, cells, self._table.round(state, move)) for move, cells in made
            ]
        return self._choices[state]


class _Strip:
    """Some rows of a stage, which nothing outside them will add to any more."""

    def __init__(self, stage: _StageFlow, rows: slice, waiting: dict[FightState, Grid]) -> None:
        self.choices: dict[FightState, list[_Choice]] = {}
        self._stage, self._rows = stage, rows
        self._shape = next(iter(waiting.values()))[rows].shape
        self._waiting, self._visits = _grids(self._shape), _grids(self._shape)
        self._waiting.update((state, grid[rows]) for state, grid in waiting.items())

    def settle(self) -> dict[FightState, Grid]:
        """The number of rounds that are expected to begin in each cell."""
        sweeps = 0
        while self._sweep():
            sweeps += 1
            if sweeps == _ROUNDS_BEFORE_ENDLESS_CHECK:
                self._collect_endless()
            if sweeps == MOST_ROUNDS:
                raise too_long()
        self._stage.flow.drop(sum(float(chances.sum()) for chances in self._waiting.values()))
        return self._visits

    def _sweep(self) -> bool:
        """Plays one round from each state. False once there was nothing to move."""
        moved, waiting = False, self._waiting
        negligible = self._stage.flow.negligible / max(1, len(waiting))
        for state in sorted(waiting):
            if waiting[state].sum() > negligible:
                moved, chances = True, waiting.pop(state)
                self._visits[state] += chances
                if state not in self.choices:
                    self.choices[state] = list(self._choices_here(state))
                for _move, cells, round in self.choices[state]:
                    chosen = _only(cells, chances)
                    for after, term in round.within:
                        term.push(chosen, waiting[after])
        return moved

    def _choices_here(self, state: FightState) -> Iterator[_Choice]:
        for move, cells, round in self._stage.choices(state):
            if cells is None or cells[self._rows].all():
                yield _Choice(move, None, round)
            elif cells[self._rows].any():
                yield _Choice(move, cells[self._rows], round)

    def _collect_endless(self) -> None:
        """Takes out the chance that sits in cells from which no path leaves the strip."""
        trapped = _grids(self._shape)
        trapped.update((state, np.ones(self._shape)) for state in self.choices)
        left = -1
        while left != (left := sum(int(cells.sum()) for cells in trapped.values())):
            for state, made in self.choices.items():
                stays = np.zeros(self._shape)
                for _move, cells, round in made:
                    share = np.zeros(self._shape)
                    for after, term in round.within:
                        term.pull(trapped[after], share)
                    stays += _only(cells, share)
                trapped[state] = np.where(stays > 1 - 1e-13, 1.0, 0.0)
        for state, chances in self._waiting.items():
            if endless := float((chances * trapped[state]).sum()):
                self._stage.flow.endings[Ending.ENDLESS] += endless
                chances *= 1 - trapped[state]


def _grids(shape: tuple[int, ...]) -> dict[FightState, Grid]:
    return defaultdict(lambda: np.zeros(shape))


def _only(cells: Cells | None, chances: Grid) -> Grid:
    return chances if cells is None else chances * cells
