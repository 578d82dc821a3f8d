"""Each round of a fight as a few terms, sorted by where they lead.

Within a stage the hero's HP only falls. So a large grid is cut into strips no higher than the
monster's weakest hit, and the solvers settle one strip at a time: all that stays in a strip is the
rounds in which the hero is not hurt, and those die out quickly.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from ransu.dq1.data.bestiary import ENDLESS_MP
from ransu.dq1.data.tables import Move
from ransu.dq1.rules.round import Branch, branches, stage
from ransu.dq1.rules.single_fight import SingleFight
from ransu.dq1.rules.state import Ending, FightState
from ransu.dq1.solve.matrices import Band, Chain, Falls, Grid, HpAxis, Mixture, Term

# Below these sizes, strips cost more in calls than they save in arithmetic.
_FEWEST_CELLS_FOR_STRIPS = 12_000
_LOWEST_STRIP = 12

Loop: TypeAlias = tuple[FightState, Term]
# The chance of each pair of chains: the hero's, and the monster's.
_Ways: TypeAlias = dict[tuple[Chain, Chain], float]


class Round(NamedTuple):
    """`exits` leave the stage. The rest start from the rows of one strip: `within` stay in it, and
    `across` has for each strip those that fall to a lower one."""

    exits: list[Term]
    within: list[Loop]
    across: list[list[Loop]]


class TransitionTable:
    """The rounds of one fight, each worked out when it is first needed.

    Unless it is `revealed`, a rolled HP is `hidden`: the columns go by the damage dealt.
    """

    def __init__(self, fight: SingleFight, revealed: bool) -> None:
        self.fight = fight
        self.shape = (fight.hero.hp, fight.monster.hp)
        self.strips = _strips(fight)
        self.hidden = len(fight.starting_hp) > 1 and not (revealed or fight.monster_heals)
        self.starting_hp = np.zeros(fight.monster.hp)
        for hp, chance in fight.starting_hp:
            self.starting_hp[hp - 1] = chance
        standing = None
        if self.hidden:
            standing = self.starting_hp[::-1].cumsum()
            self.starting_hp = np.eye(1, fight.monster.hp, fight.monster.hp - 1)[0]
        self._hero = HpAxis(fight.hero.hp)
        self._monster = HpAxis(fight.monster.hp, fight.monster.heals_at, standing)
        self._terms: dict[tuple[FightState, Move | None], list[Term]] = {}
        self._rounds: dict[tuple[FightState, Move | None], Round] = {}

    def borrow(self, other: "TransitionTable") -> None:
        """Saves work by sharing matrices with the table of a similar fight."""
        self._hero.borrow(other._hero)
        self._monster.borrow(other._monster)

    def blank(self, ending: Ending) -> Grid:
        """Zeros, in the shape that an ending leaves."""
        return np.zeros((1 if ending == Ending.LOSE else self._hero.size, 1))

    def terms(self, state: FightState, move: Move | None) -> list[Term]:
        if (state, move) not in self._terms:
            self._terms[state, move] = self._work_out(state, move)
        return self._terms[state, move]

    def round(self, state: FightState, move: Move | None) -> Round:
        if (state, move) not in self._rounds:
            self._rounds[state, move] = self._sort(state, self.terms(state, move))
        return self._rounds[state, move]

    def _work_out(self, state: FightState, move: Move | None) -> list[Term]:
        spare = state.monster_mp - self.fight.ample_mp
        if spare > 0 and state.monster_mp != ENDLESS_MP:
            like = self.terms(state._replace(monster_mp=self.fight.ample_mp), move)
            return [Term(_with_more_mp(term.after, spare), *term[1:]) for term in like]
        terms = self._gather(state, move)
        return [
            term for term in terms if all(b.matrix.size for b in (term.hero, term.monster) if b)
        ]

    def _gather(self, state: FightState, move: Move | None) -> Iterator[Term]:
        """Sums the branches to each destination along one axis, for each chain of the other."""
        costs = bool(move and not move.free)
        ways: defaultdict[tuple[FightState | Ending, bool], _Ways] = defaultdict(dict)
        for branch in branches(self.fight, state, move):
            for after, paid, hero, monster in _stops(branch):
                chances = ways[after, paid and costs]
                chances[hero, monster] = chances.get((hero, monster), 0) + branch.chance
        for (after, paid), chances in ways.items():
            for weight, heroes, monsters in _products(chances):
                yield Term(
                    after, paid, weight, self._hero.band(heroes), self._monster.band(monsters)
                )

    def _sort(self, state: FightState, terms: list[Term]) -> Round:
        here, exits, loops = stage(self.fight, state), [], []
        for term in terms:
            after = term.after
            if isinstance(after, FightState) and not term.paid and stage(self.fight, after) == here:
                loops.append((after, term))
            else:
                exits.append(term)
        if len(self.strips) == 1:
            return Round(exits, loops, [[]])
        across = [list(_falling(loops, rows)) for rows in self.strips]
        return Round(exits, list(self._harmless(loops)), across)

    def _harmless(self, loops: list[Loop]) -> Iterator[Loop]:
        """The part of the loops that leaves the hero's HP alone, as few products as can be."""
        parts: dict[tuple[FightState, int], list[tuple[float, Band]]] = defaultdict(list)
        for after, term in loops:
            weight = term.weight * (term.hero.stays if term.hero else 1)
            if weight and term.monster:
                parts[after, term.monster.matrix.ndim].append((weight, term.monster))
            elif weight:
                yield after, Term(after, False, weight, None, None)
        for (after, _dimensions), bands in parts.items():
            yield after, Term(after, False, 1, None, self._monster.total(tuple(bands)))


def _products(ways: _Ways) -> Iterator[tuple[float, Mixture, Mixture]]:
    """The ways as weighted products of a mixture for each axis, by the axis that needs fewer."""
    by_hero: defaultdict[Chain, Mixture] = defaultdict(dict)
    by_monster: defaultdict[Chain, Mixture] = defaultdict(dict)
    for (hero, monster), chance in ways.items():
        by_hero[hero][monster] = by_monster[monster][hero] = chance
    fewer = by_hero if len(by_hero) < len(by_monster) else by_monster
    for chain, mixture in fewer.items():
        weight = sum(mixture.values())
        alone, shares = {chain: 1.0}, {other: p / weight for other, p in mixture.items()}
        yield (weight, alone, shares) if fewer is by_hero else (weight, shares, alone)


def _strips(fight: SingleFight) -> list[slice]:
    hp = fight.hero.hp
    actions = (*fight.monster.repertoire, fight.monster.actions["attack"])
    hits = (fight.monster_effect(a) for a in actions if a.harms)
    height = min((damage for hit in hits for damage in hit.amounts.weights if damage), default=hp)
    if hp * fight.monster.hp < _FEWEST_CELLS_FOR_STRIPS or height < _LOWEST_STRIP:
        height = hp
    return [slice(low, min(low + height, hp)) for low in range(0, hp, height)]


def _falling(loops: list[Loop], rows: slice) -> Iterator[Loop]:
    for after, term in loops:
        if term.hero and (band := term.hero.out_of(rows)).matrix.size:
            yield after, term._replace(hero=band)


def _with_more_mp(after: FightState | Ending, mp: int) -> FightState | Ending:
    if isinstance(after, Ending) or after.monster_sealed:
        return after
    return after._replace(monster_mp=after.monster_mp + mp)


def _stops(branch: Branch) -> Iterator[tuple[FightState | Ending, bool, Chain, Chain]]:
    """Where a branch can stop: at each blow that may be fatal, and after its last turn."""
    hero: Chain = ()
    monster: Chain = () if branch.low is None else (branch.low,)
    paid = False
    for turn in branch.turns:
        paid = paid or (turn.by_hero and turn.move is not None)
        effect = turn.effect
        if turn.ending:
            yield turn.ending, paid, hero, (*monster, None)
            return
        if effect and effect.on_hero:
            if not effect.heals:
                yield Ending.LOSE, False, (*hero, Falls(effect)), (*monster, None)
            hero = (*hero, effect)
        elif effect:
            if not effect.heals:
                yield Ending.WIN, paid, hero, (*monster, Falls(effect))
            monster = (*monster, effect)
    yield branch.after, paid, hero, monster
