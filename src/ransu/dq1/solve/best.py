"""Best play: what every move is worth in every state, worked back from the end of the fight.

The hero is taken to see the monster's MP, and its HP as the transition table has it.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ransu.chance import Probability
from ransu.dq1.data.tables import Move
from ransu.dq1.rules.round import openings
from ransu.dq1.rules.state import Ending, FightState, Goal, RoundState, Supplies
from ransu.dq1.solve.battle import Battle, Choices
from ransu.dq1.solve.evaluate import MOST_ROUNDS, too_long
from ransu.dq1.solve.matrices import Grid
from ransu.dq1.solve.space import Space, moves_at
from ransu.dq1.solve.transitions import Round, TransitionTable
from ransu.job import Job

TIE = 1e-13
_SETTLED = 1e-13
_MARGIN = 1e-12
_ROUNDING = 2e-15
_STEPS_PER_DOUBLING = 5
_REGRETS = np.append(0, TIE * 2 ** (np.arange(1, 256) / _STEPS_PER_DOUBLING))
_QUIET_STATES = 3_000_000

_Key = tuple[int, Supplies, FightState]


class StoppedError(Exception):
    """The job was stopped before best play was known."""


@dataclass
class Solution:
    """The best move in every state. The `chance` of the goal is at most `error` too low.

    `now` is the chance after each move in the first ordinary round.
    """

    spaces: Sequence[Space]
    chance: Probability = Probability(0)
    error: float = 0.0
    now: dict[Move, Probability] = field(default_factory=dict)
    # A byte for each move in each cell is enough to play by and to fit rules to, and it deflates.
    _regrets: dict[_Key, bytes] = field(default_factory=dict)

    def choose(self, round_state: RoundState) -> Choices:
        moves = self.moves(round_state)
        if len(moves) == 1:
            return [(moves[0], None)]
        choices, undecided = [], np.ones(self.spaces[round_state.fight].table.shape, dtype=bool)
        for move, codes in zip(moves, self._codes(round_state), strict=True):
            if (cells := undecided & (codes == 0)).any():
                choices.append((move, cells))
                undecided ^= cells
        return choices

    def moves(self, round_state: RoundState) -> list[Move]:
        return moves_at(
            self.spaces[round_state.fight].menu, round_state.supplies, round_state.state
        )

    def regrets(self, round_state: RoundState) -> Grid:
        """Roughly how much each of `moves` gives away in each cell. The best have 0."""
        return _REGRETS.take(self._codes(round_state))

    def remember(self, key: _Key, worths: Grid, best: Grid) -> None:
        regrets = np.maximum((best - worths).astype(np.float32) / np.float32(TIE), 1)
        codes = np.ceil(np.log2(regrets) * _STEPS_PER_DOUBLING).astype(np.uint8)
        self._regrets[key] = zlib.compress(codes.tobytes(), 1)

    def _codes(self, round_state: RoundState) -> NDArray[np.uint8]:
        space = self.spaces[round_state.fight]
        key = (
            round_state.fight,
            space.counted(round_state.supplies, round_state.state),
            round_state.state,
        )
        codes = np.frombuffer(zlib.decompress(self._regrets[key]), np.uint8)
        return codes.reshape(-1, *space.table.shape)


def solve_best(
    battle: Battle, spaces: Sequence[Space], goal: Goal, job: Job, playable: bool = True
) -> Solution:
    """Unless it is to be `playable`, only its chances are kept."""
    best = Solution(spaces)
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
        best: Solution,
        goal: Goal,
        later: Mapping[Supplies, _Value] | None,
        playable: bool,
    ) -> None:
        self.on_entry: dict[Supplies, _Value] = {}
        self._battle, self._number, self._best = battle, number, best
        self._goal, self._later, self._playable = goal, later, playable
        self._space = best.spaces[number]
        self._table = self._space.table
        self._openings = openings(self._table.fight, None if number else battle.state)
        self._values: dict[Supplies, dict[FightState, _Value]] = defaultdict(dict)
        self._success = _Value(self._table.blank(Ending.WIN) + 1, 0)

    def solve_layer(self, supplies: Supplies) -> None:
        """Every state with these supplies. All layers with fewer must have been solved."""
        enters = self._number > 0 or supplies == self._battle.supplies
        for states in self._space.stages:
            counted = self._space.counted(supplies, states[0])
            if states[0] not in self._values[counted] and (enters or not states[0].opening):
                self._solve_stage(counted, states)
        if enters:
            entries = [(p, self._value(state, supplies)) for p, state in self._openings]
            worth = sum(p * value.worth @ self._table.starting_hp for p, value in entries)
            error = max(value.error for _p, value in entries)
            self.on_entry[supplies] = _Value(np.reshape(worth, (-1, 1)), error)
        out_of_reach = supplies.mp - max(move.mp for move in self._space.menu)
        for old in [old for old in self._values if 0 < old.mp < out_of_reach]:
            del self._values[old]

    def _solve_stage(self, supplies: Supplies, states: Sequence[FightState]) -> None:
        moves = {state: self._moves(supplies, state) for state in states}
        stage = _StageValues(self._table, moves)
        error = 0.0
        for state in states:
            for move, round, worth in zip(moves[state], *stage.of(state), strict=True):
                for term in round.exits:
                    left = supplies.after(move) if move and term.paid else supplies
                    if isinstance(term.after, FightState) or self._goal.is_met_by(term.after):
                        value = self._value(term.after, left)
                        term.pull(value.worth, worth)
                        error = max(error, value.error)
        error += sum(stage.settle(strip) for strip in range(len(self._table.strips)))
        for state in states:
            self._values[supplies][state] = _Value(stage.best[state], error)
            if state.hero_chooses:
                self._record(supplies, state, stage.worths[state], stage.best[state])

    def _moves(self, supplies: Supplies, state: FightState) -> Sequence[Move | None]:
        return moves_at(self._space.menu, supplies, state) if state.hero_chooses else [None]

    def _value(self, after: FightState | Ending, supplies: Supplies) -> _Value:
        if isinstance(after, FightState):
            return self._values[self._space.counted(supplies, after)][after]
        return self._later[supplies] if self._later else self._success

    def _record(self, supplies: Supplies, state: FightState, worths: Grid, best: Grid) -> None:
        if self._playable and len(worths) > 1:
            self._best.remember((self._number, supplies, state), worths, best)
        start = self._space.counted(self._battle.supplies, state)
        if (self._number, supplies, state) == (0, start, self._openings[0][1]):
            chances = worths[:, self._battle.hp - 1] @ self._table.starting_hp
            moves = moves_at(self._space.menu, supplies, state)
            self._best.now = dict(zip(moves, map(_probability, chances.tolist()), strict=True))


class _StageValues:
    """States that can lead to each other. `worths` has a grid for each move of each."""

    def __init__(
        self, table: TransitionTable, moves: Mapping[FightState, Sequence[Move | None]]
    ) -> None:
        self._strips = table.strips
        self._rounds = {s: [table.round(s, move) for move in moves[s]] for s in moves}
        self.worths = {state: np.zeros((len(moves[state]), *table.shape)) for state in moves}
        self.best = {state: np.zeros(table.shape) for state in moves}

    def of(self, state: FightState) -> tuple[list[Round], Grid]:
        return self._rounds[state], self.worths[state]

    def settle(self, strip: int) -> float:
        """Solves a strip, given those below it. Returns how far below the truth it can be.

        Sweeps from zero rise toward the truth. Values that no sweep can raise are at or above it,
        so a little is added, and they are swept again until that is so.
        """
        rows = self._strips[strip]
        for state in self._rounds:
            for round, worth in zip(*self.of(state), strict=True):
                for after, term in round.across[strip]:
                    term.pull(self.best[after], worth[rows])
        lower = {state: best[rows] for state, best in self.best.items()}
        rise, worths = self._sweep_until(_SETTLED, rows, lower)
        gap = 0.0
        if rise:
            upper = {state: values + _MARGIN for state, values in lower.items()}
            self._sweep_until(_ROUNDING, rows, upper)
            gap = max(float((upper[state] - lower[state]).max()) for state in lower)
        for state, worth in worths.items():
            self.worths[state][:, rows] = worth
        return gap

    def _sweep_until(
        self, most_rise: float, rows: slice, values: dict[FightState, Grid]
    ) -> tuple[float, dict[FightState, Grid]]:
        """Improves `values` in place. Returns the last rise, and the worths that gave it."""
        worths: dict[FightState, Grid] = {}
        risen = dict.fromkeys(values, 1.0)
        for _sweep in range(MOST_ROUNDS):
            for state in values:
                if state in worths and not any(risen[after] for after in self._next(state)):
                    risen[state] = 0
                    continue
                worths[state] = self._worths(state, rows, values)
                best = worths[state].max(axis=0)
                risen[state] = max(0.0, float((best - values[state]).max()))
                values[state][:] = best
            if (rise := max(risen.values())) <= most_rise:
                return rise, worths
        raise too_long()

    def _next(self, state: FightState) -> Iterator[FightState]:
        return (after for round in self._rounds[state] for after, _term in round.within)

    def _worths(self, state: FightState, rows: slice, values: Mapping[FightState, Grid]) -> Grid:
        worths = self.worths[state][:, rows].copy()
        for round, worth in zip(self._rounds[state], worths, strict=True):
            for after, term in round.within:
                term.pull(values[after], worth)
        return worths
