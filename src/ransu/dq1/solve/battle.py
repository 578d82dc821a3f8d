"""One fight, or several in a row with HP and supplies carried over, and a plan to play them by."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Protocol, TypeAlias

import numpy as np

from ransu.dq1.data.tables import Move
from ransu.dq1.rules.round import openings, stage
from ransu.dq1.rules.single_fight import SingleFight
from ransu.dq1.rules.state import Ending, FightState, RoundState, Supplies, allows
from ransu.dq1.rules.strategy import Strategy
from ransu.dq1.rules.strategy_rule import Cells, Rule
from ransu.dq1.solve.transitions import TransitionTable

Choices: TypeAlias = Sequence[tuple[Move | None, Cells | None]]

_ENDINGS = tuple(Ending)


@dataclass(frozen=True, eq=False)
class Battle:
    """`hp` and `supplies` are what the hero has now. With a `state`, the fight is under way.

    If it is `revealed`, a plan sees the HP that each monster rolled.
    """

    fights: tuple[SingleFight, ...]
    hp: int
    supplies: Supplies = Supplies()
    state: FightState | None = None
    revealed: bool = False

    @cached_property
    def tables(self) -> tuple[TransitionTable, ...]:
        return tuple(TransitionTable(fight, self.revealed) for fight in self.fights)

    def borrow(self, other: "Battle") -> None:
        for table, solved in zip(self.tables, other.tables, strict=True):
            table.borrow(solved)

    def beginnings(self) -> list[tuple[float, RoundState]]:
        return self._entries(0, Ending.WIN, self.supplies, self.state)

    def next_fight(
        self, round_state: RoundState, ending: Ending, left: Supplies
    ) -> list[tuple[float, RoundState]]:
        """Where the next fight begins after this one ends. Nowhere, if that was the last."""
        if ending == Ending.LOSE or round_state.fight + 1 == len(self.fights):
            return []
        return self._entries(round_state.fight + 1, round_state.verdict(ending), left, None)

    def stage(self, round_state: RoundState) -> tuple[int, ...]:
        """A key that play never raises. States that can lead back to each other share it."""
        within = (*round_state.supplies, *stage(self.fights[round_state.fight], round_state.state))
        return (-round_state.fight, _ENDINGS.index(round_state.so_far), *within)

    def _entries(
        self, fight: int, so_far: Ending, supplies: Supplies, state: FightState | None
    ) -> list[tuple[float, RoundState]]:
        states = openings(self.fights[fight], state)
        return [(chance, RoundState(fight, so_far, supplies, state)) for chance, state in states]


class Chooser(Protocol):
    def choose(self, round_state: RoundState) -> Choices: ...


Plan: TypeAlias = Strategy | Chooser


def choices(plan: Plan, battle: Battle, at: RoundState) -> Choices:
    """Each move that is made here, with the cells of the grid where it is. None is all cells."""
    if not at.state.hero_chooses:
        return [(None, None)]
    if not isinstance(plan, Strategy):
        return plan.choose(at)
    fight = battle.fights[at.fight]
    rules = [
        rule
        for rule in plan.rules
        if rule.is_about(at.fight, fight)
        and rule.suits(at.state)
        and rule.mp.has(at.supplies.mp)
        and allows(at.supplies, at.state, rule.move)
    ]
    if not rules:
        return [(plan.otherwise, None)]
    return _share_out((*rules, Rule(plan.otherwise)), fight.hero.hp, fight.monster.hp)


@lru_cache(maxsize=64)
def _share_out(rules: tuple[Rule, ...], hero_hp: int, monster_hp: int) -> Choices:
    """Gives each cell of the grid to the first rule that takes it."""
    axes = range(1, hero_hp + 1), range(monster_hp)[::-1]
    undecided = np.ones((hero_hp, monster_hp), dtype=bool)
    chosen: dict[Move, Cells] = {}
    for rule in rules:
        cells = undecided & rule.cells(*axes)
        undecided &= ~cells
        chosen[rule.move] = chosen.get(rule.move, False) | cells
    return [(move, cells) for move, cells in chosen.items() if cells.any()]
