"""Best play reduced to a few rules that a player can memorise.

A move's regret in a state is how much less chance it gives than the best move. Weighted by how
often the states come up, regrets say what any strategy would lose, without solving it. So rules are
added greedily while they gain enough. A strategy strays into states that best play avoids, so those
are weighted too and the rules fitted again. The candidate with the best odds is kept.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from ransu.dq1.data.tables import Move
from ransu.dq1.rules.state import FightState, Goal, RoundState
from ransu.dq1.rules.strategy import Strategy
from ransu.dq1.rules.strategy_rule import ASLEEP, AWAKE, JUST_ASLEEP, Cells, Rule, Span
from ransu.dq1.solve import evaluate
from ransu.dq1.solve.battle import Battle, Plan
from ransu.dq1.solve.best import Solution
from ransu.dq1.solve.matrices import Grid

_MOST_RULES = 6
_MOST_RULES_A_ROUND = 3
# A rule must win this share of what best play gains over the plain move, and a condition half that.
_PRICE = 0.004
_ROUGHLY = 0.1
_MOST_DAMAGE_MARKS = 40


class _Visible(NamedTuple):
    """What a strategy can tell apart, besides the two HP values."""

    state: FightState
    moves: tuple[Move, ...]


class _Regrets:
    """Watches plans being played, and adds up what each move would give away along the way."""

    def __init__(self, battle: Battle, best: Solution) -> None:
        self.battle = battle
        self.best = best
        # Only what is common enough to move a mark is worth following.
        self.tolerance = max(_ROUGHLY * min(best.chance.p, 1 - best.chance.p), evaluate.EXACT)
        self.tallies: list[dict[_Visible, Grid]] = [{} for _fight in battle.fights]

    def watch(self, plan: Plan) -> evaluate.Evaluation:
        return evaluate.odds(self.battle, plan, self.tolerance, self._add)

    def _add(self, round_state: RoundState, visits: Grid) -> None:
        state, moves = round_state.state, tuple(self.best.moves(round_state))
        if not state.hero_chooses or len(moves) == 1 or visits.sum() < self.tolerance / 1000:
            return
        by_damage = (self.best.regrets(round_state) * visits)[..., ::-1]
        tally = np.add.reduceat(by_damage, self.damage_marks(round_state.fight), axis=2)
        seen = FightState(
            phase=state.phase,
            monster_asleep=min(state.monster_asleep, JUST_ASLEEP.high + 1),
            monster_sealed=state.monster_sealed,
        )
        tallies = self.tallies[round_state.fight]
        tallies[_Visible(seen, moves)] = tallies.get(_Visible(seen, moves), 0) + tally

    def damage_marks(self, number: int) -> list[int]:
        """0, and the round totals of damage dealt that a rule may name: late in the fight only."""
        fight = self.battle.fights[number]
        hp = fight.monster.hp
        step = next(step for step in (1, 2, 5, 10, 25) if hp <= step * _MOST_DAMAGE_MARKS)
        late = (mark for mark in range(step, hp, step) if 3 * mark >= hp)
        return [0] if fight.monster_heals else [0, *late]


def fit_rules(battle: Battle, best: Solution, plain: Strategy, goal: Goal) -> Strategy:
    """`plain` is the strategy with no rules."""
    scores = {plain: evaluate.odds(battle, plain).chance(goal).p}
    price = max(_PRICE * (best.chance.p - scores[plain]), evaluate.EXACT)
    regrets = _Regrets(battle, best)

    def fit() -> Strategy:
        rules = (_rules(regrets, n, plain.otherwise, price) for n in range(len(battle.fights)))
        return Strategy(tuple(chain(*rules)), plain.otherwise)

    regrets.watch(best)
    draft = fit()
    scores[draft] = regrets.watch(draft).chance(goal).p
    if (refined := fit()) not in scores:
        scores[refined] = evaluate.odds(battle, refined, regrets.tolerance).chance(goal).p
    return max(scores, key=lambda strategy: scores[strategy] - price * len(strategy.rules))


def _rules(regrets: _Regrets, number: int, otherwise: Move, price: float) -> list[Rule]:
    """Against a rotation, a set of marks for each round is tried as well as one for all."""
    tallies, length = regrets.tallies[number], len(regrets.battle.fights[number].monster.rotation)
    anywhere = Rule(otherwise, number + 1 if len(regrets.tallies) > 1 else None)
    if not tallies:
        return []
    whole = _Fit(regrets, number, anywhere, price)
    by_round: list[Rule] = []
    for phase in sorted({visible.state.phase for visible in tallies}) if length > 1 else ():
        scope = replace(anywhere, round=phase + 1, of=length)
        by_round += _Fit(regrets, number, scope, price).rules(_MOST_RULES_A_ROUND)
    return min(whole.rules(_MOST_RULES), whole.shared(by_round), key=whole.cost)


class _Fit:
    """The rules for one fight, or one round of it. `scope` says which, and has the plain move.

    Arrays run over visible states, the hero's HP and the damage dealt.
    """

    def __init__(self, regrets: _Regrets, number: int, scope: Rule, price: float) -> None:
        fight = regrets.battle.fights[number]
        tallies = {
            visible: tally
            for visible, tally in regrets.tallies[number].items()
            if scope.round in (None, visible.state.phase + 1)
        }
        self._visibles = list(tallies)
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
        self._reaches: dict[Rule, Cells] = {}
        sleeps = any(visible.state.monster_asleep for visible in tallies)
        states = (None, AWAKE, ASLEEP, JUST_ASLEEP) if sleeps else (None,)
        self._scopes = [replace(scope, monster_asleep=state) for state in states]
        if any(visible.state.monster_sealed for visible in tallies):
            self._scopes += (replace(scope, monster_sealed=sealed) for sealed in (False, True))

    def rules(self, most: int) -> list[Rule]:
        rules: list[Rule] = []
        before = None
        while rules != before:
            before = rules
            if len(rules) < most:
                rules = self._cheapest(rules, self._extended(rules))
            # Taking a rule out and putting the best one in moves its marks to suit the others.
            for rule in rules:
                others = [other for other in rules if other is not rule]
                rules = self._cheapest(rules, others, self._extended(others))
        return rules

    def shared(self, by_round: list[Rule]) -> list[Rule]:
        """The rules, with any that can serve for every round and spare others made to."""
        rules = by_round
        for rule in by_round:
            others = [other for other in rules if other is not rule]
            rival = [replace(rule, round=None, of=None), *others]
            for other in others:
                rival = self._cheapest(rival, [kept for kept in rival if kept is not other])
            rules = self._cheapest(rules, rival)
        return rules

    def _cheapest(self, rules: list[Rule], *rivals: list[Rule]) -> list[Rule]:
        rival = min(rivals, key=self.cost)
        return rival if self.cost(rival) < self.cost(rules) - self._price / 200 else rules

    def cost(self, rules: Sequence[Rule]) -> float:
        regret = self._regrets[self._otherwise].copy()
        for rule in reversed(rules):
            np.copyto(regret, self._regrets[rule.move], where=self._reach(rule))
        return float(regret.sum()) + sum(map(self._price_of, rules))

    def _price_of(self, rule: Rule) -> float:
        extras = (
            rule.hp.low > 0,
            rule.dealt != Span(),
            rule.monster_asleep is not None,
            rule.monster_sealed is not None,
        )
        return self._price * (1 + sum(extras) / 2 + (rule.hp != Span()) / 100)

    def _applies(self, rule: Rule) -> list[bool]:
        return [rule.move in moves and rule.suits(state) for state, moves in self._visibles]

    def _reach(self, rule: Rule) -> Cells:
        if rule not in self._reaches:
            visibles = np.array(self._applies(rule), dtype=bool)
            self._reaches[rule] = visibles[:, None, None] & rule.cells(*self._axes)
        return self._reaches[rule]

    def _extended(self, rules: list[Rule]) -> list[Rule]:
        """The rules with the one more, anywhere among them, that gains the most."""
        regret = self._regrets[self._otherwise]
        undecided = [np.ones(regret.shape, dtype=bool)]
        for rule in rules:
            decided = undecided[-1] & self._reach(rule)
            regret = np.where(decided, self._regrets[rule.move], regret)
            undecided.append(undecided[-1] & ~decided)
        nearly_dead = max(1, self._axes[1][-1] * 2 // 3)
        offers = [
            (gain - self._price_of(rule), position, rule)
            for move, instead in self._regrets.items()
            for position, gain, rule in self._offers(move, regret - instead, undecided)
            # "Finish it" is easy to keep in mind. Other exceptions to the rules below are not.
            if move != self._otherwise or rule.monster_asleep or rule.dealt.low >= nearly_dead
        ]
        if not offers:
            return rules
        _gain, position, rule = max(offers, key=lambda offer: offer[:2])
        return [*rules[:position], rule, *rules[position:]]

    def _offers(
        self, move: Move, gains: Grid, undecided: Sequence[Cells]
    ) -> Iterator[tuple[int, float, Rule]]:
        """The best rule for a move at each position, with each kind of mark on the damage."""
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
