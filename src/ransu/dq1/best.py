"""Best play: what every move is worth in every state, worked back from the end of the fight.

The hero is taken to see the monster's MP, and its HP as the board has it.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ransu.chance import Probability
from ransu.dq1.battle import Battle, Choices
from ransu.dq1.board import Board, Round
from ransu.dq1.flow import MOST_ROUNDS, too_long
from ransu.dq1.matrices import Grid
from ransu.dq1.round import openings
from ransu.dq1.space import Space, moves_at
from ransu.dq1.state import Ending, Goal, Place, Status, Supplies
from ransu.dq1.tables import Move
from ransu.job import Job

TIE = 1e-13
_SETTLED = 1e-13
_MARGIN = 1e-12
_ROUNDING = 2e-15
_STEPS_PER_DOUBLING = 5
_REGRETS = np.append(0, TIE * 2 ** (np.arange(1, 256) / _STEPS_PER_DOUBLING))
_QUIET_STATES = 3_000_000

_Key = tuple[int, Supplies, Status]


class StoppedError(Exception):
    """The job was stopped before best play was known."""


@dataclass
class BestPlay:
    """A plan. Its `chance` of reaching the goal is at most `error` below the true best.

    `now` is the chance after each move in the first ordinary round.
    """

    spaces: Sequence[Space]
    chance: Probability = Probability(0)
    error: float = 0.0
    now: dict[Move, Probability] = field(default_factory=dict)
    # A byte for each move in each cell is enough to play by and to fit rules to, and it deflates.
    _regrets: dict[_Key, bytes] = field(default_factory=dict)

    def choose(self, battle: Battle, place: Place) -> Choices:
        moves = self.moves(place)
        if len(moves) == 1:
            return [(moves[0], None)]
        choices, undecided = [], np.ones(battle.boards[place.fight].shape, dtype=bool)
        for move, codes in zip(moves, self._codes(place), strict=True):
            if (cells := undecided & (codes == 0)).any():
                choices.append((move, cells))
                undecided ^= cells
        return choices

    def moves(self, place: Place) -> list[Move]:
        return moves_at(self.spaces[place.fight].menu, place.supplies, place.status)

    def regrets(self, place: Place) -> Grid:
        """Roughly how much each of `moves` gives away in each cell. The best have 0."""
        return _REGRETS.take(self._codes(place))

    def remember(self, key: _Key, worths: Grid, best: Grid) -> None:
        regrets = np.maximum((best - worths).astype(np.float32) / np.float32(TIE), 1)
        codes = np.ceil(np.log2(regrets) * _STEPS_PER_DOUBLING).astype(np.uint8)
        self._regrets[key] = zlib.compress(codes.tobytes(), 1)

    def _codes(self, place: Place) -> NDArray[np.uint8]:
        space = self.spaces[place.fight]
        key = (place.fight, space.counted(place.supplies, place.status), place.status)
        codes = np.frombuffer(zlib.decompress(self._regrets[key]), np.uint8)
        return codes.reshape(-1, *space.board.shape)


def best_play(
    battle: Battle, spaces: Sequence[Space], goal: Goal, job: Job, playable: bool = True
) -> BestPlay:
    """Unless it is to be `playable`, only its chances are kept."""
    best = BestPlay(spaces)
    total, done = sum(space.size for space in best.spaces), 0.0
    later: Mapping[Supplies, _Value] | None = None
    for number, space in reversed(list(enumerate(best.spaces))):
        solver = _Solver(battle, number, best, goal, later, playable)
        for supplies in space.layers:
            solver.solve_layer(supplies)
            done += space.size / len(space.layers)
            if total > _QUIET_STATES:
                job.progress(done, total)
            if job.stopped:
                raise StoppedError
        later = solver.on_entry
    assert later
    worth, best.error = later[battle.supplies]
    best.chance = _probability(float(worth[battle.hp - 1, 0]))
    return best


def _probability(worth: float) -> Probability:
    """A sum of floats can reach 1 while a little risk is left, so certainty is never claimed."""
    return Probability.share(worth, max(1 - worth, _ROUNDING))


class _Value(NamedTuple):
    """The true worth of each cell is between `worth` and `worth + error`."""

    worth: Grid
    error: float


class _Solver:
    """One fight. `later` is what the next fight is worth, by supplies and the hero's HP."""

    def __init__(
        self,
        battle: Battle,
        number: int,
        best: BestPlay,
        goal: Goal,
        later: Mapping[Supplies, _Value] | None,
        playable: bool,
    ) -> None:
        self.on_entry: dict[Supplies, _Value] = {}
        self._battle, self._number, self._best = battle, number, best
        self._goal, self._later, self._playable = goal, later, playable
        self._space = best.spaces[number]
        self._board = self._space.board
        self._openings = openings(self._board.fight, None if number else battle.status)
        self._values: dict[Supplies, dict[Status, _Value]] = defaultdict(dict)
        self._success = _Value(self._board.blank(Ending.WIN) + 1, 0)

    def solve_layer(self, supplies: Supplies) -> None:
        """Every status with these supplies. All layers with fewer must have been solved."""
        enters = self._number > 0 or supplies == self._battle.supplies
        for statuses in self._space.stages:
            counted = self._space.counted(supplies, statuses[0])
            if statuses[0] not in self._values[counted] and (enters or not statuses[0].opening):
                self._solve_stage(counted, statuses)
        if enters:
            entries = [(p, self._value(status, supplies)) for p, status in self._openings]
            worth = sum(p * value.worth @ self._board.starting_hp for p, value in entries)
            error = max(value.error for _p, value in entries)
            self.on_entry[supplies] = _Value(np.reshape(worth, (-1, 1)), error)
        out_of_reach = supplies.mp - max(move.mp for move in self._space.menu)
        for old in [old for old in self._values if 0 < old.mp < out_of_reach]:
            del self._values[old]

    def _solve_stage(self, supplies: Supplies, statuses: Sequence[Status]) -> None:
        moves = {status: self._moves(supplies, status) for status in statuses}
        stage = _Stage(self._board, moves)
        error = 0.0
        for status in statuses:
            for move, round, worth in zip(moves[status], *stage.of(status), strict=True):
                for term in round.exits:
                    left = supplies.after(move) if move and term.paid else supplies
                    if isinstance(term.after, Status) or self._goal.is_met_by(term.after):
                        value = self._value(term.after, left)
                        term.pull(value.worth, worth)
                        error = max(error, value.error)
        error += sum(stage.settle(strip) for strip in range(len(self._board.strips)))
        for status in statuses:
            self._values[supplies][status] = _Value(stage.best[status], error)
            if status.hero_chooses:
                self._record(supplies, status, stage.worths[status], stage.best[status])

    def _moves(self, supplies: Supplies, status: Status) -> Sequence[Move | None]:
        return moves_at(self._space.menu, supplies, status) if status.hero_chooses else [None]

    def _value(self, after: Status | Ending, supplies: Supplies) -> _Value:
        if isinstance(after, Status):
            return self._values[self._space.counted(supplies, after)][after]
        return self._later[supplies] if self._later else self._success

    def _record(self, supplies: Supplies, status: Status, worths: Grid, best: Grid) -> None:
        if self._playable and len(worths) > 1:
            self._best.remember((self._number, supplies, status), worths, best)
        start = self._space.counted(self._battle.supplies, status)
        if (self._number, supplies, status) == (0, start, self._openings[0][1]):
            chances = worths[:, self._battle.hp - 1] @ self._board.starting_hp
            moves = moves_at(self._space.menu, supplies, status)
            self._best.now = dict(zip(moves, map(_probability, chances.tolist()), strict=True))


class _Stage:
    """Statuses that can lead to each other. `worths` has a grid for each move of each."""

    def __init__(self, board: Board, moves: Mapping[Status, Sequence[Move | None]]) -> None:
        self._strips = board.strips
        self._rounds = {s: [board.round(s, move) for move in moves[s]] for s in moves}
        self.worths = {status: np.zeros((len(moves[status]), *board.shape)) for status in moves}
        self.best = {status: np.zeros(board.shape) for status in moves}

    def of(self, status: Status) -> tuple[list[Round], Grid]:
        return self._rounds[status], self.worths[status]

    def settle(self, strip: int) -> float:
        """Solves a strip, given those below it. Returns how far below the truth it can be.

        Sweeps from zero rise toward the truth. Values that no sweep can raise are at or above it,
        so a little is added, and they are swept again until that is so.
        """
        rows = self._strips[strip]
        for status in self._rounds:
            for round, worth in zip(*self.of(status), strict=True):
                for after, term in round.across[strip]:
                    term.pull(self.best[after], worth[rows])
        lower = {status: best[rows] for status, best in self.best.items()}
        rise, worths = self._sweep_until(_SETTLED, rows, lower)
        gap = 0.0
        if rise:
            upper = {status: values + _MARGIN for status, values in lower.items()}
            self._sweep_until(_ROUNDING, rows, upper)
            gap = max(float((upper[status] - lower[status]).max()) for status in lower)
        for status, worth in worths.items():
            self.worths[status][:, rows] = worth
        return gap

    def _sweep_until(
        self, most_rise: float, rows: slice, values: dict[Status, Grid]
    ) -> tuple[float, dict[Status, Grid]]:
        """Improves `values` in place. Returns the last rise, and the worths that gave it."""
        worths: dict[Status, Grid] = {}
        risen = dict.fromkeys(values, 1.0)
        for _sweep in range(MOST_ROUNDS):
            for status in values:
                if status in worths and not any(risen[after] for after in self._next(status)):
                    risen[status] = 0
                    continue
                worths[status] = self._worths(status, rows, values)
                best = worths[status].max(axis=0)
                risen[status] = max(0.0, float((best - values[status]).max()))
                values[status][:] = best
            if (rise := max(risen.values())) <= most_rise:
                return rise, worths
        raise too_long()

    def _next(self, status: Status) -> Iterator[Status]:
        return (after for round in self._rounds[status] for after, _term in round.within)

    def _worths(self, status: Status, rows: slice, values: Mapping[Status, Grid]) -> Grid:
        worths = self.worths[status][:, rows].copy()
        for round, worth in zip(self._rounds[status], worths, strict=True):
            for after, term in round.within:
                term.pull(values[after], worth)
        return worths
