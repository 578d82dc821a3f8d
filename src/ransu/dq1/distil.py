"""Best play boiled down to a few lines that a runner can memorise.

Each move gives something away in each state: its regret. Weighed by how often the states come up,
regrets say what any policy would cost, without solving it. So lines are added greedily while
they pay for themselves. A policy strays into states that best play avoids, so those are weighed
too and the lines fitted again. The candidate with the best odds is kept.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from ransu.dq1 import flow
from ransu.dq1.battle import Battle, Plan
from ransu.dq1.best import BestPlay
from ransu.dq1.matrices import Cells, Grid
from ransu.dq1.policy import ASLEEP, AWAKE, JUST_ASLEEP, Line, Policy, Span
from ransu.dq1.state import Goal, Place, Status
from ransu.dq1.tables import Move

_MOST_LINES = 6
_MOST_LINES_A_ROUND = 3
# A line must win this share of what best play gains over the plain move, and a condition half that.
_PRICE = 0.004
_ROUGHLY = 0.1
_MOST_DAMAGE_MARKS = 40


class _Sight(NamedTuple):
    """What a policy can tell apart, besides the two HP values."""

    status: Status
    moves: tuple[Move, ...]


class _Regrets:
    """Watches plans being played, and adds up what each move would give away along the way."""

    def __init__(self, battle: Battle, best: BestPlay) -> None:
        self.battle = battle
        self.best = best
        # Only what is common enough to move a mark is worth following.
        self.tolerance = max(_ROUGHLY * min(best.chance.p, 1 - best.chance.p), flow.EXACT)
        self.tallies: list[dict[_Sight, Grid]] = [{} for _fight in battle.fights]

    def watch(self, plan: Plan) -> flow.Outcome:
        return flow.odds(self.battle, plan, self.tolerance, self._add)

    def _add(self, place: Place, visits: Grid) -> None:
        status, moves = place.status, tuple(self.best.moves(place))
        if not status.hero_chooses or len(moves) == 1 or visits.sum() < self.tolerance / 1000:
            return
        by_damage = (self.best.regrets(place) * visits)[..., ::-1]
        tally = np.add.reduceat(by_damage, self.damage_marks(place.fight), axis=2)
        seen = Status(
            phase=status.phase,
            monster_asleep=min(status.monster_asleep, JUST_ASLEEP.high + 1),
            monster_sealed=status.monster_sealed,
        )
        tallies = self.tallies[place.fight]
        tallies[_Sight(seen, moves)] = tallies.get(_Sight(seen, moves), 0) + tally

    def damage_marks(self, number: int) -> list[int]:
        """0, and the round totals of damage dealt that a line may name: late in the fight only."""
        fight = self.battle.fights[number]
        hp = fight.monster.hp
        step = next(step for step in (1, 2, 5, 10, 25) if hp <= step * _MOST_DAMAGE_MARKS)
        late = (mark for mark in range(step, hp, step) if 3 * mark >= hp)
        return [0] if fight.monster_heals else [0, *late]


def distil(battle: Battle, best: BestPlay, plain: Policy, goal: Goal) -> Policy:
    """`plain` is the policy with no lines."""
    scores = {plain: flow.odds(battle, plain).chance(goal).p}
    price = max(_PRICE * (best.chance.p - scores[plain]), flow.EXACT)
    regrets = _Regrets(battle, best)

    def fit() -> Policy:
        lines = (_lines(regrets, n, plain.otherwise, price) for n in range(len(battle.fights)))
        return Policy(tuple(chain(*lines)), plain.otherwise)

    regrets.watch(best)
    draft = fit()
    scores[draft] = regrets.watch(draft).chance(goal).p
    if (refined := fit()) not in scores:
        scores[refined] = flow.odds(battle, refined, regrets.tolerance).chance(goal).p
    return max(scores, key=lambda policy: scores[policy] - price * len(policy.lines))


def _lines(regrets: _Regrets, number: int, otherwise: Move, price: float) -> list[Line]:
    """Against a rotation, a set of marks for each round is tried as well as one for all."""
    tallies, length = regrets.tallies[number], len(regrets.battle.fights[number].monster.rotation)
    anywhere = Line(otherwise, number + 1 if len(regrets.tallies) > 1 else None)
    if not tallies:
        return []
    whole = _Fit(regrets, number, anywhere, price)
    by_round: list[Line] = []
    for phase in sorted({sight.status.phase for sight in tallies}) if length > 1 else ():
        scope = replace(anywhere, round=phase + 1, of=length)
        by_round += _Fit(regrets, number, scope, price).lines(_MOST_LINES_A_ROUND)
    return min(whole.lines(_MOST_LINES), whole.shared(by_round), key=whole.cost)


class _Fit:
    """The lines for one fight, or one round of it. `scope` says which, and has the plain move.

    Arrays run over sights, the hero's HP and the damage dealt.
    """

    def __init__(self, regrets: _Regrets, number: int, scope: Line, price: float) -> None:
        fight = regrets.battle.fights[number]
        tallies = {
            sight: tally
            for sight, tally in regrets.tallies[number].items()
            if scope.round in (None, sight.status.phase + 1)
        }
        self._sights = list(tallies)
        self._axes = range(1, fight.hero.hp + 1), regrets.damage_marks(number)
        self._otherwise, self._price = scope.move, price
        blank = np.zeros(tuple(map(len, self._axes)))
        self._regrets = {
            move: np.array(
                [t[s.moves.index(move)] if move in s.moves else blank for s, t in tallies.items()]
            )
            for move in regrets.best.spaces[number].menu
            if move == scope.move or not fight.is_idle(move)
        }
        self._reaches: dict[Line, Cells] = {}
        sleeps = any(sight.status.monster_asleep for sight in tallies)
        states = (None, AWAKE, ASLEEP, JUST_ASLEEP) if sleeps else (None,)
        self._scopes = [replace(scope, monster_asleep=state) for state in states]
        if any(sight.status.monster_sealed for sight in tallies):
            self._scopes += (replace(scope, monster_sealed=sealed) for sealed in (False, True))

    def lines(self, most: int) -> list[Line]:
        lines: list[Line] = []
        before = None
        while lines != before:
            before = lines
            if len(lines) < most:
                lines = self._cheapest(lines, self._extended(lines))
            # Taking a line out and putting the best one in moves its marks to suit the others.
            for line in lines:
                others = [other for other in lines if other is not line]
                lines = self._cheapest(lines, others, self._extended(others))
        return lines

    def shared(self, by_round: list[Line]) -> list[Line]:
        """The lines, with any that can serve for every round and spare others made to."""
        lines = by_round
        for line in by_round:
            others = [other for other in lines if other is not line]
            rival = [replace(line, round=None, of=None), *others]
            for other in others:
                rival = self._cheapest(rival, [kept for kept in rival if kept is not other])
            lines = self._cheapest(lines, rival)
        return lines

    def _cheapest(self, lines: list[Line], *rivals: list[Line]) -> list[Line]:
        rival = min(rivals, key=self.cost)
        return rival if self.cost(rival) < self.cost(lines) - self._price / 200 else lines

    def cost(self, lines: Sequence[Line]) -> float:
        regret = self._regrets[self._otherwise].copy()
        for line in reversed(lines):
            np.copyto(regret, self._regrets[line.move], where=self._reach(line))
        return float(regret.sum()) + sum(map(self._price_of, lines))

    def _price_of(self, line: Line) -> float:
        extras = (
            line.hp.low > 0,
            line.dealt != Span(),
            line.monster_asleep is not None,
            line.monster_sealed is not None,
        )
        return self._price * (1 + sum(extras) / 2 + (line.hp != Span()) / 100)

    def _applies(self, line: Line) -> list[bool]:
        return [line.move in moves and line.suits(status) for status, moves in self._sights]

    def _reach(self, line: Line) -> Cells:
        if line not in self._reaches:
            sights = np.array(self._applies(line), dtype=bool)
            self._reaches[line] = sights[:, None, None] & line.cells(*self._axes)
        return self._reaches[line]

    def _extended(self, lines: list[Line]) -> list[Line]:
        """The lines with the one more, anywhere among them, that gains the most."""
        regret = self._regrets[self._otherwise]
        undecided = [np.ones(regret.shape, dtype=bool)]
        for line in lines:
            decided = undecided[-1] & self._reach(line)
            regret = np.where(decided, self._regrets[line.move], regret)
            undecided.append(undecided[-1] & ~decided)
        nearly_dead = max(1, self._axes[1][-1] * 2 // 3)
        offers = [
            (gain - self._price_of(line), position, line)
            for move, instead in self._regrets.items()
            for position, gain, line in self._offers(move, regret - instead, undecided)
            # "Finish it" is easy to keep in mind. Other exceptions to the lines below are not.
            if move != self._otherwise or line.monster_asleep or line.dealt.low >= nearly_dead
        ]
        if not offers:
            return lines
        _gain, position, line = max(offers, key=lambda offer: offer[:2])
        return [*lines[:position], line, *lines[position:]]

    def _offers(
        self, move: Move, gains: Grid, undecided: Sequence[Cells]
    ) -> Iterator[tuple[int, float, Line]]:
        """The best line for a move at each position, with each kind of mark on the damage."""
        scopes = [replace(scope, move=move) for scope in self._scopes]
        applies = np.array([self._applies(scope) for scope in scopes], dtype=float)
        _hps, marks = self._axes
        for position, free in enumerate(undecided):
            at_most = np.tensordot(applies, gains * free, 1).cumsum(axis=1)
            before = at_most.cumsum(axis=2)
            spans = [(before[..., -1:], [Span()])]
            if len(marks) > 1:
                spans.append((before[..., :-1], [Span(0, mark - 1) for mark in marks[1:]]))
                spans.append((before[..., -1:] - before[..., :-1], [Span(m) for m in marks[1:]]))
            for totals, dealt in spans:
                for gain, scope, hp, mark in _best_spans(totals):
                    yield position, gain, replace(scopes[scope], hp=hp, dealt=dealt[mark])


def _best_spans(totals: Grid) -> Iterator[tuple[float, int, Span, int]]:
    """Given gains summed up to each HP, the best with no mark on the HP, with one, and with two."""
    scope, mark = map(int, np.unravel_index(totals[:, -1].argmax(), totals[:, -1].shape))
    yield float(totals[scope, -1, mark]), scope, Span(), mark
    scope, top, mark = map(int, np.unravel_index(totals.argmax(), totals.shape))
    yield float(totals[scope, top, mark]), scope, Span(0, top + 1), mark
    rises = totals - np.minimum.accumulate(totals, axis=1)
    scope, top, mark = map(int, np.unravel_index(rises.argmax(), rises.shape))
    if top:
        below = int(totals[scope, :top, mark].argmin())
        hp = Span(below + 2, top + 1) if top + 1 < totals.shape[1] else Span(below + 2)
        yield float(rises[scope, top, mark]), scope, hp, mark
